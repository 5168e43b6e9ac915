"""The lemma of each word: the network's candidates or the dictionary's, chosen in context."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from lexigraph.services.text.languages import Grammar, dictionary_lemma, grammar
from lexigraph.services.text.lexicon import KnownTerm
from lexigraph.services.text.tokens import Word
from lexigraph.words import lookup_key


class Reading(NamedTuple):
    lemma: str
    is_verb: bool


def read_words(
    text: str, words: Sequence[Word], lang: str, known: Mapping[str, KnownTerm]
) -> list[Reading]:
    """One reading a word: "nous avions" has avoir, and "les avions" has avion."""
    rules = grammar(lang)
    readings = []
    for place, word in enumerate(words):
        if word.key in rules.stop_words:
            readings.append(Reading(word.key, False))
            continue
        wants_verb = _wants_verb(words, place, rules)
        is_name = word.joined and text[word.start : word.end].istitle()
        listed = _dictionary_readings(word.key, lang, is_name, wants_verb)
        candidates = [*_network_readings(word.key, known.get(word.key), rules), *listed]
        if len(candidates) > len(listed) and _is_plain_noun(word.key, listed[0], lang):
            candidates.insert(0, listed[0])
        readings.append(_choose(candidates, wants_verb, rules))
    return readings


def _is_plain_noun(key: str, reading: Reading, lang: str) -> bool:
    """JeuxDeMots would read "données" as donner, "tours" as Tours, and "notes" as itself."""
    rules = grammar(lang)
    is_noun = not reading.is_verb and reading.lemma in (key, singular(key, rules))
    return is_noun and bool(rules.verb_endings) and dictionary_lemma(key, lang) is not None


def _choose(candidates: list[Reading], wants_verb: bool | None, rules: Grammar) -> Reading:
    if wants_verb is None:  # "est" is far more often of être than the point of the compass
        fitting = (each for each in candidates if each.is_verb and each.lemma in rules.light_verbs)
    else:
        fitting = (each for each in candidates if each.is_verb == wants_verb)
    return next(fitting, candidates[0])


def likely_lemma(key: str, lang: str) -> str:
    return _dictionary_readings(key, lang, False, None)[0].lemma


def singular(key: str, rules: Grammar) -> str:
    return key[:-1] if len(key) > 3 and key.endswith(rules.plural_endings) else key


def _wants_verb(words: Sequence[Word], place: int, rules: Grammar) -> bool | None:
    """True after a subject, false after a determiner, None where the context does not tell."""
    if not words[place].joined:
        return None
    before = words[place - 1]
    if before.key in rules.determiners:
        # In "nous les avions", the article is an object pronoun.
        is_pronoun = rules.verb_endings and before.joined and words[place - 2].key in rules.subjects
        return bool(is_pronoun)
    return True if before.key in rules.subjects else None


def _network_readings(key: str, term: KnownTerm | None, rules: Grammar) -> list[Reading]:
    readings = []
    for lemma in sorted(term.lemmas if term else (), key=lambda lemma: (-lemma.weight, lemma.name)):
        name = lookup_key(lemma.name)
        # The tag is that of the lemma's main use: avoir is also a noun, though not in "avions".
        is_verb = (lemma.pos or "").startswith(("v", "V")) or _looks_conjugated(key, name, rules)
        if lemma.weight > 0:
            readings.append(Reading(name, is_verb))
    return readings


@lru_cache(maxsize=200_000)
def _dictionary_readings(
    key: str, lang: str, is_name: bool, wants_verb: bool | None
) -> tuple[Reading, ...]:
    rules = grammar(lang)
    if wants_verb and key in rules.verb_forms:
        return (Reading(rules.verb_forms[key], True),)
    lemma = dictionary_lemma(key.title() if is_name else key, lang)
    if lemma is None and lang == "fr" and key.startswith("e"):  # capitals lose accents: "Etats"
        lemma = dictionary_lemma(f"é{key[1:]}", lang)
    lemma = lookup_key(lemma or key)
    if lemma == key and key in rules.light_verbs:
        return Reading(key, True), Reading(key, False)
    if not _looks_conjugated(key, lemma, rules):
        return (Reading(lemma, False),)
    verb, noun = Reading(lemma, True), Reading(singular(key, rules), False)
    if lemma in rules.light_verbs and key not in rules.also_nouns:
        return (verb,)  # even after a determiner: "ce sont"
    is_plural_noun = noun.lemma != key and dictionary_lemma(noun.lemma, lang) == noun.lemma
    if is_plural_noun and lemma not in rules.light_verbs:
        return noun, verb  # "votes" is more often of vote than of voter
    return verb, noun


def _looks_conjugated(key: str, lemma: str, rules: Grammar) -> bool:
    if rules.verb_endings:
        inflected = key.removesuffix("s").replace("ère", "er") != lemma
        return lemma.endswith(rules.verb_endings) and key != lemma and inflected
    return key != lemma and key.endswith(rules.conjugated_endings)
