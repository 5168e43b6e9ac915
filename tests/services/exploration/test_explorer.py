from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexigraph.errors import InputError, LimitError, NotFoundError
from tests.support import cypher

FRENCH = ["voiture", "vélo", "route", "train", "gare", "avocat", "salade", "juge", "chat", "bus"]


@pytest.fixture(scope="module")
def relationships(lexigraph):
    return set(
        cypher(
            lexigraph,
            "MATCH (a)-[r]->(b) RETURN coalesce(a.id, a.lang + ':' + a.name), type(r), "
            "coalesce(b.id, b.lang + ':' + b.name), r.weight",
        )
    )


def shown(paths):
    return [str(path) for path in paths]


@settings(max_examples=20)
@given(st.sampled_from(FRENCH), st.sampled_from(FRENCH))
def test_paths_are_real_simple_ranked_and_symmetric(lexigraph, relationships, a, b):
    paths = lexigraph.explorer.paths(a, b, "fr", limit=20)
    for path in paths:
        assert (path.terms[0], path.terms[-1]) == (a, b)
        assert len(set(path.ids)) == len(path.ids)
        steps = zip(pairwise(path.ids), path.relations, path.forward, path.weights, strict=True)
        for ends, relation, forward, weight in steps:
            start, end = ends if forward else ends[::-1]
            assert weight > 0
            assert (start, relation, end, weight) in relationships
    scores = [path.score for path in paths]
    assert scores == sorted(scores, reverse=True)
    assert all(0 < score <= 1 for score in scores)
    back = lexigraph.explorer.paths(b, a, "fr", limit=20)
    assert [path.score for path in back] == pytest.approx(scores)


def test_paths_go_through_synsets(lexigraph):
    [best, *_] = lexigraph.explorer.paths("Dogs", "cat", "en")
    assert best.terms == ("dog", "dog.n.01", "carnivore.n.01", "cat.n.01", "cat")
    assert best.forward == (True, True, False, False)
    assert lexigraph.explorer.paths("dog.n.01", "geese", "en")[0].terms[-1] == "goose"


def test_a_word_does_not_join_its_own_senses(lexigraph):
    paths = lexigraph.explorer.paths("riverside", "institution", "en", limit=50)
    assert paths
    assert not any("en:bank" in path.ids for path in paths)


def test_a_term_is_its_own_path(lexigraph):
    assert shown(lexigraph.explorer.paths("chat", "CHAT", "fr")) == ["chat"]


def test_types_can_be_chosen(lexigraph):
    paths = lexigraph.explorer.paths("chat", "chien", "fr", ["is a"])
    assert shown(paths)[0] == "chat -IS_A-> animal <-IS_A- chien"
    assert {relation for path in paths for relation in path.relations} == {"IS_A"}
    with pytest.raises(InputError, match="never followed"):
        lexigraph.explorer.paths("chat", "chien", "fr", ["lemma"])


def test_negative_weights_and_inhibitions_are_not_followed(lexigraph):
    assert lexigraph.explorer.paths("voiture", "carrosse", "fr") == []
    paths = lexigraph.explorer.paths("salade", "plaider", "fr", limit=50)
    assert not any("jdm-fr/avocat>justice" in path.ids for path in paths)


def test_a_denial_from_any_source_cancels_a_relation_and_what_implies_it(empty):
    facts = [("ostrich", "is a", "bird"), ("bird", "agent of", "fly"), ("whale", "is a", "fish")]
    empty.relations.add([*facts, ("whale", "associated", "fish", 20)], "en", "facts")
    assert empty.explorer.paths("ostrich", "fly", "en")
    denials = [("ostrich", "agent of", "fly", -50), ("fish", "has kind", "whale", -1)]
    empty.relations.add(denials, "en", "corrections")
    assert empty.explorer.paths("ostrich", "fly", "en") == []
    assert shown(empty.explorer.paths("whale", "fish", "en")) == ["whale -ASSOCIATED-> fish"]
    assert "fly" not in [each.term for each in empty.explorer.activate(["ostrich"], "en")]


