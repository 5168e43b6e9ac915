"""What routes are handed."""

from typing import Annotated

from fastapi import Depends, Request

from lexigraph.client import Lexigraph


async def _served(request: Request) -> Lexigraph:
    lexigraph: Lexigraph = request.app.state.lexigraph
    return lexigraph


Served = Annotated[Lexigraph, Depends(_served)]
