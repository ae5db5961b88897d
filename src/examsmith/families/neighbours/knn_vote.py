"""Classifying a new case by a vote of its nearest neighbours."""

import math
from functools import cached_property
from typing import NamedTuple

from examsmith import authoring as a
from examsmith.families._points import grouped, on_plane, scatter, squared_distance
from examsmith.families.neighbours._traps import TRAPS


class Setting(NamedTuple):
    case: str
    cases: str
    event: str
    otherwise: str


SETTINGS = (
    Setting("claim", "claims", "was fraudulent", "was honest"),
    Setting("policy", "policies", "lapsed", "was renewed"),
    Setting("loan", "loans", "defaulted", "was repaid"),
    Setting("building", "buildings", "had a fire", "had none"),
    Setting("biopsy", "biopsies", "was malignant", "was benign"),
    Setting("quote", "quotes", "was accepted", "was declined"),
)


class Neighbours(a.Givens):
    points: a.Matrix = a.given("The training points, a row each", size=(2, 40))
    labels: a.Wholes = a.given("Each point's class, 0 or 1", at_least=0, at_most=1, size=(2, 40))
    query: a.Numbers = a.given("The point to classify")
    k: int = a.given("The number of neighbours", at_least=1, at_most=40)

    def validate(self) -> None:
        a.require(len(self.labels) == len(self.points), "labels", "needs a class for each row of points")
        a.require(len(self.query) == len(self.points[0]), "query", "must be as long as a row of points")
        a.require(self.k <= len(self.points), "k", f"is more than the {len(self.points)} points")

    @cached_property
    def squares(self) -> list[a.Fraction]:
        return [squared_distance(point, self.query) for point in self.points]

    @cached_property
    def ranked(self) -> list[int]:
        return sorted(range(len(self.points)), key=self.squares.__getitem__)

    @property
    def reach(self) -> a.Fraction:
        """The squared distance of the kth neighbour."""
        return self.squares[self.ranked[self.k - 1]]

    @property
    def tied(self) -> bool:
        return sum(square <= self.reach for square in self.squares) > self.k

    @property
    def neighbour_names(self) -> list[str]:
        return [f"P{i + 1}" for i in self.ranked[: self.k]]

    @property
    def votes(self) -> int:
        return sum(self.labels[i] for i in self.ranked[: self.k])

    def share_range(self, distances: list[a.Fraction], k: int) -> tuple[a.Fraction, a.Fraction]:
        """Class 1's least and greatest share of the nearest k, over every way to break a tie."""
        pairs = list(zip(distances, self.labels, strict=True))
        least, greatest = (
            a.Fraction(sum(label for _, label in order[:k]), k)
            for order in (sorted(pairs), sorted(pairs, key=lambda pair: (pair[0], -pair[1])))
        )
        return least, greatest

    def plot(self, circled: bool = False) -> a.Figure:
        layers: list[a.Points | a.Curve] = [*grouped(self.points, self.labels, {0: "Class 0", 1: "Class 1"})]
        layers.append(a.Points(on_plane([self.query]), "cross", legend="New case"))
        if not circled:
            return scatter("The points of the table, marked by class, and the new case.", layers)
        (x, y), radius = self.query, math.sqrt(self.reach)
        turns = [step * math.tau / 60 for step in range(61)]
        circle = on_plane([(x + radius * math.cos(turn), y + radius * math.sin(turn)) for turn in turns])
        alt = f"A circle about the new case takes in {a.listed(self.neighbour_names)}."
        return scatter(alt, [a.Curve(circle, "dashed"), *layers])


