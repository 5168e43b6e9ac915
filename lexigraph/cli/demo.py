"""`lexigraph demo`."""

from typing import Annotated

import typer

from lexigraph.cli.debate_output import print_themes
from lexigraph.cli.options import AsJson
from lexigraph.cli.output import print_json
from lexigraph.cli.texts import MethodName, print_explanation
from lexigraph.client import Lexigraph


def demo(
    lang: Annotated[str, typer.Option(metavar="CODE", help="en or fr.")] = "en",
    method: MethodName = "best",
    as_json: AsJson = False,
) -> None:
    """Analyse a sample debate. The first run fetches Neo4j, WordNet and the sentence encoder.

    Example: lexigraph demo --lang fr
    """
    with Lexigraph() as lexigraph:
        shown = lexigraph.demo(lang, method)
        browser = lexigraph.status().browser_url
    if as_json:
        extras = {"pair": shown.pair, "explanation": shown.explanation, "report": shown.report}
        print_json(shown.analysis.as_json() | extras | {"browser_url": browser})
        return
    print(f"A model-written debate of {len(shown.analysis.contributions)} contributions\n")
    print_themes(shown.analysis)
    print("\nWhy these two are close", *shown.pair, sep="\n  ", end="\n\n")
    print_explanation(shown.explanation)
    print(f"\nReport:  {shown.report}")
    if browser:
        print(f"Browser: {browser}  (`lexigraph db credentials` gives the password)")
    print("Next:    lexigraph debate analyse YOUR_FILE.csv --report debate.html")
