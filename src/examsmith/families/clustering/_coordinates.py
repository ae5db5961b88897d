"""Linkage between two named clusters, from the coordinates of their points."""

import math
from collections.abc import Callable
from dataclasses import replace
from itertools import combinations, product
from string import ascii_uppercase
from typing import Any

from examsmith import authoring as a
from examsmith.families.clustering._assignment import TABLE

TAKEN = {"single": "smallest", "complete": "largest", "average": "mean"}
MEASURES: dict[str, Callable[..., Any]] = {"single": min, "complete": max, "average": a.mean}


class TwoClusters(a.Givens):
    points: a.Matrix = a.given("The observations, a row each", size=(3, 12))
    first: a.Wholes = a.given("The rows, from 1, in one cluster", place_in="points", size=(1, 11))
    second: a.Wholes = a.given("The rows in the other", place_in="points", size=(1, 11))

    def validate(self) -> None:
        rows = self.first + self.second
        a.require(len(set(rows)) == len(rows), "first and second", "cannot name a row twice")

    @staticmethod
    def letters(rows: a.Wholes) -> list[str]:
        return [ascii_uppercase[row - 1] for row in rows]

    def derive(self) -> None:
        points = dict(zip(ascii_uppercase, self.points, strict=False))
        pairs = product(self.letters(self.first), self.letters(self.second))
        # For each pair with a member in each cluster, the differences in their coordinates.
        self.offsets = {f"{p} and {q}": a.differences(points[p], points[q]) for p, q in pairs}
        self.squares = [a.squares(offset) for offset in self.offsets.values()]
        self.centroids = [a.centroid([self.points[i - 1] for i in own]) for own in (self.first, self.second)]
        self.centroid_square = a.squared_distance(*self.centroids)


def sample(draw: a.Draw, difficulty: a.Difficulty) -> TwoClusters:
    named = (*draw.given("first", ()), *draw.given("second", ()))
    size = max(4 if difficulty == "easy" else 5, *named, len(named) + 1)
    points = draw.given("points", [draw.numbers(2, 0, 12) for _ in range(min(size, 12))])
    # The first cluster is the closest pair, as the first merge would make it.
    seed, _ = min(combinations(points, 2), key=lambda pair: math.dist(*pair))
    rows = sorted(range(1, len(points) + 1), key=lambda row: a.squared_distance(points[row - 1], seed))
    first = draw.given("first", sorted([row for row in rows if row not in named][:2]))
    rest = [row for row in rows if row not in first]
    second = draw.given("second", sorted(rest[-{"easy": 1, "medium": 2, "hard": 3}[difficulty] :]))
    drawn = TwoClusters(points=points, first=first, second=second)
    draw.insist(len(set(drawn.points)) == len(points) and len(set(drawn.squares)) > 1)
    return drawn


FORM = a.Form(settings="groupings", data=replace(TABLE, rows=(5, 5)))


def other_linkages(linkage: str, answer: Callable[[str], Any]) -> list[a.Wrong]:
    ways = {name: f"using {name} linkage, which takes the {TAKEN[name]} distance" for name in TAKEN}
    return [a.Wrong("wrong-linkage", answer(name), by) for name, by in ways.items() if name != linkage]


@FORM.part(each=[*MEASURES, "centroid"])
def between(g: TwoClusters, linkage: str) -> a.Answer:
    wrongs = other_linkages(linkage, lambda name: MEASURES[name](map(math.sqrt, g.squares)))
    if linkage == "centroid":
        key, square = a.sqrt(g.centroid_square), g.centroid_square
    elif linkage == "average":
        key, square = a.mean(map(a.sqrt, g.squares)), a.mean(g.squares)
        wrongs.append(a.Wrong("wrong-linkage", math.sqrt(g.centroid_square), "measuring between centroids"))
    else:
        key = a.sqrt(square := MEASURES[linkage](g.squares))
        blocks = MEASURES[linkage](sum(map(abs, offset)) for offset in g.offsets.values())
        wrongs.append(a.Wrong("manhattan-distance", blocks))
    return a.magnitude(key, *wrongs, a.Wrong("root-not-taken", square))
