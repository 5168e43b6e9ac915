"""`lexigraph relate` and `lexigraph train-links`."""

from __future__ import annotations

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lexigraph.cli.options import AsJson, Lang
from lexigraph.cli.output import print_json, print_table, printable
from lexigraph.client import Lexigraph

if TYPE_CHECKING:
    from collections.abc import Iterator

    from lexigraph.services.relatedness.results import Explanation

Word = Annotated[str, typer.Argument(metavar="WORD", show_default=False)]
_MEASURES = "best, network, path, wup, lch, res, jcn, lin, gloss, dbpedia-wup, links or esa."
log = logging.getLogger(__name__)


def relate(
    a: Word,
    b: Word,
    measure: Annotated[str, typer.Option(metavar="NAME", help=_MEASURES)] = "best",
    lang: Lang = None,
    pos: Annotated[
        str | None, typer.Option(metavar="LETTER", help="Keep to the senses of n, v, a or r.")
    ] = None,
    source: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The taxonomy. Default: WordNet; in French, JeuxDeMots."),
    ] = None,
    ic: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="A table of information content. Default: the last one."),
    ] = None,
    method: Annotated[
        str, typer.Option(metavar="NAME", help="best, or lexical to use no neural model.")
    ] = "best",
    as_json: AsJson = False,
) -> None:
    """Score two words, phrases or synsets, and show what the score rests on.

    Example: lexigraph relate dog.n.01 cat --measure wup
    """
    with Lexigraph() as lexigraph:
        explanation = lexigraph.relatedness.explain(
            a, b, lang, measure, pos=pos, source=source, ic=ic, method=method
        )
    if explanation.note:
        log.warning("%s", explanation.note)
    if as_json:
        print_json(explanation)
    else:
        print("\n".join(map(printable, _lines(explanation))))


def train_links(
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write them here, not into the home.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Learn the weights of the measure `links` from the imported Wikipedia.

    Example: lexigraph train-links
    """
    with Lexigraph() as lexigraph:
        trained = lexigraph.relatedness.train_links(output)
    if as_json:
        print_json(trained)
    else:
        print(f"Learned from {trained.pairs:,} pairs of pages; cross-validated AUC {trained.auc}.")
        print_table(["attribute", "weight"], [*trained.weights.items(), ("bias", trained.bias)])


def _lines(found: Explanation) -> Iterator[str]:
    table = found.ic and f"information content from {found.ic}"
    basis = "; ".join(filter(None, (found.lang, found.source, table)))
    if found.score is None:
        unknown = " and ".join(map(repr, found.unknown))
        cause = f"does not know {unknown}" if unknown else "has no signal that knows both words"
        yield f"No score: {found.measure} ({basis}) {cause}"
        return
    yield f"{found.score:.6f}  {found.measure} ({basis})"
    for place, sense in enumerate(found.senses):
        gloss = found.glosses[place] if found.glosses else ""
        yield f"Sense     {sense}" + (f": {gloss}" if gloss else "")
    if found.ancestor:
        yield f"Ancestor  {found.ancestor}"
    yield from (f"          {' > '.join(chain)}" for chain in found.chains)
    if found.shared:
        yield f"Shared    {'; '.join(found.shared)}"
    if parts := [f"{name} {value:.3f}" for name, value in found.parts.items() if value is not None]:
        yield f"Signals   {', '.join(parts)}"
    yield from (f"Path      {path}" for path in found.paths)
