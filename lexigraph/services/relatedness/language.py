"""The language of two lone words. The graph tells it better, and sooner, than word lists do."""

from lexigraph.services.relatedness.knowledge import Knowledge
from lexigraph.services.relatedness.measure import Pair
from lexigraph.services.relatedness.vocabulary import Entry, is_concept_name

_WELL_KNOWN = 500  # a strength; JeuxDeMots has a few links for many English words


def language_of(pair: Pair, knowledge: Knowledge) -> str:
    words = sorted(word for word in pair if not is_concept_name(word))
    if not words:
        return "en"
    entries = {
        lang: [knowledge.vocabulary(lang).entry([word]) for word in words]
        for lang in sorted(knowledge.catalogue.state.languages)
    }
    knowing = [lang for lang, each in entries.items() if all(map(_is_established, each))]
    knowing = knowing or [lang for lang, each in entries.items() if all(e.terms for e in each)]
    if len(knowing) == 1:
        return knowing[0]
    from lexigraph.services.text.languages import detect_language

    detected = detect_language(words)
    return knowing[0] if knowing and detected not in knowing else detected


def _is_established(entry: Entry) -> bool:
    is_synset = any(sense.kind == "Synset" for sense in entry.senses)
    return is_synset or any(term.weight >= _WELL_KNOWN for term in entry.terms)
