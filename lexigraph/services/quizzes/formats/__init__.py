"""Question banks as files. They are never regenerated: a new option is spliced into the original.

bank = read_bank("biology.gift")
bank.rewritten({Place(question=3, option=2): "ribosome"})
"""

from lexigraph.services.quizzes.formats.bank import BankFile, parse_bank, read_bank
from lexigraph.services.quizzes.formats.documents import course_text, read_document
from lexigraph.services.quizzes.formats.items import Choice, Item, Place

__all__ = [
    "BankFile",
    "Choice",
    "Item",
    "Place",
    "course_text",
    "parse_bank",
    "read_bank",
    "read_document",
]
