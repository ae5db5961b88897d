"""The variance of a weighted sum of variables, and why PCA fixes the length of the weights."""

import math
from functools import cached_property
from itertools import combinations

from examsmith.authoring import (
    Answers,
    Difficulty,
    Draw,
    Family,
    Fraction,
    Givens,
    Matrix,
    Numbers,
    Trap,
    Wrong,
    choice,
    given,
    num,
    number,
    proportion,
    require,
    written,
)
from examsmith.families.pca._covariance import require_covariance
from examsmith.families.pca._settings import SURVEYS
from examsmith.families.pca._traps import UNITS_IGNORED
from examsmith.families.pca._vectors import dot

LENGTH_UNSQUARED = Trap(
    "length-unsquared",
    "Length not squared",
    "dividing a variance by the length of the weights instead of its square",
    "Dividing the weights by their length divides the variance by the squared length.",
)


class Combination(Givens):
    covariance: Matrix = given("The variables' covariance matrix", size=(2, 6))
    weights: Numbers = given("The weight of each variable in the sum", size=(2, 6))

    def validate(self) -> None:
        require_covariance(self.covariance)
        size = len(self.covariance)
        require(len(self.weights) == size, "weights", f"needs {size} numbers, one for each row of covariance")
        require(any(self.weights), "weights", "are all zero, so they have no direction")

    @property
    def variances(self) -> list[Fraction]:
        return [row[i] for i, row in enumerate(self.covariance)]

    @property
    def pairs(self) -> list[tuple[Fraction, Fraction, Fraction]]:
        """The two weights and the covariance of each pair of variables."""
        w = self.weights
        return [(w[i], w[j], self.covariance[i][j]) for i, j in combinations(range(len(w)), 2)]

    @cached_property
    def own_terms(self) -> Fraction:
        return Fraction(dot([weight**2 for weight in self.weights], self.variances))

    @cached_property
    def cross_terms(self) -> Fraction:
        """With each pair counted once."""
        return Fraction(sum(map(math.prod, self.pairs)))

    @property
    def covariance_with_sum(self) -> list[Fraction]:
        return [dot(row, self.weights) for row in self.covariance]

    @cached_property
    def length_squared(self) -> Fraction:
        return Fraction(dot(self.weights, self.weights))


def sample(draw: Draw, difficulty: Difficulty) -> Combination:
    size = len(draw.given("covariance", draw.given("weights", range(3 if difficulty == "hard" else 2))))
    signs = (1,) if difficulty == "easy" else (1, 1, -1)
    # A common factor plus a variance of each variable's own always makes a valid matrix.
    factor = [draw.integer(1, 4) * draw.choice(signs) for _ in range(size)]
    covariance = tuple(
        tuple(Fraction(f * h + (draw.integer(1, 9) if i == j else 0)) for j, h in enumerate(factor))
        for i, f in enumerate(factor)
    )
    draw.insist(draw.setting.allows(covariance))
    weights = [draw.integer(1, 4 if difficulty == "medium" else 3) for _ in range(size)]
    draw.insist(math.gcd(*weights) == 1)
    signed = [weights[0], *(weight * draw.choice(signs) for weight in weights[1:])]
    return Combination(covariance=covariance, weights=tuple(map(Fraction, signed)))


def solve(g: Combination) -> Answers:
    variance, total = g.own_terms + 2 * g.cross_terms, sum(g.variances)

    def dropped(over: Fraction) -> list[Wrong]:
        return [
            Wrong("dropped-cross-term", g.own_terms / over, "adding the weighted variances alone"),
            Wrong(
                "dropped-cross-term", (variance - g.cross_terms) / over, "counting each covariance only once"
            ),
        ]

    def misscaled(over: Fraction) -> list[Wrong]:
        return [
            Wrong("unnormalized", variance / over, "keeping the weights as they are given"),
            *dropped(g.length_squared * over),
            Wrong(
                "length-unsquared",
                variance / math.sqrt(g.length_squared) / over,
                f"dividing the variance by the square root of {num(g.length_squared)}",
            ),
        ]

    return {
        "variance": number(variance, *dropped(Fraction(1)), within=(0, None)),
        "unit_variance": number(
            variance / g.length_squared, *misscaled(Fraction(1)), within=(0, None), follows=["variance"]
        ),
        "share": proportion(
            variance / g.length_squared / total,
            *misscaled(Fraction(total)),
            follows=["variance", "unit_variance"],
        ),
        "constraint": choice(
            "unbounded",
            ("unbounded", "convenience", "average", "units"),
            Wrong(
                "unit-length-optional",
                "convenience",
                "supposing that the maximum exists without the constraint",
            ),
            Wrong("loading-sum", "average", "confusing the sum of the weights with the sum of their squares"),
            Wrong("units-ignored", "units", "confusing the scale of the weights with that of the variables"),
        ),
        "explain": written(),
    }


FAMILY = Family(
    name="score-variance",
    topic="pca",
    title="The variance of a weighted sum",
    givens=Combination,
    sample=sample,
    solve=solve,
    parts=("variance", "unit_variance", "share", "constraint", "explain"),
    traps=(
        "dropped-cross-term",
        "unnormalized",
        LENGTH_UNSQUARED,
        "unit-length-optional",
        "loading-sum",
        UNITS_IGNORED,
    ),
    asks={
        "easy": ["variance unit_variance", "variance unit_variance constraint"],
        "medium": ["variance unit_variance share", "variance share constraint"],
        "hard": ["variance share", "unit_variance share constraint"],
    },
    settings=SURVEYS,
    suits=lambda setting, g: setting.allows(g.covariance),
)
