"""Names a theme after the phrases that its members use, and other themes do not."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from textwrap import shorten

import regex

from lexigraph.services.text.analysis import Analyser, Term
from lexigraph.services.text.features import Features
from lexigraph.services.text.languages import frequencies, grammar
from lexigraph.services.text.lexicon import Lexicon
from lexigraph.services.text.spelling import stem
from lexigraph.words import WORD, fold

_MEMBERS_READ = 100  # the most typical
_LONGEST_PHRASE = 3  # content words
_PHRASES_IN_A_LABEL = 3
_KEY_PHRASES = 8
_LABEL_WIDTH = 60
_LINKING = regex.compile(
    r"[-'’ ]?| (?:d['’]|(?:de|du|des|à|au|aux|en|par|of|to) )(?:la |l['’]|the )?"
)
_PREPOSITIONS = frozenset({"de", "d", "en", "par", "sur", "sans", "of", "for", "in", "on", "with"})

Key = tuple[str, ...]


@dataclass
class _Phrase:
    """What the whole debate shows of a run of lemmas."""

    texts: float = 0  # that use it, the unread ones estimated
    spellings: Counter[str] = field(default_factory=Counter)
    as_noun: int = 0  # uses after a determiner or a preposition
    is_compound: bool = False


def name_themes(
    themes: Sequence[Sequence[Features]], lexicon: Lexicon
) -> list[tuple[str, tuple[str, ...]]]:
    """A distinct label and the key phrases of each theme. Members come most typical first."""
    phrases: dict[Key, _Phrase] = defaultdict(_Phrase)
    uses = [_read_theme(members, lexicon, phrases) for members in themes]
    names: list[tuple[str, tuple[str, ...]]] = []
    labels: Counter[str] = Counter()
    heads: set[Key] = set()
    for members, counts in zip(themes, uses, strict=True):
        scale = len(members) / min(len(members), _MEMBERS_READ)
        merits = {
            key: _merit(key, count, count * scale, phrases[key], frequencies(lexicon.lang))
            * (0.3 if key in heads else 1)
            for key, count in counts.items()
        }
        chosen = _without_overlap(merits)
        heads.update(chosen[:1])
        spelled = tuple(_spelling(phrases[key]) for key in chosen)
        telling = sum(merits[key] >= 0.3 * merits[chosen[0]] for key in chosen)
        label = _label(spelled[: min(telling, _PHRASES_IN_A_LABEL)], members[0].text)
        labels[label] += 1
        names.append((label if labels[label] == 1 else f"{label} ({labels[label]})", spelled))
    return names


def _read_theme(
    members: Sequence[Features], lexicon: Lexicon, phrases: dict[Key, _Phrase]
) -> Counter[Key]:
    """How many of the members read use each phrase. `phrases` learns from them."""
    read = members[:_MEMBERS_READ]
    before_nouns = grammar(lexicon.lang).determiners | _PREPOSITIONS
    counts: Counter[Key] = Counter()
    analysed = Analyser(lexicon).terms_of_each([member.text for member in read])
    for member, terms in zip(read, analysed, strict=True):
        keys = {}
        for key, start, end, is_compound in _runs(member, terms):
            phrase = keys[key] = phrases[key]
            spelling, before = member.text[start:end], member.text[max(start - 12, 0) : start]
            opens_sentence = before.rstrip()[-1:] in ".!?"
            if opens_sentence and spelling[1:].islower():
                spelling = spelling.lower()
            phrase.spellings[spelling] += 1
            phrase.as_noun += not before_nouns.isdisjoint(WORD.findall(fold(before))[-1:])
            phrase.is_compound |= is_compound
        for phrase in keys.values():
            phrase.texts += len(members) / len(read)
        counts.update(keys.keys())
    return counts


def _runs(member: Features, terms: Sequence[Term]) -> Iterator[tuple[Key, int, int, bool]]:
    """Compound terms, and runs of content words with at most a preposition between two."""
    for term in terms:
        if term.parts and term.name in member.terms:
            yield tuple(part.key for part in term.parts), term.start, term.end, True
    words = [w for term in terms for w in term.parts or (term,) if w.name in member.terms]
    words = [word for word in words if word.key[0].isalpha() and len(word.key.encode()) > 1]
    for first, word in enumerate(words):
        run = [word]
        yield (word.key,), word.start, word.end, False
        for following in words[first + 1 : first + _LONGEST_PHRASE]:
            if not _LINKING.fullmatch(member.text[run[-1].end : following.start].lower()):
                break
            run.append(following)
            yield tuple(each.key for each in run), word.start, following.end, False


def _merit(
    key: Key, read: int, members: float, phrase: _Phrase, frequency: Mapping[str, float]
) -> float:
    """High for a noun phrase of uncommon words, used by many members and by few others."""
    is_phrase = len(key) > 1
    if is_phrase and phrase.texts < 2 and not phrase.is_compound:
        return 0
    rarity = max(3e-4 / (3e-4 + frequency.get(word, 0)) for word in key)
    as_noun = (phrase.as_noun + 0.5) / (phrase.spellings.total() + 1)
    form = (
        (1.8 if is_phrase else 1) * (1.2 if phrase.is_compound else 1) * min(0.2 + 1.6 * as_noun, 1)
    )
    return (read - 0.8) * math.sqrt(members / phrase.texts) * members / phrase.texts * rarity * form


def _without_overlap(merits: Mapping[Key, float]) -> list[Key]:
    chosen: list[Key] = []
    used: set[str] = set()
    for key in sorted(merits, key=lambda key: (-merits[key], key)):
        stems = set(map(stem, key))
        if merits[key] > 0 and used.isdisjoint(stems):
            chosen.append(key)
            used |= stems
            if len(chosen) == _KEY_PHRASES:
                break
    return chosen


def _spelling(phrase: _Phrase) -> str:
    return min(
        phrase.spellings, key=lambda each: (-phrase.spellings[each], not each.islower(), each)
    )


def _label(phrases: Sequence[str], typical_text: str) -> str:
    while len(phrases) > 1 and len(", ".join(phrases)) > _LABEL_WIDTH:
        phrases = phrases[:-1]
    label = ", ".join(phrases) or shorten(typical_text, _LABEL_WIDTH, placeholder="…") or "…"
    return label[0].upper() + label[1:_LABEL_WIDTH]
