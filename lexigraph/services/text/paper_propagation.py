"""The paper's contextualisation: activation spreads over a text's terms and those added to them."""

from collections.abc import Mapping, Sequence

from lexigraph.records import DEFAULT_WEIGHT
from lexigraph.services.text.lexicon import Lexicon

ROUNDS = 7
FIRING_THRESHOLD = 0.5


def propagate(
    lexicon: Lexicon,
    own: Mapping[str, float],
    added: Mapping[str, float],
    words_of_sense: Mapping[str, Sequence[str]],
) -> dict[str, float]:
    """The activation, from -1 to 1, of each node id. `own` and `added` give their weights."""
    added = {node: weight for node, weight in added.items() if node not in own}
    ids = [*own, *added]
    if not own:
        return {}
    position = {node: place for place, node in enumerate(ids)}
    activations = lexicon.graph.read(
        "paper/propagate",
        ids=ids,
        position=position,
        own=len(own),
        priors=_scaled(own) + _scaled(added),
        count=len(ids),
        is_sense=[node in words_of_sense for node in ids],
        kin=_kin(position, words_of_sense),
        lang=lexicon.lang,
        imports=lexicon.state.imports,
        gloss_weight=DEFAULT_WEIGHT,
        threshold=FIRING_THRESHOLD,
        rounds=ROUNDS,
    )[0]["activations"]
    # Rounded, so that the order in which Neo4j adds edges up cannot break a tie.
    return {node: round(value, 9) for node, value in zip(ids, activations, strict=True)}


def _kin(
    position: Mapping[str, int], words_of_sense: Mapping[str, Sequence[str]]
) -> list[list[int]]:
    """For each node, the places of those that it is never linked to: a word and its senses."""
    families: dict[str, set[int]] = {}
    for sense, words in words_of_sense.items():
        for word in words if sense in position else ():
            families.setdefault(word, {position[word]}).add(position[sense])
    kin: list[set[int]] = [set() for _ in position]
    for family in families.values():
        for place in family:
            kin[place] |= family
    return [sorted(places) for places in kin]


def _scaled(weights: Mapping[str, float]) -> list[float]:
    heaviest = max(weights.values(), default=0) or 1
    return [weight / heaviest for weight in weights.values()]
