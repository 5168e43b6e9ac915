"""The measures on the two small networks, through Python, REST and the command line."""

import json
import math
from dataclasses import replace
from itertools import product

import pytest

from lexigraph import InputError, Lexigraph, UnavailableError

ON_TAXONOMIES = ["path", "wup", "lch", "res", "jcn", "lin", "gloss"]
WORDS = ["dog", "cat", "car", "bank", "entity.n.01", "buy.v.01", "sell", "big", "huge.s.01"]


@pytest.fixture
def score(lexigraph):
    def score(a, b, measure, lang="en", **options):
        return lexigraph.relatedness.score(a, b, lang, measure, method="lexical", **options)

    return score


@pytest.mark.parametrize(
    ("measure", "expected"),
    [
        ("path", 1 / 3),
        ("wup", 6 / 8),
        ("lch", -math.log(3 / 6)),
        ("res", math.log(25 / 3)),
        ("jcn", 1 / (2 * math.log(3))),
        ("lin", math.log(25 / 3) / math.log(25)),
        ("gloss", 2**2 + 4**2 + 1 + 1),  # tame animal; animal that eats meat; animal, twice
    ],
)
def test_dog_and_cat(score, measure, expected):
    assert score("dog", "cat", measure) == pytest.approx(expected)


@pytest.mark.parametrize("measure", [*ON_TAXONOMIES, "network", "best"])
def test_scores_are_symmetric_peak_at_the_word_and_ignore_other_pairs(lexigraph, measure):
    pairs = list(product(WORDS, repeat=2))
    found = lexigraph.relatedness.scores(pairs, "en", measure, method="lexical").scores
    scores = dict(zip(pairs, found, strict=True))
    assert all(0 <= scores[a, b] == scores[b, a] <= scores[a, a] < math.inf for a, b in pairs)
    with Lexigraph(lexigraph.settings.home) as fresh:
        for pair in pairs[::-17]:
            assert fresh.relatedness.score(*pair, "en", measure, method="lexical") == scores[pair]


@pytest.mark.parametrize("measure", ["wup", "network"])
@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Dogs", "dog"),
        ("geese", "goose"),
        ("  ice_cream ", "ice cream"),
        ("ice creams", "ice cream"),
        ("a rusty old bicycle", "bicycle"),
        ("the wheels of the train", "wheel"),
    ],
)
def test_lemmas_and_heads(score, measure, written, meant):
    assert score(written, "cat", measure) == score(meant, "cat", measure) is not None


def test_senses_and_parts_of_speech(score):
    assert score("bank", "land", "path") == score("bank.n.02", "wn30/land.n.01", "path") == 1 / 2
    assert score("bank.n.01", "land", "path") == 1 / 4
    assert score("purchase", "buy", "wup") == 1
    assert score("purchase", "buy", "wup", pos="n") is None
    assert score("huge.a.01", "huge", "lin") == 1
    assert score("get", "sell", "path") == 1 / 3  # through the virtual root
    assert score("cat.n.01", "buy.v.01", "wup") == 0


@pytest.mark.parametrize(
    "measure", [*ON_TAXONOMIES, "network", "best", "links", "esa", "dbpedia-wup"]
)
def test_an_unknown_word_has_no_score(score, measure):
    for word in ("zzyzx", "", "?!", "dog.n.99", "x' }) DETACH DELETE n //"):
        assert score("dog", word, measure) is None


@pytest.mark.parametrize("measure", ["path", "wup", "lin", "network", "best"])
def test_french_uses_jeuxdemots(lexigraph, measure):
    pairs = [("chats", "chien"), ("chats", "train")]
    found = lexigraph.relatedness.scores(pairs, "fr", measure, method="lexical")
    assert found.source == "jeuxdemots"
    assert found.scores[0] > found.scores[1]


def test_best_uses_the_encoder_for_words_that_the_graph_lacks(lexigraph):
    pairs = [("violin", "cello"), ("violin", "tax"), ("car", "automobile"), ("car", "river")]
    scores = lexigraph.relatedness.scores(pairs, "en").scores
    assert 1 >= scores[0] > scores[1] >= 0
    assert scores[2] > scores[3]


