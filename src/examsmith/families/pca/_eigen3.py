"""The eigenvalues and first direction of a 3x3 covariance matrix, exactly."""

import math
from functools import cached_property
from itertools import combinations

from examsmith.authoring import Exact, Fraction, Matrix, cos_third, sqrt, tidy
from examsmith.families.pca._covariance import Eigen, dot, simplest


def cross(u: tuple[Exact, ...], v: tuple[Exact, ...]) -> tuple[Exact, ...]:
    return tuple(u[i - 2] * v[i - 1] - u[i - 1] * v[i - 2] for i in range(3))


class Eigen3:
    """Its eigenvalues are the roots of λ³ − trace λ² + minors λ − determinant."""

    def __init__(self, matrix: Matrix) -> None:
        self.matrix = matrix
        self.trace = matrix[0][0] + matrix[1][1] + matrix[2][2]
        self.minors = sum(self._pair(i).determinant for i in range(3))
        self.cofactors = cross(matrix[1], matrix[2])
        self.determinant = dot(matrix[0], self.cofactors)
        # A variable that is uncorrelated with both others, if there is one.
        self.loner = next((i for i in (2, 0, 1) if not (matrix[i][i - 1] or matrix[i][i - 2])), None)

    def _pair(self, left_out: int) -> Eigen:
        kept = [i for i in range(3) if i != left_out]
        return Eigen([[self.matrix[i][j] for j in kept] for i in kept])

    @cached_property
    def block(self) -> Eigen | None:
        """The two variables other than the loner."""
        return None if self.loner is None else self._pair(self.loner)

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
