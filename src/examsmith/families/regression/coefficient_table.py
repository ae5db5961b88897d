"""Tests and intervals from the coefficients of R's lm or glm summary."""

import math
import operator
from functools import cached_property
from typing import Any, Literal

from examsmith import authoring as a
from examsmith.families.regression import _fits, _from_interval, _intervals
from examsmith.families.regression._verdicts import first_to_drop, significant_set


class Summary(a.Givens):
    estimates: a.Numbers = a.given("The coefficients, intercept first", size=(2, 12))
    errors: a.Numbers = a.given("Their standard errors", above=0, size="estimates")
    n: int = a.given("The number of observations", at_least=3, at_most=10**6)
    term: int = a.given("The coefficient asked about; 0 is the intercept", default=1, at_least=0)
    null: a.Fraction = a.given("Its value under the null hypothesis", default=a.Fraction(0))
    level: a.Fraction = a.given("The confidence level", default=a.Fraction("0.95"), above=0.5, at_most=0.9999)
    model: Literal["lm", "glm"] = a.given("A linear model, or a logistic one", default="lm")

    def validate(self) -> None:
        a.require(self.term <= self.p, "term", f"is past the last of {self.p} slopes")
        a.require(self.n > self.p + 1, "n", "must exceed the number of coefficients")

    def derive(self) -> None:
        self.p = len(self.estimates) - 1
        self.df = self.n - self.p - 1 if self.model == "lm" else None
        self.ratios = [estimate / error for estimate, error in zip(self.estimates, self.errors, strict=True)]

    @property
    def critical(self) -> Any:
        return _intervals.multiplier(self.level, self.df)

    @cached_property
    def verdict(self) -> a.Answer:
        return significant_set(self.estimates[1:], self.ratios[1:], self.level, self.df)

    def named(self, option: str, names: list[str]) -> str:
        return a.listed(names[int(term) - 1] for term in option.split("_"))

    def printout(self, names: list[str], hidden: list[int]) -> str:
        """R's table without the tests of the `hidden` rows; empty if R would round a given."""
        figures = [*self.estimates, *self.errors]
        if list(map(a.Fraction, a.r.estimates(figures))) != figures:
            return ""
        blanks = [(row, column) for row in hidden for column in (2, 3)]
        return a.r.coefficients(["(Intercept)", *names], self.estimates, self.errors, self.df, blanks)


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Summary:
    model = draw.given("model", "lm" if draw.pinned else draw.shape("model", ("lm", "lm", "glm")))
    p = max(draw.shape("p", (1, 4, 4) if difficulty == "easy" else (4,)), draw.given("term", 1))
    p = draw.length("estimates", min(p, 11) + 1) - 1
    estimates: Any = []
    errors: Any = []
    for effect in (draw.setting.effects * 2)[:p]:
        size = abs(effect) * (0.2 + 0.4 * draw.random()) / (1 if model == "lm" else 10)
        errors.append(a.significant(size, 2))
        ratio = draw.decimal(0.3, 2.1, 0.1) if draw.chance(0.5) else draw.decimal(2, 4.5, 0.1)
        estimates.append(errors[-1] * ratio * (1 if effect > 0 else -1))
    # The intercept gives a typical case a plausible response.
    means, typical = (draw.setting.means * 2)[:p], draw.integer(35, 60) if model == "lm" else -1
    estimates.insert(0, a.rounded(typical - a.dot(estimates, means), 1))
    errors.insert(0, a.significant(1.2 * math.hypot(*map(operator.mul, errors, means)), 2))
    term = draw.given("term", draw.shape("term", range(1, p + 1)))
    far = a.significant(estimates[min(term, p)] * draw.number("0.4 0.6 1.5 2"), 1)
    null = far if difficulty == "hard" else a.Fraction(0)
    n = p + 1 + draw.choice(_intervals.TABULATED) if model == "lm" else draw.integer(200, 900, 10)
    level = _intervals.draw_level(draw, difficulty)
    g = Summary(estimates=estimates, errors=errors, n=n, term=term, null=null, level=level, model=model)
    draw.prefer(all(abs(abs(ratio) - float(g.critical)) > 0.04 for ratio in g.ratios[1:]))
    return g


def from_table(*columns: a.Numbers) -> dict[str, Any]:
    fit = a.least_squares(columns[:-1], columns[-1])
    return {"estimates": fit.estimates, "errors": fit.errors, "n": len(columns[0]), "null": 0}


FAMILY = a.Family(
    title="A table of coefficients",
    settings="models",
    data=_fits.table(from_table),
    forms=[_from_interval.FORM],
)


@FAMILY.part
def t_statistic(g: Summary) -> a.Answer:
    estimate, error = g.estimates[g.term], g.errors[g.term]
    return a.number(
        (estimate - g.null) / error,
        a.Wrong("null-as-zero", estimate / error),
        a.Wrong("wrong-sign", (g.null - estimate) / error if g.null else None),
        a.Wrong("ratio-inverted", a.ratio(error, estimate - g.null), "putting the standard error on top"),
    )


@FAMILY.part(unless="a glm has a z_interval")
def interval(g: Summary) -> a.Answer | None:
    return _intervals.interval(g.estimates[g.term], g.errors[g.term], g.level, g.df) if g.df else None


@FAMILY.part(chapter=4, unless="it is for a glm")
def z_interval(g: Summary) -> a.Answer | None:
    return None if g.df else _intervals.interval(g.estimates[g.term], g.errors[g.term], g.level, None)


@FAMILY.part(unless="it needs three or more slopes")
def significant(g: Summary) -> a.Answer | None:
    return g.verdict if g.p >= 3 else None


@FAMILY.part(unless="it needs two or more slopes, with no tie for the weakest")
def first_out(g: Summary) -> a.Answer | None:
    return first_to_drop(g.estimates[1:], g.ratios[1:], g.level, g.df) if g.p >= 2 else None
