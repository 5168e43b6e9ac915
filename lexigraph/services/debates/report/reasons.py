"""Why two contributions are close, in a sentence or two that stay true to the score."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from lexigraph.relations import sentence
from lexigraph.services.text.results import Explanation, Path, SharedTerm

_MOST_TERMS = 3
_NOTABLE = 0.2  # of the heaviest shared term


def reason(explanation: Explanation, words: Mapping[str, Any], mask: Callable[[str], str]) -> str:
    def quoted(term: str) -> str:
        return str(words["quoted"].format(mask(term)))

    heaviest = max((shared.weight for shared in explanation.shared), default=0)
    notable = [s for s in explanation.shared if s.weight > 0 and s.weight >= _NOTABLE * heaviest]
    notable.sort(key=lambda shared: -shared.weight)
    same = [quoted(shared.term) for shared in notable if shared.via == "same"][:_MOST_TERMS]
    linked = [shared for shared in notable if shared.via != "same"][: 1 if same else 2]
    sentences = [words["same"].format(_listed(same, words["and"]))] if same else []
    sentences += [_link(shared, explanation.paths, words, quoted) for shared in linked]
    return " ".join(sentences) or str(words[_without_terms(explanation.parts)])


def _link(
    shared: SharedTerm,
    paths: Sequence[Path],
    words: Mapping[str, Any],
    quoted: Callable[[str], str],
) -> str:
    for path in paths:
        if shared.via == "network" and path.terms in (
            (shared.term, shared.other),
            (shared.other, shared.term),
        ):
            start, end = path.terms if path.forward[0] else path.terms[::-1]
            return sentence(quoted(start), path.relations[0], quoted(end), words["lang"]) + "."
    return str(words[shared.via].format(quoted(shared.term), quoted(shared.other)))


def _without_terms(parts: Mapping[str, float]) -> str:
    largest = max(parts, key=parts.__getitem__, default="")
    return "meaning" if largest == "encoder" else "context"


def _listed(items: Sequence[str], conjunction: str) -> str:
    return conjunction.join(filter(None, [", ".join(items[:-1]), items[-1]]))
