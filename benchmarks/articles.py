"""Any number of Chinese articles, put together from the clauses of the real ones, and copies."""

import json
import lzma
import random
import re
from collections import defaultdict
from collections.abc import Iterator

from benchmarks.bench import DATA

CORPORA = [DATA / "documents" / f"{name}.jsonl.xz" for name in ("sogou", "ten_topics")]
_CLAUSE = re.compile(r"[^，。！？；]{4,80}[，。！？；]")
_FROM_ITS_STORY, _OTHER_SOURCES = 0.2, 12


class Articles:
    def __init__(self, seed: int = 0) -> None:
        self._lots = random.Random(seed)
        self._real, self._by_category = [], defaultdict(list)
        for corpus in CORPORA:
            for row in map(json.loads, lzma.decompress(corpus.read_bytes()).splitlines()):
                clauses = _CLAUSE.findall(re.sub(r"\s|\0|&nbsp;?", "", row["text"]))
                if len(clauses) >= 8:
                    self._real.append((row["category"], clauses))
                    self._by_category[row["category"]].append(clauses)
        self._characters = sorted(set(re.findall(r"[一-龥]", str(self._real[:300]))))

    def __iter__(self) -> Iterator[dict[str, str]]:
        """Each is as long as a real article, has a fifth of it, and the rest from its category.

        Each has a made-up name too, so that the vocabulary keeps growing.
        """
        lots = self._lots
        while True:
            category, story = lots.choice(self._real)
            others = lots.sample(self._by_category[category], _OTHER_SOURCES)
            pool = [clause for other in others for clause in other]
            own = round(len(story) * _FROM_ITS_STORY)
            clauses = lots.sample(story, own) + lots.sample(pool, min(len(story) - own, len(pool)))
            clauses.append("".join(lots.choices("abcdefghijklmnopqrstuvwxyz", k=7)) + "。")
            lots.shuffle(clauses)
            date = f"{lots.randint(2020, 2024)}-{lots.randint(1, 12):02}-{lots.randint(1, 28):02}"
            yield {"text": "".join(clauses), "category": category, "date": date}

    def edited(self, text: str) -> str:
        """Up to 5% of the characters changed, dropped or added; a clause less; a new credit."""
        lots, rate = self._lots, self._lots.uniform(0.01, 0.05)
        clauses = re.split(r"(?<=[，。])", text)
        del clauses[lots.randrange(len(clauses))]

        def edit(character: str) -> str:
            other = lots.choice(self._characters)
            return lots.choice([other, "", character + other])

        body = "".join(edit(c) if lots.random() < rate else c for c in "".join(clauses))
        return f"转载自晨报。{body}"

    def half_copied(self, text: str, other: str) -> str:
        """One half of the text, and as much of another."""
        half = len(text) // 2
        return text[half // 2 :][:half] + other[:half]
