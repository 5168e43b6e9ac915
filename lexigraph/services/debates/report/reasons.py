"""Why two contributions are close, in a sentence or two that stay true to the score."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from lexigraph.relations import sentence
from lexigraph.services.text.results import Explanation, Path, SharedTerm
from lexigraph.words import lookup_key

_MOST_TERMS = 3
_NOTABLE = 0.2  # a smaller share, of the score or of the heaviest term, is not worth telling


def reason(
    explanation: Explanation,
    texts: Sequence[str],
    words: Mapping[str, Any],
    mask: Callable[[str], str],
) -> str:
    def quoted(term: str) -> str:
        return str(words["quoted"].format(mask(term)))

    heaviest = max((shared.weight for shared in explanation.shared), default=0)
    notable = [s for s in explanation.shared if s.weight > 0 and s.weight >= _NOTABLE * heaviest]
    notable.sort(key=lambda shared: -shared.weight)
    common = [shared.term for shared in explanation.shared if shared.via == "same"]
    keys = [_spaced_key(text) for text in texts]
    phrases = [_phrase(shared.term, common, keys) for shared in notable if shared.via == "same"]
    same = [quoted(phrase) for phrase in _outermost(phrases)[:_MOST_TERMS]]
    linked = [shared for shared in notable if shared.via != "same"][: 1 if same else 2]
    sentences = [words["same"].format(_listed(same, words["and"]))] if same else []
    sentences += [_link(shared, explanation.paths, words, quoted) for shared in linked]
    by_words = sum(shared.weight for shared in explanation.shared)
    if explanation.parts.get("encoder", 0) > max(by_words, _NOTABLE * explanation.score):
        sentences.insert(0, words["meaning"])
    if explanation.around and not same:
        subjects = [quoted(term) for term in explanation.around.terms[:_MOST_TERMS]]
        sentences.append(words["around"].format(_listed(subjects, words["and"])))
    return " ".join(sentences) or str(words["context"])


@lru_cache(maxsize=2000)
def _spaced_key(text: str) -> str:
    return f" {lookup_key(text)} "


def _phrase(term: str, common: Sequence[str], texts: Sequence[str]) -> str:
    """`vote blanc` rather than `blanc`, where both texts put the two words together."""
    longer = [other for other in common if other != term and f" {term} " in f" {other} "]
    pairs = [pair for other in common for pair in (f"{other} {term}", f"{term} {other}")]
    together = (pair for pair in pairs if all(_spaced_key(pair) in text for text in texts))
    return longer[0] if longer else next(together, term)


def _outermost(phrases: Sequence[str]) -> list[str]:
    distinct = list(dict.fromkeys(phrases))
    return [p for p in distinct if not any(p != q and f" {p} " in f" {q} " for q in distinct)]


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


def _listed(items: Sequence[str], conjunction: str) -> str:
    return conjunction.join(filter(None, [", ".join(items[:-1]), items[-1]]))
