"""Faults planted in real questions: each replaces the last distractor."""

import csv
import json
import lzma
import random
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

from benchmarks.bench import DATA
from lexigraph.services.quizzes.questions import Question

_WRITTEN = Path(__file__).parent / "data" / "planted_faults.csv"
_SETS = ("dgen", "mcql", "opentriviaqa")
_EACH = 300
KINDS = ("synonym", "hypernym", "wrong type")


@cache
def questions(name: str) -> dict[str, Question]:
    with lzma.open(DATA / "mcq" / f"{name}.jsonl.xz") as file:
        rows = [json.loads(line) for line in file]
    random.Random(0).shuffle(rows)
    return {
        row["id"]: Question(
            row["stem"], row["answer"], tuple(row["distractors"]), row.get("document", "")
        )
        for row in rows
    }


def written(part: str, kind: str) -> list[Question]:
    """Model-written, from the question alone."""
    known = {id: each for name in _SETS for id, each in questions(f"{name}-{part}").items()}
    with _WRITTEN.open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["part"] == part and row[kind]]
    return [_planted(known[row["id"]], row[kind]) for row in rows]


def from_a_wordnet(part: str, kind: str) -> list[Question]:
    """Read from Open English WordNet 2024, for the first sense of an answer that is a noun."""
    chance, (senses, synsets) = random.Random(0), _wordnet()
    pool = [each for each in _pool(part) if each.answer in senses]
    planted = []
    for question in pool:
        words, parents, _ = synsets[senses[question.answer]]
        if kind == "hypernym":
            words = [synsets[parent][0][0] for parent in parents]
        elif kind == "wrong type":
            # Another question's answer, filed under none of the topics of this one's options.
            if not all(option in senses for option in question.options):
                continue
            topics = {synsets[senses[option]][2] for option in question.options}
            others = (each.answer for each in chance.sample(pool, 50))
            cased = (word for word in others if word.islower() == question.answer.islower())
            words = [word for word in cased if synsets[senses[word]][2] not in topics]
        taken = {option.lower() for option in question.options}
        if new := [word for word in words if word.lower() not in taken]:
            planted.append(_planted(question, chance.choice(new)))
    return planted[:_EACH]


def _pool(part: str) -> list[Question]:
    pool = [
        question
        for name in _SETS
        for question in list(questions(f"{name}-{part}").values())[:1500]
        if len(question.distractors) > 2
    ]
    random.Random(0).shuffle(pool)
    return pool


def _planted(question: Question, fault: str) -> Question:
    return replace(question, distractors=(*question.distractors[:-1], fault))


@cache
def _wordnet() -> tuple[dict[str, str], dict[str, tuple[list[str], list[str], str]]]:
    """Each noun's first synset, and each synset's words, parents and lexicographer's file."""
    spellings, senses, synsets = {}, {}, {}
    for element in _elements():
        if element.tag == "Synset":
            links = element.iter("SynsetRelation")
            synsets[element.get("id")] = (
                [spellings[entry] for entry in element.get("members").split()],
                [k.get("target") for k in links if k.get("relType").endswith("hypernym")],
                element.get("lexfile"),
            )
        else:
            lemma = element.find("Lemma")
            spellings[element.get("id")] = lemma.get("writtenForm")
            if lemma.get("partOfSpeech") == "n":
                senses.setdefault(lemma.get("writtenForm"), element.find("Sense").get("synset"))
    return senses, synsets


def _elements() -> Iterator[ElementTree.Element]:
    with lzma.open(DATA / "wordnet" / "english-wordnet-2024.xml.xz") as file:
        for _, element in ElementTree.iterparse(file):
            if element.tag in ("LexicalEntry", "Synset"):
                yield element
                element.clear()
