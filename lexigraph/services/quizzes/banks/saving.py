"""Where a result may be written. No file of the user's is overwritten unasked."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from lexigraph.errors import InputError
from lexigraph.files import input_file
from lexigraph.services.quizzes.banks.results import Download, Review
from lexigraph.services.quizzes.formats import BankFile
from lexigraph.services.quizzes.report import report
from lexigraph.services.saving import save_whole

_TEXT_SUFFIXES = {".txt", ".gift", ".aiken", ""}  # Moodle exports GIFT as .txt
_KNOWN_SUFFIXES = {".xml", ".zip", ".csv", ".xlsx", ".xls", ".ods", ".json", ".jsonl", ".gift"}
_KNOWN_SUFFIXES |= {".html", ".gz", ".xz", ".bz2", ".tsv"}
_REPORT_MARK = b'<meta name="generator" content="Lexigraph">'

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Outputs:
    bank: Path | None = None
    report: Path | None = None
    force: bool = False

    def check(self, file: BankFile) -> None:
        """Refuse at once what would fail at the end. An earlier report may be replaced."""
        if self.bank:
            own, asked = Path(file.filename).suffix.lower(), self.bank.suffix.lower()
            if asked != own and asked in _KNOWN_SUFFIXES and not {own, asked} <= _TEXT_SUFFIXES:
                raise InputError(f"{self.bank}: a bank keeps its format; end the name in {own}")
            _check_free(self.bank, self.force)
        if self.report:
            banks = (path.resolve() for path in (Path(file.path), self.bank) if path)
            if self.report.resolve() in banks:
                raise InputError(f"{self.report}: this is the bank; give the report another name")
            _check_free(self.report, self.force or _is_report(self.report))

    def write(self, review: Review, bank: Callable[[], Download]) -> None:
        if self.report:
            _save(self.report, report(review).encode())
        if self.bank:
            _save(self.bank, bank().content)


def _is_report(path: Path) -> bool:
    return path.is_file() and _REPORT_MARK in input_file(path).head(500)


def _save(path: Path, content: bytes) -> None:
    save_whole(path, content)
    log.info("Wrote %s", path)


def _check_free(path: Path, force: bool) -> None:
    if not path.parent.is_dir() or (path.exists() and not path.is_file()):
        raise InputError(f"{path}: {'not a file' if path.exists() else 'no such folder'}")
    if path.exists() and path.stat().st_size and not force:
        raise InputError(f"{path}: it exists; give another name, or --force to overwrite it")
