"""What the families that work from an observed series share."""

from collections.abc import Sequence
from typing import Any

from examsmith import authoring as a


class Varying(a.Givens):
    """A series that has autocorrelations."""

    series: a.Numbers = a.given("The observed values, in order", size=(3, 100), must="vary")

    def derive(self) -> None:
        self.centred = a.centred(self.series)

    def products(self, lag: int, centred: bool = True) -> a.Fraction:
        """The sum of the products of values `lag` apart. At lag 0 it is the sum of squares."""
        values = self.centred if centred else self.series
        return a.Fraction(a.dot(values[: len(values) - lag], values[lag:]))

    def r(self, lag: int, centred: bool = True) -> a.Fraction:
        return self.products(lag, centred) / self.products(0, centred)


def own_series(least: int, most: int) -> a.Data:
    """A run of rows from one column of an instructor's table."""
    return a.Data(
        givens=["series"], names=["label"], rows=(least, most), consecutive=True, neutral={"period": "period"}
    )


def fits(setting: Any, values: Sequence[a.Fraction]) -> bool:
    """Whether the story is plausible for values that a user set."""
    low, high = setting.levels
    return bool(setting.general) or all(y.denominator == 1 and low / 2 < y < 2 * high for y in values)


def suits(setting: Any, g: Any) -> bool:
    return fits(setting, g.series)


def level(draw: a.Draw) -> int:
    return draw.integer(*draw.setting.levels)


def deviations(draw: a.Draw, size: int) -> list[int]:
    """Small whole numbers that add up to zero, and that tend to follow or to oppose the one before."""
    carry, values = draw.choice((-0.6, 0.5, 0.8)), [draw.integer(-6, 6)]
    while len(values) < size:
        values.append(round(carry * values[-1]) + draw.integer(-4, 4))
    shift, spare = divmod(sum(values), size)
    return [value - shift - (place < spare) for place, value in enumerate(values)]
