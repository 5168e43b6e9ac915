"""The encoder puts a word beside its opposite, so "before" would pass for a known "after"."""

from collections.abc import Iterable

# Model-written, in English and French. Each line has the two ends of one scale.
_SCALES = """
before earlier prior until avant / after later since après depuis
above over more higher greater supérieur dessus / below under less fewer lower inférieur dessous
plus / moins
most largest biggest highest greatest maximum / least smallest lowest fewest minimum cheapest
largest biggest larger bigger grand grande gros / smallest smaller tiniest petit petite
longest longer tallest taller long longue / shortest shorter court courte
highest higher haut haute / lowest lower bas basse
expensive costliest priciest dearest / cheap cheaper cheapest
oldest older ancien ancienne vieux / newest newer youngest younger latest récent récente jeune
first earliest premier première / last latest dernier dernière
best better meilleur meilleure / worst worse pire
heaviest heavier lourd lourde / lightest lighter léger légère
fastest faster rapide / slowest slower lent lente
nearest closest proche / farthest furthest loin éloigné
north northern nord / south southern sud
east eastern / west western
with including avec / without excluding sans
inside / outside
"""


def unlearnt_opposites(vocabulary: Iterable[str]) -> frozenset[str]:
    """The words at one end of a scale, where the vocabulary has only the other end."""
    known, found = set(vocabulary), set[str]()
    for scale in _SCALES.strip().splitlines():
        ends = [set(end.split()) for end in scale.split("/")]
        unlearnt = [end for end in ends if not end & known]
        if len(unlearnt) == 1:
            found |= unlearnt[0]
    return frozenset(found)
