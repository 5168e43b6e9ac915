"""GeoQuery's predicates on plain sets. It shares no code with the importer or the compiler."""

import ast
import re
from collections import defaultdict

USA = ("country:usa", "")
ATTRIBUTES = {
    "population_1": "population",
    "area_1": "area",
    "density_1": "density",
    "elevation_1": "elevation",
    "len": "length",
    "size": "size",
}
SUPERLATIVES = {
    "largest": ("size", max),
    "smallest": ("size", min),
    "highest": ("elevation", max),
    "lowest": ("elevation", min),
    "longest": ("length", max),
    "shortest": ("length", min),
}


class Interpreter:
    """A thing is its id, and the state that tells it from its namesakes."""

    def __init__(self, path):
        self.classes, self.values, self.pairs = (
            defaultdict(set),
            defaultdict(dict),
            defaultdict(set),
        )
        self.names = defaultdict(set, {("countryid", "usa"): {USA}})
        for kind, arguments in re.findall(r"(?m)^(\w+)(\(.*\))\.$", path.read_text()):
            getattr(self, f"_{kind}")(*ast.literal_eval(arguments.replace("''", "\\'")))
        for name in ("population", "area"):
            self.values[name][USA] = sum(self.values[name][s] for s in self.classes["state"])
        for thing in [USA, *self.classes["state"]]:
            self.values["size"][thing] = self.values["area"][thing]
            self.values["density"][thing] = (
                self.values["population"][thing] / self.values["area"][thing]
            )
        height = self.values["elevation"]
        for relation, best in (("high_point", max), ("low_point", min)):
            points = {point for _, point in self.pairs[relation]}
            extreme = best(height[point] for point in points)
            self.pairs[relation] |= {(USA, point) for point in points if height[point] == extreme}
        places, rivers, length = self.classes["place"], self.classes["river"], self.values["length"]
        self.pairs["higher"] = {(a, b) for a in height for b in height if height[a] > height[b]}
        self.pairs["lower"] = {(b, a) for a, b in self.pairs["higher"]}
        self.steps = {"longer": {(a, b) for a in rivers for b in rivers if length[b] > length[a]}}
        for relation, pairs in self.pairs.items():
            steps = {f"{relation}_1": pairs, f"{relation}_2": {(b, a) for a, b in pairs}}
            if relation in ("higher", "lower"):
                steps = {name: {p for p in each if p[1] in places} for name, each in steps.items()}
            self.steps |= steps
        for name in ("high_point_2", "low_point_2"):
            self.steps[name] = {pair for pair in self.steps[name] if pair[1] != USA}
        self.steps["elevation_2"] = {(height[place], place) for place in places}

    def answer(self, tree):
        return {x[0] if isinstance(x, tuple) else round(x, 6) for x in self.run(tree)}

    def run(self, tree):
        """A list, since `sum` counts equal numbers apart."""
        name = tree.predicate
        if name.endswith("id"):
            found = self.names[name, tree.values[0]]
            return [thing for thing in found if tree.values[1:] in ((), (None,), thing[1:])]
        if name == "all":
            return list(set().union(*self.classes.values()))
        if name in ("most", "fewest"):
            return self._most(tree.children[0], max if name == "most" else min)
        if name in ("largest_one", "smallest_one"):
            measured = tree.children[0]
            best = max if name == "largest_one" else min
            return self._best(self.run(measured.children[0]), ATTRIBUTES[measured.predicate], best)
        arguments = [self.run(child) for child in tree.children] or [list(tree.values)]
        return self._apply(name, *arguments)

    def _apply(self, name, members, others=()):
        if name in self.steps:
            return list({b for a, b in self.steps[name] if a in members})
        if name in self.classes:
            return [x for x in members if x in self.classes[name]]
        if name in ATTRIBUTES:
            return list(self._measured(members, ATTRIBUTES[name]))
        if name in SUPERLATIVES:
            return self._best(members, *SUPERLATIVES[name])
        return {
            "answer": lambda: members,
            "count": lambda: [len(set(members))],
            "sum": lambda: [sum(members)],
            "intersection": lambda: [x for x in members if x in others],
            "exclude": lambda: [x for x in members if x not in others],
        }[name]()

    def _measured(self, members, attribute):
        values = (self._value(x, attribute) for x in members)
        return (value for value in values if value is not None)

    def _value(self, x, attribute):
        return self.values[attribute].get(x) if isinstance(x, tuple) else x

    def _best(self, members, attribute, best):
        scores = {x: self._value(x, attribute) for x in members}
        return _winners({x: score for x, score in scores.items() if score is not None}, best)

    def _most(self, tree, best):
        link, wanted = tree, []
        while link.predicate in self.classes and link.children[0].predicate != "all":
            wanted.append(self.classes[link.predicate])
            link = link.children[0]
        if link.predicate not in self.steps:
            return self.run(tree)
        counted = set(self.run(link.children[0]) if link.children else link.values)
        candidates = set(self.run(tree))
        if wanted and best is min:
            kin = set.intersection(*wanted)
            candidates |= kin & counted or kin
        steps = self.steps[link.predicate]
        return _winners({y: sum((x, y) in steps for x in counted) for y in candidates}, best)

    def _thing(self, kind, thing, constant, names, states, **values):
        self.classes[kind].add(thing)
        for name in names:
            self.names[constant, name].add(thing)
        self.pairs["loc"] |= {(thing, USA), *((thing, _state(state)) for state in states)}
        for attribute, value in values.items():
            self.values[attribute][thing] = value
        return thing

    def _state(self, name, code, capital, population, area, *_):
        self._thing("state", _state(name), "stateid", [name], [], population=population, area=area)
        seat = self._thing("capital", (f"city:{capital},{code}", code), "cityid", [capital], [name])
        self.pairs["capital"].add((_state(name), seat))

    def _city(self, state, code, name, people):
        city = f"city:{name},{code}", code
        self._thing("city", city, "cityid", [name], [state], population=people, size=people)
        self.classes["major"] |= {city} if people > 150_000 else set()

    def _river(self, name, length, states):
        river = f"river:{name}", ""
        self._thing("river", river, "riverid", [name], states, length=length, size=length)
        self.classes["major"] |= {river} if length > 750 else set()
        self.pairs["traverse"] |= {(river, USA), *((river, _state(state)) for state in states)}
        for state in map(_state, states):
            self.pairs["next_to"] |= {(river, state), (state, river)}

    def _border(self, state, _, others):
        self.pairs["next_to"] |= {(_state(state), _state(other)) for other in others}

    def _highlow(self, state, code, high, top, low, bottom):
        for relation, name, height in (("high_point", high, top), ("low_point", low, bottom)):
            point = f"place:{name}", code
            self._thing("place", point, "placeid", [name], [state], elevation=height, size=height)
            self.pairs[relation].add((_state(state), point))
        self.classes["mountain"].add((f"place:{high}", code))

    def _mountain(self, state, code, name, height):
        summit = f"place:mount {name}", code
        summit = summit if summit in self.classes["place"] else (f"place:{name}", code)
        names = [name, f"mount {name}"]
        self._thing("mountain", summit, "placeid", names, [state], elevation=height, size=height)

    def _lake(self, name, area, states):
        lake = f"place:{name}", ""
        self._thing("lake", lake, "placeid", [name, f"lake {name}"], states, area=area, size=area)
        self.classes["major"] |= {lake} if area > 5000 else set()

    def _road(self, *_):
        pass


def _state(name):
    return f"state:{name}", ""


def _winners(scores, best):
    return [x for x, score in scores.items() if score == best(scores.values())]
