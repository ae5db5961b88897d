import numpy as np
import pytest
import sympy
from hypothesis import given
from scipy import stats
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from support.families import assert_case, assert_values, givens, problem, trap_values, values, variants

from examsmith.errors import InputError

FAMILY = "cross-validation"
FOLDS = {"fold_sse": "100,140,180", "fold_size": 10}
LINE = {"x": "1,2,3", "y": "0,3,0"}
SIZES = {"cv_errors": "13,11.5,10.8,10,10.5", "standard_errors": "1,2,1,1,1"}
BOOTSTRAP = {"n": 5, "samples": 100}


@pytest.mark.parametrize(
    ("pins", "expected"),
    [
        (FOLDS, {"k_fold": 14, "standard_error": 4 / 3**0.5}),
        (LINE, {"training_error": 2, "loocv": 27}),
        (SIZES, {"limit": 11, "one_se": 3}),
        (BOOTSTRAP, {"inclusion": 0.67232, "out_of_bag": 32.768}),
        ({"n": 10_000}, {"inclusion": 0.6321389536}),
        ({"cv_errors": "11,10", "standard_errors": "0,1"}, {"one_se": 1}),
    ],
)
def test_known_answers(pins, expected):
    assert_case(FAMILY, pins, expected)


def independently(g):
    if "fold_sse" in g:
        errors = np.array(g["fold_sse"]) / g["fold_size"]
        return {"k_fold": errors.mean(), "standard_error": stats.sem(errors)}
    if "x" in g:
        x, y = np.array(g["x"])[:, None], np.array(g["y"])
        fitted = LinearRegression().fit(x, y).predict(x)
        held_out = cross_val_predict(LinearRegression(), x, y, cv=LeaveOneOut())
        return {"training_error": np.mean((y - fitted) ** 2), "loocv": np.mean((y - held_out) ** 2)}
    if "n" in g:
        times_drawn = stats.binom(int(g["n"]), 1 / g["n"])
        return {"inclusion": times_drawn.sf(0), "out_of_bag": g["samples"] * times_drawn.pmf(0)}
    errors = np.array(g["cv_errors"])
    limit = errors.min() + g["standard_errors"][errors.argmin()]
    return {"limit": limit, "one_se": np.argmax(errors <= limit) + 1}


@given(variants(FAMILY))
def test_agrees_with_scikit_learn_and_scipy(drawn):
    assert_values(drawn, independently(givens(drawn)))


def test_trap_values():
    folds, line, sizes, bootstrap = (
        problem(FAMILY, pins=pins, parts=["all"]) for pins in (FOLDS, LINE, SIZES, BOOTSTRAP)
    )
    assert trap_values(folds, "k_fold") == {"sums-averaged": 140, "best-fold": 10}
    assert trap_values(folds, "standard_error") == pytest.approx(
        {"sd-for-se": 4, "divisor-n": (32 / 9) ** 0.5, "sums-averaged": 40 / 3**0.5}
    )
    assert trap_values(line, "loocv") == {
        "training-for-test": 2,
        "leverage-unsquared": 6,
        "errors-not-averaged": 81,
    }
    assert trap_values(sizes, "one_se") == {"lowest-error": 4, "own-standard-error": 2, "largest-within": 5}
    assert trap_values(bootstrap, "inclusion") == pytest.approx(
        {"in-for-out": 0.32768, "one-draw": 0.2, "large-sample-limit": 0.6321206}
    )


def test_an_unexpanded_power_reads_back_exactly():
    (part,) = problem(FAMILY, pins=BOOTSTRAP, parts=["inclusion"]).parts
    assert sympy.sympify(part.exact) == sympy.Rational(2101, 3125)


def test_a_tie_for_the_least_error_keeps_a_choice_that_it_cannot_change():
    pins = {"cv_errors": "20,10,10", "standard_errors": "1,1,2"}
    assert values(problem(FAMILY, pins=pins, parts=["all"])) == {"one_se": 2}


@pytest.mark.parametrize(
    ("pins", "part", "message"),
    [
        ({"x": "1,1,1"}, "loocv", "x is constant"),
        ({"x": "1,1,2"}, "loocv", "no line can be fitted"),
        ({"x": "1,2,3", "y": "1,2,3,4"}, "loocv", "x and y must be equally long, not 3 and 4"),
        ({"cv_errors": "3,2,1,2", "standard_errors": "1,1"}, "limit", "equally long"),
        ({"cv_errors": "11.5,10,10", "standard_errors": "1,1,2"}, "one_se", "tie for the least error"),
        (BOOTSTRAP, "k_fold", "k_fold"),
    ],
)
def test_refusals(pins, part, message):
    with pytest.raises(InputError, match=message):
        problem(FAMILY, pins=pins, parts=[part])


def test_a_drawn_line_rises():
    for seed in range(60):
        g = givens(problem(FAMILY, str(seed), difficulty="hard", parts=["loocv"]))
        assert stats.linregress(g["x"], g["y"]).slope > 0
