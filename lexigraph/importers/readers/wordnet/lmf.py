"""WN-LMF 1.0 to 1.4, the XML of the Global WordNet Association.

Keeps synsets, named as in Princeton's files (`oewn/dog.n.01`), their first definition, their words
and those words' other forms, and every relation. A relation between senses joins their terms.
Drops examples, pronunciations, frames and the interlingual index. What an extension says of its
base is kept if both are imported together.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from lexigraph import relations
from lexigraph.files import InputFile
from lexigraph.importers.options import ReadOptions
from lexigraph.importers.readers.labels import language
from lexigraph.importers.readers.safe_xml import XmlFile
from lexigraph.importers.readers.wordnet.senses import Pointers, sense_weight
from lexigraph.records import About, Concept, NextFile, Record, Rejected, Relation, Term
from lexigraph.words import WORD

Attributes = dict[str, str]


@dataclass(frozen=True)
class _Lexicon:
    id: str
    lang: str
    about: About


@dataclass(slots=True)
class _Entry:
    id: str
    term: Term | None = None
    senses: int = 0


@dataclass(slots=True)
class _Sense:
    id: str
    entry: _Entry
    synset: str
    rank: int
    line: int
    count: int = 0


@dataclass(slots=True)
class _Synset:
    lexicon: _Lexicon
    pos: str
    first_member: str
    gloss: str | None = None


@dataclass
class _File:
    path: str
    records: list[Record] = field(default_factory=list)
    senses: list[_Sense] = field(default_factory=list)
    links: list[tuple[str, str, str, int]] = field(default_factory=list)


def read(files: Sequence[InputFile], options: ReadOptions) -> Iterator[Record]:
    """The XML is streamed. Synsets and links are held, since they name what comes later."""
    resource = _Resource()
    for file in files:
        _Parser(resource, file, options).parse()
    yield from resource.records()


class _Resource:
    def __init__(self) -> None:
        self.lexicons: list[_Lexicon] = []
        self.entries: dict[str, _Entry] = {}
        self.synsets: dict[str, _Synset] = {}
        self.files: list[_File] = []

    def records(self) -> Iterator[Record]:
        if self.lexicons:
            languages = {lexicon.lang for lexicon in self.lexicons}
            yield self.lexicons[0].about._replace(
                lang=min(languages) if len(languages) == 1 else None
            )
        ids: dict[str, str] = {}  # from the file's ids to the graph's
        for key, concept in self._concepts():
            ids[key] = concept.id
            yield concept
        for file in self.files:
            ids.update((sense.id, sense.entry.term.id) for sense in file.senses if sense.entry.term)
        pointers = Pointers()
        for file in self.files:
            yield NextFile(file.path)
            yield from file.records
            yield from (self._sense(sense, ids) for sense in file.senses)
            for start, name, end, line in file.links:
                if start not in ids or end not in ids:
                    yield _absent(end if start in ids else start, line)
                elif relation := pointers.new(ids[start], name, ids[end], line):
                    yield relation

    def _concepts(self) -> Iterator[tuple[str, Concept]]:
        members: defaultdict[str, list[_Sense]] = defaultdict(list)
        for file in self.files:
            for sense in file.senses:
                members[sense.synset].append(sense)
        for key, name in _names(self.synsets, members).items():
            synset = self.synsets[key]
            lexicon, pos = synset.lexicon, "a" if synset.pos == "s" else synset.pos or None
            fields = name, lexicon.lang, pos, synset.gloss, _code(key, synset)
            yield key, Concept(f"{lexicon.id}/{name}", "Synset", *fields)

    def _sense(self, sense: _Sense, ids: dict[str, str]) -> Record:
        if not sense.entry.term or sense.synset not in ids:
            return _absent(sense.synset if sense.entry.term else sense.entry.id, sense.line)
        weight = sense_weight(sense.rank, sense.count)
        return Relation(sense.entry.term.id, "HAS_SENSE", ids[sense.synset], weight, sense.line)


def _names(synsets: dict[str, _Synset], members: dict[str, list[_Sense]]) -> dict[str, str]:
    """`dog.n.01` is the first sense of a synset's first word. One without a word has its code.

    `turkey` and `Turkey` each have a first sense: the capital takes the next free number.
    """
    firsts = {key: _first_sense(synset, members.get(key, [])) for key, synset in synsets.items()}
    names: dict[str, str] = {}
    highest: Counter[tuple[str, str]] = Counter()
    taken: set[tuple[str, str, int]] = set()
    waiting = []
    for key in sorted(firsts, key=lambda key: not firsts[key][0].islower()):
        (word, rank), synset = firsts[key], synsets[key]
        stem = synset.lexicon.id, f"{'_'.join(word.lower().split())}.{synset.pos}"
        if not word:
            names[key] = _code(key, synset)
        elif (*stem, rank) in taken:
            waiting.append((key, stem))
        else:
            taken.add((*stem, rank))
            names[key], highest[stem] = f"{stem[1]}.{rank:02}", max(rank, highest[stem])
    for key, stem in waiting:
        highest[stem] += 1
        names[key] = f"{stem[1]}.{highest[stem]:02}"
    return names


def _first_sense(synset: _Synset, senses: list[_Sense]) -> tuple[str, int]:
    """The word and its rank."""
    listed_first = [sense for sense in senses if synset.first_member in (sense.id, sense.entry.id)]
    for sense in listed_first + senses:
        if sense.entry.term:
            return sense.entry.term.name, sense.rank
    return "", 0


def _code(key: str, synset: _Synset) -> str:
    return key.removeprefix(f"{synset.lexicon.id}-")


def _absent(key: str, line: int) -> Rejected:
    return Rejected(line, f"{key[:80]!r} is in none of the files")


class _Parser:
    def __init__(self, resource: _Resource, file: InputFile, options: ReadOptions) -> None:
        self._resource, self._lang = resource, options.lang
        self._document = XmlFile(file, options.encoding)
        self._expat = self._document.parser
        self._file = _File(file.path)
        self._lexicon = _Lexicon("lmf", self._lang or "en", About())
        self._entry = _Entry("")
        self._owner = ""  # the sense or synset being read
        self._pieces: list[str] = []
        self._rank_shift = 0
        self._handlers = {
            "Lexicon": self._start_lexicon,
            "LexiconExtension": self._start_lexicon,
            "LexicalEntry": self._start_entry,
            "ExternalLexicalEntry": self._start_entry,
            "Lemma": self._start_lemma,
            "Form": self._start_form,
            "Sense": self._start_sense,
            "ExternalSense": self._start_external,
            "Synset": self._start_synset,
            "ExternalSynset": self._start_external,
            "SenseRelation": self._start_relation,
            "SynsetRelation": self._start_relation,
            "Definition": self._start_text,
            "Count": self._start_text,
        }

    def parse(self) -> None:
        self._resource.files.append(self._file)
        self._expat.StartElementHandler = self._start
        self._expat.StartDoctypeDeclHandler = self._start_doctype
        for _ in self._document.chunks():
            pass

    def _start_doctype(self, name: str, schema: str | None, *rest: object) -> None:
        if "relaxed-1.0" in (schema or ""):  # English WordNet's sources count senses from 0
            self._rank_shift = 1

    def _start(self, tag: str, attributes: Attributes) -> None:
        if handler := self._handlers.get(tag):
            try:
                handler(attributes)
            except KeyError as missing:
                cause = f"<{tag}> has no usable {missing}"
                self._file.records.append(Rejected(self._expat.CurrentLineNumber, cause))

    def _start_lexicon(self, attributes: Attributes) -> None:
        name = attributes["id"].replace(":", "-").replace("/", "-") or "lmf"
        lang = self._lang or language(attributes.get("language")) or "en"
        about = About(attributes.get("version"), attributes.get("license"), attributes.get("label"))
        self._lexicon = _Lexicon(name, lang, about)
        self._resource.lexicons.append(self._lexicon)

    def _start_entry(self, attributes: Attributes) -> None:
        self._entry = _Entry("")  # if this one is faulty, its senses must not go to the last
        key = attributes["id"]
        self._entry = self._resource.entries.setdefault(key, _Entry(key))

    def _start_lemma(self, attributes: Attributes) -> None:
        self._entry.term = Term(self._lexicon.lang, attributes["writtenForm"])
        self._file.records.append(self._entry.term)

    def _start_form(self, attributes: Attributes) -> None:
        form, lemma = Term(self._lexicon.lang, attributes["writtenForm"]), self._entry.term
        if lemma and form != lemma:
            line = self._expat.CurrentLineNumber
            self._file.records += form, Relation(form.id, "LEMMA", lemma.id, line=line)

    def _start_sense(self, attributes: Attributes) -> None:
        self._start_external(attributes)
        entry = self._entry
        entry.senses += 1
        rank = _number(attributes["n"]) + self._rank_shift if "n" in attributes else 0
        line = self._expat.CurrentLineNumber
        sense = _Sense(self._owner, entry, attributes["synset"], rank or entry.senses, line)
        self._file.senses.append(sense)

    def _start_synset(self, attributes: Attributes) -> None:
        self._start_external(attributes)
        first_member = attributes.get("members", "").partition(" ")[0]
        pos = attributes.get("partOfSpeech", "")
        self._resource.synsets[self._owner] = _Synset(self._lexicon, pos, first_member)

    def _start_external(self, attributes: Attributes) -> None:
        self._owner = ""
        self._owner = attributes["id"]

    def _start_relation(self, attributes: Attributes) -> None:
        written = attributes["relType"]
        name = _type_name(attributes.get("dc:type", written) if written == "other" else written)
        line = self._expat.CurrentLineNumber
        self._file.links.append((self._owner, name, attributes["target"], line))

    def _start_text(self, attributes: Attributes) -> None:
        self._pieces.clear()
        self._expat.CharacterDataHandler = self._pieces.append
        self._expat.EndElementHandler = self._end_text

    def _end_text(self, tag: str) -> None:
        self._expat.CharacterDataHandler = self._expat.EndElementHandler = None
        text, senses = "".join(self._pieces), self._file.senses
        if tag == "Count":
            if senses and senses[-1].id == self._owner:
                senses[-1].count += _number(text)
        elif synset := self._resource.synsets.get(self._owner):
            synset.gloss = synset.gloss or text


@lru_cache(1000)
def _type_name(written: str) -> str:
    if not (words := WORD.findall(written[:100])):
        raise KeyError("relType")
    return relations.type_name(" ".join(words))


def _number(text: str) -> int:
    return int(text) if text.strip().isdecimal() and len(text) < 12 else 0
