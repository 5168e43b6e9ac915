"""What routes are handed."""

from typing import Annotated

from fastapi import Depends, Request
from fastapi.concurrency import run_in_threadpool

from lexigraph.client import Lexigraph


async def _served(request: Request) -> Lexigraph:
    lexigraph: Lexigraph = request.app.state.lexigraph
    if lexigraph.graph.is_routed:  # the client's last write may have gone through another worker
        await run_in_threadpool(lexigraph.graph.catch_up)
    return lexigraph


Served = Annotated[Lexigraph, Depends(_served)]
