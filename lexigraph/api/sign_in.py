"""A sign-in link that can be printed to a log: its code works once, for a quarter of an hour."""

import hashlib
import secrets
import time
from contextlib import suppress
from pathlib import Path

from fastapi import APIRouter
from pydantic import BaseModel

from lexigraph.api.dependencies import Served
from lexigraph.errors import AccessError
from lexigraph.settings import Settings, write_privately

MINUTES = 15

router = APIRouter(include_in_schema=False)


class Code(BaseModel):
    code: str


class Token(BaseModel):
    token: str


def new_code(settings: Settings) -> str:
    """Kept as a file, so that any worker can honour it, and only one does."""
    for earlier in settings.folder("secrets").glob("sign-in-*"):
        earlier.unlink(missing_ok=True)
    code = secrets.token_hex(16)
    write_privately(_file(settings, code), "")
    return code


@router.post("/sign-in")
def sign_in(lexigraph: Served, body: Code) -> Token:
    file = _file(lexigraph.settings, body.code)
    with suppress(FileNotFoundError):
        age = time.time() - file.stat().st_mtime
        file.unlink()
        if age < MINUTES * 60:
            return Token(token=lexigraph.settings.api_token())
    raise AccessError("that sign-in link was used already, or has expired")


def _file(settings: Settings, code: str) -> Path:
    return settings.folder("secrets") / f"sign-in-{hashlib.sha256(code.encode()).hexdigest()}"
