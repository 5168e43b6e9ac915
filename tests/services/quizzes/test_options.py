import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexigraph.services.quizzes.options import Form, form_of

KINDS = {
    "all": ["All of the above.", "both", "Toutes les réponses ci-dessus", "All of these are true"],
    "none": ["None of these", "We don't know.", "Aucune de ces réponses"],
    "combination": ["Both A and B", "I and III only", "A, B et C"],
    "date": ["1789", "14 juillet 1789", "July 4, 1776", "the 1960s", "44 BC", "XIXe siècle"],
    "number": ["12", "3,5 km", "twenty-one", "10-20%", "At least 3 hours", "$5.00"],
    "formula": ["x^2 + 1", "H2O", r"\( \int f \)", "= 2 + 3"],
    "words": ["un chat", "Apollo 13", "Twelve Monkeys", "All Saints", "cell (biology)", "C"],
    "truth": ["True", "non"],
    "picture": ["[picture]"],
    "empty": ["", " "],
}


@pytest.mark.parametrize(("kind", "text"), [(k, t) for k, texts in KINDS.items() for t in texts])
def test_kinds(kind, text):
    assert form_of(text).kind == kind


def test_values():
    assert form_of("3,5 km") == Form("number", 3.5, "km")
    assert form_of("½").value == form_of("0.5").value == 0.5
    assert form_of("1,500").value is None  # 1.5 in French


@given(st.text("0123456789.,/ -e%km", max_size=12) | st.text(max_size=30))
def test_any_text_has_a_form(text):
    value = form_of(text).value
    assert value is None or math.isfinite(value)
