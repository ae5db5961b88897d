"""From log-odds to a probability, in decimals, for the values that traps give."""

import math

from examsmith.authoring import Fraction


def logistic(log_odds: Fraction | float) -> float:
    # Unlike 1/(1 + exp(−x)), this form cannot overflow.
    return (1 + math.tanh(log_odds / 2)) / 2