def test_two_things_that_are_not_each_other_keep_their_common_ancestor(empty):
    kinds = [("cat", "is a", "pet"), ("dog", "is a", "pet"), ("cat", "synonym", "dog")]
    empty.relations.add([*kinds, ("cat", "has kind", "dog", -9), ("cat", "disjoint", "dog")], "en")
    assert shown(empty.explorer.paths("cat", "dog", "en")) == ["cat -IS_A-> pet <-IS_A- dog"]


def test_a_hub_is_a_poor_reason_and_is_paged_in_a_stable_order(empty):
    crowd = [("hub", "associated", f"term {n}", 1000 + n % 3) for n in range(9500)]
    routes = [(end, "associated", middle, 900) for end in "ab" for middle in ("hub", "rare")]
    empty.relations.load(crowd + routes, "crowd", "en")
    rare, *others = empty.explorer.paths("a", "b", "en")
    assert rare.terms == ("a", "rare", "b")
    assert all(path.score < rare.score / 3 for path in others)
    pages = [empty.explorer.term("hub", "en", limit=4000, offset=n) for n in (0, 4000, 8000)]
    paged = tuple(relation for page in pages for relation in page.relations)
    assert paged == empty.explorer.term("hub", "en", limit=10_000).relations
    assert len(set(paged)) == pages[0].total == 9500
    assert empty.explorer.term("hub", "en", direction="both").total == 9502


def test_a_term_lists_its_relationships_with_the_false_ones_last(lexigraph):
    first, *_, last = lexigraph.explorer.term("voiture", "fr").relations
    assert (first.type, first.target, first.weight) == ("IS_A", "véhicule", 250)
    assert (last.target, last.weight, last.source) == ("animal", -50, "jeuxdemots")
    incoming = lexigraph.explorer.term("animal", "fr", ["IS_A"], direction="in").relations
    assert [each.target for each in incoming] == ["chien", "chat", "félin", "voiture"]


def test_a_term_with_only_grammar_has_no_paths(lexigraph):
    assert lexigraph.explorer.paths("piéter", "chat", "fr") == []
    assert [each.term for each in lexigraph.explorer.activate(["piéter"], "fr")] == ["piéter"]


def test_activation_follows_the_context(lexigraph):
    def activations(*terms):
        return {each.term: each.activation for each in lexigraph.explorer.activate(terms, "fr")}

    food, law = activations("avocat", "salade"), activations("avocat", "tribunal", "zzz")
    assert list(food)[:2] == ["avocat", "salade"]
    assert food["fruit"] > food.get("juge", 0)
    assert law["juge"] > law.get("fruit", 0)
    assert "carrosse" not in activations("voiture")


def test_activation_reaches_words_through_synsets(lexigraph):
    terms = [each.term for each in lexigraph.explorer.activate(["automobile"], "en")]
    assert terms.index("motorcar") < terms.index("vehicle")


def test_a_neighbourhood_reads_from_its_centre(lexigraph):
    found = lexigraph.explorer.neighbourhood("animal", "fr")
    around = {each.node.name: each.relations for each in found.neighbours}
    assert around == dict.fromkeys(["chat", "chien", "félin"], ("HAS_KIND",))


def test_completion(lexigraph):
    assert [node.name for node in lexigraph.explorer.complete("Voit", "fr")][:1] == ["voiture"]
    assert lexigraph.explorer.complete("voit", "en") == []


def test_the_language_may_be_left_out(lexigraph):
    assert lexigraph.explorer.paths("train", "gare")[0].ids[0] == "fr:train"
    assert lexigraph.explorer.paths("train", "bicycle")[0].ids[0] == "en:train"


def test_bad_requests(lexigraph):
    with pytest.raises(NotFoundError, match="no term 'zzz' in fr"):
        lexigraph.explorer.paths("chat", "zzz", "fr")
    with pytest.raises(LimitError):
        lexigraph.explorer.paths("chat", "chien", "fr", limit=101)
    with pytest.raises(InputError, match="at least one"):
        lexigraph.explorer.activate([], "fr")
