"""`lexigraph similarity`, `lexigraph explain` and `lexigraph vector`."""

from typing import Annotated

import typer

from lexigraph.cli.options import AsJson, Lang
from lexigraph.cli.output import print_json, print_table, printable
from lexigraph.client import Lexigraph
from lexigraph.services.text.paper_stages import Stages
from lexigraph.services.text.results import Explanation, method_named

Text = Annotated[str, typer.Argument(metavar="TEXT", show_default=False)]
MethodName = Annotated[str, typer.Option(metavar="NAME", help="best, lexical or paper.")]
_Stage = Annotated[bool, typer.Option(help="A stage of every method.")]
_PaperStage = Annotated[bool, typer.Option(help="A stage of the method paper.")]


def similarity(
    a: Text, b: Text, lang: Lang = None, method: MethodName = "best", as_json: AsJson = False
) -> None:
    """Score two texts from 0 to 1.

    Example: lexigraph similarity "Cars pollute" "Automobiles foul the air"
    """
    with Lexigraph() as lexigraph:
        [score] = lexigraph.texts.similarity([(a, b)], lang, method_named(method))
    if as_json:
        print_json({"score": score})
    else:
        print(f"{score:.3f}")


def explain(
    a: Text, b: Text, lang: Lang = None, method: MethodName = "best", as_json: AsJson = False
) -> None:
    """Say why two texts have their score.

    Example: lexigraph explain "Cars pollute" "Automobiles foul the air"
    """
    with Lexigraph() as lexigraph:
        explanation = lexigraph.texts.explain(a, b, lang, method_named(method))
    if as_json:
        print_json(explanation)
    else:
        print_explanation(explanation)


def vector(
    text: Text,
    lang: Lang = None,
    method: MethodName = "best",
    compounds: _Stage = True,
    stop_words: _Stage = True,
    lemmas: _Stage = True,
    hypernyms: _PaperStage = True,
    synonyms: _PaperStage = True,
    associations: _PaperStage = True,
    senses: _Stage = True,
    context: _PaperStage = True,
    attenuation: Annotated[float, typer.Option(help="The paper's f.")] = Stages.attenuation,
    k_synonyms: Annotated[int, typer.Option(help="Synonyms added a term.")] = Stages.k_synonyms,
    k: Annotated[int, typer.Option(help="Terms added by each other relation.")] = Stages.k,
    as_json: AsJson = False,
) -> None:
    """Show a text's weighted terms, and the senses chosen for its words.

    Example: lexigraph vector "The bank lends money" --method paper --no-synonyms
    """
    switches = (compounds, stop_words, lemmas, hypernyms, synonyms, associations, senses, context)
    stages = Stages(*switches, attenuation=attenuation, k_synonyms=k_synonyms, k=k)
    with Lexigraph() as lexigraph:
        result = lexigraph.texts.vector(text, lang, method_named(method), stages)
    if as_json:
        print_json(result)
        return
    print_table(["term", "weight"], [(term.term, term.weight) for term in result.terms])
    if result.senses:
        print()
        rows = [(s.word, s.sense, "kept" if s.kept else "discarded") for s in result.senses]
        print_table(["word", "sense", "choice"], rows)


def print_explanation(explanation: Explanation) -> None:
    parts = sorted(explanation.parts.items(), key=lambda part: -part[1])
    summed = " + ".join(f"{name} {part:.3f}" for name, part in parts if part >= 0.0005)
    print(f"Score {explanation.score:.3f}" + (f" = {summed}" if summed else ""))
    if explanation.shared:
        print()
        rows = [(s.term, s.other, s.via, s.weight) for s in explanation.shared]
        print_table(["first text", "second text", "match", "share"], rows)
    if explanation.around:
        print(
            "\nThe contributions around both speak of:",
            printable(", ".join(explanation.around.terms)),
        )
    for title, paths in (
        ("Paths that counted", explanation.paths),
        ("Related knowledge, which did not count", explanation.related),
    ):
        if paths:
            print(f"\n{title}:", *(printable(str(path)) for path in paths), sep="\n  ")
