"""The components of a 2x2 covariance matrix, exactly, and the answers that families take from them."""

import math
from collections.abc import Sequence
from functools import cached_property

from examsmith.authoring import Answer, Exact, Fraction, Wrong, num, number, rounded, sqrt, undefined
from examsmith.families.pca._vectors import dot, simplest, unit

NO_DIRECTION = "the eigenvalues are equal, so no one direction is PC1"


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
    def values(self) -> tuple[Exact, Exact]:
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


def diagonal_trap(e: Eigen, j: int, over: Fraction | int = 1) -> Wrong:
    """A variable's variance read as that of component j + 1, and carried into a ratio by `over`."""
    entry = sorted((e.a, e.d), reverse=True)[j]
    return Wrong("diagonal-eigen", entry / over, f"taking the diagonal entry {num(entry)} for an eigenvalue")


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
