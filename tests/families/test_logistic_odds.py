import numpy as np
import pytest
from hypothesis import given
from scipy.optimize import brentq
from sklearn.linear_model import LogisticRegression
from support.families import assert_case, assert_values, givens, problem, trap_values, variants

from examsmith.errors import InputError

FAMILY = "logistic-odds"
PUBLISHED = {"intercept": -6, "slopes": [0.05, 1], "x": [40, 3.5]}


@pytest.mark.parametrize(
    ("pins", "expected"),
    [
        (PUBLISHED, {"probability": 0.3775406688, "odds_ratio": 1.051271096, "even_odds": 50}),
        ({"intercept": 0, "slopes": 0, "x": 3}, {"probability": 0.5, "odds": 1, "odds_ratio": 1}),
        ({"intercept": -10.6513, "slopes": 0.0055, "x": 1000}, {"probability": 0.005758518}),
        ({"slopes": "-0.5,1,1,1", "increase": 2}, {"odds_ratio": 0.3678794412}),
    ],
)
def test_known_answers(pins, expected):
    assert_case(FAMILY, pins, expected)


@given(variants(FAMILY))
def test_agrees_with_scikit_learn(drawn):
    g, model = givens(drawn), LogisticRegression()
    model.coef_, model.intercept_ = np.array([g["slopes"]]), np.array([g["intercept"]])
    model.classes_ = np.array([0, 1])
    first, *others = g["x"]

    def chance(value):
        return model.predict_proba([[value, *others]])[0, 1]

    before, after = chance(first), chance(first + g["increase"])
    expected = {
        "probability": before,
        "odds": before / (1 - before),
        "odds_ratio": after / (1 - after) * (1 - before) / before,
        "even_odds": brentq(lambda value: chance(value) - 0.5, -100, 100),
    }
    assert_values(drawn, expected)


def test_trap_values():
    drawn = problem(FAMILY, pins=PUBLISHED | {"increase": 10}, parts=["all"])
    assert trap_values(drawn, "probability") == pytest.approx(
        {"odds-for-probability": 0.6065307, "odds-against": 0.6224593, "intercept-dropped": 0.9959299}
    )
    assert trap_values(drawn, "odds_ratio") == pytest.approx(
        {"log-odds-for-odds": 0.5, "ratio-not-compounded": 1.0512711, "odds-against": 0.6065307}
    )
    assert trap_values(drawn, "even_odds") == {"half-as-log-odds": 60, "log-odds-for-odds": 70}


@pytest.mark.parametrize(
    ("pins", "message"),
    [
        ({"slopes": "1,2", "x": "1"}, "equally long"),
        (PUBLISHED | {"intercept": "-1e9"}, "all but 0 or 1"),
        ({"slopes": "0"}, "first slope is 0"),
    ],
)
def test_refusals(pins, message):
    with pytest.raises(InputError, match=message):
        problem(FAMILY, pins=pins, parts=["even_odds"])
