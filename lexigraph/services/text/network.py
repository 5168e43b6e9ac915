"""How close the lexical network holds terms to be, as matrices with one row a term."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, count
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from lexigraph.relations import FORMS
from lexigraph.services.text.lexicon import SAME_MEANING, SENSE, Lexicon, Neighbourhood, either_way
from lexigraph.services.text.matrices import Dense, Sparse, sparse_rows, strongest, unit_rows

THROUGH_A_SENSE = 0.5
IGNORED = either_way(FORMS)
_SYNONYMY = 0.3  # what being synonyms adds to the closeness of two terms
_LINK = 0.4
_OWN = 0.5
_HUB_DAMPING = 1000
_MOST_SENSES = 4
_FIELD_SIZE = 64


class Ties(NamedTuple):
    """The network as it bears on some terms: one row for each."""

    closeness: Sparse  # to each other term that it, or one of its senses, is linked to; up to 1
    fields: Sparse  # the nodes around it, itself included, as a unit vector
    denied: Sparse  # 1 for each other term that a negative weight parts it from


class Profiles(NamedTuple):
    """One row a node, and one column for each of `nodes`, which starts with those of the rows."""

    nodes: list[str]
    selves: Sparse  # the term and its main senses
    linked: Sparse
    fields: Sparse
    denied: Sparse


class Network:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon

    def id(self, name: str) -> str:
        return f"{self.lexicon.lang}:{name}"

    def ties(self, names: Sequence[str]) -> Ties:
        profiles = self.profiles([self.id(name) for name in names])
        parted = profiles.denied[:, : len(names)]
        denied = parted.maximum(parted.T)
        one_way = profiles.linked @ profiles.selves.T
        closeness = one_way.maximum(one_way.T).minimum(1)
        closeness -= closeness * denied.maximum(sparse.eye_array(len(names)))
        return Ties(closeness, profiles.fields, denied)

    def synonyms(self, names: Iterable[str]) -> dict[str, list[str]]:
        """The strongest synonyms of each term: what a quick search adds to its query."""
        return self.lexicon.synonyms(names)

    def profiles(self, ids: Sequence[str]) -> Profiles:
        """Of distinct terms or senses. No row depends on the others."""
        own = self.around(ids)
        columns = {id: column for column, id in enumerate(ids)}
        senses = sparse_rows(map(sense_shares, own), columns)
        starts = self.around(list(columns))
        denied = sparse_rows((dict.fromkeys(sorted(near.denied()), 1.0) for near in own), columns)
        nodes, links, synonyms = link_matrices(starts, columns)
        itself = sparse.eye_array(len(ids), len(nodes), format="csr")
        reach = (itself[:, : len(starts)] + THROUGH_A_SENSE * senses) @ links
        senses.resize(itself.shape)
        denied.resize(itself.shape)
        barred = itself.maximum(denied)
        around = unit_rows(strongest(reach - reach * barred, _FIELD_SIZE))
        synonyms = synonyms[: len(ids)].minimum(1)
        synonyms = senses.maximum(synonyms - synonyms * barred)
        selves = senses.maximum(itself)
        linked = _LINK * around + _SYNONYMY * synonyms
        return Profiles(nodes, selves, linked, unit_rows(around + _OWN * selves), denied)

    def around(self, ids: Sequence[str]) -> list[Neighbourhood]:
        found = self.lexicon.neighbourhoods(ids) if self.lexicon.has_network else {}
        nothing = Neighbourhood()
        return [found.get(id, nothing) for id in ids]


def sense_shares(near: Neighbourhood) -> dict[str, float]:
    """A term's main senses, as a unit vector."""
    senses = dict(near.ranked({SENSE})[:_MOST_SENSES]) if SENSE in near.types else {}
    length = sum(weight**2 for weight in senses.values()) ** 0.5
    return {sense: weight / length for sense, weight in senses.items()}


def link_value(weight: Any, strength: Any) -> Any:
    """What a positive link says. One to a hub says little."""
    return (weight / (strength + _HUB_DAMPING)) ** 0.5


def link_matrices(
    starts: Sequence[Neighbourhood], first_columns: Mapping[str, int]
) -> tuple[list[str], Sparse, Sparse]:
    """The nodes of the columns, the value of each start's links to them, and its synonyms."""
    columns = defaultdict(count(len(first_columns)).__next__, first_columns)
    types = list(chain.from_iterable(near.types for near in starts))

    def column(values: Iterable[Any], dtype: type) -> Dense:
        return np.fromiter(values, dtype, len(types))

    ends = chain.from_iterable(near.targets for near in starts)
    targets = column(map(columns.__getitem__, ends), int)
    weights = column(chain.from_iterable(near.weights for near in starts), float)
    strengths = column(chain.from_iterable(near.strengths for near in starts), float)
    rows = np.repeat(np.arange(len(starts)), [len(near.types) for near in starts])
    counted = (weights > 0) & ~column(map(IGNORED.__contains__, types), bool)
    alike = counted & column(map(SAME_MEANING.__contains__, types), bool)

    def matrix(values: Dense, kept: Dense) -> Sparse:
        shape = len(starts), len(columns)
        return sparse.csr_array((values, (rows[kept], targets[kept])), shape=shape)

    values = link_value(weights[counted], strengths[counted])
    return list(columns), matrix(values, counted), matrix(np.ones(alike.sum()), alike)
