"""`Linker`: options and documents, annotated from the graph as it is now."""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from lexigraph.caching import BatchCache
from lexigraph.queries.graph import Graph
from lexigraph.services.quizzes.linking import chunks
from lexigraph.services.quizzes.linking.choice import choose, cued_type, entity_type, stems
from lexigraph.services.quizzes.linking.concepts import Concepts
from lexigraph.services.quizzes.linking.results import Found, LinkedOption, Meaning, Span
from lexigraph.services.quizzes.linking.tagging import NAME, Token, tag_texts
from lexigraph.services.quizzes.linking.word_classes import NOUN, WordClasses, closed_classes
from lexigraph.services.relatedness.catalogue import Catalogue
from lexigraph.services.relatedness.knowledge import Knowledge
from lexigraph.services.text.languages import grammar

Part = TypeVar("Part")
Group = tuple[Sequence[str], str]  # the options of a question, and their context
_MOST_CONCEPTS, _MOST_LANGUAGES = 400_000, 8
_CACHED_TOKENS = 500_000
_MOST_COMPANY = 8
_CONTEXT = 2_000  # characters
_TAGGED = 400  # characters of an option


class _Setting(NamedTuple):
    company: Mapping[str, Sequence[Meaning]]
    names: set[str]
    context: set[str]
    glosses: Mapping[str, str]


class Linking:
    """One language at one version of the graph. Thread-safe."""

    def __init__(self, knowledge: Knowledge, lang: str) -> None:
        self.knowledge, self.lang = knowledge, lang
        self.concepts = Concepts(knowledge, lang)
        self.classes = WordClasses(knowledge.catalogue, lang)
        self.tokens = BatchCache(self._tag, _CACHED_TOKENS, len).get
        self.spans = BatchCache(self._spans, _CACHED_TOKENS, len).get
        self._parts: dict[Hashable, Any] = {}

    def part(self, make: Callable[..., Part], *arguments: Hashable) -> Part:
        """`make(self, *arguments)`, kept as long as this version of the graph."""
        key = make, arguments
        if key not in self._parts:
            self._parts.setdefault(key, make(self, *arguments))
        part: Part = self._parts[key]
        return part

    def link(
        self, groups: Sequence[Group], known_names: Collection[str] = ()
    ) -> list[list[LinkedOption]]:
        """`known_names` are options that a document has shown to be names."""
        texts = {text for options, _ in groups for text in options}
        found, tokens = self.concepts.find(texts), self.tokens(texts)
        glosses = self.concepts.glosses(
            meaning.id
            for each in found.values()
            if len(each.meanings) > 1
            for meaning in each.meanings
            if meaning.kind != "Term"
        )
        stop_words = stems(" ".join(grammar(self.lang).stop_words))
        linked = []
        for options, context in groups:
            around = stems(context[:_CONTEXT]) - stop_words
            company = {text: found[text].meanings for text in options[:_MOST_COMPANY]}
            names = _names({text: tokens[text] for text in options})
            names.update(filter(known_names.__contains__, options))
            setting = _Setting(company, names, around, glosses)
            linked.append([self._option(t, found[t], tokens[t], setting) for t in options])
        return linked

    def _option(
        self, text: str, found: Found, tokens: list[Token], setting: _Setting
    ) -> LinkedOption:
        company, names, context, glosses = setting
        is_name = text in names
        senses = [each for each in found.meanings if not each.is_encyclopedic]
        entities = [each for each in found.meanings if each.is_encyclopedic]
        is_compound = len(tokens) > 1 and any(s.is_whole and s.pos == NOUN for s in senses)
        is_compound = is_compound and tokens[0].tag not in ("preposition", "infinitive")
        chunk = "NP" if is_name or is_compound else chunks.chunk_type(tokens)
        head = chunks.head(tokens, chunk, self.lang)
        pos = head and (NOUN if head.tag == NAME else head.tag)
        if is_name:  # the head of a name is not its kind
            senses = [each for each in senses if each.is_whole]
        others = [meanings for other, meanings in company.items() if other != text]
        context = context - stems(text)
        sense = choose(senses, others, context, glosses, pos)
        # `Circle (band)` is no reading of a common word.
        fitting = [each for each in entities if is_name or not each.id.endswith(")")]
        entity = choose(fitting, others, context, glosses, pos)
        chosen = sense if sense and (sense.is_whole or not entity) else entity
        cued = cued_type([token.key for token in tokens], closed_classes(self.lang).cues)
        return LinkedOption(
            text,
            found.term,
            (*senses, *entities),
            chosen,
            entity,
            chunk,
            pos,
            chunks.number(tokens, head, self.lang) if chunk == "NP" and not is_name else None,
            is_name,
            (entity_type([entity, sense]) or cued) if is_name else None,
        )

    def _tag(self, texts: list[str]) -> dict[str, list[Token]]:
        tagged = tag_texts([text[:_TAGGED] for text in texts], self.classes)
        return dict(zip(texts, tagged, strict=True))

    def _spans(self, documents: list[str]) -> dict[str, list[Span]]:
        return {
            text: list(chunks.spans(text, tokens, self.lang))
            for text, tokens in zip(documents, tag_texts(documents, self.classes), strict=True)
        }


class Linker:
    """Each call checks the graph's version, so several processes agree."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self._latest: tuple[Knowledge, dict[str, Linking]] | None = None

    def link(self, options: Sequence[str], lang: str, context: str = "") -> list[LinkedOption]:
        """The options of one question. Each helps to choose the others' meanings."""
        return self.current(lang).link([(options, context)])[0]

    def current(self, lang: str) -> Linking:
        state, latest = self.graph.state(), self._latest
        if (
            latest is None
            or latest[0].catalogue.state.version != state.version
            or _is_full(*latest)
        ):
            models = self.graph.settings.home / "models"
            latest = self._latest = Knowledge(Catalogue(self.graph, state), models), {}
        knowledge, languages = latest
        return languages.get(lang) or languages.setdefault(lang, Linking(knowledge, lang))


def _names(options: Mapping[str, list[Token]]) -> set[str]:
    """`Turkey` is a name among names, and a bird among birds."""
    names = {text for text, tokens in options.items() if chunks.is_name(tokens)}
    if 2 * len(names) >= len(options):
        names |= {
            text
            for text, tokens in options.items()
            if len(tokens) == 1 and tokens[0].usage.can_be_name and text[tokens[0].start].isupper()
        }
    return names


def _is_full(knowledge: Knowledge, languages: Mapping[str, Linking]) -> bool:
    """Concepts point to one another, so they are forgotten all at once."""
    concepts = sum(each.concepts.size for each in list(languages.values()))
    return knowledge.is_full or concepts > _MOST_CONCEPTS or len(languages) > _MOST_LANGUAGES
