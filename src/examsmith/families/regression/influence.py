"""The leverage, scaled residuals and Cook's distance of one case in a simple regression."""

from functools import cached_property
from typing import Any

from examsmith import authoring as a
from examsmith.families.regression import _from_residuals
from examsmith.families.regression._pairs import DATA, Pairs, draw_pairs, suits

EXACT = "the line passes through this case whatever its response, or through every case"


class Case(Pairs):
    case: int = a.given("The case asked about, from 1", place_in="x")

    def validate(self) -> None:
        super().validate()
        a.require(self.n > 2, "x", "needs three or more values, to leave the residuals a degree of freedom")

    def derive(self) -> None:
        super().derive()
        self.h = self.leverage_at(self.x[self.case - 1])
        self.e = self.residuals[self.case - 1]

    @property
    def variance(self) -> Any:
        return self.rss / (self.n - 2)

    @cached_property
    def variance_without(self) -> Any:
        """The residual mean square of the fit to the other cases."""
        return a.ratio(self.rss - self.e**2 / (1 - self.h), self.n - 3) if self.h < 1 else None

    def scaled(self, variance: Any, factor: Any) -> Any:
        """e / √(variance × factor), if there is such a number."""
        return self.e * a.sqrt(1 / (variance * factor)) if variance and factor else None


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Case:
    pairs = draw_pairs(draw, max(draw.shape("n", (5, 6)), min(draw.given("case", 1), 100)))
    g = Case(**pairs, case=draw.integer(1, len(pairs["x"]), name="case"))
    draw.prefer(
        suits(draw.setting, g) and g.slope and abs(g.e) >= 1 and g.h * g.n != 1 and g.variance_without
    )
    return g


FAMILY = a.Family(
    title="Leverage and influence", settings="pairs", suits=suits, data=DATA, forms=[_from_residuals.FORM]
)


@FAMILY.part
def leverage(g: Case) -> a.Answer:
    return a.proportion(
        g.h,
        a.Wrong("leverage-incomplete", g.h - a.Fraction(1, g.n)),
        a.Wrong("distance-dropped", a.Fraction(1, g.n)),
        a.Wrong("leverage-for-outlier", a.ratio(g.e**2, g.rss), "giving the case's share of the RSS"),
        a.Wrong("one-minus-leverage", 1 - g.h),
    )


def scaled_residual(g: Case, variance: Any, other: Any) -> a.Answer:
    left = float(1 - g.h)
    return a.number(
        g.scaled(variance, 1 - g.h),
        a.Wrong("leverage-ignored", g.scaled(variance, 1.0), "dividing the residual by s alone"),
        a.Wrong("leverage-factor-power", g.scaled(variance, left**2), "dividing by 1 − h, not its root"),
        a.Wrong("residual-kinds-swapped", g.scaled(other, left)),
        a.Wrong("wrong-sign", a.ratio(g.scaled(variance, left), -1), "taking fitted minus observed"),
        follows=["leverage"],
    )


@FAMILY.part(chapter=0, unless=EXACT)
def standardized(g: Case) -> a.Answer:
    return scaled_residual(g, g.variance, g.variance_without)


@FAMILY.part(chapter=0, unless="a line fits the other cases exactly, or cannot be fitted to them")
def studentized(g: Case) -> a.Answer:
    return scaled_residual(g, g.variance_without, g.variance)


@FAMILY.part(chapter=0, when=lambda g: g.rss and g.h < 1, unless=EXACT, follows=["leverage", "standardized"])
def cook(g: Case) -> a.Answer:
    squared = g.e**2 / g.variance / (1 - g.h)
    return _from_residuals.cooks_distance(squared, g.h, 1)