def _labels_by_rank(draw: a.Draw, k: int, size: int) -> list[int]:
    """The classes of the points, nearest first."""
    winner = draw.integer(0, 1)
    loser, majority = 1 - winner, k // 2 + 1
    # Some votes are unanimous, or 0 and 1 could be ruled out unseen.
    losing = 0 if k < 3 or draw.chance(0.2) else draw.integer(1, (k - 1) // 2)
    near = draw.shuffled([winner] * (k - losing) + [loser] * losing)
    # Neither the nearest point nor the commoner class overall may be a safe guess at the winner.
    if draw.chance(0.3):
        near.sort(key=lambda label: label == winner)
    # The loser has enough points to win, or the prediction would need no distances.
    far = [loser] * (majority - losing)
    draw.insist(k + len(far) <= size)
    far += [winner if draw.chance(0.35) else loser for _ in range(size - k - len(far))]
    return near + draw.shuffled(far)


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Neighbours:
    size, width = {"easy": (6, 2), "medium": (8, 2), "hard": (8, 3)}[difficulty]
    k = draw.given("k", 3 if difficulty == "easy" else draw.shape("k", (3, 5)))
    size = len(draw.given("points") or draw.given("labels") or range(max(size, min(k + 3, 40))))
    width = len(draw.given("query") or draw.given("points", [range(width)])[0])
    k = draw.given("k", min(k, size - 1 + size % 2))
    query = draw.given("query", tuple(draw.integer(4, 6) for _ in range(width)))
    points = [tuple(x + draw.integer(-4, 4) for x in query) for _ in range(size)]
    points = draw.given("points", points)
    by_rank = _labels_by_rank(draw, k, size)
    squares = [sum((x - y) ** 2 for x, y in zip(point, query, strict=False)) for point in points]
    nearest = sorted(squares)[: k + 1]
    draw.insist(nearest[0] > 0 and len(set(nearest)) == len(nearest) and len(set(points)) == size)
    ranked = sorted(range(size), key=squares.__getitem__)
    labels = tuple(by_rank[ranked.index(point)] for point in range(size))
    return Neighbours(points=tuple(points), labels=draw.given("labels", labels), query=query, k=k)


def _settled(shares: tuple[a.Fraction, a.Fraction]) -> a.Fraction | None:
    return shares[0] if shares[0] == shares[1] else None


def _majority(shares: tuple[a.Fraction, a.Fraction]) -> str | None:
    return "1" if shares[0] > 0.5 else "0" if shares[1] < 0.5 else None


def solve(g: Neighbours) -> a.Answers:
    shares, overall = g.share_range(g.squares, g.k), g.share_range(g.squares, len(g.points))
    blocks = [a.Fraction(sum(abs(x - y) for x, y in zip(point, g.query, strict=True))) for point in g.points]
    everyone = f"letting all {len(g.points)} points vote"
    tie = f"points of both classes tie at rank {g.k}, and the answer depends on which are taken"
    return {
        "radius": a.number(
            a.sqrt(g.reach),
            a.Wrong("root-not-taken", g.reach),
            a.Wrong("manhattan-distance", sorted(blocks)[g.k - 1]),
            within=(0, None),
        ),
        "probability": a.proportion(
            _settled(shares),
            a.Wrong("whole-sample-vote", overall[0], everyone),
            a.Wrong("other-class-share", 1 - shares[0]),
            a.Wrong(
                "manhattan-distance", _settled(g.share_range(blocks, g.k)), "ranking by Manhattan distance"
            ),
            step=a.Fraction(1, g.k),
            unless=tie,
        ),
        "predicted": a.choice(
            _majority(shares),
            ("0", "1"),
            a.Wrong("nearest-only", _majority(g.share_range(g.squares, 1))),
            a.Wrong("whole-sample-vote", _majority(overall), everyone),
            shuffle=False,
            follows=["probability"],
            unless=tie if _settled(shares) is None else "the vote is tied",
        ),
    }


FAMILY = a.Family(
    name="knn-vote",
    topic="neighbours",
    title="Nearest neighbours",
    givens=Neighbours,
    sample=sample,
    solve=solve,
    parts=("radius", "probability", "predicted"),
    traps=TRAPS,
    asks={
        "easy": ["probability predicted", "radius probability predicted"],
        "medium": ["radius probability predicted", "radius probability"],
        "hard": ["radius probability predicted", "radius probability"],
    },
    settings=SETTINGS,
)
