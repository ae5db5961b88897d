"""The deviance, Pearson's statistic and their residuals."""

import math
from collections.abc import Iterable

from examsmith import authoring as a
from examsmith.families.glm import _overdispersion
from examsmith.families.glm._predictions import Predictions, sample

FAMILY = a.Family(
    title="Deviance and residuals",
    sample=sample,
    settings="portfolios",
    chapter=0,
    forms=[_overdispersion.FORM],
)


def shortened(g: Predictions, places: Iterable[int]) -> float | None:
    """The deviance of some Poisson cases without its term in y − μ."""
    if g.distribution != "poisson":
        return None
    return round(sum(2 * g.y[i] * math.log(g.y[i] / g.fitted[i]) for i in places if g.y[i]), 10)


@FAMILY.part
def deviance(g: Predictions) -> a.Answer:
    squared_errors = a.squares(a.differences(g.y, g.fitted))
    return a.magnitude(
        a.total(g.unit_deviance(y, mean) for y, mean in g.pairs),
        a.Wrong("factor-two-dropped", sum(g.deviances) / 2, "halving the deviance"),
        a.Wrong("deviance-term-dropped", shortened(g, range(len(g.y)))),
        a.Wrong("deviance-misread", sum(g.chi_squares), "giving Pearson's statistic"),
        a.Wrong("variance-function-confused", squared_errors, "adding squared errors"),
    )


@FAMILY.part
def pearson(g: Predictions) -> a.Answer:
    trap, raw = "variance-function-confused", a.differences(g.y, g.fitted)
    by_square = a.squares((y - mean) / g.v(mean) for y, mean in g.pairs)
    by_mean = sum((y - mean) ** 2 / mean for y, mean in g.pairs) if min(g.fitted) > 0 else None
    return a.magnitude(
        a.total(g.chi_squares),
        a.Wrong(trap, by_mean, "dividing by the mean, as for a Poisson response"),
        a.Wrong(trap, a.squares(raw), "adding squared errors"),
        a.Wrong("deviance-misread", sum(g.deviances), "giving the deviance"),
        a.Wrong("deviance-misread", by_square, "squaring the variances"),
    )


@FAMILY.part
def pearson_residual(g: Predictions) -> a.Answer:
    y, mean = g.pairs[g.case - 1]
    return a.number(
        (y - mean) / a.sqrt(g.v(mean)),
        a.Wrong("residual-sign-lost", (mean - y) / math.sqrt(g.v(mean))),
        a.Wrong("deviance-misread", (y - mean) / g.v(mean), "dividing by the variance, not its square root"),
        a.Wrong("variance-function-confused", y - mean, "giving the raw residual"),
    )


@FAMILY.part
def deviance_residual(g: Predictions) -> a.Answer:
    (y, mean), size = g.pairs[g.case - 1], math.sqrt(g.deviances[g.case - 1])
    sign, short = 1 if y > mean else -1, shortened(g, [g.case - 1])
    return a.number(
        sign * a.sqrt(g.unit_deviance(y, mean)),
        a.Wrong("residual-sign-lost", -sign * size),
        a.Wrong("factor-two-dropped", sign * size / math.sqrt(2), "halving the deviance"),
        a.Wrong("deviance-misread", (y - mean) / math.sqrt(g.v(mean)), "giving the Pearson residual"),
        a.Wrong(
            "deviance-term-dropped", sign * math.sqrt(short) if short is not None and short >= 0 else None
        ),
    )


@FAMILY.part(needs=["other"])
def observed(g: Predictions) -> a.Answer:
    mean, residual = g.other or ()
    return a.number(
        mean + residual * a.sqrt(g.v(mean)),
        a.Wrong("deviance-misread", mean + residual * g.v(mean), "multiplying by the variance, not its root"),
        a.Wrong("variance-function-confused", mean + residual, "treating the residual as a raw one"),
        a.Wrong("residual-sign-lost", mean - residual * math.sqrt(g.v(mean))),
    )
