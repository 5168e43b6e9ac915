"""Whether a word starts with a vowel's sound, which decides between a and an, or le and l'."""

import re

from lexigraph.words import fold

_VOWELS = {
    "en": re.compile(
        r"h(?:our|onest|onou?r|eir)|(?!uni[^dmn]|u[bcfklrstv][aeiou]|eu|ew|onc?e\b)[aeiou]"
    ),
    "fr": re.compile(r"[aeiouàâéèêîô]|h(?!a[cimrsu]|éro|ér[io]|ibou|omard|o[ln]|ou|ors)|y[^aeou]"),
}


def starts_with_vowel(text: str, lang: str) -> bool:
    """A guess from the spelling, in English or French."""
    return bool(_VOWELS[lang].match(fold(text)))
