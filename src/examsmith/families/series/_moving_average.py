"""Moving averages: once, twice, and backwards."""

from functools import cached_property

from examsmith import authoring as a
from examsmith.families.series._observed import level, suits


class Averaged(a.Givens):
    series: a.Numbers = a.given("The observed values, in order", size=(3, 30))
    window: int = a.given("The number of values in a moving average", at_least=2)
    next_average: a.Fraction | None = a.given("The moving average one period later", default=None)

    def validate(self) -> None:
        a.require(self.window < len(self.series), "window", "must be shorter than the series")

    @cached_property
    def averages(self) -> list[a.Fraction]:
        ends = range(self.window, len(self.series) + 1)
        return [a.mean(self.series[end - self.window : end]) for end in ends]


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Averaged:
    window = draw.given("window", draw.shape("window", (4, 5) if difficulty == "easy" else (3, 4)))
    start, trend = level(draw), draw.choice((-2, 2, 3))
    values = [start + trend * time + draw.integer(-4, 4) for time in range(min(window + 5, 31))]
    series = draw.given("series", values[:-1][-8 if window < 8 else 0 :])
    following = None if draw.pinned else a.mean(values[-window:])
    draw.insist(following is None or values[-1] != following == a.rounded(following, 2))
    return Averaged(series=series, window=window, next_average=following)


FORM = a.Form(settings="series", suits=suits)


@FORM.part
def average(g: Averaged) -> a.Answer:
    return a.number(
        g.averages[-1],
        a.Wrong("period-off-by-one", g.averages[-2], "ending the average one period early"),
        a.Wrong("smoothing-weight-misread", a.mean(g.series), "averaging the whole series"),
        within=(min(g.series), max(g.series)),
    )


@FORM.part(unless="the series is too short to be averaged twice")
def double_average(g: Averaged) -> a.Answer:
    longer = a.mean(g.series[1 - 2 * g.window :])
    return a.number(
        a.mean(g.averages[-g.window :]) if len(g.averages) >= g.window else None,
        a.Wrong("smoothing-trend-ignored", g.averages[-1], "averaging only once"),
        a.Wrong("smoothing-weight-misread", longer, "giving equal weight to all the values involved"),
        within=(min(g.series), max(g.series)),
    )


@FORM.part(needs=["next_average"], follows=["average"])
def next_value(g: Averaged) -> a.Answer:
    change = (g.next_average or 0) - g.averages[-1]
    value = g.series[-g.window] + g.window * change
    early = value - g.series[-g.window] + g.series[-g.window - 1]
    return a.number(
        value,
        a.Wrong("smoothing-weight-misread", g.series[-1] + change, "moving the value as far as the average"),
        a.Wrong("period-off-by-one", early, "dropping the wrong value from the average"),
    )
