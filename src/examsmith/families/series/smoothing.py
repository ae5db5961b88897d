"""Single and double exponential smoothing."""

from itertools import accumulate

from examsmith import authoring as a
from examsmith.families.series import _moving_average
from examsmith.families.series._observed import level, own_series, suits

SWAPPED = "putting the weight w on the new value, as R does with its α"


class Smoother(a.Givens):
    series: a.Numbers = a.given("The new values, in order", size=(1, 30))
    weight: a.Fraction = a.given("The weight on the previous smoothed value", above=0, below=1)
    starts: a.Numbers = a.given("The single and double smoothed values before the first", size=2)
    lead: int = a.given("The number of periods ahead", at_least=1, at_most=100)

    def derive(self) -> None:
        self.rows = self.smoothed(self.weight)

    def smoothed(self, weight: a.Fraction) -> tuple[list[a.Fraction], list[a.Fraction]]:
        """The series smoothed once and twice, each from its starting value on."""

        def update(past: a.Fraction, new: a.Fraction) -> a.Fraction:
            return (1 - weight) * new + weight * past

        once = list(accumulate(self.series, update, initial=self.starts[0]))
        return once, list(accumulate(once[1:], update, initial=self.starts[1]))

    def line(self, weight: a.Fraction) -> tuple[a.Fraction, a.Fraction]:
        """The level and the trend at the last time."""
        once, twice = (row[-1] for row in self.smoothed(weight))
        return 2 * once - twice, (1 - weight) / weight * (once - twice)


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Smoother:
    weight = draw.number("0.4 0.6 0.7 0.75 0.8 0.9", name="weight")
    now, trend = level(draw), draw.choice((-2, 2, 3))
    size = draw.shape("size", (1, 2)) if difficulty == "medium" else 2
    series = draw.given("series", [now + trend * t + draw.integer(-2, 3) for t in range(1, size + 1)])
    if "series" in draw.pinned:
        starts = (series[0], series[0])
    else:
        behind = round(trend * min(float(weight / (1 - weight)), 3))
        starts = (now - behind, now - 2 * behind + draw.integer(-1, 1))
    return Smoother(series=series, weight=weight, starts=starts, lead=draw.integer(2, 5))


FAMILY = a.Family(
    title="Smoothing a series",
    settings="series",
    suits=suits,
    data=own_series(3, 4),
    forms=[_moving_average.FORM],
)


@FAMILY.part(unless="the first value equals the starting value, so it does not show the weight")
def weight(g: Smoother) -> a.Answer:
    value = g.weight if g.series[0] != g.starts[0] else None
    return a.proportion(value, a.Wrong("weights-exchanged", 1 - g.weight, "giving the new value's weight"))


@FAMILY.part
def single(g: Smoother) -> a.Answer:
    once = g.rows[0]
    raw = (1 - g.weight) * g.series[-1] + g.weight * (g.starts[0], *g.series)[-2]
    return a.number(
        once[-1],
        a.Wrong("weights-exchanged", g.smoothed(1 - g.weight)[0][-1], SWAPPED),
        a.Wrong("period-off-by-one", once[-2], "stopping before the latest value"),
        a.Wrong("smoothing-weight-misread", raw, "using the previous value instead of the smoothed one"),
    )


@FAMILY.part(exam=False)
def squared_errors(g: Smoother) -> a.Answer:
    once, swapped = g.rows[0], g.smoothed(1 - g.weight)[0]
    same_time = a.squares(a.differences(g.series, once[1:]))
    return a.magnitude(
        a.squares(a.differences(g.series, once[:-1])),
        a.Wrong("period-off-by-one", same_time, "forecasting each value by a smoothed value that holds it"),
        a.Wrong("weights-exchanged", a.squares(a.differences(g.series, swapped[:-1])), SWAPPED),
    )


@FAMILY.part(follows=["single"])
def double(g: Smoother) -> a.Answer:
    once, twice = g.rows
    stale = (1 - g.weight) * once[-2] + g.weight * twice[-2]
    return a.number(
        twice[-1],
        a.Wrong("weights-exchanged", g.smoothed(1 - g.weight)[1][-1], SWAPPED),
        a.Wrong("period-off-by-one", stale, "updating with the previous single smoothed value"),
    )


@FAMILY.part(follows=["single", "double"])
def trend(g: Smoother) -> a.Answer:
    gap = g.rows[0][-1] - g.rows[1][-1]
    return a.number(
        g.line(g.weight)[1],
        a.Wrong("weights-exchanged", gap * g.weight / (1 - g.weight), "multiplying by w/(1 − w)"),
        a.Wrong("smoothing-trend-ignored", gap, "giving the gap between the two smoothed values"),
    )


@FAMILY.part(follows=["weight", "single", "double", "trend"])
def forecast(g: Smoother) -> a.Answer:
    (now, slope), swapped, once = g.line(g.weight), g.line(1 - g.weight), g.rows[0][-1]
    return a.number(
        now + g.lead * slope,
        a.Wrong("smoothing-trend-ignored", once + g.lead * slope, "starting from the single smoothed value"),
        a.Wrong("smoothing-trend-ignored", now, "stopping at the level"),
        a.Wrong("weights-exchanged", swapped[0] + g.lead * swapped[1], SWAPPED),
    )


@FAMILY.part(follows=["weight", "single", "double", "trend", "forecast"])
def gap(g: Smoother) -> a.Answer:
    both, once = forecast(g), g.rows[0][-1]
    wrongs = a.carried(both.wrongs, lambda wrong: wrong - once)
    return a.number(both.value - once, *wrongs)
