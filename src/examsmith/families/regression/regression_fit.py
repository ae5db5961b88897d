"""How well a linear regression fits, from its sums of squares."""

import math
from typing import NamedTuple

from examsmith import authoring as a


class Setting(NamedTuple):
    response: str
    cases: str


SETTINGS = (
    Setting("claim size (in hundreds of dollars)", "claims"),
    Setting("days to settlement", "claims"),
    Setting("yearly losses (in millions of dollars)", "branches"),
    Setting("sale price (in tens of thousands of dollars)", "houses"),
    Setting("systolic blood pressure", "patients"),
    Setting("yearly premium (in tens of dollars)", "policies"),
)


class Fit(a.Givens):
    n: int = a.given("The number of observations", at_least=3)
    p: int = a.given("The number of predictors, not counting the intercept", at_least=1)
    rss: a.Fraction = a.given("The residual sum of squares", at_least=0)
    tss: a.Fraction = a.given("The total sum of squares about the mean", above=0)

    def validate(self) -> None:
        a.require(self.df > 0, "n", "must be at least p + 2, to leave the residuals a degree of freedom")
        a.require(self.rss <= self.tss, "rss", "cannot exceed tss in a least squares fit with an intercept")

    @property
    def df(self) -> int:
        return self.n - self.p - 1

    @property
    def explained(self) -> a.Fraction:
        return self.tss - self.rss


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Fit:
    p = draw.integer(1, 3) if difficulty == "easy" else draw.integer(2, 6)
    p = draw.given("p", max(1, min(p, draw.given("n", p + 2) - 2)))
    # Few enough that one degree of freedom more or less shows in the answer.
    n = draw.given("n", p + 1 + draw.integer(8, 30))
    unexplained = draw.decimal(0.1, 0.6, 0.05 if difficulty == "easy" else 0.02)
    # At one half, the share that is left unexplained would pass for R².
    draw.insist(2 * unexplained != 1)
    tss = draw.integer(1000, 6000, 100) if difficulty != "hard" else (n - 1) * draw.integer(50, 250, 25)
    if draw.given("rss"):
        tss = math.ceil(draw.given("rss") / unexplained)
    tss = draw.given("tss", tss)
    return Fit(n=n, p=p, rss=draw.given("rss", tss * unexplained), tss=a.Fraction(tss))


def solve(g: Fit) -> a.Answers:
    r2 = g.explained / g.tss

    def adjusted(df: int) -> a.Fraction:
        return 1 - (g.rss / df) / (g.tss / (g.n - 1))

    def f_statistic(slopes: int, df: int) -> a.Exact:
        return a.ratio(g.explained / slopes, g.rss / df)

    def using(df: int) -> str:
        return f"giving the residuals {df} degrees of freedom instead of {g.df}"

    miscounts = (g.n - g.p, g.n - 1)
    return {
        "r2": a.proportion(
            r2,
            a.Wrong("unexplained-share", 1 - r2),
            a.Wrong("adjustment-confused", adjusted(g.df), "adjusting for degrees of freedom"),
        ),
        "adjusted_r2": a.number(
            adjusted(g.df),
            a.Wrong("wrong-df", adjusted(g.df + 1), using(g.df + 1)),
            a.Wrong("adjustment-confused", r2, "making no adjustment"),
            a.Wrong("unexplained-share", 1 - adjusted(g.df), "not subtracting the ratio from 1"),
            unit="proportion" if adjusted(g.df) >= 0 else "plain",
            within=(0 if adjusted(g.df) >= 0 else 1 - a.Fraction(g.n - 1, g.df), 1),
            follows=["r2"],
        ),
        "f_statistic": a.number(
            f_statistic(g.p, g.df),
            *(a.Wrong("wrong-df", f_statistic(g.p, df), using(df)) for df in miscounts),
            a.Wrong("wrong-df", f_statistic(g.p + 1, g.df), "counting the intercept among the slopes tested"),
            a.Wrong("sums-for-mean-squares", f_statistic(1, 1)),
            within=(0, None),
            unless="rss is 0, so the statistic divides by zero",
        ),
        "rse": a.number(
            a.sqrt(g.rss / g.df),
            *(a.Wrong("wrong-df", math.sqrt(g.rss / df), using(df)) for df in (*miscounts, g.n)),
            a.Wrong("mean-square-for-rse", g.rss / g.df),
            within=(0, None),
        ),
    }


FAMILY = a.Family(
    name="regression-fit",
    topic="regression",
    title="The fit of a linear regression",
    givens=Fit,
    sample=sample,
    solve=solve,
    parts=("r2", "adjusted_r2", "f_statistic", "rse"),
    traps=(
        a.Trap(
            "wrong-df",
            "Wrong degrees of freedom",
            "miscounting the degrees of freedom",
            "With p slopes and an intercept, the regression has p and the residuals n − p − 1.",
        ),
        a.Trap(
            "unexplained-share",
            "Unexplained share for R²",
            "giving the residuals' share of the total",
            "RSS/TSS is what the model misses: subtract it from 1.",
        ),
        a.Trap(
            "adjustment-confused",
            "R² and adjusted R² exchanged",
            "giving R² for adjusted R², or the reverse",
            "R² compares sums of squares; adjusted R² first divides each by its degrees of freedom.",
        ),
        a.Trap(
            "sums-for-mean-squares",
            "Sums of squares in F",
            "dividing the explained sum of squares by the residual one as they stand",
            "F is a ratio of mean squares: divide each sum by its degrees of freedom.",
        ),
        a.Trap(
            "mean-square-for-rse",
            "Square root not taken",
            "stopping at the residual mean square",
            "The mean square estimates the noise's variance, and the standard error is its root.",
        ),
    ),
    asks={
        "easy": ["r2 rse", "r2 adjusted_r2"],
        "medium": ["r2 adjusted_r2 f_statistic", "r2 f_statistic rse", "adjusted_r2 f_statistic rse"],
        "hard": ["adjusted_r2 f_statistic rse", "adjusted_r2 f_statistic"],
    },
    settings=SETTINGS,
)
