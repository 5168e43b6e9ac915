"""What the files of one import share."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field

from lexigraph.importers.readers.jeuxdemots.nodes import TypeNames


@dataclass
class Reading:
    lang: str
    encoding: str | None
    type_names: TypeNames = field(default_factory=TypeNames)
    # For nodes that a file does not number. JeuxDeMots's own numbers are positive.
    spare_numbers: Iterator[int] = field(default_factory=lambda: itertools.count(-1, -1))
