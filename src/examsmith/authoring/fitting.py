"""Least squares on an instructor's table, with figures rounded for print so that they can be givens."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from examsmith.authoring.algebra import dot, inverse, squares, times
from examsmith.authoring.declared import require
from examsmith.authoring.exact import significant


class Fit(NamedTuple):
    # The intercept's first.
    estimates: list[Fraction]
    errors: list[Fraction]
    rss: Fraction


def least_squares(predictors: Sequence[Sequence[Fraction]], response: Sequence[Fraction]) -> Fit:
    """With an intercept. Estimates and their standard errors have four significant digits, and RSS five."""
    columns = [[Fraction(1)] * len(response), *predictors]
    df = len(response) - len(columns)
    require(df > 0, "data", f"must have more than {len(columns)} rows in a sample to fit this model")
    inverted = inverse([times(columns, column) for column in columns]) or ()
    require(inverted, "data", "has a predictor that is constant, or a combination of the others")
    products = times(columns, response)
    estimates = times(inverted, products)
    rss = squares(response) - dot(estimates, products)
    errors = [math.sqrt(rss / df * row[place]) for place, row in enumerate(inverted)]
    return Fit(
        [significant(b, 4) for b in estimates], [significant(e, 4) for e in errors], significant(rss, 5)
    )
