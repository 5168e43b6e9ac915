"""The HTML report on a debate: one page that loads nothing from outside."""

from lexigraph.services.debates.report.page import Reports

__all__ = ["Reports"]
