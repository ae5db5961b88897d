from fractions import Fraction

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from examsmith import authoring as a
from examsmith.errors import InputError


class Covariance(a.Givens):
    matrix: a.Matrix = a.given("Any", must="be a covariance")


def exact(rows):
    return tuple(tuple(Fraction(int(entry)) for entry in row) for row in rows)


def squares(size):
    row = st.lists(st.integers(-3, 3), min_size=size, max_size=size)
    return st.lists(row, min_size=size, max_size=size).map(np.array)


@given(squares(2))
def test_components_agree_with_numpy(root):
    matrix = root @ root.T
    assume(matrix.any())
    eigen = a.Eigen(exact(matrix))
    values, directions = np.array(eigen.values, float), np.array(eigen.directions, float)
    assert values == pytest.approx(np.linalg.eigvalsh(matrix)[::-1], abs=1e-9)
    assert directions.T @ np.diag(values) @ directions == pytest.approx(matrix, abs=1e-9)
    assert directions @ directions.T == pytest.approx(np.eye(2))
    assert all(row[np.flatnonzero(row)[0]] > 0 for row in directions)


@given(squares(3))
@settings(max_examples=15)
def test_three_components_agree_with_numpy(root):
    matrix = root + root.T
    eigen, values = a.Eigen3(exact(matrix)), np.linalg.eigvalsh(matrix)[::-1]
    assert np.array(eigen.values, float) == pytest.approx(values, abs=1e-9)
    for j, value in enumerate(values):
        if np.isclose(values, value).sum() == 1:
            vector = np.array(eigen.vector(j), float)
            assert vector.any() and matrix @ vector == pytest.approx(value * vector, abs=1e-6)


def test_refuses_what_has_no_one_answer():
    with pytest.raises(ValueError, match="symmetric"):
        a.Eigen([[1, 2], [3, 4]])
    with pytest.raises(ValueError, match="repeated"):
        a.Eigen3([[2, 0, 0], [0, 2, 0], [0, 0, 1]]).vector(0)


@given(st.integers(1, 4).flatmap(squares))
def test_elimination_agrees_with_numpy(matrix):
    rows, targets = matrix.tolist(), range(len(matrix))
    assert a.determinant(rows) == round(np.linalg.det(matrix))
    if not a.determinant(rows):
        assert a.inverse(rows) is a.solve(rows, targets) is None
        return
    assert np.array(a.inverse(rows), float) == pytest.approx(np.linalg.inv(matrix), abs=1e-9)
    assert np.array(a.solve(rows, targets), float) == pytest.approx(
        np.linalg.solve(matrix, targets), abs=1e-9
    )


@given(st.integers(2, 4).flatmap(squares), st.integers(0, 2))
def test_refuses_just_the_matrices_with_a_negative_eigenvalue(root, shrink):
    matrix = root @ root.T - shrink * np.eye(len(root))
    assume(matrix.any())
    if np.linalg.eigvalsh(matrix)[0] > -1e-9:
        Covariance(matrix=exact(matrix))
    else:
        with pytest.raises(InputError, match="not positive semi-definite"):
            Covariance(matrix=exact(matrix))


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
        Covariance(matrix=exact(matrix))
