"""The rule that predicts the class with the larger weighted normal density, and a plot of its errors."""

import math
from itertools import pairwise
from typing import NamedTuple

from examsmith.authoring import (
    Area,
    Axis,
    Curve,
    Exact,
    Figure,
    Fraction,
    Phi,
    dec,
    listed,
    log,
    rounded,
    sqrt,
)
from examsmith.families.normal._classes import TwoClasses


class Rule(NamedTuple):
    """The predicted class changes at each cut. Classes are 0 and 1."""

    cuts: tuple[Exact, ...]
    leftmost: int
    # A mistaken rule need not be exact, and is many times quicker in decimals.
    rough: bool = False

    @property
    def region(self) -> str:
        """Where the first class is predicted."""
        names = ("constant", "constant"), ("below", "above"), ("outside", "between")
        return names[len(self.cuts)][self.leftmost]

    def z(self, mean: Fraction, variance: Fraction) -> list[Exact]:
        if self.rough:
            sd = math.sqrt(variance)
            return [Fraction(round(float(cut - mean) / sd * 10**8), 10**8) for cut in self.cuts]
        return [(cut - mean) / sqrt(variance) for cut in self.cuts]

    def miss(self, index: int, mean: Fraction, variance: Fraction) -> Exact:
        """The chance that a score from N(mean, variance) is not put in this class."""
        z, wrong_on_left = self.z(mean, variance), self.leftmost != index
        if not z:
            return Fraction(wrong_on_left)
        if len(z) == 1:
            return Phi(z[0] if wrong_on_left else -z[0])
        return Phi(z[0]) + Phi(-z[1]) if wrong_on_left else Phi(z[1]) - Phi(z[0])


def centre(g: TwoClasses) -> Fraction:
    """With unequal variances, the point midway between the two boundaries."""
    (m1, m2), (v1, v2) = g.means, g.variances
    return (m1 * v2 - m2 * v1) / (v2 - v1)


def spread(g: TwoClasses, level: Exact) -> Exact:
    """With unequal variances, the squared distance from `centre` to a boundary, over the first variance."""
    (m1, m2), (v1, v2) = g.means, g.variances
    return v2 / (v2 - v1) * ((m1 - m2) ** 2 / (v2 - v1) + level)


def level_of(g: TwoClasses, odds: Fraction) -> Exact:
    """The value of z1² − z2² at a boundary, when the first class has `odds` times the second's weight."""
    balance = odds**2 * g.variances[1] / g.variances[0]
    return Fraction(0) if balance == 1 else log(balance)


def rule_at(g: TwoClasses, level: Exact, rough: bool = False) -> Rule:
    """Predict the first class wherever z1² − z2² is under the level."""
    level = rounded(level, 20) if rough else level
    (m1, m2), (v1, v2) = g.means, g.variances
    if v1 != v2:
        wider = int(v2 > v1)
        square = spread(g, level if rough else rounded(level, 24))
        if square <= 0:
            return Rule((), wider)
        middle = centre(g)
        reach = Fraction(math.sqrt(v1 * square)) if rough else sqrt(v1) * sqrt(spread(g, level))
        return Rule((middle - reach, middle + reach), wider, rough)
    if m1 == m2:
        return Rule((), 0 if level > 0 else 1)
    return Rule(((m1 + m2) / 2 + v1 / (2 * (m2 - m1)) * level,), int(m2 < m1), rough)


def density_plot(g: TwoClasses, rule: Rule) -> Figure:
    """Each prior times its density, so that the shaded areas add to the error rate."""
    cuts = [float(cut) for cut in rule.cuts]
    # Each class has its own grid, so that a narrow one is as smooth as a wide one.
    grid = [law.mean + law.stdev * step / 8 for law in g.laws for step in range(-28, 29)]
    margin = (max(grid) - min(grid)) / 20
    # A boundary far out in the tails would squeeze the densities into a sliver.
    shown = [cut for cut in cuts if min(grid) - 10 * margin < cut < max(grid) + 10 * margin]
    xs = sorted({*grid, *(cut + side * margin for cut in shown for side in (-1, 0, 1))})
    curves = [tuple((x, prior * g.density(i, x)) for x in xs) for i, prior in enumerate(map(float, g.priors))]
    top = 1.1 * max(y for curve in curves for _, y in curve)
    areas: list[Area] = []
    for place, (low, high) in enumerate(pairwise([-math.inf, *cuts, math.inf])):
        missed = (rule.leftmost + place + 1) % 2
        if edge := [point for point in curves[missed] if low <= point[0] <= high]:
            legend = f"Class {missed + 1} missed"
            legend = "" if any(area.legend == legend for area in areas) else legend
            outline = ((edge[0][0], 0.0), *edge, (edge[-1][0], 0.0))
            areas.append(Area(outline, "light" if missed else "dark", legend))
    lines = [
        Curve(((cut, 0.0), (cut, top)), "dotted", "" if i else "Boundary") for i, cut in enumerate(shown)
    ]
    changes = f"changes at {listed(map(dec, rule.cuts))}" if cuts else "never changes"
    return Figure(
        alt=f"Each class's density times its prior, with the errors shaded. The prediction {changes}.",
        x=Axis("Score", xs[0], xs[-1]),
        y=Axis("Prior × density", 0, top),
        layers=(*areas, Curve(curves[0], "solid", "Class 1"), Curve(curves[1], "dashed", "Class 2"), *lines),
    )
