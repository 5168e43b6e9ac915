"""The report on a bank: one page that needs nothing else, to read, print or hand round."""

from lexigraph.services.quizzes.banks.results import Review


def report(review: Review) -> str:
    from lexigraph.services.reports import render_report  # Jinja is slow to import

    groups = {
        status: [question for question in review.questions if question.status == status]
        for status in review.counts
    }
    return render_report(__package__, review=review, groups=groups)
