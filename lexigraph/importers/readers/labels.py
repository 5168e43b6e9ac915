"""The words by which a concept is known, weighted alike in every source."""

from functools import lru_cache

from lexigraph import limits
from lexigraph.records import Record, Rejected, Relation, Term
from lexigraph.words import language_code

MAIN, ALIAS, HIDDEN = 100, 50, 25


def label(lang: str, name: str, concept_id: str, weight: float, line: int) -> tuple[Record, ...]:
    if len(name) > limits.NAME.most:
        return (Rejected(line, f"a name past {limits.NAME.most:,} characters: {name[:40]}"),)
    return Term(lang, name), Relation(f"{lang}:{name}", "HAS_SENSE", concept_id, weight, line)


@lru_cache(1000)
def language(tag: str | None) -> str | None:
    """The stored code for a tag in a file, if it is one: `es-MX` and `spa` give `es`."""
    code = (tag or "").lower().replace("_", "-").partition("-")[0]
    if not (code.isascii() and code.isalpha() and 2 <= len(code) <= 3):
        return None
    if len(code) == 3:
        from langcodes import standardize_tag

        code = standardize_tag(code, macro=True)
    return language_code(code)
