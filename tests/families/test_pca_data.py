import numpy as np
import pytest
from hypothesis import given
from sklearn.decomposition import PCA
from support.families import assert_case, assert_values, givens, problem, trap_values, variants

from examsmith.errors import InputError

FAMILY = "pca-data"
TUTORIAL = "2.5,2.4;0.5,0.7;2.2,2.9;1.9,2.2;3.1,3.0;2.3,2.7;2.0,1.6;1.0,1.1;1.5,1.6;1.1,0.9"


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (
            TUTORIAL,
            {
                "eigenvalue_1": 1.284027712,
                "eigenvalue_2": 0.04908339894,
                "share_pc1": 0.9631813143,
                "score_1": 0.8279701862,
            },
        ),
        ("1,4;3,0", {"eigenvalue_1": 10, "eigenvalue_2": 0, "score_1": -(5**0.5)}),
        ("5,1;5,2;5,6", {"share_pc1": 1, "score_1": -2}),
        ("1,0;-1,0;0,1;0,-1", {"eigenvalue_1": 2 / 3, "share_pc1": 0.5}),
    ],
)
def test_known_answers(data, expected):
    assert_case(FAMILY, {"data": data}, expected)


@given(variants(FAMILY))
def test_agrees_with_scikit_learn(drawn):
    data = np.array(givens(drawn)["data"])
    fit = PCA().fit(data)
    expected = {
        "eigenvalue_1": fit.explained_variance_[0],
        "eigenvalue_2": fit.explained_variance_[1],
        "share_pc1": fit.explained_variance_ratio_[0],
        "score_1": fit.transform(data)[0, 0] * np.sign(fit.components_[0, 0]),
    }
    assert_values(drawn, expected)


def test_trap_values():
    data = np.array([[7, 9], [4, 3], [4, 6]])
    raw, by_n = np.linalg.eigvalsh(data.T @ data / 2), np.linalg.eigvalsh(np.cov(data.T, ddof=0))
    drawn = problem(FAMILY, pins={"data": data.tolist()}, parts=["all"])
    assert trap_values(drawn, "eigenvalue_1") == pytest.approx(
        {"uncentred": raw[1], "divisor-n": by_n[1], "diagonal-eigen": 9, "total-for-average": 3 * by_n[1]}
    )
    assert trap_values(drawn, "share_pc1") == pytest.approx(
        {"uncentred": raw[1] / raw.sum(), "diagonal-eigen": 0.75, "complement": by_n[0] / by_n.sum()}
    )


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("1,2,3;4,5,6", "needs 2 numbers in a row, not 3"),
        ("1,2;3", "needs 2 numbers in a row, not 1"),
        ("1,2;1,2", "has rows that are all alike"),
        ("1,2", "needs 2 to 30 rows"),
    ],
)
def test_refusals(data, message):
    with pytest.raises(InputError, match=f"data {message}"):
        problem(FAMILY, pins={"data": data})
