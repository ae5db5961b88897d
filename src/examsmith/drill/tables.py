"""The statistical tables that a student has at hand."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from examsmith.distributions import PrintedTable, TableName, printed_table
from examsmith.model import Problem


class Names(NamedTuple):
    label: str
    # What calls it up in the terminal.
    command: str


TABLES: dict[TableName, Names] = {
    "normal": Names("Normal table", "z"),
    "t": Names("t table", "t"),
    "chi-square": Names("Chi-square table", "chi"),
    "f": Names("F table", "f"),
}


def needed(problems: Iterable[Problem], always: Iterable[TableName] = ()) -> list[TableName]:
    names = {name for problem in problems for name in problem.tables}.union(always)
    return [name for name in TABLES if name in names]


def _rows_about(table: PrintedTable, df: int) -> list[list[str]]:
    """The row for these degrees of freedom or, where it is not printed, the one on each side."""
    by_df = {float(row[0].replace("∞", "inf")): row for row in table.rows}
    below, above = [row for row in by_df if row <= df], [row for row in by_df if row >= df]
    return [by_df[row] for row in dict.fromkeys([*below[-1:], *above[:1]])]


def text_blocks(name: TableName, width: int, df: int | None = None) -> Iterator[str]:
    """Set close. Columns that do not fit go in a further block, with the rows' labels again."""
    table = printed_table(name)
    rows = table.rows if df is None else _rows_about(table, df)
    labels, *columns = (
        [cell.rjust(max(map(len, column))) for cell in column]
        for column in zip(table.header, *rows, strict=True)
    )
    fitting = max(1, (width - len(labels[0])) // (max(len(column[0]) for column in columns) + 1))
    for start in range(0, len(columns), fitting):
        yield "\n".join(map(" ".join, zip(labels, *columns[start : start + fitting], strict=True)))
