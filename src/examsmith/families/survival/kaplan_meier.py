"""The Kaplan-Meier curve of censored times, and what proportional hazards do to it."""

from functools import cached_property
from typing import NamedTuple

from examsmith import authoring as a

NEUTRAL = {"case": "case", "cases": "cases", "lasts": "lasts", "unit": "time units", "predictor": "score"}


class Drop(NamedTuple):
    time: a.Fraction
    at_risk: int
    events: int
    survival: a.Fraction


class Curve:
    def __init__(self, cases: list[tuple[a.Fraction, int]]) -> None:
        self.drops: list[Drop] = []
        for time in sorted({time for time, event in cases if event}):
            at_risk, events = sum(other >= time for other, _ in cases), cases.count((time, 1))
            survival = self.height(time) * (1 - a.Fraction(events, at_risk))
            self.drops.append(Drop(time, at_risk, events, survival))

    def height(self, at: a.Fraction) -> a.Fraction:
        return next((drop.survival for drop in reversed(self.drops) if drop.time <= at), a.Fraction(1))

    def median(self) -> a.Fraction | None:
        return next((drop.time for drop in self.drops if drop.survival <= 0.5), None)


class Followed(a.Givens):
    times: a.Numbers = a.given("Each case's time of event or censoring", above=0, size=(2, 40))
    events: a.Wholes = a.given("1 for an event and 0 for censoring", at_least=0, at_most=1, size="times")
    at: a.Fraction = a.given("The time to be outlasted", at_least=0)
    since: a.Fraction = a.given("An earlier time that a case has outlasted", at_least=0)
    coefficient: a.Fraction = a.given("A predictor's coefficient in a Cox model", at_least=-5, at_most=5)
    difference: a.Fraction = a.given("The gap between two cases in that predictor", above=0, at_most=20)

    def validate(self) -> None:
        a.require(self.since <= self.at, "since", "must not be after at")
        a.require(abs(self.coefficient * self.difference) <= 10, "coefficient", "× difference is past ±10")
        is_known = self.at <= max(self.times) or not self.curve.height(self.at)
        a.require(is_known, "at", "is past the last time, which is censored, so the curve is undefined there")

    def derive(self) -> None:
        self.cases = list(zip(self.times, self.events, strict=True))
        self.curve = Curve(self.cases)

    @cached_property
    def mistaken(self) -> list[a.Wrong]:
        """The curves that come of mishandling the censored cases."""
        end = max(self.times)
        return [
            a.Wrong("censored-as-events", Curve([(time, 1) for time in self.times])),
            a.Wrong("censored-dropped", Curve([case for case in self.cases if case[1]])),
            a.Wrong("censored-kept", Curve([(time if event else end, event) for time, event in self.cases])),
        ]


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Followed:
    size = draw.length("times", 7 if difficulty == "easy" else 10)
    last = int(max(draw.integer(20, 48), size + 1, draw.given("at", 0) * 3 // 2))
    times = draw.given("times", draw.shuffled(draw.numbers(size, 2, last, distinct=difficulty != "hard")))
    events = draw.given("events", tuple(int(draw.chance(0.65)) for _ in times))
    at = draw.given("at", max(draw.choice(sorted(times)[size // 3 : -1]) // 1 + 1, draw.given("since", 0)))
    at = draw.given("at", min(at, max(times)))
    slope = draw.choice((-1, 1)) * draw.decimal(0.06, 0.32, 0.01)
    since, gap = draw.given("since", at * draw.integer(3, 7) // 10), draw.number("2 3")
    drawn = Followed(times=times, events=events, at=at, since=since, coefficient=slope, difference=gap)
    draw.prefer(0 < drawn.curve.height(at) < drawn.curve.height(since) < 1)
    draw.prefer(at not in times and since not in times)
    # Books differ on the median where the curve is exactly one half.
    draw.prefer(drawn.curve.median() and all(drop.survival != 0.5 for drop in drawn.curve.drops))
    draw.prefer(any(time < at and not event for time, event in drawn.cases))
    draw.prefer(difficulty != "hard" or len(set(times)) < size)
    return drawn


FAMILY = a.Family(
    title="Survival curves",
    settings="studies",
    data=a.Data(givens=["times", "events"], names=["time", "status"], rows=(8, 10), neutral=NEUTRAL),
)


@FAMILY.part
def survival(g: Followed) -> a.Answer:
    value, wrongs = g.curve.height(g.at), a.carried(g.mistaken, lambda curve: curve.height(g.at))
    return a.proportion(value, *wrongs, a.Wrong("complement", 1 - value))


@FAMILY.part(unless="the curve never falls to one half")
def median(g: Followed) -> a.Answer:
    step = 1 if all(time.denominator == 1 for time in g.times) else None
    return a.magnitude(g.curve.median(), *a.carried(g.mistaken, Curve.median), step=step)


@FAMILY.part(unless="no case outlasts since", follows=["survival"])
def conditional(g: Followed) -> a.Answer:
    wrongs = a.carried(g.mistaken, lambda curve: curve.height(g.at) / curve.height(g.since))
    later, earlier = g.curve.height(g.at), g.curve.height(g.since)
    ignored = a.Wrong("condition-ignored", later)
    return a.proportion(a.ratio(later, earlier), ignored, *wrongs)


@FAMILY.part
def hazard_ratio(g: Followed) -> a.Answer:
    slope, gap = float(g.coefficient), float(g.difference)
    return a.magnitude(
        a.exp(g.coefficient * g.difference),
        a.Wrong("hazard-scale", gap * a.exp(slope), "multiplying exp(β) by the difference"),
        a.Wrong("hazard-scale", a.exp(slope), "giving the ratio for a difference of 1"),
        a.Wrong("wrong-sign", a.exp(-slope * gap), "comparing the two the other way round"),
    )


@FAMILY.part(unless="the curve has reached 0", follows=["survival", "hazard_ratio"])
def scaled_survival(g: Followed) -> a.Answer:
    base, ratio = g.curve.height(g.at), hazard_ratio(g).value
    return a.proportion(
        a.exp(ratio * a.log(base)) if base else None,
        a.Wrong("hazard-scale", base / float(ratio), "dividing the survival probability by the hazard ratio"),
        a.Wrong("wrong-sign", float(base) ** (1 / float(ratio)), "comparing the two the other way round"),
        *a.carried(g.mistaken, lambda curve: float(curve.height(g.at)) ** float(ratio)),
    )
