"""The XML of WN-LMF, streamed into lexicons, senses, synsets and links under the files' own ids."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from lexigraph import relations
from lexigraph.files import InputFile
from lexigraph.importers.options import ReadOptions
from lexigraph.importers.readers.labels import language
from lexigraph.importers.readers.safe_xml import XmlFile
from lexigraph.records import About, Record, Rejected, Relation, Term
from lexigraph.words import WORD

Attributes = dict[str, str]


@dataclass(frozen=True)
class Lexicon:
    id: str
    lang: str
    about: About


@dataclass(slots=True)
class Entry:
    id: str
    term: Term | None = None
    senses: int = 0


@dataclass(slots=True)
class Sense:
    id: str
    entry: Entry
    synset: str
    rank: int
    line: int
    count: int = 0


@dataclass(slots=True)
class Synset:
    lexicon: Lexicon
    pos: str
    first_member: str
    gloss: str | None = None


@dataclass
class File:
    path: str
    records: list[Record] = field(default_factory=list)
    senses: list[Sense] = field(default_factory=list)
    links: list[tuple[str, str, str, int]] = field(default_factory=list)


class Resource:
    def __init__(self) -> None:
        self.lexicons: list[Lexicon] = []
        self.entries: dict[str, Entry] = {}
        self.synsets: dict[str, Synset] = {}
        self.files: list[File] = []


def parse(files: Iterable[InputFile], options: ReadOptions) -> Resource:
    resource = Resource()
    for file in files:
        _Parser(resource, file, options).parse()
    return resource


class _Parser:
    def __init__(self, resource: Resource, file: InputFile, options: ReadOptions) -> None:
        self._resource, self._lang = resource, options.lang
        self._document = XmlFile(file, options.encoding)
        self._expat = self._document.parser
        self._file = File(file.path)
        self._lexicon = Lexicon("lmf", self._lang or "en", About())
        self._entry = Entry("")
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
        self._lexicon = Lexicon(name, lang, about)
        self._resource.lexicons.append(self._lexicon)

    def _start_entry(self, attributes: Attributes) -> None:
        self._entry = Entry("")  # if this one is faulty, its senses must not go to the last
        key = attributes["id"]
        self._entry = self._resource.entries.setdefault(key, Entry(key))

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
        sense = Sense(self._owner, entry, attributes["synset"], rank or entry.senses, line)
        self._file.senses.append(sense)

    def _start_synset(self, attributes: Attributes) -> None:
        self._start_external(attributes)
        first_member = attributes.get("members", "").partition(" ")[0]
        pos = attributes.get("partOfSpeech", "")
        self._resource.synsets[self._owner] = Synset(self._lexicon, pos, first_member)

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
