"""Fills a package's `templates/report.html`, in which users' text stays text, and saves it."""

import re
from functools import cache
from pathlib import Path
from typing import Any

import jinja2

from lexigraph.errors import InputError
from lexigraph.services.saving import check_target, save_whole

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def render_report(package: str, /, **values: Any) -> str:
    return _CONTROLS.sub("", _templates(package).get_template("report.html").render(values))


@cache
def _templates(package: str) -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.PackageLoader(package, "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def check_report_path(report: Path, *sources: Path) -> None:
    """Refuse at once what would fail at the end, or destroy a file that is no report."""
    if report.exists() and any(each.exists() and report.samefile(each) for each in sources):
        raise InputError(f"{report}: this is the input's own file; give the report another name")
    check_target(report, "report")
    if (
        report.is_file()
        and report.stat().st_size
        and report.suffix.lower() not in (".html", ".htm")
    ):
        raise InputError(f"{report}: exists and is no HTML page; give the report another name")


def save_report(path: Path, page: str) -> None:
    save_whole(path, page.encode())
