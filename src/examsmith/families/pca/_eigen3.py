"""The eigenvalues and first direction of a 3x3 covariance matrix, exactly."""

import math
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from examsmith.authoring import Exact, Fraction, Matrix, cos_third, rounded, sqrt, tidy
from examsmith.families.pca._eigen2 import Eigen
from examsmith.families.pca._vectors import cross, dot, simplest


class Elimination(NamedTuple):
    """Solving two rows of (S − λ₁I)v = 0 by hand. Rows and entries of v are counted from 0."""

    # The entry that is eliminated, the one that is then found, and the one that is set to 1.
    entries: tuple[int, ...]
    # The row that has the eliminated entry, and the other.
    rows: tuple[int, int]
    # The multiples of those two rows that add up to `remainder`, which lacks that entry.
    multiples: tuple[Fraction, ...]
    remainder: list[Fraction]
    solution: list[Fraction]


class Eigen3:
    """Its eigenvalues are the roots of λ³ − trace λ² + minors λ − determinant."""

    def __init__(self, matrix: Matrix) -> None:
        self.matrix = matrix
        self.trace = matrix[0][0] + matrix[1][1] + matrix[2][2]
        self.minors = sum(self.minor(i, i) for i in range(3))
        self.determinant = dot(matrix[0], cross(matrix[1], matrix[2]))
        # A variable that is uncorrelated with both others, if there is one.
        self.loner = next((i for i in (2, 0, 1) if not (matrix[i][i - 1] or matrix[i][i - 2])), None)

    def _without(self, row: int, column: int) -> list[tuple[Fraction, ...]]:
        return [kept[:column] + kept[column + 1 :] for i, kept in enumerate(self.matrix) if i != row]

    def minor(self, row: int, column: int) -> Fraction:
        (a, b), (c, d) = self._without(row, column)
        return a * d - b * c

    @cached_property
    def block(self) -> Eigen | None:
        """The two variables other than the loner."""
        return None if self.loner is None else Eigen(self._without(self.loner, self.loner))

    def polynomial(self, x: Fraction) -> Fraction:
        value: Fraction = ((x - self.trace) * x + self.minors) * x - self.determinant
        return value

    def _roots_above(self, x: Fraction) -> int:
        """Descartes' rule of signs, which counts exactly when every root is real."""
        slope = (3 * x - 2 * self.trace) * x + self.minors
        signs = [term > 0 for term in (1, 3 * x - self.trace, slope, self.polynomial(x)) if term]
        return sum(signs[i] != signs[i + 1] for i in range(len(signs) - 1))

    @cached_property
    def rational_root(self) -> Fraction | None:
        """The least rational eigenvalue. It is a multiple of the entries' unit, so bisect on those."""
        unit = Fraction(1, math.lcm(*(entry.denominator for row in self.matrix for entry in row)))
        for above in (2, 1, 0):
            low, high = -1, math.ceil(self.trace / unit)
            while high - low > 1:
                middle = (low + high) // 2
                low, high = (middle, high) if self._roots_above(middle * unit) > above else (low, middle)
            if self.polynomial(high * unit) == 0:
                return high * unit
        return None

    def others(self, root: Fraction) -> tuple[Fraction, Fraction]:
        """The sum and the product of the other two eigenvalues."""
        return self.trace - root, self.minors - root * (self.trace - root)

    @cached_property
    def values(self) -> tuple[Exact, ...]:
        """The eigenvalues, the largest first."""
        if (root := self.rational_root) is not None:
            total, product = self.others(root)
            half_gap = sqrt(total**2 / 4 - product)
            return tuple(sorted((root, total / 2 + half_gap, total / 2 - half_gap), reverse=True))
        # Viète's trigonometric solution, about the mean of the roots.
        mean = self.trace / 3
        square = mean**2 - self.minors / 3
        cosine = -self.polynomial(mean) / (2 * square) / sqrt(square)
        up, down = (2 * sqrt(square) * cos_third(side * cosine) for side in (1, -1))
        return mean + up, mean - up + down, mean - down

    @cached_property
    def equations(self) -> list[tuple[Exact, ...]]:
        """The rows of S − λ₁I."""
        return [
            tuple(entry - self.values[0] if i == j else entry for j, entry in enumerate(row))
            for i, row in enumerate(self.matrix)
        ]

    @cached_property
    def vector(self) -> tuple[Exact, ...] | None:
        """PC1's eigenvector in its simplest form; None if the largest eigenvalue is repeated."""
        for first, second in combinations(self.equations, 2):
            normal = cross(first, second)
            # Without a rational root no entry is zero; with one, a zero may hide in a product of surds.
            normal = normal if self.rational_root is None else tuple(map(tidy, normal))
            if any(entry != 0 for entry in normal):
                return simplest(normal)
        return None

    @property
    def rational(self) -> bool:
        """Whether λ₁ is rational."""
        return isinstance(self.values[0], Fraction)

    @cached_property
    def elimination(self) -> Elimination:
        """The working that leads to `vector`: exact if λ₁ is rational, and otherwise in decimals."""
        rows = [tuple(x if self.rational else rounded(x, 40) for x in row) for row in self.equations]
        # The least parallel rows, and the largest entry set to 1, keep rounding from growing.
        normals = {pair: cross(rows[pair[0]], rows[pair[1]]) for pair in combinations(range(3), 2)}
        pair = max(normals, key=lambda pair: dot(normals[pair], normals[pair]))
        normal = normals[pair]
        fixed = max((2, 1, 0), key=lambda j: abs(normal[j]))
        gone, found = (j for j in range(3) if j != fixed)
        pivot, other = sorted(pair, key=lambda i: -abs(rows[i][gone]))
        multiples = (-rows[other][gone] / rows[pivot][gone], Fraction(1))
        multiples = simplest(multiples) if self.rational and multiples[0] else multiples
        remainder = [dot(multiples, column) for column in zip(rows[pivot], rows[other], strict=True)]
        solution = [entry / normal[fixed] for entry in normal]
        return Elimination((gone, found, fixed), (pivot, other), multiples, remainder, solution)
