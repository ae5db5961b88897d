"""Forecasts from a linear trend with quarterly effects."""

import math
from typing import Literal

from examsmith import authoring as a
from examsmith.families.series import _unit_root
from examsmith.families.series._observed import level


class Seasonal(a.Givens):
    intercept: a.Fraction = a.given("The intercept")
    slope: a.Fraction = a.given("The coefficient of time")
    effects: a.Numbers = a.given("The effects of quarters 2, 3 and 4, against quarter 1", size=3)
    first: int = a.given("The quarter of the year at time 1", at_least=1, at_most=4)
    time: int = a.given("The time to forecast", at_least=2, at_most=400)
    scale: Literal["level", "log"] = a.given("Whether the series or its logarithm is fitted", default="level")

    def validate(self) -> None:
        largest = abs(self.intercept) + abs(self.slope) * (self.time + 4) + max(map(abs, self.effects))
        a.require(self.scale == "level" or largest < 50, "the coefficients", "are too large for logarithms")

    def quarter(self, time: int) -> int:
        return (self.first + time - 2) % 4 + 1

    def effect(self, time: int) -> a.Fraction:
        return (a.Fraction(0), *self.effects)[self.quarter(time) - 1]

    def fitted(self, time: int) -> a.Fraction:
        return self.intercept + self.slope * time + self.effect(time)


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Seasonal:
    logged = draw.given("scale", "log" if difficulty == "hard" else "level") == "log"
    unit = a.Fraction(1, 100) if logged else a.Fraction(1)
    start = level(draw)
    return Seasonal(
        intercept=a.rounded(a.log(float(start)), 2) if logged else a.Fraction(start),
        slope=unit * draw.decimal(0.4, 2.5, 0.1),
        effects=tuple(unit * effect for effect in draw.sample([*range(-15, -2), *range(3, 19)], 3)),
        first=1 if difficulty == "easy" else draw.integer(2, 4),
        time=draw.integer(17, 44),
        scale="log" if logged else "level",
    )


FAMILY = a.Family(title="Trends, seasons and unit roots", settings="quarterly", forms=[_unit_root.FORM])


@FAMILY.part
def forecast(g: Seasonal) -> a.Answer:
    fit, trend = g.fitted(g.time), g.intercept + g.slope * g.time
    wrongs = [
        a.Wrong("period-off-by-one", trend + g.effect(g.time + 1), "using the next quarter's effect"),
        a.Wrong("period-off-by-one", trend + g.effect(g.time - 1), "using the previous quarter's effect"),
        a.Wrong("season-misread", trend + sum(g.effects), "adding the effects of all the quarters"),
    ]
    if g.scale == "level":
        return a.number(fit, *wrongs)
    logged = a.Wrong("link-not-undone", fit, "stopping at the logarithm")
    return a.number(a.exp(fit), *a.carried(wrongs, math.exp), logged)


@FAMILY.part(unless="on a log scale the change is a growth rate")
def change(g: Seasonal) -> a.Answer:
    seasonal, from_base = g.effect(g.time) - g.effect(g.time - 1), g.slope + g.effect(g.time)
    return a.number(
        g.slope + seasonal if g.scale == "level" else None,
        a.Wrong("season-misread", from_base, "reading an effect as a change from last quarter"),
        a.Wrong("season-misread", g.slope, "leaving out the seasons"),
        a.Wrong("drift-dropped", seasonal, "leaving out the trend"),
    )


@FAMILY.part(when=lambda g: g.scale == "log", unless="it needs the scale log")
def growth(g: Seasonal) -> a.Answer:
    seasonal = g.effect(g.time) - g.effect(g.time - 1)
    from_base = math.exp(g.slope + g.effect(g.time))
    return a.magnitude(
        a.exp(g.slope + seasonal),
        a.Wrong("season-misread", from_base, "reading an effect as a change from last quarter"),
        a.Wrong("season-misread", math.exp(g.slope), "leaving out the seasons"),
        a.Wrong("link-not-undone", g.slope + seasonal, "stopping at the change in the logarithm"),
    )


@FAMILY.part
def base_effect(g: Seasonal) -> a.Answer:
    """Quarter 2's coefficient once quarter 4 is the base."""
    second, _, fourth = g.effects
    return a.number(
        second - fourth,
        a.Wrong("season-misread", second, "keeping the old coefficient"),
        a.Wrong("season-misread", second + fourth, "adding the new base's effect"),
        a.Wrong("wrong-sign", fourth - second),
    )
