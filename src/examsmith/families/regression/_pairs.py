"""Points in the plane and their least squares line."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations_with_replacement
from typing import Any

from examsmith import authoring as a

DATA = a.Data(givens=["x", "y"], names=["predictor", "response"], neutral={"cases": "cases"})


class Pairs(a.Givens):
    x: a.Numbers = a.given("The predictor's values", size=(2, 100), must="vary")
    y: a.Numbers = a.given("The response's values", size="x")

    def derive(self) -> None:
        self.n = len(self.x)
        self.mean_x, self.mean_y = a.mean(self.x), a.mean(self.y)
        self.deviations = a.centred(self.x), a.centred(self.y)
        self.sum_xx, self.sum_xy, self.sum_yy = a.squares(self.x), a.dot(self.x, self.y), a.squares(self.y)
        self.sxx = self.sum_xx - self.n * self.mean_x**2
        self.sxy = self.sum_xy - self.n * self.mean_x * self.mean_y
        self.syy = self.sum_yy - self.n * self.mean_y**2
        self.slope = self.sxy / self.sxx
        self.intercept = self.mean_y - self.slope * self.mean_x
        self.residuals = a.differences(self.y, map(self.fit, self.x))
        self.rss = self.syy - self.slope * self.sxy
        # Whether the line can be printed exactly in a few decimals.
        self.tidy = all(10_000 % value.denominator == 0 for value in (self.slope, self.intercept, self.rss))

    def fit(self, x: Any) -> Any:
        return self.intercept + self.slope * x

    def leverage_at(self, x: a.Fraction) -> Any:
        return a.Fraction(1, self.n) + (x - self.mean_x) ** 2 / self.sxx


def suits(setting: Any, g: Any) -> bool:
    return bool(setting.rises == (g.slope >= 0))


@cache
def _tidy_deviations(n: int) -> list[tuple[int, ...]]:
    """Those that sum to 0 and whose squares sum to a large divisor of 200, which keeps every slope short."""
    heads = combinations_with_replacement(range(-6, 7), n - 1)
    rows = [(*head, -sum(head)) for head in heads if head[-1] <= -sum(head) <= 7]
    return [row for row in rows if len(set(row)) >= n - 1 and sum(d * d for d in row) in (20, 40, 50, 100)]


def _with_whole_mean(values: Sequence[int]) -> list[int]:
    short = -sum(values) % len(values)
    return [value + (place < short) for place, value in enumerate(values)]


def draw_pairs(draw: a.Draw, n: int) -> dict[str, Any]:
    """Whole numbers with whole means, scattered about a line that runs as the setting's does."""
    n = draw.length("x", n)
    if 4 <= n <= 6:
        centre = draw.integer(7, 9)
        drawn = [centre + deviation for deviation in draw.choice(_tidy_deviations(n))]
    else:
        drawn = sorted(_with_whole_mean([draw.integer(1, 14) for _ in range(n)]))
    x = draw.given("x", drawn)
    slope, level = draw.decimal(0.5, 2.4, 0.1) * (1 if draw.setting.rises else -1), draw.integer(28, 48)
    y = [round(level + slope * deviation) + draw.integer(-6, 6) for deviation in a.centred(x)]
    return {"x": x, "y": draw.given("y", _with_whole_mean(y))}
