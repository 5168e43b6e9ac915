"""What a word is. Importers and text analysis share it, so that texts find the network's terms."""

import unicodedata

import regex

from lexigraph.errors import InputError

WORD = regex.compile(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*")
_SURROGATE = regex.compile("[\ud800-\udfff]")
_LANGUAGE_CODE = regex.compile(r"([a-z]{2,3})(?:[-_][a-z0-9]{1,8})*")
_LANGUAGE_ALIASES = {"eng": "en", "fra": "fr", "fre": "fr", "cmn": "zh", "zho": "zh"}


def fold(text: str) -> str:
    """Lower case with ligatures spelled out. Accents stay: they tell French words apart."""
    lower = unicodedata.normalize("NFKC", text).lower()
    return lower.replace("œ", "oe").replace("æ", "ae").replace("\u02bc", "'")


def lookup_key(name: str) -> str:
    """The form under which a term is indexed: `Chef-d’Œuvre` gives `chef d oeuvre`."""
    folded = fold(name)
    return folded if folded.isalnum() else " ".join(WORD.findall(folded)) or folded


def one_line(text: str) -> str:
    """How a name or a gloss is stored: accents composed, and any run of blanks as one space."""
    return " ".join(unicodedata.normalize("NFC", text).replace("\0", " ").split())


def language_code(code: str) -> str:
    """The code under which a language is stored: `FR`, `fr-CA` and `fra` give `fr`."""
    match = _LANGUAGE_CODE.fullmatch(code.strip().lower())
    if not match:
        raise InputError(f"{code[:40]!r} is not a language code such as fr, en or zh")
    return _LANGUAGE_ALIASES.get(match[1], match[1])


def check_unicode(text: str, what: str) -> None:
    if _SURROGATE.search(text):
        raise InputError(f"{what} holds half of a Unicode character (a lone surrogate)")


def mend_unicode(text: str) -> str:
    """Replace what is left of an emoji that an export cut in two."""
    return _SURROGATE.sub("\ufffd", text)
