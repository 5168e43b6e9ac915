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
        words=[[position[word] for word in words_of_sense.get(node, ())] for node in ids],
        lang=lexicon.lang,
        imports=lexicon.state.imports,
        gloss_weight=DEFAULT_WEIGHT,
        threshold=FIRING_THRESHOLD,
        rounds=ROUNDS,
    )[0]["activations"]
    # Rounded, so that the order in which Neo4j adds edges up cannot break a tie.
    return {node: round(value, 9) for node, value in zip(ids, activations, strict=True)}


def _scaled(weights: Mapping[str, float]) -> list[float]:
    heaviest = max(weights.values(), default=0) or 1
    return [weight / heaviest for weight in weights.values()]
