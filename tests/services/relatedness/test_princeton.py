"""Published values on the whole of WordNet 3.0, with the counts of the Brown corpus."""

import math

import pytest

CLASSIC = ["path", "wup", "lch", "res", "jcn", "lin"]


def test_published_values(new_home, shared_data):
    new_home.import_source("wordnet")
    new_home.import_source("wordnet-ic", shared_data / "wordnet" / "ic-brown.dat.xz")

    def score(a, b, measure):
        return new_home.relatedness.score(a, b, "en", measure)

    values = {"lch": 2.028148, "wup": 0.857143, "jcn": 0.449776, "lin": 0.876801, "res": 7.911667}
    found = {measure: score("dog.n.01", "cat.n.01", measure) for measure in values}
    assert found == pytest.approx(values, abs=1e-6)
    for synset in ("entity.n.01", "dog.n.01", "good.a.01", "restrain.v.01"):
        assert score(synset, synset, "wup") == score(synset, synset, "lin") == 1
        assert score(synset, synset, "jcn") == 1e6
    for measure in CLASSIC:
        assert score("cat.n.01", "buy.v.01", measure) == score("buy.v.01", "cat.n.01", measure)
        assert 0 < score("dog.n.01", "basenji.n.01", measure) < math.inf  # its count is zero
    explained = new_home.relatedness.explain("policeman.n.01", "chef.n.01", measure="wup")
    assert explained.ancestor == "person.n.01"
