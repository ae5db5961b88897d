"""Comparing two nested GLMs by a likelihood ratio test, AIC and BIC."""

import math

from examsmith import authoring as a
from examsmith.families.glm import _grouped
from examsmith.families.glm._levels import critical_values, draw_statistic, verdict


class Nested(a.Givens):
    logliks: a.Numbers = a.given("The maximized log-likelihoods: reduced, then full", size=2)
    parameters: a.Wholes = a.given("Their numbers of parameters", at_least=1, at_most=100, size=2)
    n: int = a.given("The number of observations", at_least=2)
    null_loglik: a.Fraction | None = a.given("The log-likelihood with an intercept only", default=None)

    def validate(self) -> None:
        a.require(self.df > 0, "parameters", "must be the reduced model's, then a larger number")
        a.require(self.gain >= 0, "logliks", "must be the reduced model's, then the full model's higher one")
        a.require(self.n >= self.parameters[1], "n", "is less than the number of parameters")
        lowest = self.null_loglik is None or self.null_loglik <= self.logliks[0]
        a.require(lowest, "null_loglik", "cannot be above the reduced model's log-likelihood")

    def derive(self) -> None:
        self.df = self.parameters[1] - self.parameters[0]
        self.gain = self.logliks[1] - self.logliks[0]

    @property
    def critical(self) -> dict[str, float]:
        return critical_values(self.df)


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Nested:
    df = draw.choice({"easy": (1, 2, 3), "medium": (2, 3, 4, 5), "hard": (4, 6, 8)}[difficulty])
    reduced, n = draw.integer(3, 5), draw.integer(80, 240, 10)
    parameters = draw.given("parameters", (reduced, reduced + df))
    loglik = -a.rounded(n * (0.9 + 0.5 * draw.random()), 2)
    gain = a.rounded(draw_statistic(draw, max(parameters[1] - parameters[0], 1)) / 2, 2)
    null = loglik - draw.decimal(2, 9, 0.01) if difficulty == "easy" and not draw.pinned else None
    return Nested(logliks=(loglik, loglik + gain), parameters=parameters, n=n, null_loglik=null)


FAMILY = a.Family(title="Comparing nested GLMs", settings="portfolios", chapter=0, forms=[_grouped.FORM])


@FAMILY.part
def statistic(g: Nested) -> a.Answer:
    from_null = None if g.null_loglik is None else 2 * (g.logliks[1] - g.null_loglik)
    return a.magnitude(
        2 * g.gain,
        a.Wrong("factor-two-dropped", g.gain),
        a.Wrong("nesting-ignored", from_null, "comparing the full model with the intercept alone"),
        a.Wrong("nesting-ignored", 2 * g.gain - 2 * g.df, "subtracting the AICs, penalties and all"),
    )


@FAMILY.part
def level(g: Nested) -> a.Answer:
    return verdict(
        2 * g.gain,
        g.df,
        (1, "counting what is added as one parameter"),
        (g.df + 1, "counting one degree of freedom too many"),
        (g.parameters[1], "counting all the parameters of the full model"),
    )


@FAMILY.part
def needed_gain(g: Nested) -> a.Answer:
    trap = "parameters-miscounted"
    return a.magnitude(
        a.chi2_quantile(a.Fraction("0.95"), g.df) / 2,
        a.Wrong("factor-two-dropped", g.critical["0.05"]),
        a.Wrong(trap, critical_values(1)["0.05"] / 2, "counting what is added as one parameter"),
        a.Wrong(trap, critical_values(g.df + 1)["0.05"] / 2, "counting one degree of freedom too many"),
    )


def criterion(g: Nested, penalty: a.Exact, rival: float, by: str) -> a.Answer:
    loglik, count, charge = g.logliks[1], g.parameters[1], float(penalty)
    return a.number(
        -2 * loglik + count * penalty,
        a.Wrong("criteria-exchanged", -2 * loglik + count * rival, by),
        a.Wrong("parameters-miscounted", -2 * loglik + (count - 1) * charge, "not counting the intercept"),
        a.Wrong("factor-two-dropped", -loglik + count * charge, "not doubling the log-likelihood"),
        a.Wrong("wrong-sign", -2 * loglik - count * charge, "subtracting the penalty"),
    )


@FAMILY.part
def aic(g: Nested) -> a.Answer:
    return criterion(g, 2, math.log(g.n), "using BIC's penalty")


@FAMILY.part
def bic(g: Nested) -> a.Answer:
    return criterion(g, a.log(g.n), 2, "using AIC's penalty")
