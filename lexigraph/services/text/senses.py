"""Chooses the sense of each word of a text, for the methods `best` and `lexical`.

A sense's field joins its own links to those of the words of its gloss. The sense whose field
meets those of the nearby words most is kept.
"""

from collections.abc import Iterator, Mapping, Sequence
from heapq import nlargest
from typing import NamedTuple

import numpy as np

from lexigraph.services.text.analysis import Analyser, Term
from lexigraph.services.text.encoder import SentenceEncoder, as_rows
from lexigraph.services.text.features import term_weights, word_weight
from lexigraph.services.text.languages import grammar
from lexigraph.services.text.lexicon import Lexicon, Sense
from lexigraph.services.text.matrices import Dense, Sparse, inverse_root, sparse_rows, unit_rows
from lexigraph.services.text.network import Network
from lexigraph.services.text.results import SenseChoice
from lexigraph.services.text.tokens import split_words

_MOST_SENSES = 12
_PRIOR = 0.04  # for the logarithm of a sense's weight
_VERB_BONUS = 0.2
_HALF_WEIGHT_DISTANCE = 12  # words
_ENCODER_WEIGHT = 0.3
_MOST_WORDS_ENCODED = 30  # each takes about 15 ms
_CHARACTERS_AROUND = 120
_TERMS_DESCRIBING = 6


class _Word(NamedTuple):
    term: Term  # its first occurrence
    senses: list[Sense]
    fields: Sparse  # one row a sense


def choose_senses(
    text: str, terms: Sequence[Term], lexicon: Lexicon, encoder: SentenceEncoder | None = None
) -> tuple[SenseChoice, ...]:
    """The senses of each word, heaviest first, of which one is kept."""
    first: dict[str, Term] = {}
    for term in (each for whole in terms for each in (whole, *whole.parts)):
        first.setdefault(term.name, term)
    known = lexicon.senses(name for name, term in first.items() if term.id)
    senses = {name: own[:_MOST_SENSES] for name, own in known.items()}
    rivals = {name: own for name, own in senses.items() if len(own) > 1}
    kept = dict(_winners(text, first, rivals, lexicon, encoder)) if rivals else {}
    return tuple(
        SenseChoice(name, sense.name, place == kept.get(name, 0))
        for name, own in senses.items()
        for place, sense in enumerate(own)
    )


def _winners(
    text: str,
    terms: Mapping[str, Term],
    senses: Mapping[str, list[Sense]],
    lexicon: Lexicon,
    encoder: SentenceEncoder | None,
) -> Iterator[tuple[str, int]]:
    nodes, context, words = _fields(terms, senses, lexicon)
    weights = np.array([word_weight(term.key, lexicon.lang) ** 2 for term in terms.values()])
    positions = np.array([term.position for term in terms.values()])
    names = np.array(list(terms))
    scores = []
    for word in words:
        nearness = 1 / (1 + ((positions - word.term.position) / _HALF_WEIGHT_DISTANCE) ** 2)
        say = weights * nearness * (names != word.term.name)
        agreement = np.sqrt((word.fields @ context).toarray())
        scores.append(_prior(word, text, lexicon.lang) + agreement @ say / (say.sum() or 1))
    if encoder and len(terms) > 1:
        fits = _fits(text, words[:_MOST_WORDS_ENCODED], nodes, lexicon.lang, encoder)
        for score, fit in zip(scores, fits, strict=False):
            score += _ENCODER_WEIGHT * fit
    for word, score in zip(words, scores, strict=True):
        yield word.term.name, int(score.round(9).argmax())


def _fields(
    terms: Mapping[str, Term], senses: Mapping[str, list[Sense]], lexicon: Lexicon
) -> tuple[list[str], Sparse, list[_Word]]:
    """The nodes, the field of each term as a column, and the fields of each word's senses."""
    network = Network(lexicon)
    every = [(name, sense) for name, own in senses.items() for sense in own]
    glosses = Analyser(lexicon).terms_of_each([_gloss(sense) for _, sense in every])
    ids = {network.id(name): column for column, name in enumerate(terms)}
    starts = []
    for (name, sense), gloss in zip(every, glosses, strict=True):
        weights = term_weights(gloss, lexicon.lang)
        starts.append({network.id(k): w for k, w in weights.items() if k != name} | {sense.id: 1})
    mixes = sparse_rows(starts, ids)
    profiles = network.profiles(list(ids))
    fields, words, row = mixes @ profiles.fields, [], 0
    for name, own in senses.items():
        rows = fields[row : row + len(own)]
        # All the senses lead back to the word and to one another, which tells them apart no better.
        shared = [ids[network.id(name)], *(ids[sense.id] for sense in own)]
        rows.data[np.isin(rows.indices, shared)] = 0
        words.append(_Word(terms[name], own, unit_rows(rows)))
        row += len(own)
    return profiles.nodes, profiles.fields[: len(terms)].T.tocsr(), words


def _gloss(sense: Sense) -> str:
    """JeuxDeMots glosses a sense in its name: `avocat>personne>juriste`."""
    return sense.gloss or ", ".join(sense.name.split(">")[1:])


def _prior(word: _Word, text: str, lang: str) -> Dense:
    """Favours heavy senses and, where senses have a part of speech, the one that the text shows."""
    before = split_words(text[max(word.term.start - 12, 0) : word.term.start])
    is_noun = bool(before) and before[-1].key in grammar(lang).determiners
    is_verb = np.array([sense.pos == "v" for sense in word.senses])
    weights = np.log([sense.weight for sense in word.senses])
    prior: Dense = _PRIOR * weights + _VERB_BONUS * (word.term.is_verb - is_noun) * is_verb
    return prior


def _fits(
    text: str, words: Sequence[_Word], nodes: Sequence[str], lang: str, encoder: SentenceEncoder
) -> Iterator[Dense]:
    """The cosine of each sense's description to the text around its word, less the word."""
    texts = []
    for term, senses, fields in words:
        before = text[max(term.start - _CHARACTERS_AROUND, 0) : term.start]
        texts.append(before + text[term.end : term.end + _CHARACTERS_AROUND])
        texts += [_describe(sense, fields[[n]], nodes, lang) for n, sense in enumerate(senses)]
    rows = as_rows(encoder.start(texts)()).astype(float)
    rows *= inverse_root((rows**2).sum(axis=1, keepdims=True))
    for block in np.split(rows, np.cumsum([len(word.senses) + 1 for word in words])[:-1]):
        yield block[1:] @ block[0]


def _describe(sense: Sense, field: Sparse, nodes: Sequence[str], lang: str) -> str:
    if sense.gloss:
        return sense.gloss
    around = ((value, nodes[n]) for value, n in zip(field.data, field.indices, strict=True))
    terms = nlargest(_TERMS_DESCRIBING, (t for t in around if t[0] and t[1].startswith(f"{lang}:")))
    return ", ".join(dict.fromkeys([_gloss(sense), *(id.split(":", 1)[1] for _, id in terms)]))
