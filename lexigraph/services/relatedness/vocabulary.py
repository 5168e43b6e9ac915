"""From what the user wrote to nodes: a concept's name, a word, its lemma, or a phrase's head."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from lexigraph.caching import BatchCache
from lexigraph.services.exploration.names import (
    PRINCETON,
    SYNSET,
    concept_ids,
    is_concept_name,
    split_term_id,
)
from lexigraph.services.relatedness.catalogue import Catalogue
from lexigraph.words import fold, lookup_key

Meaning = TypeVar("Meaning")
_CACHED_NODES = 400_000
_HEAD_FIRST = frozenset({"fr", "es", "it", "pt", "ca", "ro", "ar", "he", "id", "vi"})
_LONGEST_HEAD = 4  # words


class Node(NamedTuple):
    handle: str  # Neo4j's element id
    id: str
    kind: str  # Term, or a concept's label
    pos: str | None
    weight: float  # a sense's weight for its word; a term's strength


class Entry(NamedTuple):
    """What the graph has under one spelling. The heaviest senses come first."""

    terms: tuple[Node, ...]
    senses: tuple[Node, ...]

    @property
    def meant(self) -> tuple[Node, ...]:
        """All of a word's senses; of the synsets that wordnets give one name, the first."""
        return self.senses if self.terms else self.senses[:1]


class _Listed(NamedTuple):
    name: str
    term: Node
    senses: list[Node]
    lemmas: list[str]


def fits(node: Node, pos: str | None) -> bool:
    """Most sources tell no part of speech: their nodes fit any."""
    return pos is None or node.pos in (None, pos)


class Vocabulary:
    def __init__(self, catalogue: Catalogue, lang: str) -> None:
        self.catalogue, self.lang = catalogue, lang
        self._listed = BatchCache(self._read_terms, _CACHED_NODES, _count_nodes)
        self._named = BatchCache(self._read_concepts, _CACHED_NODES)

    def resolve(
        self,
        words: Collection[str],
        understand: Callable[[dict[str, Entry]], Mapping[str, Meaning]],
    ) -> dict[str, Meaning]:
        """For each word, what `understand` makes of the first of its readings that it knows."""
        named = self._named.get(filter(is_concept_name, words))
        found = dict(understand(named)) if named else {}
        waiting = {word: self._readings(word) for word in words if word not in named}
        while forms := {w: form for w, each in waiting.items() if (form := next(each, None))}:
            self._listed.get(lookup_key(form) for each in forms.values() for form in each)
            entries = {word: self.entry(each) for word, each in forms.items()}
            found |= understand({word: entry for word, entry in entries.items() if any(entry)})
            waiting = {word: waiting[word] for word in forms if word not in found}
        return found

    def concept_names(self, words: Collection[str]) -> set[str]:
        """Those of the words that name a concept, or are meant to. `km/h` only looks like one."""
        named = self._named.get(filter(is_concept_name, words))
        return {*named, *filter(SYNSET.fullmatch, words)}

    def entry(self, forms: Sequence[str]) -> Entry:
        """The terms spelt like these forms but for case or, failing that, but for punctuation."""
        listed = [each for form in forms for each in self._spelt_like(form)]
        terms = tuple(dict.fromkeys(each.term for each in listed if each.term.weight >= 0))
        senses: dict[str, Node] = {}
        for sense in sorted((s for each in listed for s in each.senses), key=_heaviest_first):
            senses.setdefault(sense.id, sense)
        return Entry(terms, tuple(senses.values()))

    def _spelt_like(self, form: str) -> list[_Listed]:
        key, folded = lookup_key(form), fold(form).replace("_", " ")
        listed = self._listed.get([key]).get(key, [])
        return [each for each in listed if fold(each.name) == folded] or listed

    def _readings(self, word: str) -> Iterator[list[str]]:
        """Lazily, since most words need no dictionary, and loading one takes a while."""
        if not word or SYNSET.fullmatch(word):
            return
        if term := split_term_id(word, self.catalogue.state.languages):
            yield [term[1] if term[0] == self.lang else word]  # `en` is not the head of `en:cat`
            return
        yield from self._inflections(word)
        for head in heads(word, self.lang):
            yield from self._inflections(head)

    def _inflections(self, form: str) -> Iterator[list[str]]:
        # "glasses" has senses of its own, and is a plural as well.
        is_plural = form.endswith("s") and form[-3:].isalpha() and " " not in form
        yield [form, *(lemma_forms(form, self.lang)[:1] if is_plural else ())]
        listed = [lemma for each in self._spelt_like(form) for lemma in each.lemmas]
        if lemmas := listed + lemma_forms(form, self.lang):
            yield lemmas

    def _read_terms(self, keys: list[str]) -> dict[str, list[_Listed]]:
        found = defaultdict(list)
        for key, handle, name, strengths, senses, lemmas in self.catalogue.read(
            "words", keys=keys, lang=self.lang
        ):
            strength = sum(strengths) if strengths else -1  # a debate's term, in no source
            term = Node(handle, f"{self.lang}:{name}", "Term", None, strength)
            found[key].append(_Listed(name, term, list(map(Node._make, senses)), lemmas))
        return {key: sorted(each, key=lambda listed: listed.name) for key, each in found.items()}

    def _read_concepts(self, words: list[str]) -> dict[str, Entry]:
        found = defaultdict(list)
        for word, *node in self.catalogue.read("named", rows=list(map(_ways_to_name, words))):
            found[word].append(Node._make((*node, 1)))
        return {
            word: Entry((), tuple(sorted(each, key=_princeton_first)))
            for word, each in found.items()
        }


