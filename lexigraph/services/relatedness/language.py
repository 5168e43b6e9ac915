"""The language of two lone words. The graph tells it better, and sooner, than word lists do."""

from lexigraph.services.exploration.names import is_concept_name
from lexigraph.services.relatedness.knowledge import Knowledge
from lexigraph.services.relatedness.measure import Pair
from lexigraph.services.relatedness.vocabulary import Entry

_WELL_KNOWN = 500  # a strength; JeuxDeMots has a few links for many English words


def likely_languages(pair: Pair, knowledge: Knowledge) -> list[str]:
    """The likeliest first, then any other whose network has both words."""
    words = sorted(word for word in pair if not is_concept_name(word))
    if not words:
        return ["en"]
    entries = {
        lang: [knowledge.vocabulary(lang).entry([word]) for word in words]
        for lang in sorted(knowledge.catalogue.state.languages)
    }
    having = [lang for lang, each in entries.items() if all(entry.terms for entry in each)]
    likely = [lang for lang in having if all(map(_is_established, entries[lang]))] or having
    if len(likely) != 1:
        from lexigraph.services.text.languages import detect_language

        detected = detect_language(words)
        likely = likely if likely and detected not in likely else [detected]
    return list(dict.fromkeys(likely + having))


def _is_established(entry: Entry) -> bool:
    is_synset = any(sense.kind == "Synset" for sense in entry.senses)
    return is_synset or any(term.weight >= _WELL_KNOWN for term in entry.terms)
