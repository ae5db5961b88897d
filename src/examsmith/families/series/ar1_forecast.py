"""The mean, variance and forecasts of an AR(1) model, and the model behind given forecasts."""

import math

from examsmith import authoring as a
from examsmith.families.series._observed import fits, level

NOT_STATIONARY = "the slope is not between −1 and 1, so the series is not stationary"


class Model(a.Givens):
    intercept: a.Fraction = a.given("β₀")
    slope: a.Fraction = a.given("β₁, the coefficient of the previous value", at_least=-2, at_most=2)
    error_variance: a.Fraction = a.given("The variance of the error term", above=0)
    last: a.Fraction = a.given("The latest value")
    lead: int = a.given("The number of periods ahead", at_least=1, at_most=24)

    def derive(self) -> None:
        self.mean = self.intercept / (1 - self.slope) if abs(self.slope) < 1 else None

    def ahead(self, lead: int) -> a.Fraction:
        return self.intercept + self.slope * self.ahead(lead - 1) if lead else self.last

    def gathered(self, factor: a.Fraction) -> a.Fraction:
        """1 + factor + factor² + ..., with a term for each period ahead."""
        return sum((factor**age for age in range(self.lead)), a.Fraction(0))


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Model:
    sign = 1 if difficulty == "easy" else draw.choice((1, 1, -1))
    slope = draw.given("slope", sign * draw.decimal(0.2, 0.9, 0.05 if difficulty == "hard" else 0.1))
    mean = level(draw)
    return Model(
        intercept=mean * (1 - slope),
        slope=slope,
        error_variance=draw.decimal(4, 30, 1),
        last=mean + draw.choice((-1, 1)) * draw.decimal(5, 18, 1),
        lead=2 if difficulty == "easy" else draw.shape("lead", (3, 4)),
    )


FAMILY = a.Family(
    title="Forecasting with an AR(1) model",
    settings="series",
    suits=lambda setting, g: fits(setting, [g.last]),
)


@FAMILY.part(unless="the forecasts do not move, so they do not show the slope")
def slope(g: Model) -> a.Answer:
    first, second = g.ahead(1), g.ahead(2)
    return a.number(
        a.ratio(second - first, first - g.last),
        a.Wrong("ar1-parameters-confused", a.ratio(second, first), "ignoring the intercept"),
        a.Wrong("ar1-memory-misread", a.ratio(1, g.slope), "dividing the first change by the second"),
        a.Wrong("ar1-memory-misread", 1 - g.slope, "giving the share of a deviation that is lost"),
        within=(-1, 1) if abs(g.slope) < 1 else (None, None),
    )


@FAMILY.part(unless=NOT_STATIONARY, follows=["slope"])
def mean(g: Model) -> a.Answer:
    return a.number(
        g.mean,
        a.Wrong("intercept-as-mean", g.intercept, "giving the intercept"),
        a.Wrong("wrong-sign", a.ratio(g.intercept, 1 + g.slope), "dividing by 1 + β₁"),
        a.Wrong("ar1-parameters-confused", a.ratio(g.intercept, 1 - g.slope**2), "dividing by 1 − β₁²"),
    )


@FAMILY.part(follows=["slope", "mean"])
def forecast(g: Model) -> a.Answer:
    once = g.intercept + g.slope**g.lead * g.last
    return a.number(
        g.ahead(g.lead),
        a.Wrong("period-off-by-one", g.ahead(g.lead - 1), "stopping one period short"),
        a.Wrong("intercept-as-mean", once, "adding the intercept only once"),
        a.Wrong("ar1-memory-misread", g.mean, "forecasting the mean"),
    )


@FAMILY.part(follows=["slope"])
def standard_error(g: Model) -> a.Answer:
    s, total = math.sqrt(g.error_variance), g.gathered(g.slope)
    spread = g.error_variance * g.gathered(g.slope**2)
    return a.magnitude(
        a.sqrt(spread),
        a.Wrong("lead-misapplied", s * math.sqrt(g.lead), "using a random walk's s√l"),
        a.Wrong("lead-misapplied", s, "using the standard error of one step"),
        a.Wrong("square-omitted", s * math.sqrt(total) if total > 0 else None, "not squaring the slope"),
        a.Wrong("variance-for-error", spread, "stopping at the variance"),
    )


@FAMILY.part(unless=NOT_STATIONARY, follows=["slope"])
def variance(g: Model) -> a.Answer:
    kept = 1 - g.slope**2
    return a.magnitude(
        None if g.mean is None else g.error_variance / kept,
        a.Wrong("square-omitted", a.ratio(g.error_variance, 1 - g.slope), "dividing by 1 − β₁"),
        a.Wrong("ar1-parameters-confused", g.error_variance, "giving the variance of the error"),
        a.Wrong("ar1-parameters-confused", g.error_variance * kept, "multiplying by 1 − β₁²"),
    )


@FAMILY.part(unless=NOT_STATIONARY, follows=["slope"])
def autocorrelation(g: Model) -> a.Answer:
    return a.number(
        None if g.mean is None else g.slope**g.lead,
        a.Wrong("ar1-memory-misread", g.slope, "using the slope at every lag"),
        a.Wrong("ar1-memory-misread", 0 if g.lead > 1 else None, "assuming no correlation beyond lag 1"),
        a.Wrong("period-off-by-one", g.slope ** (g.lead + 1), "using one power too many"),
        within=(-1, 1),
    )
