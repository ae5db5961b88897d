"""A whole PCA by hand, from a few rows of two variables."""

from functools import cached_property

from examsmith.authoring import (
    Answers,
    Difficulty,
    Draw,
    Family,
    Fraction,
    Givens,
    Matrix,
    Wrong,
    given,
    proportion,
    require,
)
from examsmith.families.pca._eigen2 import diagonal_trap, score
from examsmith.families.pca._samples import RAW_VALUES, Sample, draw_uncorrelated
from examsmith.families.pca._settings import SURVEYS
from examsmith.families.pca._vectors import dot

# The rows, and the lines that PC1 may lie along. Each n - 1 leaves decimals that end.
SHAPES = {
    "easy": (3, ((1, 1), (1, -1), (2, 1), (1, 2))),
    "medium": (5, ((1, 1), (2, 1), (1, 2))),
    "hard": (6, ((2, -1), (1, -2), (3, 1), (1, 3), (2, 1), (1, 2))),
}


class Rows(Givens):
    data: Matrix = given("A row for each observation, with two columns", size=(2, 30))

    def validate(self) -> None:
        require(len(self.data[0]) == 2, "data", f"needs two numbers in each row, not {len(self.data[0])}")
        require(
            len(set(self.data)) > 1, "data", "has rows that are all alike, so there is no variance to share"
        )

    @cached_property
    def sample(self) -> Sample:
        return Sample(*zip(*self.data, strict=True))

    @property
    def first_centred(self) -> list[Fraction]:
        return [column[0] for column in self.sample.centred]

    @cached_property
    def projected(self) -> list[Fraction]:
        """Each centred row times PC1's whole-number vector, for the check."""
        return [dot(self.sample.eigen.vectors[0], row) for row in zip(*self.sample.centred, strict=True)]

    @property
    def projected_squares(self) -> Fraction:
        return Fraction(dot(self.projected, self.projected))


def sample(draw: Draw, difficulty: Difficulty) -> Rows:
    size, vectors = SHAPES[difficulty]
    x, y = draw.choice([v for v in vectors if v[1] > 0 or not draw.setting.in_step])
    # Uncorrelated scores, turned onto a whole-number direction, give whole data and rational eigenvalues.
    along, across = draw_uncorrelated(draw, size, (3, 2 if difficulty == "easy" else 1))
    draw.insist(dot(along, along) > dot(across, across) and along[0])
    offsets = [(s * x + t * y, s * y - t * x) for s, t in zip(along, across, strict=True)]
    draw.insist(len(set(offsets)) == size)
    means = [draw.integer(5, 20) - min(column) for column in zip(*offsets, strict=True)]
    return Rows(data=tuple((Fraction(means[0] + u), Fraction(means[1] + v)) for u, v in offsets))


def solve(g: Rows) -> Answers:
    e, raw = g.sample.eigen, g.sample.uncentred

    def mistakes(j: int, total: Fraction | int = 1, raw_total: Fraction | int = 1) -> list[Wrong]:
        return [
            Wrong("uncentred", raw.floats[j] / raw_total, RAW_VALUES),
            diagonal_trap(e, j, total),
        ]

    return {
        "eigenvalue_1": g.sample.eigenvalue(0, *mistakes(0)),
        "eigenvalue_2": g.sample.eigenvalue(1, *mistakes(1)),
        "share_pc1": proportion(
            e.share,
            *mistakes(0, e.trace, raw.trace),
            also=e.rounded_shares,
            follows=["eigenvalue_1", "eigenvalue_2"],
        ),
        "score_1": score(e, 0, g.data[0], g.first_centred),
    }


FAMILY = Family(
    name="pca-data",
    topic="pca",
    title="Components from data",
    givens=Rows,
    sample=sample,
    solve=solve,
    parts=("eigenvalue_1", "eigenvalue_2", "share_pc1", "score_1"),
    traps=("uncentred", "divisor-n", "diagonal-eigen", "unnormalized"),
    asks={
        "easy": ["eigenvalue_1 share_pc1", "eigenvalue_1 eigenvalue_2 share_pc1"],
        "medium": ["eigenvalue_1 share_pc1 score_1", "eigenvalue_1 eigenvalue_2 score_1"],
        "hard": ["eigenvalue_1 score_1", "eigenvalue_2 share_pc1 score_1"],
    },
    settings=SURVEYS,
    suits=lambda setting, g: setting.allows(g.sample.covariance),
)
