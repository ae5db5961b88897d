"""Two classes, in each of which one score is normal."""

import math
from functools import cached_property
from statistics import NormalDist

from examsmith.authoring import Draw, Fraction, Givens, Numbers, given, require


class TwoClasses(Givens):
    means: Numbers = given("The score's mean in each class", size=2)
    variances: Numbers = given("The score's variance in each class", above=0, size=2)
    priors: Numbers = given("The probability of each class", above=0, below=1, size=2)

    def validate(self) -> None:
        require(sum(self.priors) == 1, "priors", f"must sum to 1, not {float(sum(self.priors)):.15g}")

    @cached_property
    def laws(self) -> list[NormalDist]:
        return list(map(NormalDist, map(float, self.means), map(math.sqrt, self.variances)))

    def density(self, index: int, x: float | Fraction) -> float:
        return self.laws[index].pdf(float(x))


def draw_priors(draw: Draw, percents: tuple[int, ...]) -> Numbers:
    """The rarer class has one of these percentages, and may come first or second."""
    rare = Fraction(draw.choice(percents), 100)
    priors: Numbers = draw.given("priors", tuple(draw.shuffled((rare, 1 - rare))))
    return priors


def tidy_deviation(variance: Fraction) -> Fraction:
    """The standard deviation to two digits, as a scale for drawing givens that suit those that are set."""
    return Fraction(f"{math.sqrt(variance):.2g}")
