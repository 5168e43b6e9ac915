"""Options annotated in their document (section 4.1), and the two sources of candidates (4.2)."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from lexigraph.caching import BatchCache
from lexigraph.services.quizzes.linking.concepts import bare, split_article
from lexigraph.services.quizzes.linking.linker import Linking
from lexigraph.services.quizzes.linking.results import ChunkType, EntityType, LinkedOption, Span
from lexigraph.words import lookup_key

_AROUND = 150  # characters on each side of a mention, from which it is disambiguated
_CACHED = 100_000


class Annotation(NamedTuple):
    text: str
    key: str  # without its article
    chunk: ChunkType | None
    is_name: bool
    entity_type: EntityType | None
    entities: tuple[str, ...]  # the one that fits or, if none does, all those with that title
    senses: frozenset[str]  # of the option or, unless it is a name, of its head

    @property
    def subset(self) -> str | None:
        """The paper leaves out the other answers, such as sentences."""
        if self.is_name:
            return "entities"
        return None if self.chunk in (None, "S") else "chunks"

    def means_the_same(self, other: "Annotation") -> bool:
        shares_entity = not set(self.entities).isdisjoint(other.entities)
        return self.key == other.key or shares_entity or not self.senses.isdisjoint(other.senses)


class Annotator:
    """For one language and one version of the graph."""

    def __init__(self, linking: Linking) -> None:
        self._linking = linking
        self._alone = BatchCache(self._out_of_context, _CACHED).get
        self._mentions = BatchCache(self._first_mentions, _CACHED * 5, len).get

    def annotate(self, texts: Iterable[str], document: str = "") -> dict[str, Annotation]:
        """An option that the document has takes the annotation of its first mention."""
        wanted, mentions = list(dict.fromkeys(texts)), self._mentions([document])[document]
        spans = {text: span for text in wanted if (span := mentions.get(self._key(text)))}
        found = self._alone(text for text in wanted if text not in spans)
        found |= self._in_context(spans, document)
        return {text: found[text] for text in wanted}

    def from_document(self, answer: Annotation, document: str, most: int) -> list[Annotation]:
        """All its names for a name; otherwise its chunks of the answer's type."""
        spans = [
            span
            for span in self._mentions([document])[document].values()
            if span.is_name == answer.is_name and (span.is_name or span.chunk == answer.chunk)
        ]
        return list(self._in_context({span.text: span for span in spans[:most]}, document).values())

    def _in_context(self, spans: Mapping[str, Span], document: str) -> dict[str, Annotation]:
        groups = [
            ([text], document[max(0, span.start - _AROUND) : span.end + _AROUND])
            for text, span in spans.items()
        ]
        names = {text for text, span in spans.items() if span.is_name}
        return {
            option.text: self._annotation(option)._replace(chunk=spans[option.text].chunk)
            for (option,) in self._linking.link(groups, names)
        }

    def _out_of_context(self, texts: list[str]) -> dict[str, Annotation]:
        linked = self._linking.link([([text], "") for text in texts])
        return {option.text: self._annotation(option) for (option,) in linked}

    def _annotation(self, option: LinkedOption) -> Annotation:
        titled = [each for each in option.meanings if each.is_encyclopedic]
        # As a statistical recogniser would, take a short name that nothing lists for a person's.
        is_unlisted = option.is_name and not option.meanings and len(option.text.split()) <= 3
        return Annotation(
            option.text,
            self._key(option.text),
            option.chunk,
            option.is_name,
            option.entity_type or ("person" if is_unlisted and option.text.istitle() else None),
            tuple(each.id for each in ([option.entity] if option.entity else titled)),
            frozenset(each.id for each in option.meanings if not each.is_encyclopedic),
        )

    def _first_mentions(self, documents: list[str]) -> dict[str, dict[str, Span]]:
        found: dict[str, dict[str, Span]] = {}
        for document, spans in self._linking.spans(documents).items():
            found[document] = {}
            for span in spans:
                found[document].setdefault(self._key(span.text), span)
        return found

    def _key(self, text: str) -> str:
        return lookup_key(split_article(bare(text), self._linking.lang)[1])


def from_options(answer: Annotation, others: Iterable[Annotation]) -> list[Annotation]:
    """All other questions' options for a name; otherwise those of the answer's type."""
    return [each for each in others if answer.is_name or each.chunk == answer.chunk]


def unlike(candidates: Iterable[Annotation], options: Sequence[Annotation]) -> list[Annotation]:
    """The last filter: no candidate may mean the same as an option."""
    distinct = {each.key: each for each in candidates}.values()
    return [each for each in distinct if not any(map(each.means_the_same, options))]
