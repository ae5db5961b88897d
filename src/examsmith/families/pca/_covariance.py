"""Where a covariance matrix comes from: the givens, two columns of data, or an instructor's table."""

from collections.abc import Callable
from typing import Any

from examsmith import authoring as a

NEUTRAL = {"case": "observation", "cases": "observations", "measures": "variables", "outcome": "an outcome"}
RAW_VALUES = "using the raw values in place of their deviations from the mean"


class Pair(a.Givens):
    covariance: a.Matrix = a.given("The two variables' covariance matrix", size=2, must="be a covariance")

    def derive(self) -> None:
        self.eigen = a.Eigen(self.covariance)


class Sample:
    def __init__(self, *columns: a.Numbers) -> None:
        self.columns, self.size = columns, len(columns[0])
        self.means, self.centred = [a.mean(x) for x in columns], [a.centred(x) for x in columns]
        self.sums = [a.times(self.centred, x) for x in self.centred]
        self.covariance = [[total / (self.size - 1) for total in row] for row in self.sums]
        self.eigen = a.Eigen(self.covariance)
        self.uncentred = a.Eigen([[a.dot(x, y) / (self.size - 1) for y in columns] for x in columns])


def suits(setting: Any, g: Any) -> bool:
    """Whether the signs of the covariances are believable in this story."""
    return not setting.in_step or min(map(min, g.covariance)) >= 0


def from_table(most: int = 2, names: str = "variables", more: Callable[..., Any] = lambda *_: {}) -> a.Data:
    """The columns give their sample covariance matrix, rounded for print, and any `more` givens."""

    def givens(*columns: a.Numbers) -> dict[str, Any]:
        matrix = [[a.rounded(a.covariance(x, y)) for y in columns] for x in columns]
        return {"covariance": matrix, **more(*columns)}

    return a.Data(givens=givens, names=names, rows=(6, 11), columns=(2, most), neutral=NEUTRAL)
