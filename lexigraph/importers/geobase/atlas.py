"""Geobase's facts as nodes and relationships."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from lexigraph.errors import InputError
from lexigraph.importers.geobase.facts import Fact

_COUNTRY = "usa"
_SIZES = {"City": "population", "River": "length", "Place": "elevation", "Mountain": "elevation"}

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Feature:
    labels: set[str] = field(default_factory=set)
    properties: dict[str, Any] = field(default_factory=dict)


class Atlas:
    """States must be added before what lies in them, and high points before mountains."""

    def __init__(self) -> None:
        self.features: dict[tuple[str, ...], Feature] = {}
        self.links: dict[tuple[Feature, str, Feature], None] = {}
        self._country = self._feature("Country", f"country:{_COUNTRY}", _COUNTRY)

    def add(self, fact: Fact) -> None:
        """A fact that names an unknown state is an InputError, and adds nothing."""
        fields = fact.fields
        names = fields.get("states", [fields.get("state")]) if fact.kind != "state" else []
        states = [self._state(name) for name in names if name]
        getattr(self, f"_add_{fact.kind}")(states, **fields)
        if fields.get("population", 0) % 1:
            log.warning(
                "the population of %s is %s in the file, and is kept so",
                *(fields["name"], fields["population"]),
            )

    def finish(self) -> None:
        """Work out what the facts only imply."""
        states = [each.properties for each in self.features.values() if "State" in each.labels]
        for total in ("population", "area"):
            self._country.properties.setdefault(total, sum(state[total] for state in states))
        for type, best in (("HAS_HIGH_POINT", max), ("HAS_LOW_POINT", min)):
            if points := [end for _, its_type, end in self.links if its_type == type]:
                extreme = best(points, key=lambda point: point.properties["elevation"])
                self._link(self._country, type, [extreme])
        for feature in self.features.values():
            known = feature.properties
            size = next((_SIZES[label] for label in feature.labels if label in _SIZES), "area")
            known["size"] = known.get(size)
            if known.get("area") and "population" in known:
                known["density"] = known["population"] / known["area"]

    def _add_country(self, _: object, name: str, population: float, area: float) -> None:
        if name != _COUNTRY:
            raise InputError(f"the only country is {_COUNTRY}")
        self._country.properties |= {"population": population, "area": area}

    def _add_state(self, _: object, name: str, capital: str, **known: Any) -> None:
        state = self._feature("State", f"state:{name}", name, **known)
        self._link(state, "IN", [self._country])
        self._link(state, "HAS_CAPITAL", [self._town("Capital", state, capital)])

    def _add_city(self, states: list[Feature], name: str, population: float, **_: Any) -> None:
        self._town("City", states[0], name).properties["population"] = population

    def _add_border(self, neighbours: list[Feature], /, state: str, **_: Any) -> None:
        first = self._state(state)
        new = [other for other in neighbours if (other, "BORDERS", first) not in self.links]
        self._link(first, "BORDERS", new)

    def _add_river(self, crossed: list[Feature], /, name: str, length: float, **_: Any) -> None:
        river = self._feature("River", f"river:{name}", name, length=length)
        self._link(river, "TRAVERSES", [*crossed, self._country])
        self._link(river, "BORDERS", crossed)

    def _add_road(self, crossed: list[Feature], /, number: str, **_: Any) -> None:
        self._link(self._feature("Road", f"road:{number}", number), "CROSSES", crossed)

    def _add_lake(self, shores: list[Feature], /, name: str, area: float, **_: Any) -> None:
        lake = self._feature("Lake", f"place:{name}", name, area=area, names=[name, f"lake {name}"])
        self._link(lake, "IN", [*shores, self._country])

    def _add_highlow(self, states: list[Feature], **fields: Any) -> None:
        for end in ("high", "low"):
            point = self._point("Place", states[0], fields[f"{end}_point"])
            point.properties["elevation"] = fields[f"{end}_elevation"]
            if end == "high":
                point.labels.add("Mountain")
            self._link(states[0], f"HAS_{end.upper()}_POINT", [point])

    def _add_mountain(self, states: list[Feature], name: str, height: float, **_: Any) -> None:
        names = [name, f"mount {name}"]
        state = states[0].properties["abbreviation"]
        summit = self.features.get(("Place", f"place:{names[1]}", state))
        summit = summit or self._point("Mountain", states[0], name)
        summit.properties |= {"names": names, "elevation": height}

    def _town(self, label: str, state: Feature, name: str) -> Feature:
        """A capital is a City only if the facts list it as one, with its population."""
        abbreviation = state.properties["abbreviation"]
        town = self._feature("Town", f"city:{name},{abbreviation}", name, state=abbreviation)
        town.labels.add(label)
        self._link(town, "IN", [state, self._country])
        return town

    def _point(self, label: str, state: Feature, name: str) -> Feature:
        """One node for each state: a river is at another height in each."""
        abbreviation = state.properties["abbreviation"]
        point = self._feature(label, f"place:{name}", name, state=abbreviation, names=[name])
        self._link(point, "IN", [state, self._country])
        return point

    def _state(self, name: str) -> Feature:
        if state := self.features.get(("State", f"state:{name}", "")):
            return state
        raise InputError(f"no state is named {name[:60]!r}")

    def _feature(self, label: str, id: str, name: str, **known: Any) -> Feature:
        feature = self.features.setdefault((label, id, known.get("state", "")), Feature())
        feature.labels.add(label)
        feature.properties |= {"id": id, "name": name, **known}
        return feature

    def _link(self, start: Feature, type: str, ends: Iterable[Feature]) -> None:
        self.links |= dict.fromkeys((start, type, end) for end in ends)
