"""Model-written articles on four subjects."""

from lexigraph.services.documents.records import Document
from lexigraph.services.documents.service import Training
from tests.services.documents.model.corpus import SUBJECTS, text

TRAINING = Training("lexical", topics=4, top_words=8)


def article(subject, number):
    date = f"{2020 + number % 4}-03-{number % 28 + 1:02}"
    fields = {"section": subject, "page": number, "tags": ["news", f"tag {number % 2}"]}
    own = text(subject, number).replace("的", f" {number} ")  # so few words would repeat by chance
    return Document(own, f"{subject}/{number}", None, date, fields)


ARTICLES = [article(subject, number) for subject in SUBJECTS for number in range(12)]
