"""Princeton WordNet's database files (`data.noun`, `index.noun`, `noun.exc`...).

Keeps synsets with their glosses, named as NLTK names them (`dog.n.01`), their words, every pointer,
and irregular forms. A pointer between two words joins their terms. Drops verb frames and
lexicographer files.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from lexigraph import relations
from lexigraph.errors import InputError
from lexigraph.files import InputFile
from lexigraph.importers.options import ReadOptions
from lexigraph.importers.readers.wordnet.senses import Pointers, sense_weight
from lexigraph.records import About, Concept, NextFile, Record, Rejected, Relation, Term

_PARTS_OF_SPEECH = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
_SENSE_KEY_DIGITS = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
_POINTERS = {
    kind.wordnet_pointer: name for name, kind in relations.TYPES.items() if kind.wordnet_pointer
}
_ADJECTIVE_POSITION = re.compile(r"\((?:a|p|ip)\)$")
_VERSION = re.compile(rb"WordNet (\d+\.\d+)")
_TAGGED_SENSE = re.compile(r"^([^%\n]++)%([1-5])\S*+ (\d++) \d++ ([1-9]\d{0,8}) ?$", re.M)
_weight = cache(sense_weight)


class _Shift(NamedTuple):
    first: int
    end: int
    by: int


# Debian mends two lines of WordNet 3.0, which moves the synsets after them. Matching sense keys
# with Princeton's gives these runs; each is known by the synset at its first offset.
_DEBIAN_SHIFTS = {
    ("v", "00613036", "forget"): _Shift(613036, 2422967, 18),
    ("a", "01681478", "placed"): _Shift(1681478, 10**8, 1),
}

# A synset's id, its terms' ids, its pointers (four fields each) and its line.
_Synset = tuple[str, tuple[str, ...], str, int]


def is_among(files: Sequence[InputFile]) -> bool:
    return any(file.name == f"data.{part}" for file in files for part in _PARTS_OF_SPEECH)


class Database:
    def __init__(self, files: Sequence[InputFile], options: ReadOptions) -> None:
        self._files = {file.name: file for file in files}
        self._encoding = options.encoding or "utf-8"
        self._parts = [part for part in _PARTS_OF_SPEECH if f"data.{part}" in self._files]
        for part in self._parts:
            if f"index.{part}" not in self._files:
                path = self._files[f"data.{part}"].path
                raise InputError(f"{path}: index.{part} is missing; give the whole folder")
        found = _VERSION.search(self._files[f"data.{self._parts[0]}"].head(4000))
        self._version = found[1].decode() if found else None
        self._lang = options.lang or "en"
        self.namespace = f"wn{(self._version or '').replace('.', '')}"
        self._offsets: dict[str, tuple[str, ...]] = {}  # of each word, in one part of speech
        self._times_tagged: dict[tuple[str, str, str], int] = {}
        self._term_ids: dict[str, str] = {}
        self._synsets: dict[str, dict[str, _Synset]] = {pos: {} for pos in "nvar"}
        self._synsets["s"] = self._synsets["a"]
        self._shift: _Shift | None = None

    def records(self) -> Iterator[Record]:
        yield About(self._version, "WordNet licence", "Princeton University", self._lang)
        self._read_counts()
        for part in self._parts:
            yield from self._read_index(part)
            yield from self._read_synsets(part)
            yield from self._read_irregular_forms(part)
        pointers = Pointers()
        for part in self._parts:  # a pointer can lead to any part of speech, so these come last
            yield NextFile(self._files[f"data.{part}"].path)
            yield from self._read_pointers(_PARTS_OF_SPEECH[part], pointers)

    def _lines(self, name: str) -> Iterator[tuple[int, str]]:
        lines = self._files[name].lines(self._encoding) if name in self._files else ()
        return (entry for entry in lines if entry[1][:1].strip())  # the licence is indented

    def _read_counts(self) -> None:
        if file := self._files.get("index.sense"):
            for _, block in file.blocks(self._encoding):
                for word, digit, offset, count in _TAGGED_SENSE.findall(block):
                    self._times_tagged[word, _SENSE_KEY_DIGITS[digit], offset] = int(count)

    def _read_index(self, part: str) -> Iterator[Record]:
        yield NextFile(self._files[f"index.{part}"].path)
        self._offsets.clear()
        for number, line in self._lines(f"index.{part}"):
            fields = line.split()
            if len(fields) < 7 or not fields[2].isdecimal():
                yield Rejected(number, f"not an index entry: {line[:60]}")
            else:
                self._offsets[fields[0]] = tuple(fields[-int(fields[2]) :])

    def _read_synsets(self, part: str) -> Iterator[Record]:
        yield NextFile(self._files[f"data.{part}"].path)
        self._shift = None
        for number, line in self._lines(f"data.{part}"):
            try:
                yield from self._read_synset(line, number, _PARTS_OF_SPEECH[part])
            except (ValueError, LookupError):
                yield Rejected(number, f"not a synset of index.{part}: {line[:60]}")

    def _read_synset(self, line: str, number: int, pos: str) -> list[Record]:
        fields, gloss = line.split("|", 1)
        offset, _, synset_type, word_count, rest = fields.split(None, 4)
        *words_and_ids, pointer_count, pointers = (rest + " ;").split(
            None, 2 * int(word_count, 16) + 1
        )
        words = words_and_ids[::2]
        if pos == "a":
            words = [_ADJECTIVE_POSITION.sub("", word) for word in words]
        if pos == "v":  # frames follow
            pointers = " ".join(pointers.split()[: 4 * int(pointer_count)])
        keys = [word.lower() for word in words]
        ranks = [self._offsets[key].index(offset) + 1 for key in keys]
        name = f"{keys[0]}.{synset_type}.{ranks[0]:02}"
        synset_id, code = f"{self.namespace}/{name}", self._code(offset, pos, keys[0])
        records: list[Record] = [Concept(synset_id, "Synset", name, self._lang, pos, gloss, code)]
        term_ids = []
        for word, key, rank in zip(words, keys, ranks, strict=True):
            if word not in self._term_ids:
                records.append(term := self._term(word))
                self._term_ids[word] = term.id
            term_ids.append(term_id := self._term_ids[word])
            weight = _weight(rank, self._times_tagged.get((key, pos, offset), 0))
            records.append(Relation(term_id, "HAS_SENSE", synset_id, weight, number))
        self._synsets[pos][offset] = synset_id, tuple(term_ids), pointers, number
        return records

    def _code(self, offset: str, pos: str, word: str) -> str:
        """Princeton's own offset, by which other files name the synset."""
        shift = self._shift = self._shift or _DEBIAN_SHIFTS.get((pos, offset, word))
        if shift and shift.first <= int(offset) < shift.end:
            return f"{int(offset) - shift.by:08}-{pos}"
        return f"{offset}-{pos}"

    def _read_pointers(self, pos: str, pointers: Pointers) -> Iterator[Record]:
        for synset_id, term_ids, listed, line in self._synsets[pos].values():
            fields = iter(listed.split())
            for symbol, offset, target_pos, words in zip(*[fields] * 4, strict=False):
                try:
                    target = self._synsets[target_pos][offset]
                    start, end = synset_id, target[0]
                    if words != "0000":
                        start = term_ids[int(words[:2], 16) - 1]
                        end = target[1][int(words[2:], 16) - 1]
                    if relation := pointers.new(start, _POINTERS[symbol], end, line):
                        yield relation
                except (ValueError, LookupError):
                    yield Rejected(
                        line, f"the pointer {symbol} {offset} {target_pos} leads nowhere"
                    )

    def _read_irregular_forms(self, part: str) -> Iterator[Record]:
        for number, line in self._lines(f"{part}.exc"):
            form, *lemmas = map(self._term, line.split())
            for lemma in lemmas:
                yield from (form, lemma, Relation(form.id, "LEMMA", lemma.id, line=number))

    def _term(self, word: str) -> Term:
        return Term(self._lang, word.replace("_", " "))
