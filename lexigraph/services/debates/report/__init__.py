"""The HTML report on a debate: one page that loads nothing from outside."""

from lexigraph.services.debates.report.page import Reports, check_report_path, save_report

__all__ = ["Reports", "check_report_path", "save_report"]
