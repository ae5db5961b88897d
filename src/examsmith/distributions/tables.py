"""The printed tables, and what a student reads from them."""

import math
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

TableName = Literal["normal", "t", "chi-square", "f"]
F_LEVEL = Fraction(95, 100)
_HEADINGS: dict[TableName, tuple[str, str]] = {
    "normal": (
        "Standard normal distribution",
        r"Each entry is \(\Phi(z) = P(Z \le z)\). For negative \(z\), use \(\Phi(-z) = 1 - \Phi(z)\).",
    ),
    "t": (
        "Student's t distribution",
        r"Each entry is the value \(t\) for which \(P(T \le t)\) is its column's heading.",
    ),
    "chi-square": (
        "Chi-square distribution",
        r"Each entry is the value \(x\) for which \(P(X \le x)\) is its column's heading.",
    ),
    "f": (
        "F distribution",
        r"Each entry is the value \(x\) for which \(P(F \le x) = 0.95\). The numerator's degrees of freedom "
        "are above the columns, and the denominator's beside the rows.",
    ),
}


class PrintedTable(NamedTuple):
    title: str
    # Markdown with math. The header and the rows are plain text, each row led by its label.
    note: str
    header: list[str]
    rows: list[list[str]]


@cache
def printed_table(name: TableName) -> PrintedTable:
    """The entries are stored, since finding 800 quantiles would take longer than typesetting a paper."""
    lines = Path(__file__).with_name(f"{name}.csv").read_text("utf-8").splitlines()
    header, *rows = (line.split(",") for line in lines)
    return PrintedTable(*_HEADINGS[name], header, rows)


def entries(name: TableName, column: Fraction, df: Fraction) -> tuple[Fraction, ...]:
    """The entry for these degrees of freedom or, between two rows, both. None if there is no such column."""
    table = printed_table(name)
    found = [index for index, heading in enumerate(table.header) if index and Fraction(heading) == column]
    by_df = {math.inf if row[0] == "∞" else int(row[0]): row for row in table.rows}
    below, above = [row for row in by_df if row <= df], [row for row in by_df if row >= df]
    if not (found and below and above):
        return ()
    return tuple(Fraction(by_df[row][found[0]]) for row in dict.fromkeys([below[-1], above[0]]))
