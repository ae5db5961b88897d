"""A classifier's rates as a report states them, and the confusion matrix behind them."""

from functools import cached_property
from itertools import combinations

from examsmith.authoring import Fraction, Givens, given, listed, require
from examsmith.families.confusion._caret import printout
from examsmith.families.confusion._rebuild import SUMS, before_rounding, measure, rebuild, terms
from examsmith.families.confusion._table import Table

# The lines of caret's output that show each rate, or all but show it.
CARET_LINES = {
    "sensitivity": ("Sensitivity", "Balanced Accuracy", "Detection Rate"),
    "npv": ("Neg Pred Value",),
    "prevalence": ("Prevalence", "No Information Rate", "Detection Rate", "Detection Prevalence"),
    "specificity": ("Specificity", "Balanced Accuracy"),
    "precision": ("Pos Pred Value",),
    "accuracy": ("Accuracy", "95% CI"),
}


class Report(Givens):
    total: int = given("The number of cases", at_least=2)
    sensitivity: Fraction | None = given(
        "The share of positives that are flagged", default=None, at_least=0, at_most=1
    )
    prevalence: Fraction | None = given(
        "The share of cases that are positive", default=None, above=0, below=1
    )
    specificity: Fraction | None = given(
        "The share of negatives cleared", default=None, at_least=0, at_most=1
    )
    precision: Fraction | None = given(
        "The share of flags that are right", default=None, at_least=0, at_most=1
    )
    accuracy: Fraction | None = given(
        "The share of cases classified correctly", default=None, at_least=0, at_most=1
    )
    npv: Fraction | None = given(
        "The share of cleared cases that are negative", default=None, at_least=0, at_most=1
    )

    def validate(self) -> None:
        require(len(self.stated) >= 3, "three", f"of {listed(list(SUMS))} are needed")
        table = self.table
        fits = self.is_rounded or all(measure(table, name) == rate for name, rate in self.stated.items())
        advice = ": if they are rounded, set only three" if len(self.stated) > 3 else ""
        possible = min(table) >= 0 and 0 < table.positives < self.total
        require(fits and possible, listed(list(self.stated)), f"fit no table together{advice}")

    @cached_property
    def stated(self) -> dict[str, Fraction]:
        return {name: rate for name in SUMS if (rate := getattr(self, name)) is not None}

    @cached_property
    def solution(self) -> tuple[tuple[str, ...], Table]:
        """The first three rates that fix the cells, and the cells that they give if they are exact."""
        trios = combinations(self.stated, 3)
        tables = ((trio, rebuild(self.total, {name: self.stated[name] for name in trio})) for trio in trios)
        found = [(trio, table) for trio, table in tables if table]
        require(found, listed(list(self.stated)), "do not fix the sizes of the cells")
        return found[0]

    @cached_property
    def table(self) -> Table:
        solved = self.solution[1]
        return (
            solved
            if solved.is_whole and len(self.stated) == 3
            else before_rounding(solved, self.stated) or solved
        )

    @cached_property
    def is_rounded(self) -> bool:
        """Whether the rates are those of whole counts, rounded."""
        table = self.table
        inexact = any(measure(table, name) != rate for name, rate in self.stated.items())
        return inexact and before_rounding(table, self.stated) == table

    @property
    def stepwise(self) -> bool:
        """Whether the working can start from the sensitivity, rather than solve four equations at once."""
        used = self.solution[0]
        plain = "prevalence" in used or self.sensitivity not in (0, 1)
        tidy = all(10**6 % cell.denominator == 0 for cell in self.table) and not self.is_rounded
        return plain and tidy and "sensitivity" in used and "npv" not in used

    @property
    def crossing(self) -> list[str]:
        """The rates from which the stepwise working finds the false positives."""
        return [name for name in self.solution[0] if name not in ("sensitivity", "prevalence")]

    def line(self, name: str) -> tuple[Fraction, Fraction]:
        """What a rate says of the false positives: FP = intercept + slope x actual positives."""
        rate, sensitivity = self.stated[name], self.stated["sensitivity"]
        if name == "precision":
            return Fraction(0), sensitivity * (1 / rate - 1)
        return (1 - rate) * self.total, (rate if name == "specificity" else sensitivity) - 1

    def cells(self, name: str) -> tuple[tuple[str, ...], ...]:
        return SUMS[name]

    def terms(self, name: str) -> list[Fraction]:
        return terms(self.table, name)

    @property
    def suits_caret(self) -> bool:
        """Whether caret would print every stated rate exactly, and the rest as numbers."""
        exact = not self.is_rounded and all(10_000 % rate.denominator == 0 for rate in self.stated.values())
        return exact and self.table.is_whole and self.total <= 100_000 and 0 < self.table.flagged < self.total

    def caret(self, positive: str, negative: str) -> str:
        hidden = [line for name in SUMS if name not in self.stated for line in CARET_LINES[name]]
        return printout(Table(*map(int, self.table)), positive, negative, [*Table._fields, *hidden])
