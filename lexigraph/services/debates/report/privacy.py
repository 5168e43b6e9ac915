"""Takes out of texts what would name someone: addresses, phone numbers, mentions, authors."""

from collections import Counter
from collections.abc import Iterable

import regex

from lexigraph.services.text.languages import frequencies
from lexigraph.services.text.spelling import unaccented
from lexigraph.words import WORD

MASK = "[…]"
_COMMON, _VERY_COMMON = 1e-5, 5e-4  # shares of all the words written in a language
_CONTACT = regex.compile(
    r"(?<![\w.+-])[\w.+-]*+@\w[\w.-]*\w"  # an e-mail address or a mention
    r"|(?<![\d,.]|\d )(?:\+\d{1,3}[ .-]?\d|0[1-9])(?:[ .-]?\d){8,9}(?!\d)"
    r"|\(?\b\d{3}\)?[ .-]\d{3}[.-]\d{4}\b"
    r"|(?<![\d.])(?:\+86 ?)?1[3-9]\d(?:[ -]?\d{4}){2}(?!\d)"  # a Chinese mobile number
)
_HAN = regex.compile(r"\p{Han}{2,}")


class Anonymiser:
    """A name that is also a word (Blanc, Will) is masked only where it reads as a name."""

    def __init__(self, texts: Iterable[str], authors: Iterable[str], lang: str) -> None:
        self._lang = lang
        contacts: set[str] = set()
        self._written: Counter[str] = Counter()
        for text in texts:
            contacts.update(WORD.findall(" ".join(_CONTACT.findall(text)).lower()))
            self._written.update(WORD.findall(_CONTACT.sub(" ", text)))
        self._contacts = {part for part in contacts if not self._written[part]}
        names = WORD.findall(unaccented(" ".join(authors)))
        self._authors = {name for name in names if len(name) > 1 and not name.isdigit()}
        whole = [han for name in names for han in _HAN.findall(name)]
        given = [name[1:] for name in whole if len(name) == 3]  # without the family name
        self._han = {name for name in whole + given if not self._is_word(name)}
        self._han_lengths = sorted(set(map(len, self._han)), reverse=True)

    def text(self, text: str) -> str:
        return WORD.sub(self._word, self._unspaced(text))

    def term(self, term: str) -> str:
        """A term or a label, which has lost the case and the punctuation of its text."""
        return WORD.sub(self._term_word, self._unspaced(term))

    def _unspaced(self, text: str) -> str:
        """Masks what is not one word between spaces: contact details, and Chinese names."""
        text = _CONTACT.sub(MASK, text)
        for length in self._han_lengths:
            runs = dict.fromkeys(text[at : at + length] for at in range(len(text)))
            for name in filter(self._han.__contains__, runs):
                text = text.replace(name, MASK)
        return text

    def _term_word(self, word: regex.Match[str]) -> str:
        lower = word[0].lower()
        is_name = unaccented(lower) in self._authors and not self._is_word(lower)
        return MASK if is_name or lower in self._contacts else word[0]

    def _word(self, word: regex.Match[str]) -> str:
        if unaccented(word[0]) not in self._authors:
            return word[0]
        before = word.string[max(0, word.start() - 8) : word.start()].rstrip(' «“"')
        inside_a_sentence = before[-1:].isalnum() or before.endswith((",", "M.", "Mr."))
        reads_as_a_name = word[0].istitle() and inside_a_sentence
        return MASK if reads_as_a_name or not self._is_word(word[0].lower()) else word[0]

    def _is_word(self, spelling: str) -> bool:
        frequency = frequencies(self._lang).get(spelling, 0)
        mostly_lower = self._written[spelling] > self._written[spelling.capitalize()]
        return frequency > _VERY_COMMON or (frequency > _COMMON and mostly_lower)
