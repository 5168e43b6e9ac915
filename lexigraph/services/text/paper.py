"""The lexicalised vectors of Lafourcade and Sandillon-Rezer (2020). See docs/papers.md."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Set
from typing import NamedTuple

from lexigraph.records import DEFAULT_WEIGHT
from lexigraph.services.text.analysis import Analyser
from lexigraph.services.text.lexicon import Lexicon
from lexigraph.services.text.paper_propagation import propagate
from lexigraph.services.text.paper_stages import Stages
from lexigraph.services.text.results import SenseChoice, Vector, WeightedTerm

__all__ = ["Stages", "paper_vector"]

_SENSE = "HAS_SENSE"
_SENSES_WEIGHED = 12
_KINDS = {  # by their type in a stored neighbourhood
    "SYNONYM": "SYNONYM",
    "<SYNONYM": "SYNONYM",
    "IS_A": "IS_A",
    "<HAS_KIND": "IS_A",
    "ASSOCIATED": "ASSOCIATED",
}


class _Addition(NamedTuple):
    word: str  # the text's term that it comes from
    kind: str
    via: str  # the synset that it was reached through, or nothing
    id: str
    name: str
    weight: float  # of its relation


def paper_vector(
    text: str, lexicon: Lexicon, stages: Stages, extra_stop_words: Set[str] = frozenset()
) -> Vector:
    analyser = Analyser(
        lexicon, stages.compounds, stages.stop_words, stages.lemmas, extra_stop_words
    )
    terms = analyser.terms(text)
    counts = Counter(term.name for term in terms)
    ids = {term.name: term.id for term in terms if term.id}
    additions = _augment(list(ids), lexicon, stages)
    senses = _grouped(addition for addition in additions if addition.kind == _SENSE)
    activations = {}
    if stages.context:
        activations = _contextualise(counts, ids, additions, senses, lexicon)
    kept = _kept_senses(senses, activations, 1 if stages.context else stages.k)

    # Context raises a word that the others agree with; it never removes what the author wrote.
    most = max(counts.values(), default=0)
    weights: defaultdict[str, float] = defaultdict(float)
    for name, count in counts.items():
        weights[name] = max(count, most * activations.get(ids.get(name, ""), 0))
    for addition in _selected(additions, kept, stages):
        is_settled = addition.via or addition.kind == _SENSE  # by the choice of senses
        relevance = 1 if is_settled else max(0, activations.get(addition.id, 1))
        weights[addition.name] += stages.attenuation * counts[addition.word] * relevance

    choices = (
        SenseChoice(sense.word, sense.name, (sense.word, sense.id) in kept)
        for group in senses.values()
        for sense in group
    )
    return Vector(_normalised(weights), tuple(choices) if stages.senses else ())


def _augment(names: list[str], lexicon: Lexicon, stages: Stages) -> list[_Addition]:
    """Candidates for each word, in the text's order, heaviest first."""
    k = _quotas(stages)
    if not names or not any(k.values()):
        return []
    # Even with senses off, those of a wordnet decide which synonyms and hypernyms are added.
    rows = lexicon.graph.read(
        "paper/augment",
        names=names,
        lang=lexicon.lang,
        imports=lexicon.state.imports,
        k=k | {_SENSE: max(_SENSES_WEIGHED, stages.k)},
        kinds=_KINDS,
        default_weight=DEFAULT_WEIGHT,
    )
    additions = [_Addition(*row[:3], *found) for row in rows for found in row["found"]]
    order = {name: place for place, name in enumerate(names)}
    return sorted(additions, key=lambda a: (order[a.word], -a.weight, a.name, a.kind, a.via))


def _quotas(stages: Stages) -> dict[str, int]:
    return {
        "SYNONYM": stages.k_synonyms * stages.synonyms,
        "IS_A": stages.k * stages.hypernyms,
        "ASSOCIATED": stages.k * stages.associations,
        _SENSE: max(1, stages.k) * stages.senses,
    }


def _contextualise(
    counts: Mapping[str, int],
    ids: Mapping[str, str],
    additions: list[_Addition],
    senses: Mapping[str, list[_Addition]],
    lexicon: Lexicon,
) -> dict[str, float]:
    added: defaultdict[str, float] = defaultdict(float)
    words_of_sense = defaultdict(list)
    for addition in additions:
        if addition.kind == _SENSE:
            share = addition.weight / senses[addition.word][0].weight
            added[addition.id] += counts[addition.word] * share
            words_of_sense[addition.id].append(ids[addition.word])
        elif not addition.via:
            added[addition.id] += counts[addition.word]
    own = {term_id: counts[name] for name, term_id in ids.items()}
    return propagate(lexicon, own, added, words_of_sense)


def _kept_senses(
    senses: Mapping[str, list[_Addition]], activations: Mapping[str, float], count: int
) -> set[tuple[str, str]]:
    """Each word's most active senses. The sort is stable, so the heaviest wins a tie."""
    return {
        (word, sense.id)
        for word, group in senses.items()
        for sense in sorted(group, key=lambda sense: -activations.get(sense.id, 0))[:count]
    }


def _selected(
    additions: list[_Addition], kept: Set[tuple[str, str]], stages: Stages
) -> list[_Addition]:
    """The first k of each kind for each word, less what belongs to a discarded sense."""
    quotas = _quotas(stages)
    chosen: defaultdict[tuple[str, str], dict[str, _Addition]] = defaultdict(dict)
    for addition in additions:
        sense = addition.id if addition.kind == _SENSE else addition.via
        group = chosen[addition.word, addition.kind]
        if len(group) < quotas[addition.kind] and (not sense or (addition.word, sense) in kept):
            group.setdefault(addition.id, addition)
    return [addition for group in chosen.values() for addition in group.values()]


def _grouped(additions: Iterable[_Addition]) -> dict[str, list[_Addition]]:
    groups = defaultdict(list)
    for addition in additions:
        groups[addition.word].append(addition)
    return groups


def _normalised(weights: Mapping[str, float]) -> tuple[WeightedTerm, ...]:
    length = math.hypot(*weights.values())
    ranked = sorted(weights.items(), key=lambda item: (-item[1], item[0]))
    return tuple(WeightedTerm(name, weight / length) for name, weight in ranked if weight > 0)
