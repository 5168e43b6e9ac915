"""Fills a package's `templates/report.html`, in which users' text stays text."""

import re
from functools import cache
from typing import Any

import jinja2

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
