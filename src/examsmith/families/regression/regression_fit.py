"""How well a linear regression fits, from its sums of squares."""

import math
from typing import Any

from examsmith import authoring as a
from examsmith.families.regression import _fits, _from_f, _from_r2
from examsmith.families.regression._sizes import Sized, draw_sizes


class Fit(Sized):
    rss: a.Fraction = a.given("The residual sum of squares", at_least=0)
    tss: a.Fraction = a.given("The total sum of squares about the mean", above=0)

    def validate(self) -> None:
        super().validate()
        a.require(self.rss <= self.tss, "rss", "cannot exceed tss in a least squares fit with an intercept")

    def derive(self) -> None:
        super().derive()
        self.explained = self.tss - self.rss

    def adjusted(self, df: int) -> a.Fraction:
        return 1 - (self.rss / df) / (self.tss / (self.n - 1))

    def f(self, slopes: int, df: int) -> Any:
        return a.ratio(self.explained / slopes, self.rss / df)


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Fit:
    n, p = draw_sizes(draw, difficulty)
    unexplained = draw.decimal(0.1, 0.8, 0.05 if difficulty == "easy" else 0.02)
    # At one half, the share that is left unexplained would pass for R².
    draw.insist(2 * unexplained != 1)
    tss = draw.integer(1000, 6000, 100) if difficulty != "hard" else (n - 1) * draw.integer(50, 250, 25)
    if draw.given("rss"):
        tss = math.ceil(draw.given("rss") / unexplained)
    tss = draw.given("tss", tss)
    return Fit(n=n, p=p, rss=draw.given("rss", tss * unexplained), tss=a.Fraction(tss))


def from_table(*columns: a.Numbers) -> dict[str, Any]:
    *predictors, y = columns
    rss, tss = a.least_squares(predictors, y).rss, a.least_squares([], y).rss
    return {"n": len(y), "p": len(predictors), "rss": rss, "tss": tss}


FAMILY = a.Family(
    title="The fit of a linear regression",
    settings="models",
    data=_fits.table(from_table),
    forms=[_from_r2.FORM, _from_f.FORM],
)


@FAMILY.part
def r2(g: Fit) -> a.Answer:
    return a.proportion(
        g.explained / g.tss,
        a.Wrong("unexplained-share", g.rss / g.tss),
        a.Wrong("adjustment-confused", g.adjusted(g.df), "adjusting for degrees of freedom"),
    )


@FAMILY.part(follows=["r2"])
def adjusted_r2(g: Fit) -> a.Answer:
    adjusted = g.adjusted(g.df)
    return a.number(
        adjusted,
        a.Wrong("wrong-df", g.adjusted(g.df + 1), g.miscounted(g.df + 1)),
        a.Wrong("adjustment-confused", g.explained / g.tss, "making no adjustment"),
        a.Wrong("unexplained-share", 1 - adjusted, "not subtracting the ratio from 1"),
        unit="proportion" if adjusted >= 0 else "plain",
        within=(0 if adjusted >= 0 else 1 - a.Fraction(g.n - 1, g.df), 1),
    )


@FAMILY.part(unless="rss is 0, so the statistic divides by zero")
def f_statistic(g: Fit) -> a.Answer:
    return a.magnitude(
        g.f(g.p, g.df),
        *(a.Wrong("wrong-df", g.f(g.p, df), g.miscounted(df)) for df in (g.n - g.p, g.n - 1)),
        a.Wrong("wrong-df", g.f(g.p + 1, g.df), "counting the intercept among the slopes tested"),
        a.Wrong("sums-for-mean-squares", g.f(1, 1)),
    )


@FAMILY.part
def rse(g: Fit) -> a.Answer:
    return a.magnitude(
        a.sqrt(g.rss / g.df),
        *(a.Wrong("wrong-df", math.sqrt(g.rss / df), g.miscounted(df)) for df in (g.n - g.p, g.n - 1, g.n)),
        a.Wrong("mean-square-for-rse", g.rss / g.df),
    )
