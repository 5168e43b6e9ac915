"""Each stated limit under a cap on memory and time: an input of that size, then one just past it.

Where the full size is a long job that another case measures, only the refusal is tried. Linux only.
"""

import json
import random
import resource
import signal
import time
from collections.abc import Callable, Iterator
from functools import partial

import httpx

from benchmarks.bench import WORK, Bench, Figure
from benchmarks.furniture import NAME, contributions, furnished
from lexigraph import InputError, Lexigraph, limits
from lexigraph.services.documents.service import Training

_BYTES, _SECONDS = 6 * 10**9, 180
_LONG_JOBS = {"DEBATE", "COLLECTION", "BANK", "EXAMPLES", "ENTITY_NAMES", "GROUPS", "PARSER_LABELS"}
_WORDS = sorted({word for text in contributions() for word in text.split() if word.isalpha()})
_LOTS = random.Random(0)
Trials = dict[str, Callable[[int], object]]  # from a limit's name to an input of a given size


def run(bench: Bench) -> Iterator[Figure]:
    with furnished(bench) as store:
        uncapped = resource.getrlimit(resource.RLIMIT_DATA)
        resource.setrlimit(resource.RLIMIT_DATA, (_BYTES, uncapped[1]))  # the server inherits it
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        try:
            with bench.server(store) as client:
                for name, attempt in (_requests(client) | _files(store)).items():
                    most = getattr(limits, name.split()[0]).most
                    full = "not run" if name in _LONG_JOBS else _outcome(attempt, most)
                    yield Figure(
                        f"{name}: {most:,}", f"{full}; past it, {_outcome(attempt, most + 1)}"
                    )
        finally:
            resource.setrlimit(resource.RLIMIT_DATA, uncapped)


def _outcome(attempt: Callable[[int], object], size: int) -> str:
    started = time.perf_counter()
    signal.alarm(_SECONDS)
    try:
        attempt(size)
        said = "done"
    except InputError as error:
        said = f"refused ({str(error)[-70:]})"
    except (KeyboardInterrupt, MemoryError, httpx.HTTPError) as error:
        said = f"FAILED ({type(error).__name__})"
    signal.alarm(0)
    return f"{said} in {time.perf_counter() - started:.1f} s"


