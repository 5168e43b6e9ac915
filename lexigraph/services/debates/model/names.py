"""Names a theme after the phrases that its members use, and other themes do not."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from textwrap import shorten

import regex

from lexigraph.services.text.analysis import Analyser, Term
from lexigraph.services.text.features import Features
from lexigraph.services.text.languages import Grammar, frequencies, grammar
from lexigraph.services.text.lexicon import Lexicon
from lexigraph.services.text.spelling import stem
from lexigraph.words import WORD, fold

_MEMBERS_READ = 100  # the most typical
_LONGEST_PHRASE = 3  # content words
_PHRASES_IN_A_LABEL = 3
_KEY_PHRASES = 8
_LABEL_WIDTH = 60
_LEAST_MIXED = 5  # members; fewer are named after what they say, even once
_LEAST_COVERED = 0.4
_HINTS_FROM = 0.15  # of a small mixed group's members
_LINKING = regex.compile(
    r"[-'’ ]?| (?:d['’]|(?:de|du|des|à|au|aux|en|par|of|to) )(?:la |l['’]|the )?"
)
_HYPHEN = regex.compile(r"\w-\w")
_PREPOSITIONS = frozenset({"de", "d", "en", "par", "sur", "sans", "of", "for", "in", "on", "with"})

Key = tuple[str, ...]


@dataclass
class _Phrase:
    """What the whole debate shows of a run of lemmas."""

    texts: float = 0  # that use it, the unread ones estimated
    spellings: Counter[str] = field(default_factory=Counter)
    as_noun: int = 0  # uses after a determiner or a preposition
    with_verb: int = 0
    is_compound: bool = False

    def note(self, text: str, words: Sequence[Term], compound: Term | None, rules: Grammar) -> None:
        first = compound or words[0]
        spelling = text[first.start : words[-1].end]
        before = text[max(first.start - 12, 0) : first.start]
        opens_sentence = before.rstrip()[-1:] in ".!?-"
        self.spellings[
            spelling.lower() if opens_sentence and spelling[1:].islower() else spelling
        ] += 1
        previous = "".join(WORD.findall(fold(before))[-1:])
        may_be_infinitive = words[0].key.endswith(rules.verb_endings)
        self.as_noun += previous in rules.determiners or (
            previous in _PREPOSITIONS and not may_be_infinitive
        )
        self.with_verb += first.is_verb or any(word.is_verb for word in words)
        self.is_compound |= compound is not None


def name_themes(
    themes: Sequence[Sequence[Features]], lexicon: Lexicon
) -> list[tuple[str, tuple[str, ...]]]:
    """A distinct label and the key phrases of each theme. Members come most typical first."""
    phrases: dict[Key, _Phrase] = defaultdict(_Phrase)
    uses = [_read_theme(members, lexicon, phrases) for members in themes]
    names: list[tuple[str, tuple[str, ...]]] = []
    labels: Counter[str] = Counter()
    heads: set[Key] = set()
    rules = grammar(lexicon.lang)
    for members, used in zip(themes, uses, strict=True):
        counts = Counter(key for keys in used for key in keys)
        scale = len(members) / min(len(members), _MEMBERS_READ)
        merits = {
            key: _merit(key, count, count * scale, phrases[key], frequencies(lexicon.lang))
            * (0.3 if key in heads else 1)
            for key, count in counts.items()
            if not all(word in rules.vague_words or word.isdigit() for word in key)
        }
        chosen = _without_overlap(merits)
        heads.update(chosen[:1])
        spelled = tuple(_spelling(phrases[key]) for key in chosen)
        telling = sum(merits[key] >= 0.15 * merits[chosen[0]] for key in chosen)
        label = _label(spelled[: min(telling, _PHRASES_IN_A_LABEL)], members[0].text)
        repeated = [key for key in chosen if counts[key] > 1]
        if _is_mixed(used, repeated):
            least = min(3, _HINTS_FROM * len(used))
            hints = [_spelling(phrases[key]) for key in repeated if counts[key] >= least][:2]
            label = f"{rules.miscellany} ({', '.join(hints)})" if hints else rules.miscellany
        labels[label] += 1
        names.append((label if labels[label] == 1 else f"{label} ({labels[label]})", spelled))
    return names


def _read_theme(
    members: Sequence[Features], lexicon: Lexicon, phrases: dict[Key, _Phrase]
) -> list[set[Key]]:
    """The phrases of each member read. `phrases` learns from them."""
    read, rules = members[:_MEMBERS_READ], grammar(lexicon.lang)
    used = []
    analysed = Analyser(lexicon).terms_of_each([member.text for member in read])
    for member, terms in zip(read, analysed, strict=True):
        keys = set()
        for words, compound in _runs(member, terms):
            keys.add(key := tuple(word.key for word in words))
            phrases[key].note(member.text, words, compound, rules)
        for key in keys:
            phrases[key].texts += len(members) / len(read)
        used.append(keys)
    return used


def _is_mixed(used: Sequence[Set[Key]], repeated: Sequence[Key]) -> bool:
    """Whether a group is of leftovers: too few members use any phrase that would name it."""
    stems = {stem(word) for key in repeated for word in key}
    covered = sum(any(stem(key[0]) in stems for key in keys) for keys in used)
    return len(used) >= _LEAST_MIXED and covered < _LEAST_COVERED * len(used)


def _runs(member: Features, terms: Sequence[Term]) -> Iterator[tuple[Sequence[Term], Term | None]]:
    """Compound terms, and runs of content words with at most a preposition between two."""
    text = member.text
    yield from ((term.parts, term) for term in terms if term.parts and term.name in member.terms)
    words = [
        word
        for term in terms
        for word in term.parts or (term,)
        if word.name in member.terms and word.key.isalpha() and len(word.key.encode()) > 1
    ]
    for first, word in enumerate(words):
        if _HYPHEN.match(text, max(word.start - 2, 0)):
            continue
        for last in range(first, min(first + _LONGEST_PHRASE, len(words))):
            if last > first and not _LINKING.fullmatch(
                text, words[last - 1].end, words[last].start
            ):
                break
            if not _HYPHEN.match(text, words[last].end - 1):
                yield words[first : last + 1], None


def _merit(
    key: Key, read: int, members: float, phrase: _Phrase, frequency: Mapping[str, float]
) -> float:
    """High for a noun phrase of uncommon words, used by many members and by few others."""
    if len(key) > 1 and phrase.texts < 2 and not phrase.is_compound:
        return 0
    uses = phrase.spellings.total()
    rarity = max(3e-4 / (3e-4 + frequency.get(word, 0)) for word in key)
    nouniness = min(0.25 + 1.5 * (phrase.as_noun + 0.3) / (uses + 1), 1)
    nouniness *= 1 - 0.6 * phrase.with_verb / uses
    form = 1 if len(key) == 1 else 1.7 + 0.3 * phrase.is_compound + 0.02 * len(key)
    return float((read - 0.8) ** 1.3 * (members / phrase.texts) ** 1.3 * rarity * nouniness * form)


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
