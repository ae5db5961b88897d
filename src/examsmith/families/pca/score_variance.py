"""The variance of a weighted sum of variables, and why PCA fixes the length of the weights."""

import math
from itertools import combinations

from examsmith import authoring as a
from examsmith.families.pca._covariance import from_table, suits


class Combination(a.Givens):
    covariance: a.Matrix = a.given("The variables' covariance matrix", size=(2, 6), must="be a covariance")
    weights: a.Numbers = a.given("Each variable's weight in the sum", size="covariance", must="not be 0")

    def derive(self) -> None:
        w = self.weights
        self.diagonal = a.diagonal(self.covariance)
        # The two weights and the covariance of each pair of variables.
        self.pairs = [(w[i], w[j], self.covariance[i][j]) for i, j in combinations(range(len(w)), 2)]
        # What the variances add, and what the covariances add with each pair counted once.
        self.terms = a.dot([weight**2 for weight in w], self.diagonal), a.total(map(math.prod, self.pairs))


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Combination:
    size = draw.length("covariance", 3 if difficulty == "hard" else 2)
    signs = (1,) if difficulty == "easy" else (1, 1, -1)
    factor = [draw.integer(1, 4) * draw.choice(signs) for _ in range(size)]
    covariance = a.factor_covariance([draw.integer(1, 9) for _ in factor], (1, factor))
    largest = 4 if difficulty == "medium" else 3
    weights = [draw.integer(1, largest) * (draw.choice(signs) if j else 1) for j in range(size)]
    g = Combination(covariance=covariance, weights=tuple(map(a.Fraction, weights)))
    draw.insist(suits(draw.setting, g) and math.gcd(*weights) == 1)
    return g


FAMILY = a.Family(
    title="The variance of a weighted sum", settings="surveys", suits=suits, data=from_table(most=4), area=""
)


@FAMILY.part
def variance(g: Combination) -> a.Answer:
    (own, cross), unsigned = g.terms, a.total(abs(u * w) * c for u, w, c in g.pairs)
    return a.magnitude(
        own + 2 * cross,
        a.Wrong("dropped-cross-term", own, "adding the weighted variances alone"),
        a.Wrong("dropped-cross-term", own + cross, "counting each covariance only once"),
        a.Wrong("cross-term-sign", own - 2 * cross),
        a.Wrong("cross-term-sign", own + 2 * unsigned, "dropping a weight's sign from the covariance terms"),
    )


@FAMILY.part(follows=["variance"])
def unit_variance(g: Combination) -> a.Answer:
    raw, squared = variance(g), a.squares(g.weights)
    by_root = f"dividing the variance by the square root of {a.num(squared)}"
    return a.magnitude(
        raw.value / squared,
        a.Wrong("unnormalized", raw.value, "keeping the weights as they are given"),
        *a.carried(raw.wrongs, lambda value: value / squared),
        a.Wrong("length-unsquared", raw.value / math.sqrt(squared), by_root),
    )


@FAMILY.part(follows=["variance", "unit_variance"])
def share(g: Combination) -> a.Answer:
    along, total = unit_variance(g), a.total(g.diagonal)
    wrongs = a.carried(along.wrongs, lambda value: value / total)
    return a.proportion(along.value / total, *wrongs)
