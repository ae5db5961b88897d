"""Naming a process from its correlogram, and judging one autocorrelation."""

import math
from functools import cached_property
from typing import Literal

from examsmith import authoring as a

Process = Literal["noise", "positive", "negative", "walk", "seasonal"]
PROCESSES: dict[Process, str] = {
    "noise": "White noise",
    "positive": "An AR(1) process with a slope between 0.4 and 0.8",
    "negative": "An AR(1) process with a slope between −0.8 and −0.4",
    "walk": "A random walk",
    "seasonal": "A stationary seasonal autoregression",
}
LAGS = range(1, 13)


class Correlogram(a.Givens):
    process: Process = a.given("The process behind the correlogram")
    n: int = a.given("The length of the series", at_least=100, at_most=1000)
    errors: a.Numbers = a.given("Each lag's sampling error, in standard errors", above=-2, below=2, size=12)
    memory: a.Fraction = a.given("The size of an autoregression's slope", at_least=0.5, at_most=0.75)
    other: a.Fraction = a.given("An autocorrelation of another series", above=-1, below=1)

    def validate(self) -> None:
        a.require(self.other, "other", "must not be 0, which is significant at no length")

    @cached_property
    def correlations(self) -> list[a.Fraction]:
        memory = float(self.memory)
        shapes = {
            "noise": [0.0 for _ in LAGS],
            "positive": [memory**lag for lag in LAGS],
            "negative": [(-memory) ** lag for lag in LAGS],
            "walk": [1 - lag * (6 - 4 * memory) / self.n for lag in LAGS],
            "seasonal": [(memory + 0.1) ** (lag / 4) * (lag % 4 == 0) for lag in LAGS],
        }
        # Neighbouring autocorrelations of a persistent series err together, so its bars fall smoothly.
        scatter = {"walk": 0, "positive": 0.35, "negative": 0.35}.get(self.process, 0.85) / math.sqrt(self.n)
        pairs = zip(shapes[self.process], self.errors, strict=True)
        return [a.rounded(true + scatter * error, 2) for true, error in pairs]

    def plot(self) -> a.Figure:
        return a.correlogram(self.correlations, self.n)


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Correlogram:
    return Correlogram(
        process=draw.choice(list(PROCESSES)),
        n=draw.integer(100, 180, 4),
        errors=draw.numbers(12, -1.6, 1.6, 0.1),
        memory=draw.decimal(0.5, 0.75, 0.05),
        other=draw.choice((-1, 1)) * draw.decimal(0.11, 0.39, 0.01),
    )


FORM = a.Form(settings="quarterly")


@FORM.part
def process(g: Correlogram) -> a.Answer:
    traps = {"noise": "autocorrelation-misread", "walk": "noise-as-walk", "seasonal": "season-misread"}
    wrongs = [
        a.Wrong(traps.get(name, "ar1-memory-misread"), name, "expecting this pattern of the wrong process")
        for name in PROCESSES
        if name != g.process
    ]
    return a.choice(g.process, {str(name): text for name, text in PROCESSES.items()}, *wrongs)


@FORM.part
def statistic(g: Correlogram) -> a.Answer:
    return a.number(
        g.other * a.sqrt(g.n),
        a.Wrong("autocorrelation-misread", g.other * g.n, f"taking 1/{g.n} for the standard error"),
        a.Wrong("autocorrelation-misread", g.other * math.sqrt(g.n) / 2, "dividing by two standard errors"),
    )


@FORM.part
def least_length(g: Correlogram) -> a.Answer:
    return a.count(
        4 // g.other**2 + 1,
        a.Wrong("autocorrelation-misread", 2 // g.other**2 + 1, "leaving the 2 unsquared"),
        a.Wrong("autocorrelation-misread", 1 // g.other**2 + 1, "asking for only one standard error"),
        a.Wrong("square-omitted", 2 // abs(g.other) + 1, "taking 1/T for the standard error"),
    )
