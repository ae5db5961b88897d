"""Two columns of sample data: their covariance matrix, and drawing columns that are exactly uncorrelated."""

from collections.abc import Sequence
from functools import cached_property

from examsmith.authoring import Answer, Draw, Fraction, Wrong, number
from examsmith.families.pca._eigen2 import Eigen
from examsmith.families.pca._vectors import dot

# How `Sample.uncentred` comes about.
RAW_VALUES = "using the raw values in place of their deviations from the mean"


def _products(columns: Sequence[Sequence[Fraction]], divisor: int) -> list[list[Fraction]]:
    return [[dot(first, second) / divisor for second in columns] for first in columns]


class Sample:
    def __init__(self, first: Sequence[Fraction], second: Sequence[Fraction]) -> None:
        self.size = len(first)
        self.columns = first, second
        self.means = [Fraction(sum(column), self.size) for column in self.columns]
        self.centred = [
            [x - mean for x in column] for column, mean in zip(self.columns, self.means, strict=True)
        ]
        # The sums of squares and products about the means.
        self.sums = _products(self.centred, 1)
        self.covariance = [[total / (self.size - 1) for total in row] for row in self.sums]
        self.eigen = Eigen(self.covariance)

    @cached_property
    def uncentred(self) -> Eigen:
        """What comes of skipping the centring."""
        return Eigen(_products(self.columns, self.size - 1))

    def eigenvalue(self, j: int, *wrongs: Wrong) -> Answer:
        """The variance of component j + 1, with the divisor's trap before the family's own."""
        n = self.size
        by_n = Wrong("divisor-n", self.eigen.floats[j] * (n - 1) / n, f"dividing by {n} instead of {n - 1}")
        return number(self.eigen.values[j], by_n, *wrongs, within=(0, None), follows=["eigenvalue_1"][:j])


def draw_uncorrelated(draw: Draw, size: int, reaches: tuple[int, int]) -> tuple[list[int], list[int]]:
    """Two columns of whole numbers within their reaches of 0, with means and a covariance of exactly 0."""

    def centred(reach: int) -> list[int]:
        while True:
            column = [draw.integer(-reach, reach) for _ in range(size)]
            if sum(column) == 0 and any(column):
                return column

    while True:
        first, second = map(centred, reaches)
        for _ in range(30):
            if dot(first, second) == 0:
                return first, second
            second = draw.shuffled(second)


def draw_partner(draw: Draw, column: Sequence[Fraction], wider: bool) -> list[Fraction]:
    """A column uncorrelated with this one, however untidy, that varies clearly more or clearly less."""
    partner = [Fraction(0)] * len(column)
    rows = draw.shuffled(range(len(column)))
    # In any three rows, the differences taken in turn sum to 0 and are orthogonal to the values.
    for i, j, k in zip(rows[0::3], rows[1::3], rows[2::3], strict=False):
        partner[i], partner[j], partner[k] = (
            column[j] - column[k],
            column[k] - column[i],
            column[i] - column[j],
        )
    if not any(partner):
        return [Fraction(x) for x in draw_uncorrelated(draw, len(column), (3, 3))[0]]
    spread = Sample(column, partner).eigen
    scale = Fraction(1)
    while wider and scale**2 * spread.d < 2 * spread.a:
        scale *= 2
    while not wider and 2 * scale**2 * spread.d > spread.a:
        scale /= 2
    return [scale * x for x in partner]
