from fractions import Fraction

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from examsmith.errors import InputError
from examsmith.families.pca._covariance import require_covariance
from examsmith.families.pca._eigen2 import Eigen


def exact(rows):
    return tuple(tuple(Fraction(int(entry)) for entry in row) for row in rows)


def squares(size):
    row = st.lists(st.integers(-3, 3), min_size=size, max_size=size)
    return st.lists(row, min_size=size, max_size=size).map(np.array)


@given(squares(2))
def test_components_agree_with_numpy(root):
    matrix = root @ root.T
    assume(matrix.any())
    eigen = Eigen(exact(matrix))
    values, directions = np.array(eigen.values, float), np.array(eigen.directions, float)
    assert values == pytest.approx(np.linalg.eigvalsh(matrix)[::-1], abs=1e-9)
    assert directions.T @ np.diag(values) @ directions == pytest.approx(matrix, abs=1e-9)
    assert directions @ directions.T == pytest.approx(np.eye(2))
    assert all(row[np.flatnonzero(row)[0]] > 0 for row in directions)


@given(st.integers(2, 4).flatmap(squares), st.integers(0, 2))
def test_refuses_just_the_matrices_with_a_negative_eigenvalue(root, shrink):
    matrix = root @ root.T - shrink * np.eye(len(root))
    assume(matrix.any())
    if np.linalg.eigvalsh(matrix)[0] > -1e-9:
        require_covariance(exact(matrix))
    else:
        with pytest.raises(InputError, match="not positive semi-definite"):
            require_covariance(exact(matrix))


@pytest.mark.parametrize(
    ("matrix", "cause"),
    [
        ([[1, 0, 0], [0, 1, 0]], "must be square, but it is 2 by 3"),
        ([[4, 1], [2, 4]], "not symmetric: row 1, column 2 is 1, but row 2, column 1 is 2"),
        ([[4, 0], [0, -1]], "the variance in row 2 is negative"),
        ([[1, 3], [3, 4]], "larger in size than the product"),
        ([[4, 3, 3], [3, 4, -3], [3, -3, 4]], "a weighted sum would have a negative variance"),
        ([[0, 0], [0, 0]], "is all zero"),
    ],
)
def test_names_the_cause(matrix, cause):
    with pytest.raises(InputError, match=cause):
        require_covariance(exact(matrix))