def _text(length: int) -> str:
    return " ".join(_LOTS.choices(_WORDS, k=length // 3))[: length - 1] + "s"


def _phrases(count: int, length: int = 20) -> list[str]:
    return [f"{_text(length)} {number}" for number in range(count)]


def _pairs(count: int, length: int = 20) -> list[list[str]]:
    return [[text, _text(length)] for text in _phrases(count, length)]


def _nested(depth: int) -> dict:
    return json.loads('{"a":' * depth + "1" + "}" * depth)


def _requests(client: httpx.Client) -> Trials:
    def send(verb: str, route: str, padded_to: int = 0, **body: object) -> None:
        reply = client.request(
            verb,
            f"/v1/{route}",
            content=json.dumps(body).rjust(padded_to),
            headers={"Content-Type": "application/json", "Connection": "close"},
        )
        if reply.is_client_error:
            raise InputError(reply.json()["detail"])
        reply.raise_for_status()

    post, debate = partial(send, "POST"), f"debates/{NAME}"
    contribute = partial(post, f"{debate}/contributions")
    configure = partial(send, "PATCH", f"{debate}/settings")
    quiz = {"stem": "Which animal barks?", "answer": "dog"}
    parse, execute = (
        partial(post, f"parsers/{NAME}/parse"),
        partial(post, "domains/geography/execute"),
    )
    compare, cypher = partial(post, f"collections/{NAME}/compare"), partial(post, "cypher")
    return {
        "TEXT posted": lambda n: contribute(text=_text(n)),
        "TEXT explained": lambda n: post("explanations", a=_text(n), b=_text(n)),
        "TEXT as a stem": lambda n: post("quizzes/suggest", stem=_text(n), answer=_text(n)),
        "NAME": lambda n: contribute(text="phones", id="é" * n),
        "REQUEST_BODY": lambda n: post("similarity", n, pairs=[["a dog", "a cat"]]),
        "PAIRS of texts": lambda n: post("similarity", pairs=_pairs(n)),
        "PAIRS of words": lambda n: post("relatedness", pairs=_pairs(n, 8), lang="en"),
        "PAIRS of documents": lambda n: compare(pairs=_pairs(n)),
        "RELATIONS": lambda n: post(
            "relations",
            lang="en",
            relations=[{"source": a, "relation": "synonym", "target": b} for a, b in _pairs(n)],
        ),
        "PAGE": lambda n: send("GET", f"{debate}/themes?count={n}"),
        "METADATA": lambda n: contribute(text="phones", metadata={"a": "b" * (n - 9)}),
        "NESTING": lambda n: contribute(text="phones", metadata=_nested(n)),
        "SOURCE_TEXT": lambda n: configure(source=_text(n)),
        "STOP_WORDS": lambda n: configure(stop_words=[f"w{number}" for number in range(n)]),
        "EXPECTED_THEMES": lambda n: post(f"{debate}/coverage", themes=_phrases(n)),
        "LABEL": lambda n: configure(expected=[_text(n)]),
        "OPTIONS": lambda n: post("quizzes/check", distractors=_phrases(n - 1), **quiz),
        "CANDIDATES": lambda n: post("quizzes/rank", candidates=_phrases(n), **quiz),
        "SUGGESTIONS": lambda n: post("quizzes/suggest", limit=n, **quiz),
        "DOCUMENT as a course": lambda n: post("quizzes/suggest", document=_text(n), **quiz),
        "DOCUMENT compared": lambda n: compare(pairs=[[_text(n), _text(n)]], explain=True),
        "DOCUMENT added": lambda n: post(
            f"collections/{NAME}/documents", documents=[{"text": _text(n)}]
        ),
        "EXPLAINED": lambda n: compare(pairs=_pairs(n, 1000), explain=True),
        "PATHS": lambda n: send("GET", f"paths?from=dog&to=cat&lang=en&limit={n}"),
        "SEEDS": lambda n: post("activation", terms=["dog", *_phrases(n - 1)], lang="en"),
        "CYPHER_QUERY": lambda n: cypher(query=f"RETURN size({[1] * (n // 3 - 9)})".ljust(n)),
        "CYPHER_DEPTH": lambda n: cypher(query=f"RETURN {'(' * n}1{')' * n}"),
        "CYPHER_RANGE": lambda n: cypher(query=f"RETURN size(range(1, {n}))"),
        "QUESTION_WORDS": lambda n: parse(questions=[" ".join(_LOTS.choices(_WORDS, k=n))]),
        "QUESTION": lambda n: parse(questions=["a" * n]),
        "QUESTIONS": lambda n: parse(questions=[f"rivers in state {k}" for k in range(n)]),
        "PROGRAM": lambda n: execute(program=f"stateid('{'a' * (n - 11)}')"),
        "PROGRAM_DEPTH": lambda n: execute(
            program=f"{'next_to_2(' * (n - 1)}stateid('ohio'){')' * (n - 1)}"
        ),
        "PROGRAM_NODES": lambda n: execute(program=_wide_program(n)),
    }


def _wide_program(nodes: int) -> str:
    if nodes < 3:
        return "state(all)" if nodes == 2 else "stateid('texas')"
    return f"intersection({_wide_program(nodes // 2)}, {_wide_program((nodes - 1) // 2)})"


def _files(store: Lexigraph) -> Trials:
    def file(name: str, content: str, padded_to: int = 0):
        (path := WORK / name).write_text(content.ljust(padded_to), encoding="utf-8")
        return path

    def table(header: str, row: str, count: int):
        return file("limit.csv", "\n".join([header, *map(row.format, range(count))]))

    def build(**training: int) -> None:
        articles = file("articles.csv", "\n".join(["text", *_phrases(600, 500)]))
        store.collections.build("limit", articles, Training("lexical", **training))

    def domain(count: int, padded_to: int = 0) -> None:
        predicates = "".join(f'[predicates.p{n}]\nwhere = "x.a = {n}"\n' for n in range(count))
        store.domains.add(file("limit.toml", predicates, padded_to))

    train, examples = partial(store.parsers.train, "greetings"), partial(table, "question,program")
    state = "state('ohio','oh','columbus',1,1,1,'a','b','c','d').\n"
    return {
        "DEBATE": lambda n: store.debates.analyse(table("text", "phones in class {}", n), "limit"),
        "GROUPS": lambda n: store.insights.analyse(
            table("text,group", "phones in class {0},{0}", n), group_by="group"
        ),
        "BANK": lambda n: store.quizzes.banks.check(file("limit.gift", "Which? {=a ~b}\n\n" * n)),
        "BANK_FILE": lambda n: store.quizzes.banks.check(file("limit.gift", "Which? {=a ~b}\n", n)),
        "COLLECTION": lambda n: store.collections.build(
            "limit", table("text", "a dog barks {}", n)
        ),
        "TOPICS": lambda n: build(topics=n),
        "TOP_WORDS": lambda n: build(top_words=n),
        "LINE": lambda n: store.import_source(
            "relations", file("limit.csv", f"source,relation,target\n{'dog,is a,pet'.ljust(n)}\n")
        ),
        "GEOBASE": lambda n: store.import_source("geobase", file("limit.pl", state, n)),
        "DOMAIN": lambda n: domain(1, n),
        "DOMAIN_PREDICATES": domain,
        "EXAMPLES": lambda n: train(examples("greet {0},greet({0})", n)),
        "PARSER_LABELS": lambda n: train(examples("say w{0},p{0}", n)),
        "ENTITY_NAMES": lambda n: train(
            file("examples.csv", "question,program\ngreet bob,greet('bob')"),
            names=table("phrase,kind,constant", "n{0},greet,n{0}", n),
        ),
    }
