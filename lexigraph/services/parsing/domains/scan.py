"""SCAN's commands (Lake and Baroni 2018), interpreted into actions."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Any

from lexigraph.errors import InputError
from lexigraph.services.parsing.domains.base import Domain
from lexigraph.services.parsing.grammar import Grammar, Predicate
from lexigraph.services.parsing.programs import Tree
from lexigraph.services.parsing.results import Execution

_VERBS = {
    "i_walk": "I_WALK",
    "i_run": "I_RUN",
    "i_jump": "I_JUMP",
    "i_look": "I_LOOK",
    "i_turn": "",
}
_TURNS = {"i_left": "I_TURN_LEFT", "i_right": "I_TURN_RIGHT"}
_TIMES = {"i_twice": 2, "i_thrice": 3}


def _predicates() -> Iterator[Predicate]:
    def predicate(name: str, result: str, *arguments: set[str]) -> Predicate:
        return Predicate(name, result, (*map(frozenset, arguments),), (name.removeprefix("i_"),))

    for verb, action in _VERBS.items():
        if action:
            yield predicate(verb, "action")
        yield predicate(verb, "action", {"direction"})
        yield predicate(verb, "action", {"direction"}, {"manner"})
    yield from (predicate(name, "direction") for name in _TURNS)
    yield from (predicate(name, "manner") for name in ("i_opposite", "i_around"))
    yield from (predicate(name, "repetition", {"action"}) for name in _TIMES)
    clause = {"action", "repetition"}
    yield from (predicate(name, "sequence", clause, clause) for name in ("i_and", "i_after"))


class Scan(Domain):
    name = "scan"
    grammar = Grammar(tuple(_predicates()))

    def check(self, tree: Tree) -> None:
        super().check(tree)
        if not tree.children and tree.predicate not in _VERBS:
            raise InputError(f"{tree.predicate} is not a command by itself")

    def run(self, tree: Tree) -> Execution:
        self.check(tree)
        return Execution(str(tree), None, {}, _actions(tree))

    def denotation(self, answer: Sequence[Any]) -> Hashable:
        return tuple(answer)


def _actions(tree: Tree) -> list[str]:
    name, parts = tree.predicate, [_actions(child) for child in tree.children]
    if name in _TIMES:
        return parts[0] * _TIMES[name]
    if name in ("i_and", "i_after"):
        return parts[0] + parts[1] if name == "i_and" else parts[1] + parts[0]
    if name not in _VERBS:
        return [_TURNS[name]] if name in _TURNS else []
    action, turn = _VERBS[name].split(), parts[0] if parts else []
    if len(parts) < 2:
        return turn + action
    return (turn + action) * 4 if tree.children[1].predicate == "i_around" else turn * 2 + action
