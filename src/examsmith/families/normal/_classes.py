"""Two classes, in each of which one score is normal."""

import math
from statistics import NormalDist

from examsmith import authoring as a


class TwoClasses(a.Givens):
    means: a.Numbers = a.given("The score's mean in each class", size=2)
    variances: a.Numbers = a.given("The score's variance in each class", above=0, size=2)
    priors: a.Numbers = a.given("The probability of each class", above=0, below=1, size=2, must="sum to 1")

    def derive(self) -> None:
        self.laws = list(map(NormalDist, map(float, self.means), map(math.sqrt, self.variances)))

    def density(self, index: int, x: float | a.Fraction) -> float:
        return self.laws[index].pdf(float(x))


def draw_classes(draw: a.Draw, deviations: list[int], rarer: str) -> tuple[a.Numbers, a.Fraction, a.Numbers]:
    """The variances, the lesser standard deviation to two digits as a scale for the rest, and the priors."""
    variances, rare = draw.given("variances", draw.shuffled(sd**2 for sd in deviations)), draw.number(rarer)
    scale = a.Fraction(f"{math.sqrt(min(variances)):.2g}")
    return variances, scale, draw.given("priors", draw.shuffled((rare, 1 - rare)))
