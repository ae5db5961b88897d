"""Zero-inflated and hurdle Poisson models."""

import math
from collections.abc import Callable
from typing import Any, Literal

from examsmith import authoring as a

Model = Literal["inflated", "hurdle"]
MODELS: tuple[Model, ...] = ("inflated", "hurdle")


class Counts(a.Givens):
    model: Model = a.given("How the point mass at zero joins the Poisson")
    rate: a.Fraction = a.given("The Poisson mean", at_least=a.Fraction(1, 1000), at_most=30)
    zero: a.Fraction = a.given("The weight of the point mass", at_least=0, below=1)
    k: int = a.given("The positive count asked about", default=1, at_least=1, at_most=30)

    def derive(self) -> None:
        # The Poisson's own probability of zero.
        self.empty = math.exp(-self.rate)

    def weight(self, model: str, kind: type = float) -> Any:
        """What multiplies the Poisson probability of each positive count."""
        return (1 - self.zero) / (1 - a.exp(-kind(self.rate)) if model == "hurdle" else 1)

    def poisson(self, kind: type = float) -> Any:
        return a.exp(-kind(self.rate)) * self.rate**self.k / math.factorial(self.k)

    def spread(self, weight: Any) -> Any:
        """The variance, from the second moment less the squared mean."""
        return weight * (self.rate + self.rate**2) - (weight * self.rate) ** 2


def confused(g: Counts, formula: Callable[[float], float]) -> a.Wrong:
    """What the other model gives, by a formula in the weight of the positive counts."""
    rival, name = ("hurdle", "hurdle") if g.model == "inflated" else ("inflated", "zero-inflated")
    return a.Wrong("zero-models-confused", formula(g.weight(rival)), f"treating it as a {name} model")


def scaled(g: Counts, poisson: float) -> list[a.Wrong]:
    """The mistakes in weighting a Poisson probability or mean."""
    return [
        confused(g, lambda weight: weight * poisson),
        a.Wrong("zeros-not-mixed", poisson, "using the Poisson alone"),
        a.Wrong("complement", g.weight(g.model) * poisson * g.zero / (1 - g.zero), "using π for 1 − π"),
    ]


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Counts:
    model = draw.shape("model", MODELS[:1] if difficulty == "easy" else MODELS)
    zero = draw.decimal(0.1, 0.7, 0.02 if difficulty == "easy" else 0.01)
    return Counts(model=model, rate=draw.decimal(0.6, 2.6, 0.1), zero=zero, k=draw.shape("k", (1, 2, 3)))


FAMILY = a.Family(title="Counts with extra zeros", settings="portfolios", chapter=0)


@FAMILY.part(exam=False)
def p_zero(g: Counts) -> a.Answer:
    return a.proportion(
        g.zero + (1 - g.zero) * a.exp(-g.rate) if g.model == "inflated" else g.zero,
        confused(g, lambda weight: 1 - weight * (1 - g.empty)),
        a.Wrong("zeros-not-mixed", g.zero + g.empty, "adding the Poisson's zeros at full weight"),
        a.Wrong("zeros-not-mixed", g.empty, "using the Poisson alone"),
    )


@FAMILY.part
def p_count(g: Counts) -> a.Answer:
    return a.proportion(g.weight(g.model, a.Fraction) * g.poisson(a.Fraction), *scaled(g, g.poisson()))


@FAMILY.part
def mean(g: Counts) -> a.Answer:
    return a.magnitude(g.weight(g.model, a.Fraction) * g.rate, *scaled(g, float(g.rate)))


@FAMILY.part(follows=["mean"])
def variance(g: Counts) -> a.Answer:
    weight = g.weight(g.model)
    return a.magnitude(
        g.spread(g.weight(g.model, a.Fraction)),
        confused(g, g.spread),
        a.Wrong("variance-function-confused", weight * g.rate, "taking the variance to equal the mean"),
        a.Wrong("second-moment-for-variance", weight * (g.rate + g.rate**2)),
    )


@FAMILY.part(unless="only a zero-inflated model has two sources of zeros", follows=["p_zero"])
def from_mass(g: Counts) -> a.Answer:
    share = g.zero / (g.zero + (1 - g.zero) * g.empty)
    return a.proportion(
        g.zero / p_zero(g).value if g.model == "inflated" else None,
        a.Wrong("zeros-not-mixed", g.zero, "giving the weight of the point mass among all cases"),
        a.Wrong("zeros-not-mixed", g.zero / (g.zero + g.empty), "adding the Poisson's zeros at full weight"),
        a.Wrong("complement", 1 - share),
    )


@FAMILY.part(unless="it needs a hurdle model with more zeros than its Poisson distribution has", exam=False)
def matching_zero(g: Counts) -> a.Answer:
    return a.proportion(
        1 - g.weight("hurdle", a.Fraction) if g.model == "hurdle" and g.zero > g.empty else None,
        a.Wrong("zero-models-confused", g.zero, "keeping the same weight"),
        a.Wrong("zeros-not-mixed", g.zero - g.empty, "subtracting the Poisson's zeros at full weight"),
        a.Wrong("complement", g.weight("hurdle")),
    )
