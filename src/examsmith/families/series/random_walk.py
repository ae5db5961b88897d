"""Forecasting a random walk with drift."""

import math
from itertools import accumulate

from examsmith import authoring as a
from examsmith.families.series._observed import level, own_series, suits


class Walk(a.Givens):
    series: a.Numbers = a.given("The observed values, from time 0", size=(3, 100))
    lead: int = a.given("The number of periods ahead", at_least=1, at_most=100)
    later: a.Numbers | None = a.given("The steps that came next, one for each period ahead", default=None)
    width: a.Fraction | None = a.given("The widest useful prediction interval", default=None, above=0)

    def validate(self) -> None:
        matched = not self.later or len(self.later) == self.lead
        a.require(matched, "later", "needs a step for each period ahead")

    def derive(self) -> None:
        self.steps = a.differences(self.series[1:], self.series[:-1])
        self.drift = a.Fraction(a.mean(self.steps))
        self.variance = a.Fraction(a.variance(self.steps))


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Walk:
    size = draw.shape("size", (4, 5) if difficulty == "easy" else (4, 5, 5, 6))
    drift = draw.choice((-4, -3, *range(3, 13)))
    steps = draw.numbers(size, drift - 5, drift + 5)
    draw.insist(sum(steps) and (size < 6 or sum(steps) % 3 == 0))
    series = draw.given("series", list(accumulate(steps, initial=a.Fraction(level(draw) + 20))))
    lead = draw.given("lead", len(draw.given("later", ())) or draw.integer(3, 8))
    draw.prefer(series[-1] + lead * min(steps) > 10)
    if draw.pinned or difficulty == "easy":
        return Walk(series=series, lead=lead)
    later = draw.numbers(lead, drift - 4, drift + 4)
    width = a.rounded(4 * math.sqrt(a.variance(steps) * draw.integer(4, 16)), 0)
    draw.insist(width and a.mean(later) != a.mean(steps))
    return Walk(series=series, lead=lead, later=later, width=width)


FAMILY = a.Family(title="Forecasting a random walk", settings="series", suits=suits, data=own_series(6, 8))


@FAMILY.part(exam=False)
def drift(g: Walk) -> a.Answer:
    rise, count = g.series[-1] - g.series[0], len(g.series)
    return a.number(
        g.drift,
        a.Wrong("period-off-by-one", rise / count, f"dividing by the {count} values, not by the steps"),
        a.Wrong("noise-as-walk", a.mean(g.series), "averaging the values instead of their differences"),
        a.Wrong("total-for-average", rise, "giving the whole change"),
    )


@FAMILY.part(follows=["drift"])
def forecast(g: Walk) -> a.Answer:
    last, rise = g.series[-1], g.lead * g.drift
    return a.number(
        last + rise,
        a.Wrong("drift-dropped", last, "forecasting the latest value"),
        a.Wrong("drift-dropped", last + g.drift, "adding the drift only once"),
        a.Wrong("walk-as-stationary", a.mean(g.series) + rise, "starting from the mean of the series"),
    )


def misjudged_errors(g: Walk) -> list[a.Wrong]:
    s, root, count = math.sqrt(g.variance), math.sqrt(g.lead), len(g.steps)
    levels = math.sqrt(a.variance(g.series))
    return [
        a.Wrong("lead-misapplied", s, "using the standard error of one step"),
        a.Wrong("lead-misapplied", s * g.lead, f"multiplying by {g.lead} instead of its square root"),
        a.Wrong("noise-as-walk", levels * root, "using the spread of the values instead of the steps"),
        a.Wrong("lead-misapplied", s * math.sqrt(count + g.lead), "counting the steps from time 0"),
        a.Wrong("period-off-by-one", s * math.sqrt(g.lead + 1), "counting one step ahead too many"),
        a.Wrong("divisor-n", s * root * math.sqrt(1 - 1 / count), f"dividing by {count}, not {count - 1}"),
    ]


@FAMILY.part
def standard_error(g: Walk) -> a.Answer:
    return a.magnitude(a.sqrt(g.lead * g.variance), *misjudged_errors(g))


@FAMILY.part(follows=["forecast", "standard_error"])
def upper_limit(g: Walk) -> a.Answer:
    centre, error = forecast(g).value, a.sqrt(g.lead * g.variance)
    return a.number(
        centre + 2 * error,
        *a.carried(misjudged_errors(g), lambda wrong: centre + 2 * wrong),
        a.Wrong("drift-dropped", g.series[-1] + 2 * float(error), "leaving out the drift"),
    )


@FAMILY.part(needs=["later"], follows=["drift"])
def forecast_error(g: Walk) -> a.Answer:
    change = a.total(g.later or ())
    return a.number(
        change - g.lead * g.drift,
        a.Wrong("drift-dropped", change, "forecasting no change"),
        a.Wrong("drift-dropped", change - g.drift, "adding the drift only once"),
        a.Wrong("wrong-sign", g.lead * g.drift - change, "subtracting the actual value from the forecast"),
        step=a.ratio(1, math.lcm(change.denominator, g.drift.denominator)),
    )


@FAMILY.part(needs=["width"], unless="it needs the given width, and steps that vary")
def longest_lead(g: Walk) -> a.Answer | None:
    if not (g.width and g.variance):
        return None
    bound = g.width**2 / (16 * g.variance)
    return a.count(
        math.floor(bound),
        a.Wrong("lead-misapplied", math.isqrt(int(bound)), "making the width grow with the lead itself"),
        a.Wrong("half-width", math.floor(4 * bound)),
        within=(min(1, math.floor(bound)), None),
    )
