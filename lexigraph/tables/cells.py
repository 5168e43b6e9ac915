"""Numbers and dates, as spreadsheets and exports write them."""

import re
from datetime import UTC, datetime

_INTEGER = re.compile(
    r"\+?(?P<before>[-(])?"
    r"(?:(?P<grouped>\d{1,3}(?:[,.\s']\d{3})+)|(?P<plain>\d+(?:[.,]\d+)?(?:[eE][-+]?\d+)?))"
    r"(?P<after>[-)])?"
)
_EPOCH = re.compile(r"\d{10}(\d{3})?")


def read_integer(written: str) -> int | None:
    """A whole number as spreadsheets write them: `1,200`, `12.0`, `1.2E+3`, `(1)` for -1."""
    match = _INTEGER.fullmatch(written.strip().replace("\u2212", "-"))
    if not match:
        return None
    digits = re.sub(r"\D", "", match["grouped"] or "") or match["plain"].replace(",", ".")
    number = -float(digits) if match["before"] or match["after"] else float(digits)
    return int(number) if number.is_integer() and abs(number) < 1e15 else None


def read_date(written: str) -> str | None:
    """ISO 8601 for a date that can be read in one way only, so not for 01/02/2024."""
    written = written.strip()
    if epoch := _EPOCH.fullmatch(written):
        return datetime.fromtimestamp(int(written) / (1000 if epoch[1] else 1), UTC).isoformat()
    try:
        return datetime.fromisoformat(re.sub(r" ?UTC$", "Z", written)).isoformat()
    except ValueError:
        return None
