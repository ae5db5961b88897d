"""What the families of linear models do with givens that make no problem, and with an instructor's table."""

from fractions import Fraction

import numpy as np
import pytest
from support.families import problem, values
from support.least_squares import data, ols, read

from examsmith.engine.own_words import OwnData
from examsmith.errors import InputError

LINE = {"x": "1,2,3,4", "y": "2,4,6,8"}


@pytest.mark.parametrize(
    ("family", "pins", "part", "cause"),
    [
        ("least-squares", {"x": "3,3,3", "y": "1,2,3"}, "slope", "x is constant"),
        ("least-squares", {"x": "1,2,3", "y": "1,2"}, "slope", "x and y must be equally long, not 3 and 2"),
        ("least-squares", {"x": "1,2,3", "y": "2,2,2"}, "correlation", "y is constant"),
        ("least-squares", {"x": "1,2", "y": "2,5"}, "se_slope", "no degree of freedom"),
        ("coefficient-table", {"estimates": "1,2", "errors": "1,0"}, "interval", "errors must be above 0"),
        ("coefficient-table", {"estimates": "1,2", "term": 2}, "interval", "term is past"),
        ("coefficient-table", {"estimates": "1,2,3", "n": 3}, "interval", "n must exceed"),
        ("prediction-interval", {"sxx": 0}, "se_mean", "sxx must be above 0"),
        ("partial-f", {"rss_reduced": 5, "rss_full": 6}, "f_statistic", "cannot exceed rss_reduced"),
        ("influence", LINE | {"case": 5}, "leverage", "case is past"),
        ("influence", LINE | {"case": 1}, "cook", "through every case"),
        ("collinearity", {"r2": 1}, "vif", "r2 must be below 1"),
        ("dummy-interaction", {"tilts": "0"}, "crossover", "parallel"),
        ("bias-variance", {"noise_variance": -1}, "test_mse", "at least 0"),
        ("selection-criteria", {"sizes": "2,1"}, "aic", "sizes must ascend"),
        ("selection-criteria", {"rss": "5,9"}, "aic", "least for the largest"),
        ("subset-selection", {"rss": range(1, 17)}, "pair_best", "cannot rise"),
        ("shrinkage", {"x": "2,2", "y": "1,2", "penalty": 1}, "ridge", "x is constant"),
        ("pcr-pls", {"loadings": "1,1;1,0"}, "coefficients", "length 1"),
        ("pcr-pls", {"covariances": "0,0"}, "pls_direction", "covariances must not be all zero"),
    ],
)
def test_refusals(family, pins, part, cause):
    with pytest.raises(InputError, match=cause):
        problem(family, pins=pins, parts=[part])


def from_table(family, predictors):
    """A problem on all 20 rows of a table, and the table's predictors and response."""
    x, y = (np.round(column, 1) for column in data(n=20, p=predictors))
    rows = [[Fraction(str(cell)) for cell in row] for row in np.c_[x, y]]
    headings = [*(f"gauge{number}" for number in range(predictors)), "output"]
    drawn = problem(family, data=OwnData(headings, rows, 20), parts=["all"], choices=5)
    assert "output" in drawn.statement
    return drawn, x, y


@pytest.mark.parametrize(
    ("family", "predictors", "part", "expected"),
    [
        ("least-squares", 1, "slope", lambda x, y: ols(x, y).params[1]),
        ("shrinkage", 1, "lasso_penalty", lambda x, y: 38 * abs(np.cov(x.T, y)[0, 1])),
        (
            "prediction-interval",
            1,
            "se_prediction",
            lambda x, y: ols(x, y).get_prediction([1, x.max()]).se_obs[0],
        ),
        ("regression-fit", 3, "f_statistic", lambda x, y: ols(x, y).fvalue),
        ("partial-f", 3, "f_statistic", lambda x, y: ols(x, y).compare_f_test(ols(x[:, 0], y))[0]),
        ("collinearity", 3, "vif", lambda x, y: 1 / (1 - ols(x[:, 1:], x[:, 0]).rsquared)),
        (
            "selection-criteria",
            3,
            "aic",
            lambda x, y: [(ols(x[:, :d], y).ssr + 2 * d * ols(x, y).scale) / 20 for d in (1, 2, 3)],
        ),
        (
            "pcr-pls",
            3,
            "pls_direction",
            lambda x, y: list((r := np.corrcoef(y, x.T)[0, 1:]) / np.linalg.norm(r)),
        ),
    ],
)
def test_own_data(family, predictors, part, expected):
    drawn, x, y = from_table(family, predictors)
    assert values(drawn)[part] == pytest.approx(expected(x, y), rel=2e-3)


def test_own_data_become_the_printed_figures():
    drawn, x, y = from_table("coefficient-table", 3)
    assert read(drawn).errors == pytest.approx(ols(x, y).bse, rel=1e-3)
    drawn, x, y = from_table("subset-selection", 4)
    assert read(drawn).rss[[1, -1]] == pytest.approx([ols(x[:, 0], y).ssr, ols(x, y).ssr], rel=1e-3)
    drawn, x, y = from_table("influence", 1)
    assert values(drawn)["cook"] == pytest.approx(
        ols(x, y).get_influence().cooks_distance[0][int(read(drawn).case) - 1]
    )


def test_a_table_with_a_repeated_column_is_refused():
    rows = [[Fraction(row), Fraction(2 * row), Fraction(row % 3)] for row in range(15)]
    with pytest.raises(InputError, match="combination of the others"):
        problem("regression-fit", data=OwnData(["a", "b", "y"], rows))
