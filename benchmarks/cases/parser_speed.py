"""One GeoQuery training, the time of a parse, and the decoder beside HiGHS."""

import statistics
import time
from collections.abc import Iterator, Sequence
from functools import partial

from benchmarks.bench import WORK, Bench, Figure, milliseconds, seconds
from benchmarks.cases.parser import GEOQUERY, geography
from lexigraph.services.parsing.decoding.decoders import decode
from lexigraph.services.parsing.decoding.graph import layered_graph
from lexigraph.services.parsing.decoding.integer_program import solve
from lexigraph.services.parsing.examples import read_examples
from lexigraph.services.parsing.model.names import Lookup
from lexigraph.services.parsing.model.parser import Parser, load
from lexigraph.services.parsing.training import train

_FEW_LABELS, _MANY_LABELS = 3, 12  # for each word, in the integer program


def run(bench: Bench) -> Iterator[Figure]:
    store = geography(bench)
    domain, cache = store.domains.get("geography"), store.settings.cache
    names = domain.lookups([""])[0]
    examples, dev, test = (
        read_examples(GEOQUERY / f"length_{part}.jsonl").rows for part in ("train", "dev", "test")
    )
    folder, started = WORK / "timed-parser", time.process_time()
    report = train(examples, folder, cache, dev=dev, names=names, grammar=domain.grammar)
    took = f"{report.seconds:.0f} s ({time.process_time() - started:.0f} s of CPU)"
    yield Figure("One GeoQuery training", took, goal="120 s")
    parser, questions = load(folder, cache), [example.question for example in test]
    yield from parse_times(parser, questions, names)
    yield from decoders(parser, questions, names)


def parse_times(parser: Parser, questions: Sequence[str], names: Lookup | None) -> Iterator[Figure]:
    times = [seconds(partial(parser.parse, [question], names)) for question in questions]
    yield Figure("A parse, on the length split", milliseconds(times), goal="15 ms")
    yield Figure("The slowest of them", f"{max(times) * 1000:.0f} ms", goal="200 ms")
    words = [word for question in questions for word in question.split() if word.isalpha()]
    longest = [" ".join(words[start : start + 100]) for start in range(0, 2000, 100)]
    slowest = max(seconds(partial(parser.parse, [text], names)) for text in longest)
    yield Figure("The slowest of 20 texts of 100 words", f"{slowest * 1000:.0f} ms", goal="200 ms")


def decoders(parser: Parser, questions: Sequence[str], names: Lookup | None) -> Iterator[Figure]:
    valencies, ours, theirs, optimal = parser.labels.typing.valencies, [], [], 0
    for words in parser.reader.read(questions, names):
        scores = parser.scores(parser.features(words))
        ours.append(seconds(partial(decode, scores, valencies)))
        theirs.append(seconds(partial(solve, layered_graph(scores, valencies, _FEW_LABELS))))
        wide = layered_graph(scores, valencies, _MANY_LABELS)
        optimal += decode(scores, valencies).score >= wide.score(solve(wide)) - 1e-3
    ratio = statistics.median(theirs) / statistics.median(ours)
    peer = f"{milliseconds(theirs)}: HiGHS, {_FEW_LABELS} labels a word"
    yield Figure("Decoding", f"{milliseconds(ours)}: {ratio:.0f} times as fast", peer, "5 times")
    title = f"Reaches the optimum of the integer program with {_MANY_LABELS} labels a word"
    yield Figure(title, f"{optimal} of {len(questions)}", goal="99%")
