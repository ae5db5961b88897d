"""What the families on costs share."""

import math
from collections.abc import Sequence

from examsmith import authoring as a
from examsmith.families.confusion._table import Cell


def lower(*figures: Cell) -> str:
    """The model with the lower figure, as an option's name."""
    return str(a.least("ab", figures, tie="tie"))


def draw_costs(draw: a.Draw, difficulty: a.Difficulty) -> tuple[a.Fraction, a.Fraction]:
    """Of a false positive, and of a true one, which at hard has a cost of its own or earns something."""
    units = draw.integer(2, 6, 2) if difficulty == "hard" else draw.integer(1, 6)
    cost_fp = a.Fraction(draw.given("cost_fp", draw.setting.cost_unit * units))
    halves = draw.shape("true positive", (1, 3, -2)) if difficulty == "hard" else 0
    return cost_fp, draw.given("cost_tp", halves * cost_fp / 2)


def swapping(cost_fn: a.Fraction, cost_fp: a.Fraction) -> str:
    return f"charging {a.money(cost_fp)} for a false negative and {a.money(cost_fn)} for a false positive"


def from_rounded(shares: Sequence[Cell], prices: Sequence[Cell]) -> list[a.Fraction]:
    """The least and greatest expected cost from shares at four decimals, whichever way a 5 is rounded."""
    ways = [(math.ceil(units - 0.5), math.floor(units + 0.5)) for units in (float(x * 10**4) for x in shares)]
    costs = [(down * price, up * price) for (down, up), price in zip(ways, prices, strict=True)]
    return [a.ratio(sum(map(end, costs)), 10**4) for end in (min, max)]
