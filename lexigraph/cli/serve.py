"""`lexigraph serve`."""

from typing import Annotated

import typer


def serve(
    host: Annotated[
        str, typer.Option(help="The address to listen on; 0.0.0.0 for a whole network.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=1, max=65535, help="The port to listen on.")] = 8000,
    workers: Annotated[int, typer.Option(min=1, help="The number of processes.")] = 1,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address that clients use, if another.")
    ] = None,
    sign_in_link: Annotated[bool, typer.Option(help="Print the teacher's sign-in link.")] = True,
) -> None:
    """Serve the pages and the REST interface, and print the teacher's sign-in link.

    Example, for a classroom's network: lexigraph serve --host 0.0.0.0
    """
    from lexigraph.api.server import run

    run(host, port, workers, public_url, sign_in_link)
