"""Feeds one of our parsers to atheris: python -m benchmarks.fuzz_reader READER [libFuzzer options].

An InputError is a sound answer. Any other exception, or a broken round trip, ends the run.
"""

import logging
import sys
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["lexigraph"]):
    from lexigraph.errors import InputError
    from lexigraph.importers.geobase.facts import read_facts
    from lexigraph.importers.options import ReadOptions
    from lexigraph.importers.readers.jeuxdemots import forms
    from lexigraph.services.parsing.programs import read_program
    from lexigraph.services.quizzes.formats import Place, parse_bank
    from lexigraph.services.quizzes.formats.source import in_memory


def jeuxdemots(content: bytes) -> None:
    list(forms.read([in_memory("network.txt", content)], ReadOptions()))


def geobase(content: bytes) -> None:
    list(read_facts(in_memory("geobase.pl", content), "utf-8"))


def bank(name: str, content: bytes) -> None:
    read = parse_bank(name, content, "utf-8")
    assert read.rewritten({}) == content
    for number, item in enumerate(read.items[:2], 1):
        if item.choices:
            read.rewritten({Place(number, len(item.choices)): "a {new} = option"})


def programs(content: bytes) -> None:
    tree = read_program(content.decode(errors="replace"))
    try:
        assert read_program(str(tree)) == tree
    except InputError as error:
        raise AssertionError(f"{tree} cannot be read back") from error


READERS = {
    "jeuxdemots": jeuxdemots,
    "geobase": geobase,
    "gift": lambda content: bank("bank.gift", content),
    "aiken": lambda content: bank("bank.txt", content),
    "programs": programs,
}


def main() -> None:
    reader = READERS[sys.argv.pop(1)]

    def attempt(content: bytes) -> None:
        with suppress(InputError):
            reader(content)

    logging.disable()
    atheris.Setup(sys.argv, attempt)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
