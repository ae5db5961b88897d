"""Summaries of out-of-sample forecast errors."""

import math
from collections.abc import Callable, Iterator

from examsmith import authoring as a
from examsmith.families.series._observed import fits, level

NO_PERCENT = "an actual value is 0, so its error is no percentage of it"


class Holdout(a.Givens):
    actual: a.Numbers = a.given("The values held out, in order", size=(2, 30))
    forecasts: a.Numbers = a.given("Their forecasts", size="actual")
    drift: a.Fraction | None = a.given("The drift, if a random walk made the forecasts", default=None)

    def validate(self) -> None:
        if self.drift is not None:
            walked = tuple(value + self.drift for value in self.actual[:-1])
            a.require(self.forecasts[1:] == walked, "forecasts", "must be the previous value plus the drift")

    def derive(self) -> None:
        self.errors = a.differences(self.actual, self.forecasts)

    def percents(self, bases: a.Numbers) -> list[a.Fraction]:
        """Empty if a base is 0."""
        return [100 * e / base for e, base in zip(self.errors, bases, strict=True)] if all(bases) else []


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Holdout:
    size = draw.length("actual", draw.shape("size", (3, 4, 5)))
    start, trend = level(draw), draw.integer(1, 4)
    drawn = [start + trend * time + draw.integer(-4, 4) for time in range(size)]
    actual = draw.given("actual", drawn)
    drift = draw.given(
        "drift", draw.decimal(0.75, 3.5, 0.25) if difficulty == "hard" and not draw.pinned else None
    )
    if drift is None:
        misses = draw.numbers(size, -7, 7, 1 if difficulty == "easy" else 0.5)
        forecasts = a.differences(actual, misses)
    else:
        forecasts = tuple(value + drift for value in [start - trend, *actual[:-1]])
    holdout = Holdout(actual=actual, forecasts=forecasts, drift=drift)
    draw.prefer(min(holdout.errors) < 0 < max(holdout.errors) and abs(a.total(holdout.errors)) >= 2)
    return holdout


FAMILY = a.Family(
    title="Measuring forecast errors",
    settings="series",
    suits=lambda setting, g: fits(setting, g.actual),
    data=a.Data(
        givens=["actual", "forecasts"],
        names=["label", "forecast_label"],
        rows=(3, 5),
        consecutive=True,
        neutral={"period": "period"},
    ),
)


def slips(g: Holdout, measure: Callable[[a.Fraction], a.Fraction]) -> Iterator[a.Wrong]:
    """The mistakes that any average of a measure of each error invites."""
    yield a.Wrong("total-for-average", a.total(map(measure, g.errors)))
    if g.drift is not None:
        stale = (y - g.forecasts[0] - time * g.drift for time, y in enumerate(g.actual))
        yield a.Wrong("stale-origin", a.mean(map(measure, stale)))


@FAMILY.part(unless="a random walk's forecasts are already known")
def last_forecast(g: Holdout) -> a.Answer:
    others, bias = a.total(g.errors[:-1]), a.mean(g.errors)
    reverse = g.actual[-1] + a.total(g.errors) + others
    return a.number(
        g.forecasts[-1] if g.drift is None else None,
        a.Wrong("wrong-sign", reverse, "taking errors as forecast minus actual"),
        a.Wrong("total-for-average", g.actual[-1] - bias + others, "taking the mean error for the total"),
        repeats="me",
    )


@FAMILY.part
def me(g: Holdout) -> a.Answer:
    return a.number(
        a.mean(g.errors),
        a.Wrong("wrong-sign", -a.mean(g.errors), "taking forecast minus actual"),
        a.Wrong("forecast-error-misread", a.mean(map(abs, g.errors)), "dropping the signs"),
        *slips(g, lambda error: error),
        step=a.ratio(1, len(g.errors) * math.lcm(*(error.denominator for error in g.errors))),
    )


@FAMILY.part
def mse(g: Holdout) -> a.Answer:
    return a.magnitude(
        a.squares(g.errors) / len(g.errors),
        a.Wrong("forecast-error-misread", a.mean(g.errors) ** 2, "squaring the mean error"),
        a.Wrong("forecast-error-misread", a.variance(g.errors), "giving the sample variance of the errors"),
        *slips(g, lambda error: error**2),
    )


@FAMILY.part
def mae(g: Holdout) -> a.Answer:
    cancelled = a.Wrong("forecast-error-misread", abs(a.mean(g.errors)), "letting the errors cancel")
    return a.magnitude(a.mean(map(abs, g.errors)), cancelled, *slips(g, abs))


def average(percents: list[a.Fraction], signed: bool) -> a.Fraction | None:
    return a.mean(percents if signed else map(abs, percents)) if percents else None


@FAMILY.part(unless=NO_PERCENT)
def mpe(g: Holdout) -> a.Answer:
    value = average(g.percents(g.actual), signed=True)
    return a.number(
        value,
        a.Wrong("percent-of-forecast", average(g.percents(g.forecasts), True), "dividing by the forecasts"),
        a.Wrong("wrong-sign", value and -value, "taking forecast minus actual"),
        a.Wrong("forecast-error-misread", average(g.percents(g.actual), False), "dropping the signs"),
    )


@FAMILY.part(unless=NO_PERCENT)
def mape(g: Holdout) -> a.Answer:
    signed = average(g.percents(g.actual), signed=True)
    return a.magnitude(
        average(g.percents(g.actual), signed=False),
        a.Wrong("percent-of-forecast", average(g.percents(g.forecasts), False), "dividing by the forecasts"),
        a.Wrong("forecast-error-misread", signed and abs(signed), "letting the errors cancel"),
    )
