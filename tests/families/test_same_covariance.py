import numpy as np
import pytest
from hypothesis import given
from support.families import assert_case, assert_values, givens, problem, trap_values, values, variants
from support.pca import components

from examsmith.errors import InputError

FAMILY = "same-covariance"


def test_known_answers():
    summary = {"eigenvalue_1": 1.8, "eigenvalue_2": 0.2, "share_pc1": 0.9, "cause": "neither"}
    accounts = {"factor_variance": 0.8, "unique_variance": 0.2, "slope": 0.8, "residual_variance": 0.36}
    assert_case(FAMILY, {"correlation": 0.8}, summary | accounts)
    assert_case(FAMILY, {"correlation": 1, "variance": "2/3"}, {"share_pc1": 1, "residual_variance": 0})


@given(variants(FAMILY))
def test_both_mechanisms_give_the_matrix_that_numpy_decomposes(drawn):
    g, key = givens(drawn), values(drawn)
    matrix = g["variance"] * np.array([[1, g["correlation"]], [g["correlation"], 1]])
    (first, second), _ = components(matrix)
    assert_values(
        drawn, {"eigenvalue_1": first, "eigenvalue_2": second, "share_pc1": first / (first + second)}
    )
    factor = np.array([[1, 1, 0], [1, 0, 1]])
    sources = np.diag([key["factor_variance"], key["unique_variance"], key["unique_variance"]])
    assert factor @ sources @ factor.T == pytest.approx(matrix)
    link = np.array([[1, 0], [key["slope"], 1]])
    assert link @ np.diag([g["variance"], key["residual_variance"]]) @ link.T == pytest.approx(matrix)


def test_trap_values():
    drawn = problem(FAMILY, pins={"correlation": 0.6, "variance": 10}, parts=["all"])
    assert trap_values(drawn, "share_pc1") == {
        "correlation-as-share": 0.6,
        "diagonal-eigen": 0.5,
        "correlation-as-covariance": 0.53,
    }
    assert trap_values(drawn, "residual_variance") == {"slope-unsquared": 4}
    assert trap_values(drawn, "slope") == {"correlation-as-covariance": 6}


@pytest.mark.parametrize(("correlation", "message"), [("-0.5", "above 0"), ("1.2", "at most 1")])
def test_refusals(correlation, message):
    with pytest.raises(InputError, match=f"correlation must be {message}"):
        problem(FAMILY, pins={"correlation": correlation})


@pytest.mark.parametrize("seed", "123456")
def test_no_option_exceeds_the_total_variance(seed):
    (part,) = problem(FAMILY, seed, pins={"correlation": 0.44}, parts=["eigenvalue_1"], choices=5).parts
    assert max(option.value for option in part.options) <= 2
