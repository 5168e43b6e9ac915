"""NLTK's six measures on random pairs of noun synsets, as JSON. Runs in the peers' environment.

Each pair comes with the faults of NLTK that it meets, as docs/relatedness.md names them.
"""

import json
import random
import sys

import nltk
from nltk.corpus import wordnet, wordnet_ic
from nltk.corpus.reader.wordnet import information_content

nltk.data.path.insert(0, sys.argv[1])
brown = wordnet_ic.ic("ic-brown.dat")
nouns = sorted(wordnet.all_synsets("n"))
seen = [synset for synset in nouns if brown["n"].get(synset.offset())]
chance = random.Random(0)


def faults(a, b):
    chosen = a.lowest_common_hypernyms(b, use_min_depth=True)
    taken = a if a in chosen else chosen[0]
    below = (s for s in a.common_hypernyms(b) if s != taken and taken in s.common_hypernyms(s))
    contents = [information_content(synset, brown) for synset in (a, b)]
    found = dict.fromkeys(["wup"] if any(below) else [], "not the lowest ancestor")
    if max(contents) > 1e100:
        found |= dict.fromkeys(["jcn", "lin"], "zero count")
        if any(information_content(s, brown) > 1e100 for s in a.common_hypernyms(b)):
            found["res"] = "zero count"
    elif min(contents) == 0 or a.jcn_similarity(b, brown) > 1e100:
        found["jcn"] = "the root, or equal contents"
    return found


def row(a, b):
    scores = {name: getattr(a, f"{name}_similarity")(b) for name in ("path", "wup", "lch")}
    scores |= {name: getattr(a, f"{name}_similarity")(b, brown) for name in ("res", "jcn", "lin")}
    return {"pair": [a.name(), b.name()], "scores": scores, "faults": faults(a, b)}


# Most nouns have a count of zero, so as many pairs again are drawn among those that have one.
json.dump([row(*chance.sample(pool, 2)) for pool in (nouns, seen) for _ in range(2000)], sys.stdout)
