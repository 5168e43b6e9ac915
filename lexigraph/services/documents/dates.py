"""Dates as people, spreadsheets and news feeds write them, in English, French and Chinese."""

import re
from collections.abc import Iterable
from datetime import date, datetime, timedelta

from lexigraph.services.text.spelling import unaccented
from lexigraph.tables.cells import read_date

_MONTH_NAMES = "jan feb|fev mar apr|avr may|mai jun|juin jul|juil aug|aou sep oct nov dec"
_MONTHS = {
    name: month for month, names in enumerate(_MONTH_NAMES.split(), 1) for name in names.split("|")
}
_PERIOD = re.compile(r"(\d{4})(?:(?:[-/]|\s*年\s*)(\d\d?)\s*月?|\s*年)?")
_YEAR_FIRST = re.compile(r"(\d{4})\s*[-/.年]\s*(\d\d?)\s*[-/.月]\s*(\d\d?)(?!\d)")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?!\d)")
_DAY_MONTH = re.compile(
    r"\b(\d\d?)(?:st|nd|rd|th|er)?[-\s]+(?:of )?([a-z]{3,9})[-.,\s]+(\d{2,4})\b"
)
_MONTH_DAY = re.compile(r"\b([a-z]{3,9})\.?\s+(\d\d?)(?:st|nd|rd|th)?,?\s+(\d{4})\b")
_MONTH_YEAR = re.compile(r"([a-z]{3,9})[.,]?\s+(\d{4})")
_SERIAL = re.compile(r"[1-7]\d{4}(?:[.,]\d+)?")  # a spreadsheet's days since 1900
_LONGEST = 80


def iso_date(written: str, day_first: bool | None = None) -> str | None:
    """None if it is no date, or reads in two ways, as 01/02/2024 does without `day_first`."""
    written = written.strip()
    if len(written) > _LONGEST:
        return None
    if exact := read_date(written):
        return exact.removesuffix("T00:00:00")
    plain = unaccented(written)
    if _SERIAL.fullmatch(plain):
        return (date(1899, 12, 30) + timedelta(int(plain[:5]))).isoformat()
    if period := _PERIOD.fullmatch(plain):
        return _period(period[1], period[2])
    if found := _MONTH_YEAR.fullmatch(plain):
        return _period(found[2], _month(found[1]))
    if found := _YEAR_FIRST.match(plain):
        return _day(*found.groups())
    if readings := _readings(plain):
        return readings.get(day_first) if is_ambiguous(plain) else min(readings.values())
    if found := _DAY_MONTH.search(plain):
        return _day(found[3], _month(found[2]), found[1])
    found = _MONTH_DAY.search(plain)
    return _day(found[3], _month(found[1]), found[2]) if found else None


def puts_day_first(column: Iterable[str]) -> bool | None:
    """What the dates that read in one way only say of the others, if they agree."""
    orders = {order for cell in column if len(found := _readings(cell)) == 1 for order in found}
    return orders.pop() if len(orders) == 1 else None


def is_ambiguous(written: str) -> bool:
    return len({*_readings(written).values()}) > 1


def day_numbers(iso: str) -> tuple[int, int]:
    """The first and the last day of a day, a month or a year."""
    year, month, day = (*map(int, iso[:10].split("-")), 0, 0)[:3]
    first = date(year, month or 1, day or 1)
    if day:
        return first.toordinal(), first.toordinal()
    is_december = month in (0, 12)
    last = date(year, 12, 31) if is_december else date(year, month + 1, 1) - timedelta(1)
    return first.toordinal(), last.toordinal()


def _readings(written: str) -> dict[bool | None, str]:
    """The possible days, by whether the day stands first."""
    found = _YEAR_LAST.match(written.strip())
    if not found:
        return {}
    first, _, second, year = found.groups()
    days = {True: _day(year, second, first), False: _day(year, first, second)}
    return {order: day for order, day in days.items() if day}


def _month(name: str) -> int:
    return _MONTHS.get(name[:4]) or _MONTHS.get(name[:3], 0)


def _period(year: str, month: str | int | None) -> str | None:
    first = _day(year, 1 if month is None else month, 1)
    return first and first[: 4 if month is None else 7]


def _day(year: str, month: str | int, day: str | int) -> str | None:
    try:
        full = datetime.strptime(year, "%y").year if len(year) == 2 else int(year)
        return date(full, int(month), int(day)).isoformat()
    except ValueError:
        return None