def lemma_forms(form: str, lang: str) -> list[str]:
    """The dictionary's lemma. For a phrase: with its head, then with every word, lemmatised."""
    from lexigraph.services.text.languages import dictionary_lemma, grammar
    from lexigraph.services.text.lemmas import singular

    key = lookup_key(form)
    words = key.split()
    lemmas = [dictionary_lemma(word, lang) or word for word in words]
    singulars = [
        singular(word, grammar(lang)) if word != lemma else word
        for word, lemma in zip(words, lemmas, strict=True)
    ]
    at_head = lemmas[:1] + words[1:] if lang in _HEAD_FIRST else words[:-1] + lemmas[-1:]
    forms = dict.fromkeys(" ".join(each) for each in (at_head, lemmas, singulars))
    return [each for each in forms if each != key]


def heads(phrase: str, lang: str) -> list[str]:
    """Ever shorter parts of a phrase: "a tub of cream" has `tub`, "cold ice cream" `ice cream`."""
    from lexigraph.services.text.languages import grammar
    from lexigraph.services.text.tokens import split_words

    stop_words = grammar(lang).stop_words
    words = split_words(phrase)
    content = [place for place, word in enumerate(words) if word.key not in stop_words]
    if len(words) < 2 or not content:
        return []
    first = last = content[0]
    if lang in _HEAD_FIRST:
        spans = [(first, end) for end in reversed(content) if end < first + _LONGEST_HEAD]
    else:
        if lang == "zh":  # every modifier comes before the head
            last = content[-1]
        while (
            last + 1 < len(words)
            and words[last + 1].joined
            and words[last + 1].key not in stop_words
        ):
            last += 1
        spans = [(first, content[-1])] * (content[-1] < first + _LONGEST_HEAD)
        spans += [(start, last) for start in content if last - _LONGEST_HEAD < start <= last]
    parts = (phrase[words[start].start : words[end].end] for start, end in spans)
    return [part for part in dict.fromkeys(parts) if part != phrase]


def _ways_to_name(word: str) -> dict[str, object]:
    row: dict[str, object] = {"word": word, "ids": concept_ids(word), "key": "", "names": []}
    if synset := SYNSET.fullmatch(word.lower().replace(" ", "_")):
        lemma, pos, number = synset.groups()
        letters = "as" if pos in "as" else pos  # a satellite is an adjective
        row |= {
            "key": lookup_key(lemma),
            "names": [f"{lemma}.{p}.{int(number):02}" for p in letters],
        }
    return row


def _heaviest_first(node: Node) -> tuple[float, str]:
    return -node.weight, node.id


def _princeton_first(node: Node) -> tuple[bool, str]:
    return not node.id.startswith(PRINCETON), node.id


def _count_nodes(listed: list[_Listed]) -> int:
    return sum(1 + len(each.senses) for each in listed)
