"""Takes out of texts what would name someone: addresses, phone numbers, mentions, authors."""

from collections.abc import Iterable

import regex

from lexigraph.services.debates.contributions import Contribution
from lexigraph.words import WORD

MASK = "[…]"
_CONTACT = regex.compile(
    r"(?<![\w.+-])[\w.+-]*+@\w[\w.-]*\w"  # an e-mail address or a mention
    r"|(?<![\d,.]|\d )(?:\+\d{1,3}[ .-]?\d|0[1-9])(?:[ .-]?\d){8,9}(?!\d)"
    r"|\(?\b\d{3}\)?[ .-]\d{3}[.-]\d{4}\b"
)


class Anonymiser:
    def __init__(self, contributions: Iterable[Contribution]) -> None:
        authors: set[str] = set()
        written: set[str] = set()
        contacts: set[str] = set()
        for contribution in contributions:
            authors.update(WORD.findall(contribution.author or ""))
            written.update(WORD.findall(_CONTACT.sub(" ", contribution.text)))
            contacts.update(WORD.findall(" ".join(_CONTACT.findall(contribution.text))))
        names = {name.lower() for name in authors if len(name) > 2 and not name.isdigit()}
        # "Will" and "Rose" are left where the debate also has "will" and "rose".
        common = {word for word in written if word.islower() and word.isalpha()}
        self._names = names - common - {"participant", "anonymous", "anonyme"}
        self._private = self._names | ({word.lower() for word in contacts} - common)

    def text(self, text: str) -> str:
        return WORD.sub(self._word, _CONTACT.sub(MASK, text))

    def term(self, term: str) -> str:
        """A term or a label, which has lost the case and the punctuation of its text."""
        return WORD.sub(lambda word: MASK if word[0].lower() in self._private else word[0], term)

    def _word(self, word: regex.Match[str]) -> str:
        return MASK if word[0].lower() in self._names else word[0]