def test_best_goes_on_when_the_encoder_cannot_be_had(lexigraph, tmp_path, monkeypatch, score):
    def offline(model, name):
        raise UnavailableError("offline")

    monkeypatch.setattr("lexigraph.services.text.encoder_files._download", offline)
    with Lexigraph(settings=replace(lexigraph.settings, cache=tmp_path)) as store:
        found = store.relatedness.scores([("dog", "cat")], "en")
    assert found.scores == [score("dog", "cat", "best")]
    assert "encoder" in found.note


def test_the_language_of_a_pair_is_found_in_the_graph(lexigraph):
    assert lexigraph.relatedness.explain("chat", "chien", measure="wup").lang == "fr"
    assert lexigraph.relatedness.explain("dog", "train", measure="wup").lang == "en"


@pytest.mark.parametrize("pair", ["ab", ["dog"], ["dog", None], ["dog", math.nan]])
def test_a_pair_is_two_words(lexigraph, pair):
    with pytest.raises(InputError, match="two words"):
        lexigraph.relatedness.scores([pair], "en")


def test_route(client):
    body = {"pairs": [["dog", "cat"], ["dog", "zzyzx"]], "lang": "en", "measure": "lin"}
    assert client.post("/v1/relatedness", json=body).json() == {
        "scores": [pytest.approx(math.log(25 / 3) / math.log(25)), None],
        "measure": "lin",
        "source": "wordnet",
        "ic": "graph",
        "note": None,
    }
    lacking = client.post("/v1/relatedness", json=body | {"measure": "esa"}).json()
    assert "import wikipedia" in lacking["note"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"measure": "cosine"}, "measure"),
        ({"pos": "x"}, "pos"),
        ({"lang": "French"}, "language code"),
        ({"source": "nowhere"}, "jeuxdemots, wordnet"),
        ({"source": "wordnet", "measure": "best"}, "every source"),
        ({"ic": "ic-brown"}, "choose from graph"),
        ({"pairs": [["dog"]]}, "pairs"),
        ({"pairs": [["dog", "cat"]] * 10_001}, "10,000"),
        ({"pairs": [["dog", "c" * 20_001]]}, "20,000"),
    ],
)
def test_route_refuses(client, change, cause):
    body = {"pairs": [["dog", "cat"]], "lang": "en", "measure": "lin"} | change
    reply = client.post("/v1/relatedness", json=body)
    assert reply.status_code == 422
    assert cause in reply.json()["detail"]


def test_a_long_phrase_is_no_fault(score):
    assert score("big " * 4000 + "dog", "dog", "wup") == 1
    assert score("x" * 20_000, "dog", "best") is None


def test_command_shows_senses_ancestor_and_paths(lexigraph, command):
    shown = command(lexigraph, "relate", "dogs", "cat", "--measure", "wup").stdout
    assert shown.startswith("0.750000  wup (en; wordnet)")
    assert "dog.n.01: a tame animal that barks" in shown
    assert "cat.n.01 > carnivore.n.01" in shown
    found = json.loads(command(lexigraph, "relate", "car", "wheels", "--json").stdout)
    assert found["parts"].keys() == {"network", "glosses", "encoder", "definitions"}
    assert "PART_OF" in found["paths"][0]["relations"]
    refused = command(lexigraph, "relate", "dog", "cat", "--measure", "cosine")
    assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)


def test_a_node_is_named_as_in_exploration(score):
    by_id = score("jdm-fr/avocat>justice", "salade", "network", "fr")
    assert score("avocat>justice", "salade", "network", "fr") == by_id
    assert by_id != score("avocat", "salade", "network", "fr")
    assert score("en:dog", "cat", "wup") == score("dog", "cat", "wup")
    assert score("fr:dog", "cat", "wup") is None


def test_the_encoder_scores_words_that_no_source_has_but_not_gibberish(lexigraph):
    known, gibberish = lexigraph.relatedness.scores(
        [("Maradona", "dog"), ("qwxzv", "dog")], "en"
    ).scores
    assert known is not None
    assert gibberish is None
