"""The report on a bank: one page that needs nothing else, to read, print or hand round."""

import re
from functools import cache
from typing import TYPE_CHECKING

from lexigraph.services.quizzes.banks.results import Review

if TYPE_CHECKING:
    from jinja2 import Template

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def report(review: Review) -> str:
    groups = {
        status: [question for question in review.questions if question.status == status]
        for status in review.counts
    }
    return _CONTROLS.sub("", _template().render(review=review, groups=groups))


@cache
def _template() -> "Template":
    import jinja2

    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return templates.get_template("report.html")
