"""A relation between two terms as a user states it, checked and turned into records."""

import logging
import math
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice
from typing import Any, NamedTuple

from lexigraph import limits, relations
from lexigraph.errors import InputError
from lexigraph.importers.own.ends import nodes_named
from lexigraph.queries.graph import Graph
from lexigraph.records import DEFAULT_WEIGHT, HEAVIEST, Record, Rejected, Relation
from lexigraph.services.text.languages import detect_language
from lexigraph.words import language_code, one_line

_BATCH = 20_000
_REMEMBERED = 1_000_000
_NUMBER = re.compile(r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d+)?", re.ASCII | re.IGNORECASE)
_THOUSANDS_OR_DECIMALS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")
log = logging.getLogger(__name__)


class Claim(NamedTuple):
    """Its fields are as they were given: None, NaN and blanks stand for a missing value."""

    line: int
    source: Any
    relation: Any
    target: Any
    weight: Any = None
    lang: Any = None
    target_lang: Any = None  # if it differs


def to_records(claims: Iterable[Claim], lang: str | None, graph: Graph | None) -> Iterator[Record]:
    """Terms and relations, or a `Rejected` for each claim that is not sound."""
    remaining = iter(claims)
    batch = list(islice(remaining, _BATCH))
    lang = lang or _detected(batch)
    ids: dict[tuple[str, str], str] = {}  # of the nodes met lately
    while batch:
        checked = [_checked(claim, lang) for claim in batch]
        sound = [each for each in checked if not isinstance(each, Rejected)]
        yield from (each for each in checked if isinstance(each, Rejected))
        if len(ids) > _REMEMBERED:
            ids.clear()
        named = chain.from_iterable((start, end) for start, _, end, _, _ in sound)
        for written, node in nodes_named((n for n in named if n not in ids), graph).items():
            ids[written] = node.id
            yield node
        for start, kind, end, weight, line in sound:
            yield Relation(ids[start], kind, ids[end], weight, line)
        batch = list(islice(remaining, _BATCH))


def parse_weight(value: Any) -> float:
    """A number as people type it: `-5`, `0,8`, `1 200`."""
    if isinstance(value, int | float) and not isinstance(value, bool) and value == value:
        weight = math.inf if abs(value) >= HEAVIEST else float(value)
    elif not (text := _text(value).replace(" ", "").replace("−", "-").lstrip("'")):
        return DEFAULT_WEIGHT
    elif _THOUSANDS_OR_DECIMALS.fullmatch(text):
        whole, decimal = text.replace(",", ""), text.replace(",", ".")
        raise InputError(f"the weight {text} is ambiguous: write {whole} or {decimal}")
    elif _NUMBER.fullmatch(text):
        weight = float(text.replace(",", "."))
    else:
        raise InputError(f"the weight {text[:40]!r} is not a number")
    if abs(weight) >= HEAVIEST:
        raise InputError(f"the weight is not a number below {HEAVIEST:,}")
    return weight


# The start and the end, each a language and a name, the type, the weight and the line.
_Checked = tuple[tuple[str, str], str, tuple[str, str], float, int]


def _checked(claim: Claim, lang: str) -> _Checked | Rejected:
    line, source, relation, target, weight, own_lang, target_lang = claim
    try:
        start, end = _name(source, "source"), _name(target, "target")
        code, kind, number, end_code = _rest(relation, weight, own_lang, target_lang, lang)
    except InputError as error:
        return Rejected(line, str(error))
    except TypeError:
        return Rejected(line, "a list or a mapping stands where a name or a number should")
    return (code, start), kind, (end_code, end), number, line


@lru_cache(maxsize=20_000, typed=True)  # these fields take few values
def _rest(
    relation: Any, weight: Any, lang: Any, target_lang: Any, default: str
) -> tuple[str, str, float, str]:
    code = language_code(_text(lang) or default)
    kind = relations.type_name(_name(relation, "relation"))
    return code, kind, parse_weight(weight), language_code(_text(target_lang) or code)


def _text(value: Any) -> str:
    if isinstance(value, str):
        return one_line(value)
    return "" if value is None or value != value else one_line(str(value))


def _name(value: Any, column: str) -> str:
    name = _text(value)
    if not name:
        raise InputError(f"the {column} is empty")
    if len(name) > limits.NAME.most:
        limits.NAME.check(len(name), f"the {column}")
    return name


def _detected(claims: list[Claim]) -> str:
    unmarked = [claim for claim in claims if not _text(claim.lang)]
    lang = detect_language(f"{claim.source} {claim.target}" for claim in unmarked)
    if unmarked:
        log.info("Taking the terms' language to be %s; --lang sets another.", lang)
    return lang
