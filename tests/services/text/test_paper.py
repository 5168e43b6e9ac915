import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexigraph import InputError
from lexigraph.services.text.paper import Stages, paper_vector
from lexigraph.services.text.paper_propagation import FIRING_THRESHOLD, ROUNDS, propagate
from tests.support import cypher

WORDS_ALONE = Stages(*[False] * 8)
NO_AUGMENTATION = replace(WORDS_ALONE, compounds=True, stop_words=True, lemmas=True)


def vector(store, text, stages=None, lang="fr"):
    return paper_vector(text, store.texts.lexicon(lang), stages or Stages())


def weights(*arguments, **options):
    return {each.term: each.weight for each in vector(*arguments, **options).terms}


def test_with_every_stage_off_words_are_counted_and_normalised(lexigraph):
    assert weights(lexigraph, "Les chats, les chiens", WORDS_ALONE) == pytest.approx(
        {"les": 2 / math.sqrt(6), "chats": 1 / math.sqrt(6), "chiens": 1 / math.sqrt(6)}
    )


@pytest.mark.parametrize(
    ("lang", "word", "stage", "added"),
    [
        ("fr", "voiture", "synonyms", {"automobile", "bagnole", "auto"}),  # not carrosse, at -20
        ("fr", "voiture", "hypernyms", {"véhicule", "moyen de transport", "objet"}),
        ("fr", "voiture", "associations", {"route", "roue", "essence"}),
        ("fr", "voiture", "senses", {"voiture>automobile", "voiture>train"}),
        ("fr", "bus", "hypernyms", {"véhicule"}),  # stated the other way round
        ("en", "bicycle", "synonyms", {"bike"}),
        ("en", "bicycle", "hypernyms", {"vehicle"}),
        ("en", "wheel", "associations", {"auto", "automobile", "bicycle"}),
        ("en", "bank", "senses", {"bank.n.01", "bank.n.02"}),
    ],
)
def test_each_augmentation_adds_its_terms_attenuated(lexigraph, lang, word, stage, added):
    found = weights(lexigraph, word, replace(NO_AUGMENTATION, **{stage: True}), lang=lang)
    assert {term: weight / found[word] for term, weight in found.items()} == pytest.approx(
        {word: 1} | dict.fromkeys(added, 0.8)
    )


def test_f_and_k_are_adjustable_and_weights_add_up(lexigraph):
    stages = replace(NO_AUGMENTATION, hypernyms=True, attenuation=0.25, k=1)
    found = weights(lexigraph, "chat chien", stages)
    assert found == pytest.approx({"chat": 2 / 3, "chien": 2 / 3, "animal": 1 / 3})
    with pytest.raises(InputError, match="attenuation"):
        Stages(attenuation=math.nan)


@pytest.mark.parametrize(
    ("lang", "text", "kept", "discarded"),
    [
        ("fr", "L'avocat plaide au tribunal", "avocat>justice", "avocat>fruit"),
        ("fr", "Je mange un avocat en salade", "avocat>fruit", "avocat>justice"),
        ("fr", "La voiture du train entre en gare", "voiture>train", "voiture>automobile"),
        ("fr", "voiture", "voiture>automobile", "voiture>train"),
        ("en", "The bank of the river", "bank.n.02", "bank.n.01"),
        ("en", "The bank has my money", "bank.n.01", "bank.n.02"),
    ],
)
def test_context_keeps_one_sense_and_discards_the_others(lexigraph, lang, text, kept, discarded):
    found = vector(lexigraph, text, lang=lang)
    choices = {choice.sense: choice.kept for choice in found.senses}
    terms = {each.term for each in found.terms}
    assert (choices[kept], choices[discarded]) == (True, False)
    assert (kept in terms, discarded in terms) == (True, False)


def test_a_discarded_synset_takes_its_words_with_it(lexigraph):
    assert "riverside" in weights(lexigraph, "The bank of the river", lang="en")
    assert "riverside" not in weights(lexigraph, "The bank has my money", lang="en")


@pytest.mark.parametrize("text", ["", "  ", "🙂🙂", "le la les"])
def test_a_text_without_terms_has_an_empty_vector(lexigraph, text):
    assert vector(lexigraph, text).terms == ()


def reference_activations(edges, own, added, words_of_sense):
    """The same propagation on a dense matrix, from the relationships themselves."""
    ids = [*own, *added]
    priors = np.concatenate([np.array(list(g.values())) / max(g.values()) for g in (own, added)])
    stated = np.zeros((2, len(ids), len(ids)))
    for start, kind, end, weight in edges:
        if start in ids and end in ids:
            words = [set(words_of_sense.get(node, [])) for node in (start, end)]
            if not (end in words[0] or start in words[1] or words[0] & words[1]):
                weight = -weight if kind == "INHIBITS" else weight
                i, j, side = ids.index(start), ids.index(end), int(weight < 0)
                stated[side, i, j] = stated[side, j, i] = max(stated[side, i, j], abs(weight))
    raw = np.where(stated[0] > stated[1], stated[0], -stated[1])
    links = np.sign(raw) * np.minimum(1, np.log1p(abs(raw)) / np.log(101))
    given_at_start = np.where(np.arange(len(ids)) < len(own), priors, 0)
    active, firing = given_at_start, given_at_start >= FIRING_THRESHOLD
    for _ in range(ROUNDS):
        sent = firing * np.maximum(active, 0)
        received = np.cbrt(sent[:, None] * links * priors[None, :]).sum(axis=0)
        active = np.minimum(1, received / max(abs(received).max(), 1e-12) + given_at_start)
        firing |= active >= FIRING_THRESHOLD
    return dict(zip(ids, active, strict=True))


@pytest.fixture(scope="module")
def french_edges(lexigraph):
    return cypher(
        lexigraph,
        """MATCH (a {lang: 'fr'})-[r:!(LEMMA|PART_OF_SPEECH)]->(b {lang: 'fr'})
           RETURN coalesce(a.id, 'fr:' + a.name), type(r),
                  coalesce(b.id, 'fr:' + b.name), r.weight""",
    )


@settings(max_examples=25)
@given(random=st.randoms(use_true_random=True))
def test_propagation_in_cypher_equals_the_numpy_reference(lexigraph, french_edges, random):
    nodes = sorted({node for start, _, end, _ in french_edges for node in (start, end)})
    chosen = random.sample(nodes, random.randint(25, len(nodes)))
    own = {node: random.uniform(0.2, 3) for node in chosen[:12]}
    added = {node: random.uniform(0.2, 3) for node in chosen[12:]}
    words_of_sense = {
        end: [start] for start, kind, end, _ in french_edges if kind == "HAS_SENSE" and start in own
    }

    found = propagate(lexigraph.texts.lexicon("fr"), own, added, words_of_sense)

    expected = reference_activations(french_edges, own, added, words_of_sense)
    assert found == pytest.approx(expected, abs=1e-6)
