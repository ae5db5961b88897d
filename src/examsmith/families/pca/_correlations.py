"""Whether some correlation matrix has two given directions as its first two components."""

import math
from collections.abc import Sequence
from operator import mul

# Keeps a matrix clear of being singular, and its components clear of a tie.
MARGIN = 0.01


def _solve(matrix: list[list[float]], right: Sequence[float]) -> list[float] | None:
    """Gauss-Jordan elimination of a symmetric matrix; None unless it is positive definite."""
    rows = [[*row, entry] for row, entry in zip(matrix, right, strict=True)]
    for i in range(len(rows)):
        if rows[i][i] < 1e-9:
            return None
        pivot = [entry / rows[i][i] for entry in rows[i]]
        rows = [[x - row[i] * y for x, y in zip(row, pivot, strict=True)] for row in rows]
        rows[i] = pivot
    return [row[-1] for row in rows]


def fits_correlations(first: Sequence[float], second: Sequence[float], variance: float) -> bool:
    """True only if a correlation matrix has these orthogonal components, the first with this variance.

    It builds one. PC2 starts with a middling variance and the later components share the rest equally;
    then the least change that keeps both directions and PC1's variance brings the diagonal to 1.
    """
    size, length = len(first), math.hypot(*second)
    if size < 4:
        return False
    span, squares = range(size), [(b / length) ** 2 for b in second]
    # The projection onto the later components.
    later = [[(i == j) - first[i] * first[j] - second[i] * second[j] / length**2 for j in span] for i in span]
    runner_up = ((size - variance) / (size - 1) + min(variance, (size - variance) / 1.5)) / 2
    level = (size - variance - runner_up) / (size - 2)
    gaps = [1 - variance * first[i] ** 2 - runner_up * squares[i] - level * later[i][i] for i in span]
    changes = _solve([[squares[i] * squares[j] + later[i][j] ** 2 for j in span] for i in span], gaps)
    if changes is None:
        return False
    runner_up += sum(map(mul, changes, squares))
    if not MARGIN < runner_up < variance - MARGIN:
        return False
    weighted = [[(level + change) * x for change, x in zip(changes, row, strict=True)] for row in later]
    rest = [[sum(map(mul, row, column)) for column in later] for row in weighted]
    # Every later eigenvalue must lie between 0 and PC2's.
    above_zero = [[rest[i][j] + (i == j) - (1 + MARGIN) * later[i][j] for j in span] for i in span]
    below_second = [[(runner_up - MARGIN) * (i == j) - rest[i][j] for j in span] for i in span]
    return all(_solve(matrix, gaps) for matrix in (above_zero, below_second))
