"""What the tests of the PCA families share."""

import numpy as np
from support.families import problem

from examsmith.marking import mark


def components(covariance):
    """Numpy's eigenvalues, largest first, and directions as rows with the first non-zero entry positive."""
    variances, columns = np.linalg.eigh(covariance)
    rows = [row * np.sign(row[np.abs(row) > 1e-12][0]) for row in columns.T]
    return variances[::-1], np.array(rows[::-1])


def covariances():
    """Irrational eigenvalues, decimals, a diagonal either way round, and a singular matrix."""
    return [
        [[3, -1], [-1, 4]],
        [[0.61, 0.6], [0.6, 0.72]],
        [[1, 0], [0, 4]],
        [[4, 0], [0, 1]],
        [[1, -2], [-2, 4]],
    ]


def verdict(family, pins, part, typed):
    """The verdict on a typed answer, or the id of its trap."""
    result = mark(problem(family, pins=pins, parts=[part]).parts[0], typed)
    return result.trap or result.verdict
