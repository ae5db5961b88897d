import numpy as np
import pytest
from hypothesis import given
from scipy.stats import norm
from support.families import assert_case, assert_values, givens, problem, trap_values, values, variants

from examsmith.errors import InputError
from examsmith.marking import mark

FAMILY = "normal-posterior"


def posterior(weights):
    return weights[0] / weights.sum()


@pytest.mark.parametrize(
    ("pins", "expected"),
    [
        ({"means": "10,0", "variances": "36,36", "priors": "0.8,0.2", "x": 4}, {"posterior": 0.7518524533}),
        ({"means": "-1,1", "variances": "2,2", "priors": "0.5,0.5", "x": 0}, {"predicted": "tie"}),
        ({"means": "0,0", "variances": "1,4", "priors": "1/3,2/3", "x": 0}, {"predicted": "tie"}),
        # Both densities underflow a float here.
        ({"means": "0,1", "variances": "1,1", "priors": "0.5,0.5", "x": -900}, {"posterior": 1}),
    ],
)
def test_known_answers(pins, expected):
    assert_case(FAMILY, pins, expected)


@given(variants(FAMILY))
def test_agrees_with_scipy(drawn):
    g = givens(drawn)
    densities = norm.pdf(g["x"], g["means"], np.sqrt(g["variances"]))
    weights = densities * g["priors"]
    assert_values(
        drawn,
        {
            "likelihood_ratio": densities[0] / densities[1],
            "posterior": posterior(weights),
            "predicted": ("first", "second")[weights.argmax()],
        },
    )


def test_trap_values():
    means, priors = np.array([10, 16]), np.array([0.3, 0.7])
    pins = {"means": "10,16", "variances": "4,25", "priors": "0.3,0.7", "x": 12}
    densities = norm.pdf(12, means, [2, 5])
    assert trap_values(problem(FAMILY, pins=pins, parts=["posterior"]), "posterior") == pytest.approx(
        {
            "ignore-priors": posterior(densities),
            "variance-as-sd": posterior(priors * norm.pdf(12, means, [4, 25])),
            "drop-sigma": posterior(priors * densities * [2, 5]),
            "unnormalized-posterior": 0.3 * densities[0],
        }
    )


def test_neither_the_larger_prior_nor_the_nearer_mean_is_a_shortcut():
    by_prior = by_mean = 0
    for seed in range(150):
        drawn = problem(FAMILY, str(seed), parts=["predicted"])
        g, answer = givens(drawn), ("first", "second").index(values(drawn)["predicted"])
        by_prior += np.argmax(g["priors"]) == answer
        by_mean += np.argmin(np.abs(np.subtract(g["means"], g["x"]))) == answer
    assert 45 <= by_prior <= 105 and 45 <= by_mean <= 105


@pytest.mark.parametrize(
    ("pins", "message"),
    [
        ({"priors": "0.5,0.6"}, "priors must sum to 1, not 1.1"),
        ({"priors": "0,1"}, "priors must be above 0"),
        ({"means": "1,2,3"}, "means needs 2 numbers, not 3"),
        ({"variances": "1,0"}, "variances must be above 0"),
    ],
)
def test_refusals(pins, message):
    with pytest.raises(InputError, match=message):
        problem(FAMILY, pins=pins)


@given(variants(FAMILY))
def test_working_in_four_decimals_is_marked_right(drawn):
    g, parts = givens(drawn), {part.name: part for part in drawn.parts}
    densities = norm.pdf(g["x"], g["means"], np.sqrt(g["variances"]))
    short = densities.round(4)
    assert mark(parts["likelihood_ratio"], f"{short[0] / short[1]:.4f}").verdict == "right"
    # The nudge rounds a product that ends in 5 upwards, as a student does.
    for products in (short * g["priors"], densities * g["priors"]):
        assert mark(parts["posterior"], f"{posterior((products + 1e-12).round(4)):.4f}").verdict == "right"


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_only_easy_has_equal_variances_and_only_hard_skips_the_density_ratio(difficulty):
    for seed in range(10):
        drawn = problem(FAMILY, str(seed), difficulty=difficulty)
        assert (len(set(givens(drawn)["variances"])) == 1) == (difficulty == "easy")
        assert ("likelihood_ratio" in values(drawn)) == (difficulty != "hard")
