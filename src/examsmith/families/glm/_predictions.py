"""Observed values beside a GLM's fitted means: the givens of deviance, and how they are drawn."""

from typing import Any, Literal

from examsmith import authoring as a
from examsmith.families.glm._links import variance_function

Distribution = Literal["normal", "poisson", "bernoulli", "gamma"]
DRAWN: dict[a.Difficulty, tuple[Distribution, ...]] = {
    "easy": ("poisson", "poisson", "normal"),
    "medium": ("poisson", "poisson", "bernoulli"),
    "hard": ("gamma", "gamma", "poisson", "bernoulli"),
}


class Predictions(a.Givens):
    distribution: Distribution = a.given("The distribution of the response")
    y: a.Numbers = a.given("The observed values", size=(1, 20))
    fitted: a.Numbers = a.given("Their fitted means", size="y")
    case: int = a.given("The case whose residuals are asked for, from 1", default=1, place_in="y")
    other: a.Numbers | None = a.given("Another case's fitted mean and Pearson residual", default=None, size=2)

    def validate(self) -> None:
        means = (*self.fitted, *(self.other or ())[:1])
        a.require(self.distribution == "normal" or min(means) > 0, "fitted", "means must be above 0")
        if self.distribution == "bernoulli":
            a.require(max(means) < 1, "fitted", "probabilities must be below 1")
            a.require(set(self.y) <= {0, 1}, "y", "must be 0 or 1 for a Bernoulli response")
        counts = all(y >= 0 and y.denominator == 1 for y in self.y)
        a.require(self.distribution != "poisson" or counts, "y", "must be counts for a Poisson response")
        a.require(self.distribution != "gamma" or min(self.y) > 0, "y", "must be above 0 for a gamma GLM")

    def derive(self) -> None:
        self.pairs = list(zip(self.y, self.fitted, strict=True))
        self.deviances = [max(self.unit_deviance(float(y), float(mean)), 0.0) for y, mean in self.pairs]
        self.chi_squares = [(y - mean) ** 2 / self.v(mean) for y, mean in self.pairs]

    def v(self, mean: a.Fraction) -> a.Fraction:
        return a.Fraction(variance_function(self.distribution, mean))

    def unit_deviance(self, y: Any, mean: Any) -> Any:
        match self.distribution:
            case "poisson":
                return 2 * ((y * a.log(y / mean) if y else 0) - (y - mean))
            case "gamma":
                return 2 * ((y - mean) / mean - a.log(y / mean))
            case "bernoulli":
                return -2 * a.log(mean if y else 1 - mean)
        return (y - mean) ** 2


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Predictions:
    distribution = draw.given("distribution", draw.shape("distribution", DRAWN[difficulty]))
    size = draw.length("y", 3 if difficulty == "easy" else 4)
    other = None
    if distribution == "bernoulli":
        fitted = draw.numbers(size, 0.1, 0.9, 0.05, name="fitted")
        y = [a.Fraction(draw.chance(0.5)) for _ in fitted]
    else:
        fitted = draw.numbers(size, 1.5, 8, 0.5, name="fitted")
        y = [a.Fraction(max(round(mean) + draw.choice((-3, -2, -1, 1, 2, 3)), 1)) for mean in fitted]
        if distribution == "poisson" and difficulty != "easy":
            y[fitted.index(min(fitted))] = a.Fraction(0)
        root, error = draw.number("2 2.5"), draw.choice((-3, -2, -1, 2, 3, 4, 5))
        other = (root**2, (round(root**2) + error - root**2) / root)
        if distribution != "poisson":
            other = (draw.decimal(2, 8, 0.5), a.Fraction(error, 10))
    case = draw.shape("case", range(1, size + 1))
    other = None if draw.pinned else other
    g = Predictions(distribution=distribution, y=draw.given("y", y), fitted=fitted, case=case, other=other)
    draw.prefer(len(set(fitted)) == size and len(set(y)) > 1 and min(g.deviances) > 0.02)
    return g
