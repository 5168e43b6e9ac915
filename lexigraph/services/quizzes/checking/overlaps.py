"""Options that mean the same as another, or hold it, or are held by it: both may be right."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from lexigraph.records import local_name
from lexigraph.services.quizzes.checking import evidence
from lexigraph.services.quizzes.checking.duplicates import are_forms_of_one_word
from lexigraph.services.quizzes.checking.reach import Reach, Tie, Way, is_played
from lexigraph.services.quizzes.checking.results import Problem, ProblemKind, Severity
from lexigraph.services.quizzes.checking.subject import Findings, Option, Subject
from lexigraph.services.text.languages import grammar
from lexigraph.words import lookup_key

# The likelihoods from which a tie with the answer is serious, and from which it is a warning.
# Verbs, adjectives and words of many senses are tied to one another by chance more often.
_PRECISE, _PLAYED, _LOOSE = (0.18, 0.04), (0.3, 0.12), (0.6, 0.1)
_ONE_SIDED = 0.15
_MANY_SENSES = 5
_KINDS: Mapping[tuple[Tie, bool], tuple[ProblemKind, str]] = {
    ("same", True): ("synonym", "{verb} the same as"),
    ("same", False): ("synonym", "{verb} the same as"),
    ("kind", True): ("narrower", "{verb} a kind or an example of"),
    ("kind", False): ("broader", "{verb} a category that includes"),
    ("part", True): ("part", "{verb} part of"),
    ("part", False): ("whole", "{verb} a whole that includes"),
}
_MEASURE = "measure.n.02"
_BY_WORDING = 0.1  # the likelihood of a tie that no link states


class _Overlap(NamedTuple):
    likelihood: float
    way: Way
    lower: Option  # where the way starts
    upper: Option
    is_of_nouns: bool = True
    reason: str = ""  # in place of the way's links

    @property
    def thresholds(self) -> tuple[float, float]:
        if self.way.types and is_played(self.way.nodes[-1]):
            return _PLAYED
        senses = (sum(m.kind == "Synset" for m in o.meanings) for o in (self.lower, self.upper))
        return _PRECISE if self.is_of_nouns and min(senses) < _MANY_SENSES else _LOOSE


def find(subject: Subject, reaches: Mapping[Option, Reach]) -> Findings:
    """A distractor that conflicts with the answer has to go, so its other ties are left unsaid."""
    found = list(_conflicts(subject, reaches))
    doomed = {option for option, _, problem in found if problem.severity == "serious"}
    for option, other, problem in found:
        if other.right or doomed.isdisjoint((option, other)):
            yield option, problem


def _conflicts(
    subject: Subject, reaches: Mapping[Option, Reach]
) -> Iterator[tuple[Option, Option, Problem]]:
    for option, other in subject.pairs():
        if not (option.stands_alone and other.stands_alone) or are_forms_of_one_word(option, other):
            continue
        found = [*_overlaps(option, other, reaches), *_overlaps(other, option, reaches)]
        if found and (problem := _problem(option, other, max(found, key=_weight))):
            yield option, other, problem


def _overlaps(lower: Option, upper: Option, reaches: Mapping[Option, Reach]) -> Iterator[_Overlap]:
    parts_of_speech = {meaning.id: meaning.pos for meaning in upper.meanings}
    for node, own in reaches[upper].items():
        way = None if own.types else reaches[lower].get(node)
        if way and not (_is_conversion(way, lower) or _is_detour(way, reaches[upper])):
            is_of_nouns = parts_of_speech.get(node) in ("n", None)
            likelihood = own.likelihood * way.likelihood * _mutuality(way, reaches[upper])
            yield _Overlap(likelihood, way, lower, upper, is_of_nouns)
    if lower.form.kind == upper.form.kind == "words":
        yield from _in_the_wording(lower, upper)


def _mutuality(way: Way, back: Reach) -> float:
    """A lorry's strongest synonym is a car, but a car's is no lorry: both words must agree."""
    if way.tie != "same" or not way.types or not is_played(way.nodes[-1]):
        return 1
    is_name = local_name(way.nodes[0])[:1].isupper()  # players give Paris as a synonym of France
    return back[way.nodes[0]].likelihood / (1 + is_name) if way.nodes[0] in back else _ONE_SIDED


def _is_detour(way: Way, back: Reach) -> bool:
    """Players find Korea in Asia, and Asia in Japan. As Japan is in Asia too, they are siblings."""
    return len(way.types) > 1 and is_played(way.nodes[1]) and way.nodes[1] in back


def _is_conversion(way: Way, lower: Option) -> bool:
    """WordNet has the centimetre as part of the metre."""
    concepts = (each.concept for each in lower.meanings if each.id == way.nodes[0] and each.concept)
    above = (top.name for concept in concepts for top in concept.ancestors)
    return way.tie == "part" and _MEASURE in above


def _in_the_wording(lower: Option, upper: Option) -> Iterator[_Overlap]:
    words, others = lookup_key(lower.name).split(), lookup_key(upper.name).split()
    stop_words = grammar(lower.lang).stop_words
    initials = "".join(word[0] for word in words if word not in stop_words)
    if len(initials) > 1 and upper.name.replace(".", "") == initials.upper():
        reason = f"{upper.name} has the initials of {lower.name}"
        yield _Overlap(_BY_WORDING, Way("same", 1, ()), lower, upper, reason=reason)
    head = words[: len(others)] if lower.lang == "fr" else words[-len(others) :]
    are_nouns = lower.linked.chunk == upper.linked.chunk == "NP"
    is_plain = lower.lang == "fr" or stop_words.isdisjoint(words)
    if are_nouns and is_plain and head == others != words:
        tie: Tie = "same" if lower.linked.is_name and upper.linked.is_name else "kind"
        reason = f"{lower.name} only adds words to {upper.name}"
        yield _Overlap(_BY_WORDING, Way(tie, 1, ()), lower, upper, reason=reason)


def _weight(overlap: _Overlap) -> tuple[float, int]:
    return overlap.likelihood / overlap.thresholds[0], -len(overlap.way.types)


def _problem(option: Option, other: Option, overlap: _Overlap) -> Problem | None:
    serious, worth_a_warning = overlap.thresholds
    is_sure, way = overlap.likelihood >= serious, overlap.way
    if overlap.likelihood < (worth_a_warning if other.right else serious):
        return None
    severity: Severity = "serious" if is_sure and other.right else "warning"
    kind, relation = _KINDS[way.tie, overlap.lower is option]
    relation = relation.format(verb="is" if is_sure else "can be")
    outcome = "it may be right too" if other.right else "a student can rule out both at once"
    if not other.right and way.tie != "same":
        outcome = "the two overlap"
    links = evidence.steps(way, overlap.lower, overlap.upper) if way.types else []
    shared = f"{overlap.lower.name} and {overlap.upper.name} name one concept"
    return Problem(
        kind,
        severity,
        f"It {relation} {other.mention}, so {outcome}.",
        other.text,
        tuple(links or [overlap.reason or shared]),
        way.nodes,
    )
