import numpy as np
import pytest
from hypothesis import given
from support.families import assert_case, assert_values, givens, problem, trap_values, variants
from support.pca import verdict

from examsmith.errors import InputError

FAMILY = "score-variance"


@pytest.mark.parametrize(
    ("pins", "expected"),
    [
        (
            {"covariance": "9,6;6,9", "weights": "1,1"},
            {"variance": 30, "unit_variance": 15, "share": 0.8333333333},
        ),
        ({"covariance": "4,4;4,4", "weights": "1,-1"}, {"variance": 0, "share": 0}),
        ({"covariance": "4,0;0,1", "weights": "0,-1/3"}, {"variance": 1 / 9, "unit_variance": 1}),
    ],
)
def test_known_answers(pins, expected):
    assert_case(FAMILY, pins, expected)


@given(variants(FAMILY))
def test_agrees_with_numpy(drawn):
    covariance, weights = map(np.array, givens(drawn).values())
    unit = weights / np.linalg.norm(weights)
    along = unit @ covariance @ unit
    expected = {"variance": weights @ covariance @ weights, "unit_variance": along}
    assert_values(drawn, expected | {"share": along / np.linalg.eigvalsh(covariance).sum()})


def test_trap_values():
    drawn = problem(FAMILY, pins={"covariance": "5,2;2,2", "weights": "3,4"}, parts=["all"])
    assert [trap.value for trap in drawn.parts[0].traps] == [77, 101, 29]
    assert trap_values(drawn, "unit_variance") == pytest.approx(
        {
            "unnormalized": 125,
            "dropped-cross-term": 77 / 25,
            "cross-term-sign": 29 / 25,
            "length-unsquared": 25,
        }
    )


@pytest.mark.parametrize(
    ("covariance", "weights", "typed"),
    [("9,6;6,9", "1,-1", "30"), ("9,-6;-6,9", "1,1", "30"), ("4,1,2;1,4,1;2,1,4", "1,1,-1", "20")],
)
def test_the_cross_terms_sign_is_a_known_mistake(covariance, weights, typed):
    pins = {"covariance": covariance, "weights": weights}
    assert verdict(FAMILY, pins, "variance", typed) == "cross-term-sign"


def test_the_matrix_is_drawn_to_suit_the_weights():
    assert len(problem(FAMILY, pins={"weights": "1,-1,2,0.5"}).givens["covariance"]) == 4


@pytest.mark.parametrize(
    ("pins", "message"),
    [
        ({"weights": "0,0"}, "weights must not be all zero"),
        (
            {"covariance": "9,6;6,9", "weights": "1,1,1"},
            "weights needs a number for each row of covariance: 2, not 3",
        ),
        ({"covariance": "4,3,3;3,4,-3;3,-3,4"}, "covariance is not positive semi-definite"),
    ],
)
def test_refusals(pins, message):
    with pytest.raises(InputError, match=message):
        problem(FAMILY, pins=pins)
