"""Cases with a score and a class, and the ROC curve that they trace."""

from collections import Counter
from functools import cached_property
from itertools import pairwise

from examsmith.authoring import (
    Area,
    Axis,
    Curve,
    Figure,
    Fraction,
    Givens,
    Numbers,
    Points,
    Wholes,
    dec,
    given,
    num,
    require,
)
from examsmith.families.confusion._table import Table


class Scored(Givens):
    labels: Wholes = given(
        "Each case's class: 1 for positive, 0 for negative", at_least=0, at_most=1, size=(2, 100)
    )
    scores: Numbers = given("Each case's score; higher suggests positive", size=(2, 100))
    cutoff: Fraction = given("The least score that is predicted positive")

    def validate(self) -> None:
        sizes = f"{len(self.labels)} and {len(self.scores)}"
        require(len(self.labels) == len(self.scores), "labels and scores", f"differ in length: {sizes}")
        require(0 in self.labels and 1 in self.labels, "labels", "must include both classes, 0 and 1")

    @cached_property
    def groups(self) -> list[tuple[Fraction, int, int]]:
        """Each distinct score, highest first, with its numbers of positives and negatives."""
        cases = Counter(zip(self.scores, self.labels, strict=True))
        return [(score, cases[score, 1], cases[score, 0]) for score in sorted(set(self.scores), reverse=True)]

    def of_class(self, label: int) -> list[Fraction]:
        return [score for score, ones, zeros in self.groups for _ in range(ones if label else zeros)]

    def table(self, *, strict: bool = False) -> Table:
        flagged = [
            group for group in self.groups if (group[0] > self.cutoff if strict else group[0] >= self.cutoff)
        ]
        tp, fp = (sum(group[side] for group in flagged) for side in (1, 2))
        return Table(tp, self.labels.count(1) - tp, fp, self.labels.count(0) - fp)

    @cached_property
    def contests(self) -> list[tuple[Fraction, int, int]]:
        """Each positive's score, with the numbers of negatives that it beats and that it ties."""
        below, rows = self.labels.count(0), []
        for score, ones, zeros in self.groups:
            below -= zeros
            rows += [(score, below, zeros)] * ones
        return rows

    @cached_property
    def curve(self) -> list[tuple[Fraction, Fraction]]:
        points = [(Fraction(0), Fraction(0))]
        for _, ones, zeros in self.groups:
            x, y = points[-1]
            points.append(
                (x + Fraction(zeros, self.labels.count(0)), y + Fraction(ones, self.labels.count(1)))
            )
        return points

    @property
    def strips(self) -> list[Fraction]:
        """The areas of the rectangles and trapezoids under the curve."""
        return [(x2 - x1) * (y1 + y2) / 2 for (x1, y1), (x2, y2) in pairwise(self.curve) if x2 > x1]

    @property
    def next_group(self) -> tuple[Fraction, int, int] | None:
        return next((group for group in self.groups if group[0] < self.cutoff), None)

    def plot(self) -> Figure:
        points = tuple((float(x), float(y)) for x, y in self.curve)
        x, y = here = points[sum(score >= self.cutoff for score, _, _ in self.groups)]
        ticks = (0, 0.25, 0.5, 0.75, 1)
        return Figure(
            f"ROC curve from (0, 0) to (1, 1), with an area of {dec(sum(self.strips))} under it. "
            f"The cutoff {num(self.cutoff)} gives the point ({dec(x)}, {dec(y)}).",
            Axis("False positive rate", -0.04, 1.04, ticks),
            Axis("True positive rate", -0.04, 1.04, ticks),
            (
                Area((*points, (1, 0))),
                Curve(((0, 0), (1, 1)), "dotted", "Guessing"),
                Curve(points, legend="ROC curve"),
                Points((here,), legend="At the cutoff"),
            ),
            equal_scales=True,
        )
