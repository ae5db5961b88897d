"""Classifying a new case by a vote of its nearest neighbours."""

import math

from examsmith import authoring as a
from examsmith.families.neighbours import _held_out
from examsmith.families.neighbours._nearest import TIE, average, majority


class Neighbours(a.Givens):
    points: a.Matrix = a.given("The training points, a row each", size=(2, 40), columns="query")
    labels: a.Wholes = a.given("Each point's class, 0 or 1", at_least=0, at_most=1, size="points")
    query: a.Numbers = a.given("The point to classify")
    k: int = a.given("The number of neighbours", place_in="points")

    def derive(self) -> None:
        self.squares = [a.squared_distance(point, self.query) for point in self.points]
        self.ranked = sorted(range(len(self.points)), key=self.squares.__getitem__)
        # The squared distance of the kth neighbour.
        self.reach = self.squares[self.ranked[self.k - 1]]

    @property
    def blocks(self) -> list[a.Fraction]:
        return [a.total(map(abs, a.differences(point, self.query))) for point in self.points]

    def plot(self, circled: bool = False) -> a.Figure:
        layers: list[a.Points | a.Curve] = [*a.by_class(self.points, self.labels)]
        (x, y), radius = self.query, math.sqrt(self.reach)
        layers.append(a.Points(a.xy([x], [y]), "cross", legend="New case"))
        alt = "The points of the table, marked by class, and the new case."
        if circled:
            turns = [step * math.tau / 60 for step in range(61)]
            circle = tuple((x + radius * math.cos(turn), y + radius * math.sin(turn)) for turn in turns)
            layers.insert(0, a.Curve(circle, "dashed"))
            alt = f"A circle about the new case takes in its {a.plural(self.k, 'nearest neighbour')}."
        return a.plot(alt, "x₁", "x₂", *layers, equal_scales=True, grid=True)


def _labels_by_rank(draw: a.Draw, k: int, size: int) -> list[int]:
    """The classes of the points, nearest first. Of five or more votes, any count is as likely as another."""
    winner, losing = draw.integer(0, 1), draw.choice((0, 1, 1, 1, 1) if k == 3 else range((k + 1) // 2))
    near = [1 - winner] * losing + [winner] * (k - losing)
    # The loser has enough points to win, or the prediction would need no distances.
    far = [1 - winner] * (k // 2 + 1 - losing)
    far += [winner if draw.chance(0.35) else 1 - winner for _ in range(size - k - len(far))]
    # Neither the nearest point nor the commoner class overall may be a safe guess at the winner.
    return (near if draw.chance(0.6) else draw.shuffled(near)) + draw.shuffled(far)


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Neighbours:
    k = draw.given("k", {"easy": 3, "medium": draw.shape("k", (5, 7)), "hard": 5}[difficulty])
    size = draw.length("points", min(max(6, k + k // 2 + 1), 40))
    width = draw.length("query", 3 if difficulty == "hard" else 2)
    k, query = draw.given("k", min(k, size - 1 + size % 2)), draw.numbers(width, 5, 7, name="query")
    points = draw.given("points", [tuple(x + draw.integer(-5, 5) for x in query) for _ in range(size)])
    unlabelled = Neighbours(points=points, labels=(0,) * size, query=query, k=k)
    draw.insist(all(unlabelled.squares) and unlabelled.squares.count(unlabelled.reach) == 1)
    draw.insist(len(set(points)) == size)
    by_rank = _labels_by_rank(draw, k, size)
    draw.insist(len(by_rank) == size)
    labels = tuple(by_rank[unlabelled.ranked.index(point)] for point in range(size))
    return Neighbours(points=points, labels=labels, query=query, k=k)


FAMILY = a.Family(title="Nearest neighbours", settings="cases", forms=[_held_out.FORM])


@FAMILY.part
def radius(g: Neighbours) -> a.Answer:
    blocks = a.Wrong("manhattan-distance", sorted(g.blocks)[g.k - 1])
    return a.magnitude(a.sqrt(g.reach), a.Wrong("root-not-taken", g.reach), blocks)


@FAMILY.part(unless=TIE)
def probability(g: Neighbours) -> a.Answer:
    share = average(g.squares, g.labels, g.k)
    return a.proportion(
        share,
        a.Wrong("whole-sample-vote", a.mean(g.labels), f"letting all {len(g.points)} points vote"),
        a.Wrong("other-class-share", None if share is None else 1 - share),
        a.Wrong("manhattan-distance", average(g.blocks, g.labels, g.k), "ranking by Manhattan distance"),
        step=a.Fraction(1, g.k),
    )


@FAMILY.part(unless="the vote is tied, or turns on a tie for the last place among the neighbours", exam=False)
def predicted(g: Neighbours) -> a.Answer:
    vote, nearest, overall = (majority(g.squares, g.labels, k) for k in (g.k, 1, len(g.points)))
    everyone = a.Wrong("whole-sample-vote", overall, f"letting all {len(g.points)} points vote")
    wrongs, classes = (a.Wrong("nearest-only", nearest), everyone), {"0": "Class 0", "1": "Class 1"}
    return a.choice(vote, classes, *wrongs, shuffle=False, follows=["probability"])
