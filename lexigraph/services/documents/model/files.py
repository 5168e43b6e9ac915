"""A model's folder: JSON and plain arrays, each written whole and then renamed."""

import json
import logging
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock
from safetensors import SafetensorError
from safetensors.numpy import load_file, save_file

from lexigraph.errors import UnavailableError
from lexigraph.services.documents.model.doc2vec import train_weights
from lexigraph.services.documents.model.model import Model, Options, Topic, TopicTerm
from lexigraph.services.documents.model.rarity import Rarity
from lexigraph.services.text.matrices import Dense

log = logging.getLogger(__name__)

_FORMAT = 1


def save(model: Model, folder: Path) -> Model:
    """Write a new folder. The model returned keeps its Doc2Vec there, once that is trained."""
    described = {
        "format": _FORMAT,
        "options": asdict(model.options),
        "rarity": {"documents": model.rarity.documents, "holding": model.rarity.holding},
        "vocabulary": model.vocabulary,
        "topics": [asdict(topic) for topic in model.topics],
    }
    corpus = model.corpus()
    with _whole(folder) as new:
        new.mkdir()
        (new / "model.json").write_text(json.dumps(described), encoding="utf-8")
        np.save(new / "words.npy", model.words)
        np.save(new / "topics.npy", model.topic_factors)
        np.save(new / "corpus.npy", np.concatenate([np.zeros(0, np.int32), *corpus]))
        np.save(new / "ends.npy", np.cumsum([len(rows) for rows in corpus], dtype=np.int64))
    return load(folder)


def load(folder: Path) -> Model:
    with _reading(folder):
        described = json.loads((folder / "model.json").read_bytes())
        if described["format"] != _FORMAT:
            raise ValueError("another version wrote it")
        options: dict[str, Any] = {
            k: tuple(v) if isinstance(v, list) else v for k, v in described["options"].items()
        }
        return Model(
            Options(**options),
            Rarity(**described["rarity"]),
            described["vocabulary"],
            tuple(map(_topic, described["topics"])),
            np.asarray(np.load(folder / "words.npy", mmap_mode="r")),
            np.asarray(np.load(folder / "topics.npy", mmap_mode="r")),
            partial(_corpus, folder),
            partial(_paper_weights, folder, described["vocabulary"]),
        )


def _topic(fields: dict[str, Any]) -> Topic:
    terms = tuple(TopicTerm(**term) for term in fields.pop("terms"))
    return Topic(terms=terms, **fields)


def _corpus(folder: Path) -> list[Dense]:
    with _reading(folder):
        return np.split(np.load(folder / "corpus.npy"), np.load(folder / "ends.npy"))[:-1]


def _paper_weights(folder: Path, vocabulary: Sequence[str]) -> dict[str, Dense]:
    path = folder / "doc2vec.safetensors"
    if not path.exists():
        corpus = _corpus(folder)
        with FileLock(path.with_suffix(".lock")):
            if not path.exists():
                log.info("Training the paper's Doc2Vec for this collection (once)")
                weights = train_weights(vocabulary, corpus)
                with _whole(path) as new:
                    save_file(weights, new)
    with _reading(folder):
        return load_file(path)


@contextmanager
def _whole(path: Path) -> Iterator[Path]:
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, suffix=".partial") as scratch:
        yield Path(scratch) / path.name
        (Path(scratch) / path.name).rename(path)


@contextmanager
def _reading(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, EOFError, ValueError, KeyError, TypeError, SafetensorError) as error:
        raise UnavailableError(
            f"the collection's model in {folder} cannot be read: build the collection again"
        ) from error
