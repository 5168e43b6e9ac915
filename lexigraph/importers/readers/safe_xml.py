"""Streamed XML. Nothing outside the file is ever opened, and declared entities are refused."""

from collections.abc import Iterator
from typing import IO
from xml.parsers import expat

from lexigraph import progress
from lexigraph.errors import InputError
from lexigraph.files import InputFile

_CHUNK = 1 << 18
_LONGEST_ABBREVIATION = 200  # characters
_NO_ENTITIES = "XML entity declarations are refused; write the file out without them"


class XmlFile:
    """Set handlers on `parser`, then iterate over `chunks()`."""

    def __init__(self, file: InputFile, encoding: str | None = None) -> None:
        self.file = file
        self.parser = expat.ParserCreate(encoding)
        self.parser.buffer_text = True
        self.parser.EntityDeclHandler = self._refuse_entity

    def chunks(self) -> Iterator[None]:
        """Pauses after each piece of the file, so that the caller can pass on what it gathered."""
        file = self.file
        with progress.step(f"Reading {file.name}", file.size) as advance, file.open(advance) as raw:
            while self._parse_some(raw):
                yield
        yield

    def _parse_some(self, raw: IO[bytes]) -> bool:
        data = raw.read(_CHUNK)
        try:
            self.parser.Parse(data, not data)
        except InputError:
            raise
        except expat.ExpatError as error:
            cause = expat.ErrorString(error.code)
            raise self.fault(f"truncated or malformed XML ({cause})") from error
        except (LookupError, ValueError) as error:  # an encoding that expat does not have
            raise self.fault(f"{error}; save the file as UTF-8") from error
        return bool(data)

    def fault(self, cause: str) -> InputError:
        return InputError(f"{self.file.path}, line {self.parser.CurrentLineNumber}: {cause}")

    def _refuse_entity(self, *declaration: object) -> None:
        raise self.fault(_NO_ENTITIES)


def check_for_another_parser(file: InputFile) -> None:
    """Refuse malformed XML, and any entity but a short, plain abbreviation.

    Ontology editors write `&owl;` for a namespace. Such an entity cannot nest or name a file.
    """
    document = XmlFile(file)
    abbreviations: list[str] = []

    def check_entity(name: str, is_parameter: bool, value: str | None, *rest: object) -> None:
        if is_parameter or not value or len(value) > _LONGEST_ABBREVIATION or {*value} & {*"&<"}:
            raise document.fault(_NO_ENTITIES)
        abbreviations.append(name)

    def check_prologue() -> None:  # a laxer parser would also take one hidden in a comment
        if file.head(document.parser.CurrentByteIndex).count(b"!ENTITY") > len(abbreviations):
            raise document.fault(_NO_ENTITIES)

    document.parser.EntityDeclHandler = check_entity
    document.parser.EndDoctypeDeclHandler = check_prologue
    for _ in document.chunks():
        pass
