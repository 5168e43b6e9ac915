"""The HTML report on a debate: one page that loads nothing from outside."""

from lexigraph.services.debates.report.page import check_report_path, render_report, save_report

__all__ = ["check_report_path", "render_report", "save_report"]
