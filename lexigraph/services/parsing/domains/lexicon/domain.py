"""Questions to the lexical networks, each read in the way that suits its language's network."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from lexigraph.errors import InputError
from lexigraph.queries.compiler import Statement
from lexigraph.queries.graph import Graph
from lexigraph.services.parsing.domains.base import BuiltInExamples, Domain
from lexigraph.services.parsing.domains.graph_domain import GraphDomain
from lexigraph.services.parsing.domains.lexicon import terms
from lexigraph.services.parsing.domains.lexicon.phrasing import LANGUAGES, phrasebook
from lexigraph.services.parsing.domains.lexicon.predicates import Style, definition
from lexigraph.services.parsing.examples import Example
from lexigraph.services.parsing.grammar import Grammar
from lexigraph.services.parsing.model.names import Lookup, name_key
from lexigraph.services.parsing.programs import Tree
from lexigraph.services.parsing.results import Execution

_NEGATIVE = {"lacking", "unable_to", "exclude"}
_OF_ONE_THING = {"places_of", "definition"}  # "my cat" eats what cats eat, but is somewhere else
_DEV_SHARE, _EPOCHS = 0.02, 6
_SURE = 0.85
_SENSES_SHOWN = 3  # the most frequent sense of "hammer" is a verb


class _Network(NamedTuple):
    style: Style
    imports: list[int]
    exists: bool


class Lexicon(Domain):
    name = "lexicon"

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self.grammar = self._reader(_Network("wordnet", [0], False)).grammar

    def check(self, tree: Tree) -> None:
        super().check(tree)
        for node in tree.walk():
            if len(node.values) > 2 or not all(isinstance(v, str) for v in node.values):
                raise InputError("a term is written term('name', 'language')")

    def statement(self, tree: Tree) -> Statement:
        return self._reader_of(tree).statement(_with_language(tree))

    def run(self, tree: Tree) -> Execution:
        return self._reader_of(tree).run(_with_language(tree))

    def lookups(self, questions: Sequence[str]) -> Sequence[Lookup]:
        networks = self._networks(*LANGUAGES)
        known = [lang for lang, network in networks.items() if network.exists]

        def lookup(question: str) -> Lookup:
            lang = terms.language_of(question, known)
            special = (
                terms.quoted(question) | terms.final_adverb(question, lang),
                terms.inflected(question),
            )
            return terms.Terms(self._graph, lang, (*networks[lang].imports,), *special)

        return [*map(lookup, questions)]

    def examples(self, own: Sequence[Example] = ()) -> BuiltInExamples:
        books = [phrasebook(lang) for lang in LANGUAGES]
        train = [example for book in books for example in book.examples(seed=0)]
        dev = [example for book in books for example in book.examples(1, _DEV_SHARE)]
        learnt = set(train)
        dev = [example for example in dev if example not in learnt]
        grammar = _narrowed(self.grammar, [*train, *own])
        samples = [question for book in books for question in book.samples]
        return BuiltInExamples(train, dev, grammar, _EPOCHS, samples)

    def training_lookup(self, examples: Sequence[Example]) -> Lookup:
        """As at question time, any word can be a term. No network is needed."""
        listed: dict[str, dict[Tree, None]] = {}
        for node in (node for example in examples for node in example.tree.walk() if node.values):
            listed.setdefault(name_key(str(node.values[0])), {})[node] = None
        for lang in LANGUAGES:
            book = phrasebook(lang)
            drawn = [t for kind in book.shaped_words.values() for t in kind if t.forms[0] in listed]
            for each in (each for kind in (*book.terms.values(), drawn) for each in kind):
                for form in each.forms:
                    listed.setdefault(name_key(form), {})[terms.term(each.forms[0], lang)] = None

        def lookup(keys: Sequence[str]) -> dict[str, list[Tree]]:
            words = (key for key in keys if " " not in key)
            free = (k for k in words if all(terms.can_be_term(k, lang) for lang in LANGUAGES))
            found = {key: [terms.term(key, LANGUAGES[0])] for key in free}
            return found | {key: list(listed[key]) for key in keys if key in listed}

        return lookup

    def objection(self, tree: Tree, words: Sequence[str], confidence: float) -> str | None:
        lang = _language(tree)
        network = self._networks(lang)[lang]
        if not network.exists:
            return f"there is no network for {lang}; `lexigraph setup {lang}` imports one"
        if tree.values:
            return "it asks nothing about a term"
        if stray := _stray_words(tree, words, lang, confidence >= _SURE):
            return f"no part of its program stands for {stray[0]!r}"
        names = [str(node.values[0]) for node in tree.walk() if node.values]
        lookup = terms.Terms(self._graph, lang, (*network.imports,))
        known = lookup.known(map(name_key, names))
        unknown = [name for name in names if name_key(name) not in known]
        return f"the network has no term {unknown[0]!r}" if unknown else None

    def remark(self, tree: Tree, answer: Sequence[Any]) -> str | None:
        if any(answer):
            return None
        remark = "the network does not say so, which does not make it false"
        if answer or not tree.children[0].values:
            return remark
        definitions = self.run(Tree("definition", (Tree("senses_of", tree.children),))).answer
        name, some = tree.children[0].values[0], definitions[:_SENSES_SHOWN]
        defined = f"; it defines {name} as: {' / '.join(d.partition(';')[0] for d in some)}"
        return "the network has no such relation" + (defined if some else "")

    def _reader_of(self, tree: Tree) -> GraphDomain:
        self.check(tree)
        lang = _language(tree)
        return self._reader(self._networks(lang)[lang])

    def _reader(self, network: _Network) -> GraphDomain:
        return GraphDomain(self.name, definition(network.style), self._graph, network.imports)

    def _networks(self, *languages: str) -> dict[str, _Network]:
        """JeuxDeMots has English terms too, with stray links that must not blur WordNet."""
        row = self._graph.read("parsing/networks")[0]
        networks = {}
        for lang in languages:
            own = [format for _, format, covered in row["imports"] if lang in covered]
            imports = [
                id
                for id, format, covered in row["imports"]
                if format != "jeuxdemots" or lang in covered
            ]
            style: Style = "jeuxdemots" if "jeuxdemots" in own else "wordnet"
            networks[lang] = _Network(style, [0, *imports], bool(own) or lang in row["hand_made"])
        return networks


def _narrowed(whole: Grammar, examples: Sequence[Example]) -> Grammar:
    """Predicates combine only as they do in the examples. A written program is freer."""
    properties = phrasebook(LANGUAGES[0]).properties
    forms: dict[tuple[str, str, tuple[str, ...]], set[str]] = defaultdict(set)

    def typed(node: Tree) -> str:
        arguments = [*map(typed, node.children)]
        is_property = node.predicate in properties or arguments[:1] == ["property"]
        is_narrowed = node.predicate in ("intersection", "exclude")
        result = "property" if is_property else "selection" if is_narrowed else node.predicate
        forms[node.predicate, result, (*arguments[:-1],)].update(arguments[-1:])
        return result

    for example in examples:
        typed(example.tree)
    described = {each.name: each for each in whole.predicates}
    predicates = []
    for (name, result, firsts), lasts in forms.items():
        slots = [*(frozenset([first]) for first in firsts), *([frozenset(lasts)] if lasts else [])]
        predicates.append(replace(described[name], result=result, arguments=(*slots,)))
    return Grammar(tuple(predicates))


def _language(tree: Tree) -> str:
    given = (node.values[1] for node in tree.walk() if len(node.values) > 1)
    return str(next(given, LANGUAGES[0]))


def _with_language(tree: Tree, lang: str | None = None) -> Tree:
    lang = lang or _language(tree)
    if tree.values:
        return tree if len(tree.values) > 1 else terms.term(str(tree.values[0]), lang)
    return Tree(tree.predicate, tuple(_with_language(child, lang) for child in tree.children))


def _stray_words(tree: Tree, words: Sequence[str], lang: str, is_sure: bool) -> list[str]:
    """Those that could change the answer, yet are neither terms nor a known way of asking.

    In a sure parse about one term, only a word beside that term could: "baby whales".
    """
    lang = lang if lang in LANGUAGES else LANGUAGES[0]
    book, keys = phrasebook(lang), [*map(name_key, words)]
    named = {node.anchor for node in tree.walk() if node.values}
    used = {node.predicate for node in tree.walk()}

    def is_stray(place: int, key: str) -> bool:
        if key in book.negations:
            return not used & _NEGATIVE and not _is_hedge(keys, place, book.hedges)
        if key in book.demands:
            return not used & book.demands[key]
        if key in book.possessives:  # "is my order late?" is about one order, and not about orders
            return place + 1 in named and (len(named) > 1 or bool(used & _OF_ONE_THING))
        if is_sure and len(named) == 1 and not named & {place - 1, place + 1}:
            return False
        return not all(terms.is_ordinary(word, lang) for word in key.split())

    # Beside another term, "next" or "best" is not itself what is asked about.
    exempt = named - {at for at, key in enumerate(keys) if key in book.demands and len(named) > 1}
    return [word for at, word in enumerate(words) if at not in exempt and is_stray(at, keys[at])]


def _is_hedge(keys: Sequence[str], place: int, hedges: Collection[str]) -> bool:
    """Whether a negation is about the asker, as in "I don't know" or "je ne sais pas"."""
    around = " ".join(keys[max(0, place - 1) : place + 2]).split()
    return any(word in hedges for word in around)
