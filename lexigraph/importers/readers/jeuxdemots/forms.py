"""JeuxDeMots in any mixture of its forms, told apart by their content.

Keeps terms, their senses (`chat>mammifère`), parts of speech, and every relation between those,
with its annotations. `en:cat` is an English term. A grammatical reading (`pie>Nom:`) is folded
into its term. Drops definitions, and the game's service nodes (`_COM`, `:r123`, `::>…`, hashes)
with their relations.
"""

import re
from collections.abc import Callable, Iterator, Sequence

from lexigraph.errors import InputError
from lexigraph.files import InputFile
from lexigraph.importers.options import ReadOptions
from lexigraph.importers.readers.jeuxdemots import dump, lists, pages, replies
from lexigraph.importers.readers.jeuxdemots.reading import Reading
from lexigraph.importers.readers.recognition import (
    WrongFormatError,
    opening,
    recognised,
    undated_name,
)
from lexigraph.records import About, NextFile, Record

_ABOUT = About(licence="CC0", credit="JeuxDeMots: Mathieu Lafourcade, LIRMM, and the players")
_READERS: dict[str, Callable[[InputFile, Reading], Iterator[Record]]] = {
    "header": dump.read,  # first, as it names the relation types
    "dump": dump.read,
    "page": pages.read,
    "relation": lists.read_relation,
    "entries": lists.read_entries,
}
_MARKS = {
    "dump": rb"(?:eid|rid)=\d+\|",
    "header": rb"rtid=\d+\|",
    "page": rb"e;\d+;'",
    "relation": rb"\S.{0,2000}? ; .{1,2000}? ; -?\d[\d.]*[ ;]*$",
    "entries": rb'\d+;(?:"[^\n]*"|(?:[^;\n]|&#?\w+;)+);$',
}


def parts(files: Sequence[InputFile], options: ReadOptions) -> set[str]:
    suffix = "" if options.lang in (None, "fr") else f"-{options.lang}"
    found = recognised(files, _form, options, warn=False)
    return {_part(file, form) + suffix for file, form in found if form not in ("header", "types")}


def read(files: Sequence[InputFile], options: ReadOptions) -> Iterator[Record]:
    found = recognised(files, _form, options)
    if all(form in ("header", "types") for _, form in found):
        path = found[0][0].path
        raise InputError(
            f"{path}: it names relation types, but holds no term; add the data's files"
        )
    reading = Reading(options.lang or "fr", options.encoding)
    for file, form in found:
        if form == "types":
            replies.declare_types(file, reading)
    reply_files = [file for file, form in found if form == "reply"]
    api = replies.Replies(reply_files, reading)
    api.survey()
    yield _ABOUT._replace(lang=reading.lang)
    for wanted, reader in _READERS.items():
        for file in (file for file, form in found if form == wanted):
            yield NextFile(file.path)
            yield from api.watch(reader(file, reading)) if reply_files else reader(file, reading)
    yield from api.records()


def _form(file: InputFile) -> str:
    head = opening(file, 1 << 20)
    if re.match(rb"\s*(\[\s*)?\{", head):
        return "reply" if replies.load(file)["nodes"] else "types"
    for form, mark in _MARKS.items():
        if re.search(rb"^[ \t]*+" + mark, head, re.M):
            if form == "relation":
                lists.relation_id(file)
            elif form == "page" and b"// DUMP pour" in head:
                _check_whole(file)
            return form
    if b"<jdm>" in head:
        raise WrongFormatError("a rezo-xml page, which omits node types; save the rezo-dump page")
    if b"jdm-warning" in head:
        raise WrongFormatError("the page of a term that JeuxDeMots does not have; it holds no data")
    raise WrongFormatError("not a JeuxDeMots dump, relation list, entry list, page or API reply")


def _check_whole(page: InputFile) -> None:
    if not re.search(rb"// END|</CODE>|TOOBIG_USE_DUMP", opening(page, -1), re.I):
        raise WrongFormatError("truncated: the page ends without its // END line")


def _part(file: InputFile, form: str) -> str:
    if form == "dump":  # each is the whole network, whatever it is called
        return form
    if form == "relation":
        return f"r{lists.relation_id(file)}"
    return re.sub(r"^lexicalnet-jeuxdemots-", "", undated_name(file))
