"""A parser as one safetensors file: its weights, and everything else as JSON."""

import json
import os
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any
from uuid import uuid4

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from lexigraph.errors import NotFoundError, UnavailableError
from lexigraph.services.parsing.decoding.graph import Floats
from lexigraph.services.parsing.grammar import Grammar
from lexigraph.services.parsing.model.labels import Label, Labels
from lexigraph.services.parsing.model.network import Network, Shape
from lexigraph.services.parsing.model.reading import Reader
from lexigraph.services.parsing.programs import Tree

FILE = "parser.safetensors"
_FORMAT = 1


@dataclass(frozen=True)
class Trained:
    reader: Reader
    network: Network
    english: bool  # which encoder it reads with
    projective: bool
    meanings: Floats  # a unit vector for each word of the vocabulary


def write(trained: Trained, folder: Path) -> None:
    reader, network = trained.reader, trained.network
    labels, predicates = network.labels, network.labels.grammar.predicates
    described = {
        "format": _FORMAT,
        "english": trained.english,
        "projective": trained.projective,
        "shape": asdict(network.shape),
        "grammar": labels.grammar.to_json(),
        "wrapper": labels.wrapper,
        "labels": [(predicates.index(predicate), *rest) for predicate, *rest in labels],
        "reader": asdict(reader),
    }
    text = json.dumps(described, default=asdict).encode()
    extras: dict[str, Any] = {
        "meanings": trained.meanings,
        "described": np.frombuffer(text, np.uint8),
    }
    folder.mkdir(parents=True, exist_ok=True)
    unfinished = folder / f"{uuid4().hex}.partial"
    try:
        with unfinished.open("wb") as file:
            file.write(save({**network.weights, **extras}))
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(folder / FILE)
    finally:
        unfinished.unlink(missing_ok=True)


def read(folder: Path) -> Trained:
    try:
        with safe_open(folder / FILE, "numpy") as file:
            tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
        described = json.loads(tensors.pop("described").tobytes())
        if described["format"] != _FORMAT:
            raise UnavailableError(f"the parser in {folder} is of another version: train it again")
        return _trained(described, tensors)
    except FileNotFoundError:
        raise NotFoundError(f"there is no trained parser in {folder}") from None
    except (SafetensorError, OSError, KeyError, ValueError) as error:
        raise UnavailableError(f"the parser in {folder} cannot be read: train it again") from error


def _trained(described: dict[str, Any], tensors: dict[str, Any]) -> Trained:
    grammar, saved = Grammar.from_json(described["grammar"]), described["reader"]
    each = (
        Label(grammar.predicates[number], whole and _tree(whole), seen)
        for number, whole, seen in described["labels"]
    )
    labels = Labels(grammar, tuple(each), described["wrapper"])
    spelled = {key: tuple(map(_tree, trees)) for key, trees in saved["spelled"].items()}
    lists = {name: tuple(saved[name]) for name in ("vocabulary", "numbered", "everyday")}
    reader = Reader(trusted=saved["trusted"], spelled=spelled, **lists)
    meanings = tensors.pop("meanings")
    network = Network(Shape(**described["shape"]), labels, tensors)
    return Trained(reader, network, described["english"], described["projective"], meanings)


def _tree(saved: dict[str, Any]) -> Tree:
    return Tree(saved["predicate"], tuple(map(_tree, saved["children"])), tuple(saved["values"]))
