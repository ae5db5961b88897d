"""Covariance matrices: checking one, solving a 2x2 exactly, and drawing one with tidy answers."""

import math
from collections.abc import Sequence
from functools import cached_property
from itertools import combinations

from examsmith.authoring import (
    Answer,
    Draw,
    Exact,
    Fraction,
    Matrix,
    Wrong,
    num,
    number,
    require,
    rounded,
    sqrt,
    undefined,
)

Pair = tuple[Exact, Exact]

NO_DIRECTION = "the eigenvalues are equal, so no one direction is PC1"


def require_covariance(matrix: Matrix, name: str = "covariance") -> None:
    """Refuse a matrix that is not square, symmetric and positive semi-definite, or that is all zero."""
    size = len(matrix)
    require(len(matrix[0]) == size, name, f"must be square, but it is {size} by {len(matrix[0])}")
    pairs = list(combinations(range(size), 2))
    for i, j in pairs:
        require(
            matrix[i][j] == matrix[j][i],
            name,
            f"is not symmetric: row {i + 1}, column {j + 1} is {matrix[i][j]}, "
            f"but row {j + 1}, column {i + 1} is {matrix[j][i]}",
        )
    indefinite = "is not positive semi-definite:"
    for i in range(size):
        require(matrix[i][i] >= 0, name, f"{indefinite} the variance in row {i + 1} is negative")
    for i, j in pairs:
        require(
            matrix[i][j] ** 2 <= matrix[i][i] * matrix[j][j],
            name,
            f"{indefinite} the covariance in row {i + 1}, column {j + 1} is larger in size than "
            "the product of the two standard deviations",
        )
    require(_is_semidefinite(matrix), name, f"{indefinite} a weighted sum would have a negative variance")
    require(any(map(any, matrix)), name, "is all zero, so there is no variance to share")


def _is_semidefinite(matrix: Sequence[Sequence[Fraction]]) -> bool:
    """Regress the other variables on the first, and ask the same of what is left."""
    if not matrix:
        return True
    (variance, *covariances), *rest = matrix
    if variance < 0 or (variance == 0 and any(covariances)):
        return False
    left = [
        [x - row[0] * c / (variance or 1) for x, c in zip(row[1:], covariances, strict=True)] for row in rest
    ]
    return _is_semidefinite(left)


def dot(first: Sequence[Exact], second: Sequence[Exact]) -> Exact:
    return sum(a * b for a, b in zip(first, second, strict=True))


def simplest(vector: Sequence[Exact]) -> tuple[Exact, ...]:
    """The same direction with its first non-zero entry positive, and in lowest whole numbers if rational."""
    scale = Fraction(1 if next(entry for entry in vector if entry != 0) > 0 else -1)
    if all(isinstance(entry, int | Fraction) for entry in vector):
        scale *= Fraction(
            math.lcm(*(entry.denominator for entry in vector)),
            math.gcd(*(entry.numerator for entry in vector)),
        )
    return tuple(entry * scale for entry in vector)


def unit(vector: Sequence[Exact]) -> tuple[Exact, ...]:
    length = sqrt(dot(vector, vector))
    return tuple(entry / length for entry in vector)


class Eigen:
    """The principal components of the 2x2 covariance matrix ((a, b), (b, d)), exactly."""

    def __init__(self, matrix: Sequence[Sequence[Fraction]]) -> None:
        (self.a, self.b), (_, self.d) = matrix
        self.trace = self.a + self.d
        self.determinant = self.a * self.d - self.b**2
        self.discriminant = self.trace**2 - 4 * self.determinant
        # With equal eigenvalues, no direction varies more than another.
        self.tied = self.discriminant == 0

    @cached_property
    def values(self) -> Pair:
        """The eigenvalues, the larger first."""
        half_gap = sqrt(self.discriminant / 4)
        return self.trace / 2 + half_gap, self.trace / 2 - half_gap

    @property
    def floats(self) -> tuple[float, float]:
        """The eigenvalues quickly, for a trap's value."""
        gap = math.sqrt(self.discriminant)
        return (self.trace + gap) / 2, (self.trace - gap) / 2

    @property
    def rational(self) -> bool:
        return isinstance(self.values[0], Fraction)

    @cached_property
    def share(self) -> Exact:
        """PC1's share of the total variance."""
        return self.values[0] / self.trace

    @property
    def rounded_shares(self) -> list[Fraction]:
        """The share that follows from the rounded eigenvalue, where a solution prints one."""
        return [] if self.rational else [rounded(self.values[0]) / self.trace]

    @cached_property
    def vectors(self) -> tuple[tuple[Exact, ...], ...]:
        """Each eigenvector in its `simplest` form, not of unit length. When `tied`, the two axes."""
        if self.b == 0:
            x, y = Fraction(self.a >= self.d), Fraction(self.a < self.d)
        else:
            x, y = self.b, self.values[0] - self.a
        return simplest((x, y)), simplest((y, -x))

    @cached_property
    def directions(self) -> tuple[tuple[Exact, ...], ...]:
        """Each eigenvector with unit length and its first non-zero loading positive."""
        return tuple(map(unit, self.vectors))


def score(e: Eigen, j: int, observation: Sequence[Fraction], centred: Sequence[Fraction]) -> Answer:
    """An observation's score on component j + 1, with its traps."""
    if e.tied:
        return undefined(NO_DIRECTION)
    v, loadings = e.vectors[j], [rounded(entry) for entry in e.directions[j]]
    length = sqrt(dot(v, v))
    return number(
        dot(v, centred) / length,
        Wrong(
            "unnormalized",
            dot(v, centred) if e.rational else None,
            f"using the weights {num(v[0])} and {num(v[1])} without dividing by their length",
        ),
        Wrong(
            "uncentred", dot(v, observation) / length, "scoring the observation without subtracting the means"
        ),
        also=[dot(loadings, centred)],
    )


def along(vector: tuple[int, int], second: Fraction | int, stretch: Fraction | int) -> Matrix:
    """The matrix whose PC1 lies along the vector, with eigenvalues second + stretch x length² and second."""
    x, y = map(Fraction, vector)
    return (second + stretch * x * x, stretch * x * y), (stretch * x * y, second + stretch * y * y)


def draw_covariance(draw: Draw, vectors: Sequence[tuple[int, int]], largest: int = 60) -> Matrix:
    """A whole-number matrix with whole eigenvalues up to `largest`, and PC1 along one of the vectors."""
    vector = draw.choice(vectors)
    length_squared = dot(vector, vector)
    stretch = draw.integer(1, max(1, (largest - 2) // length_squared))
    gap = stretch * length_squared
    return along(vector, draw.integer(1, max(1, min(gap, largest - gap))), stretch)
