"""Eigenvalues and the first direction, from a 2x2 or 3x3 covariance matrix."""

import math
from functools import cached_property
from itertools import product

from examsmith.authoring import (
    Answers,
    Difficulty,
    Draw,
    Exact,
    Family,
    Fraction,
    Givens,
    Matrix,
    Wrong,
    direction,
    given,
    proportion,
    rounded,
    vector,
    written,
)
from examsmith.families.pca._covariance import draw_covariance, require_covariance
from examsmith.families.pca._eigen2 import Eigen
from examsmith.families.pca._eigen3 import Eigen3
from examsmith.families.pca._settings import SURVEYS
from examsmith.families.pca._vectors import dot, unit

GENTLE = ((1, 1), (2, 1), (1, 2), (3, 1), (1, 3))
ANY_SLOPE = tuple((x, y * sign) for x, y in (*GENTLE, (3, 2), (2, 3), (4, 1), (1, 4)) for sign in (1, -1))
SPACE = [v for v in product((0, 1, 2), (-2, -1, 0, 1, 2), (-2, -1, 0, 1, 2)) if math.gcd(*v) == 1]
# PC1 involves all three variables, and PC2 is at right angles to it.
FRAMES = [(u, v) for u in SPACE if all(u) for v in SPACE if dot(u, v) == 0]


class Covariance(Givens):
    covariance: Matrix = given("The covariance matrix, 2x2 or 3x3", size=(2, 3))

    def validate(self) -> None:
        require_covariance(self.covariance)

    @cached_property
    def eigen(self) -> Eigen | Eigen3:
        return Eigen(self.covariance) if len(self.covariance) == 2 else Eigen3(self.covariance)

    @cached_property
    def diagonal(self) -> list[Fraction]:
        return [row[i] for i, row in enumerate(self.covariance)]

    @cached_property
    def along(self) -> tuple[Exact, ...] | None:
        """A vector along PC1, not yet of unit length; None if no one direction varies most."""
        if isinstance(self.eigen, Eigen3):
            return self.eigen.vector
        return None if self.eigen.tied else self.eigen.vectors[0]

    def image(self, vector: tuple[Exact, ...]) -> list[Exact]:
        return [dot(row, vector) for row in self.covariance]


def _with_a_loner(draw: Draw) -> Matrix:
    """Two correlated variables, and a third that is uncorrelated with them and may rank anywhere."""
    pair = draw_covariance(draw, ANY_SLOPE, 30)
    place, (first, second) = draw.integer(0, 2), Eigen(pair).values
    variance = Fraction(draw.integer(1, int(first) + 3))
    draw.insist(variance not in (first, second))
    rows = [(*row[:place], Fraction(0), *row[place:]) for row in pair]
    return (*rows[:place], tuple(variance * (j == place) for j in range(3)), *rows[place:])


def _all_correlated(draw: Draw) -> Matrix:
    (u, v), least = draw.choice(FRAMES), draw.integer(1, 6)
    first, second = draw.integer(1, 4), draw.integer(1, 2)
    draw.insist(first * dot(u, u) > second * dot(v, v))
    matrix = tuple(
        tuple(Fraction(least * (i == j) + first * u[i] * u[j] + second * v[i] * v[j]) for j in range(3))
        for i in range(3)
    )
    draw.insist(Eigen3(matrix).loner is None)
    return matrix


def sample(draw: Draw, difficulty: Difficulty) -> Covariance:
    forms = {"easy": ["pair"], "medium": ["pair", "pair", "loner"], "hard": ["loner", "full", "full"]}
    form = draw.shape("form", forms[difficulty])
    if form == "pair":
        covariance = draw_covariance(draw, GENTLE if difficulty == "easy" else ANY_SLOPE, 40)
    else:
        covariance = _with_a_loner(draw) if form == "loner" else _all_correlated(draw)
    draw.insist(draw.setting.allows(covariance))
    return Covariance(covariance=covariance)


def _same_trace(g: Covariance) -> list[list[Fraction]]:
    """Wrong eigenvalues that keep the sum and any evident eigenvalue, so that neither is a shortcut."""
    values = [rounded(value) for value in g.eigen.values]
    evident = None
    if isinstance(g.eigen, Eigen3):
        evident = g.eigen.rational_root if g.eigen.loner is None else g.diagonal[g.eigen.loner]
    kept = [] if evident is None else [values.pop(min(range(3), key=lambda i: abs(values[i] - evident)))]
    step = Fraction(10) ** math.floor(math.log10(g.eigen.trace / 8))
    high, *middle, low = values
    pairs = [(high + times * step, low - times * step) for times in range(-5, 6) if times]
    return [sorted((a, b, *middle, *kept), reverse=True) for a, b in pairs if a > b > 0]


def _as_eliminated(g: Covariance) -> list[Fraction] | None:
    """The vector with an entry of 1 that the working reaches, unless it is `along` or its opposite."""
    if g.along is None or not isinstance(g.eigen, Eigen3):
        return None
    working = g.eigen.elimination
    return None if g.along[working.entries[-1]] in (1, -1) else working.solution


def solve(g: Covariance) -> Answers:
    values, total, widest = g.eigen.values, g.eigen.trace, max(g.diagonal)
    axis = [int(i == g.diagonal.index(widest)) for i in range(len(values))]
    roots = [math.sqrt(rounded(value, 24)) for value in values]
    return {
        "eigenvalues": vector(
            values,
            Wrong("diagonal-eigen", sorted(g.diagonal, reverse=True), "reading off the variables' variances"),
            within=(0, total),
            fillers=_same_trace(g),
        ),
        "direction_1": direction(
            g.along and unit(g.along),
            Wrong("unnormalized", g.along, "stopping before dividing the eigenvector by its length"),
            Wrong("unnormalized", _as_eliminated(g), "setting one entry to 1 and not dividing by the length"),
            Wrong("diagonal-eigen", axis, "taking the variable with the largest variance as PC1"),
            follows=["eigenvalues"],
            unless="the largest eigenvalue is repeated, so no one direction varies most",
        ),
        "share_pc1": proportion(
            values[0] / total,
            Wrong("diagonal-eigen", widest / total, "taking the largest diagonal entry as PC1's variance"),
            Wrong("sd-share", roots[0] / sum(roots), "taking the square root of each eigenvalue first"),
            follows=["eigenvalues"],
            within=(Fraction(1, len(values)), 1),
        ),
        "explain": written(),
    }


FAMILY = Family(
    name="covariance-eigen",
    topic="pca",
    title="Components from a covariance matrix",
    givens=Covariance,
    sample=sample,
    solve=solve,
    parts=("eigenvalues", "direction_1", "share_pc1", "explain"),
    traps=("diagonal-eigen", "unnormalized", "sd-share"),
    asks={
        "easy": ["eigenvalues share_pc1", "eigenvalues direction_1 share_pc1"],
        "medium": ["eigenvalues direction_1 share_pc1", "eigenvalues direction_1"],
        "hard": ["eigenvalues direction_1 share_pc1", "direction_1 share_pc1"],
    },
    settings=SURVEYS,
    suits=lambda setting, g: setting.allows(g.covariance),
)
