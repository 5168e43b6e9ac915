"""What each process of `lexigraph serve` runs."""

from typing import TYPE_CHECKING

from lexigraph.tuning import tune_process

if TYPE_CHECKING:
    from fastapi import FastAPI


def start() -> "FastAPI":
    tune_process()  # before the imports that it bears on
    from lexigraph.api.app import create_app

    return create_app()
