"""Exact eigenvalues and eigenvectors of symmetric rational matrices, with the steps of finding them."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple

from examsmith.authoring.algebra import (
    Rows,
    diagonal,
    dot,
    rational_eigenvalues,
    simplest,
    total,
    transposed,
    unit,
)
from examsmith.authoring.exact import cos_third, rational_root, sqrt, tidy


def _checked(matrix: Rows, size: int) -> list[list[Fraction]]:
    if len(matrix) != size or tuple(map(tuple, matrix)) != transposed(matrix):
        raise ValueError(f"the matrix must be symmetric, and {size} by {size}")
    return [list(map(Fraction, row)) for row in matrix]


class Eigen:
    """Of the matrix ((a, b), (b, d)). The `values` descend."""

    def __init__(self, matrix: Rows) -> None:
        (self.a, self.b), (_, self.d) = _checked(matrix, 2)
        self.trace, self.determinant = self.a + self.d, self.a * self.d - self.b**2
        self._square = self.trace**2 / 4 - self.determinant
        self.tied, self.rational = self._square == 0, rational_root(self._square) is not None
        # For a trap's value, which need not be exact, and so need not import sympy.
        half_gap = float(rational_root(self._square) or math.sqrt(self._square))
        self.floats = [self.trace / 2 + side * half_gap for side in (1, -1)]

    @cached_property
    def values(self) -> tuple[Any, Any]:
        half_gap = sqrt(self._square)
        return self.trace / 2 + half_gap, self.trace / 2 - half_gap

    @cached_property
    def vectors(self) -> tuple[tuple[Any, ...], ...]:
        """Each eigenvector in its `simplest` form. When `tied`, the two axes."""
        x, y = (self.b, self.values[0] - self.a) if self.b else (int(self.a >= self.d), int(self.a < self.d))
        return simplest((x, y)), simplest((y, -x))

    def vector(self, j: int) -> tuple[Any, ...]:
        return self.vectors[j]

    @cached_property
    def directions(self) -> tuple[tuple[Any, ...], ...]:
        return tuple(map(unit, self.vectors))


def _cross(u: Sequence[Any], v: Sequence[Any]) -> tuple[Any, ...]:
    return tuple(u[i - 2] * v[i - 1] - u[i - 1] * v[i - 2] for i in range(3))


class Crossing(NamedTuple):
    """The `rows` of S − λI, the `pair` of them that are least parallel, and their cross product."""

    rows: list[list[Any]]
    pair: tuple[int, int]
    normal: tuple[Any, ...]


class Eigen3:
    """Of a 3x3 matrix S. The `values` descend, and solve λ³ − trace λ² + minors λ − determinant = 0."""

    def __init__(self, matrix: Rows) -> None:
        self.matrix = matrix = _checked(matrix, 3)
        self.cofactors = [_cross(matrix[i - 2], matrix[i - 1]) for i in range(3)]
        self.trace, self.minors = total(diagonal(matrix)), total(diagonal(self.cofactors))
        self.determinant = dot(matrix[0], self.cofactors[0])
        # A row that is zero off the diagonal, if there is one.
        self.loner = next((i for i in (2, 0, 1) if not (matrix[i][i - 1] or matrix[i][i - 2])), None)
        # The rational eigenvalue from which the other two are found, if there is one.
        roots = rational_eigenvalues(matrix) if self.loner is None else [matrix[self.loner][self.loner]]
        self.root = min(roots, default=None)
        self.values = self._by_cosines() if self.root is None else self._beside(self.root)
        # Both are about the largest eigenvalue.
        self.tied, self.rational = self.values[0] == self.values[1], isinstance(self.values[0], Fraction)

    def _beside(self, root: Fraction) -> tuple[Any, ...]:
        self.other_sum, self.other_product = self.trace - root, self.minors - root * (self.trace - root)
        middle, half_gap = self.other_sum / 2, sqrt(self.other_sum**2 / 4 - self.other_product)
        return tuple(sorted((root, middle + half_gap, middle - half_gap), reverse=True))

    def _by_cosines(self) -> tuple[Any, ...]:
        """Viète's solution, about the mean of the roots."""
        mean = self.trace / 3
        square = mean**2 - self.minors / 3
        at_mean = ((mean - self.trace) * mean + self.minors) * mean - self.determinant
        cosine = -at_mean / (2 * square) / sqrt(square)
        up, down = (2 * sqrt(square) * cos_third(side * cosine) for side in (1, -1))
        return mean + up, mean - up + down, mean - down

    def crossing(self, j: int) -> Crossing:
        rows = [[self.matrix[r][c] - int(r == c) * self.values[j] for c in range(3)] for r in range(3)]
        floats = [[float(entry) for entry in row] for row in rows]
        pair = max(combinations(range(3), 2), key=lambda p: math.hypot(*_cross(*(floats[i] for i in p))))
        normal = _cross(*(rows[i] for i in pair))
        # Without a rational root no entry is zero; with one, a zero may hide in a product of surds.
        return Crossing(rows, pair, normal if self.root is None else tuple(map(tidy, normal)))

    def vector(self, j: int) -> tuple[Any, ...]:
        """The eigenvector of `values[j]`, in its `simplest` form."""
        if self.values.count(self.values[j]) > 1:
            raise ValueError("the eigenvalue is repeated, so it has no one eigenvector")
        return simplest(self.crossing(j).normal)
