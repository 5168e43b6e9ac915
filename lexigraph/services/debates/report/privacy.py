"""Takes out of texts what would name someone: addresses, phone numbers, mentions, authors."""

from collections import Counter
from collections.abc import Iterable

import regex

from lexigraph.services.debates.contributions import Contribution
from lexigraph.services.text.languages import frequencies
from lexigraph.words import WORD

MASK = "[…]"
_COMMON, _VERY_COMMON = 1e-5, 5e-4  # shares of all the words written in a language
_CONTACT = regex.compile(
    r"(?<![\w.+-])[\w.+-]*+@\w[\w.-]*\w"  # an e-mail address or a mention
    r"|(?<![\d,.]|\d )(?:\+\d{1,3}[ .-]?\d|0[1-9])(?:[ .-]?\d){8,9}(?!\d)"
    r"|\(?\b\d{3}\)?[ .-]\d{3}[.-]\d{4}\b"
)


class Anonymiser:
    """A name that is also a word (Blanc, Will) is masked only where it reads as a name."""

    def __init__(self, contributions: Iterable[Contribution], lang: str) -> None:
        authors: set[str] = set()
        contacts: set[str] = set()
        written: Counter[str] = Counter()
        for contribution in contributions:
            authors.update(WORD.findall((contribution.author or "").lower()))
            contacts.update(WORD.findall(" ".join(_CONTACT.findall(contribution.text)).lower()))
            written.update(WORD.findall(_CONTACT.sub(" ", contribution.text)))

        def is_word(name: str) -> bool:
            frequency = frequencies(lang).get(name, 0)
            mostly_lower = written[name] > written[name.capitalize()]
            return frequency > _VERY_COMMON or (frequency > _COMMON and mostly_lower)

        self._authors = {name for name in authors if len(name) > 2 and not name.isdigit()}
        self._names = {name for name in self._authors if not is_word(name)}
        self._private = self._names | {part for part in contacts if not written[part]}

    def text(self, text: str) -> str:
        return WORD.sub(self._word, _CONTACT.sub(MASK, text))

    def term(self, term: str) -> str:
        """A term or a label, which has lost the case and the punctuation of its text."""
        return WORD.sub(self._term_word, _CONTACT.sub(MASK, term))

    def _term_word(self, word: regex.Match[str]) -> str:
        return MASK if word[0].lower() in self._private else word[0]

    def _word(self, word: regex.Match[str]) -> str:
        lower = word[0].lower()
        if lower not in self._authors:
            return word[0]
        before = word.string[max(0, word.start() - 8) : word.start()].rstrip(' «“"')
        inside_a_sentence = before[-1:].isalnum() or before.endswith((",", "M.", "Mr."))
        return (
            MASK if lower in self._names or (word[0].istitle() and inside_a_sentence) else word[0]
        )
