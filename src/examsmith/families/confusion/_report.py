"""A classifier's rates as a report states them, and the confusion matrix behind them."""

from functools import lru_cache
from itertools import combinations

from examsmith import authoring as a
from examsmith.families.confusion._table import CELLS, Table

# Each rate is the sum of some cells over the sum of others. Last, the lines of caret's output that betray it.
SUMS = {
    "sensitivity": (["tp"], ["tp", "fn"], ["Sensitivity", "Balanced Accuracy", "Detection Rate"]),
    "prevalence": (["tp", "fn"], CELLS, ["Prevalence", "No Information Rate", "Detection Rate"]),
    "specificity": (["tn"], ["tn", "fp"], ["Specificity", "Balanced Accuracy"]),
    "precision": (["tp"], ["tp", "fp"], ["Pos Pred Value"]),
    "accuracy": (["tp", "tn"], CELLS, ["Accuracy", "95% CI"]),
    "npv": (["tn"], ["tn", "fn"], ["Neg Pred Value"]),
}


@lru_cache(maxsize=256)
def _solve(total: int, rates: tuple[tuple[str, a.Fraction], ...]) -> Table | None:
    """The table with these three rates, if they fix one."""
    rows = [[(c in SUMS[name][0]) - rate * (c in SUMS[name][1]) for c in CELLS] for name, rate in rates]
    cells = a.solve([*rows, [1] * len(CELLS)], (0, 0, 0, total))
    return Table(*cells) if cells else None


def _rate(meaning: str) -> a.Fraction | None:
    return a.given(f"The share of {meaning}", default=None, at_least=0, at_most=1)  # type: ignore[no-any-return]


class Report(a.Givens):
    total: int = a.given("The number of cases", at_least=2)
    sensitivity: a.Fraction | None = _rate("positives that are flagged")
    prevalence: a.Fraction | None = _rate("cases that are positive")
    specificity: a.Fraction | None = _rate("negatives cleared")
    precision: a.Fraction | None = _rate("flags that are right")
    accuracy: a.Fraction | None = _rate("cases classified correctly")
    npv: a.Fraction | None = _rate("cleared cases that are negative")

    sums = SUMS

    def validate(self) -> None:
        t, advice = self.table, ": if they are rounded, set only three" * (len(self.stated) > 3)
        possible = min(t.cells) >= 0 and t.positives and t.negatives and self.fits(t)
        a.require(possible, a.listed(list(self.stated)), f"fit no table together{advice}")

    def fits(self, table: Table, places: range = range(2, 9)) -> bool:
        """Whether each stated rate is the table's, exactly or rounded to one of these numbers of decimals."""
        pairs = [(rate, getattr(table, name)) for name, rate in self.stated.items()]
        return all(x == own or (own and x in (a.rounded(own, n) for n in places)) for x, own in pairs)

    def derive(self) -> None:
        self.stated = {name: rate for name in SUMS if (rate := getattr(self, name)) is not None}
        a.require(len(self.stated) >= 3, "three", f"of {a.listed(list(SUMS))} are needed")
        trios = combinations(self.stated.items(), 3)
        found = [(list(dict(trio)), table) for trio in trios if (table := _solve(self.total, trio))]
        a.require(found, a.listed(list(self.stated)), "do not fix the sizes of the cells")
        # The first three rates that fix the cells, and the cells that they give if they are exact.
        self.solution = found[0]
        solved = self.solution[1]
        whole = tuple(map(round, solved.cells))
        near = solved if whole == solved.cells else Table(*whole)
        is_close = near is solved or 4 * max(map(abs, a.differences(near.cells, solved.cells))) < 1
        # The whole counts close to the solution, if the rates are theirs rounded.
        self.table = near if is_close and self.fits(near) else solved
        self.is_rounded = not self.fits(self.table, range(0))
        self.is_whole = all(cell.denominator == 1 for cell in self.table.cells)

    @property
    def crossing(self) -> list[str]:
        """The rates that give FP once the sensitivity is used. None do if four equations must be solved."""
        used = self.solution[0]
        plain = "prevalence" in used or self.sensitivity not in (0, 1)
        tidy = all(10**6 % cell.denominator == 0 for cell in self.table.cells) and not self.is_rounded
        stepwise = plain and tidy and "sensitivity" in used and "npv" not in used
        return [name for name in used if stepwise and name not in ("sensitivity", "prevalence")]

    def line(self, name: str) -> tuple[a.Fraction, a.Fraction]:
        """What a rate says of the false positives: FP = intercept + slope x actual positives."""
        rate, sensitivity = self.stated[name], self.stated["sensitivity"]
        if name == "precision":
            return a.Fraction(0), sensitivity * (1 / rate - 1)
        return (1 - rate) * self.total, (rate if name == "specificity" else sensitivity) - 1

    def caret(self, positive: str, negative: str) -> str | None:
        """None unless caret would print every stated rate exactly, and the rest as numbers."""
        exact = not self.is_rounded and all(10_000 % rate.denominator == 0 for rate in self.stated.values())
        if not (exact and self.is_whole and 0 < self.table.flagged < self.total <= 2000):
            return None
        hidden = [line for name in SUMS if name not in self.stated for line in SUMS[name][2]]
        return a.r.confusion_matrix(self.table, positive, negative, [*CELLS, "Detection Prevalence", *hidden])
