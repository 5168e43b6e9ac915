"""The gender of a French noun, which its article needs."""

import re
from collections import Counter
from functools import cached_property

from lexigraph.services.quizzes.linking.linker import Linking
from lexigraph.services.text.lexicon import Lexicon
from lexigraph.words import lookup_key

_AFTER_ARTICLE = re.compile(r"\b(?:(la|une)|le|un|du|au) (\w+)")
_MASCULINE = "age|ège|isme|ème|[oô]me|tre|cle|ble|bre|vre|gle|ple|phone|scope|cide|gramme|aire|ène"
_FEMININE = re.compile(rf"(?!.*(?:{_MASCULINE}|côté|été)s?$).*(?:[tsx]ion|té|aison|e)s?")


class Genders:
    def __init__(self, linking: Linking) -> None:
        self._linking = linking

    def is_feminine(self, phrase: str) -> bool:
        """As the network tags its first word; else as its compounds have it; else by its ending."""
        word = lookup_key(phrase).partition(" ")[0]
        usage = self._linking.classes.usages([word])[word]
        if usage.is_feminine is not None:
            return usage.is_feminine
        votes = self._votes[word] or self._votes[word.removesuffix("s")]
        return votes > 0 if votes else bool(_FEMININE.fullmatch(word))

    @cached_property
    def _votes(self) -> Counter[str]:
        """`âge du cuivre` votes for a masculine, and `mal à la tête` for a feminine."""
        catalogue = self._linking.knowledge.catalogue
        compounds = Lexicon(catalogue.graph, catalogue.state, self._linking.lang).compounds
        votes: Counter[str] = Counter()
        for feminine, word in _AFTER_ARTICLE.findall("\n".join(compounds)):
            votes[word] += 1 if feminine else -1
        return votes
