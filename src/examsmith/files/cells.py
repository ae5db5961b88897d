"""A table's cells and rows, whatever file they came from."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from msgspec import Struct

from examsmith.errors import InputError

MOST_ROWS = 100_000
MOST_CELLS = 5_000_000
# A spreadsheet's last row. A damaged workbook can name a later one, with billions of empty rows before it.
_LAST_ROW = 2**20
TOTAL = re.compile(r"(?:totals?|sum|mean|average):?", re.IGNORECASE)
FORMULA = re.compile(r"'*\s*[=+\-@]")


class Cell(Struct, frozen=True, array_like=True):
    """Trimmed text. Only a workbook has kinds other than text.

    A date's text is ISO (2026-03-10), and a percentage's is its value (0.63 for 63%). Verbatim text is known
    to be as it was typed, whereas a CSV's may be a number that a spreadsheet made of it.
    """

    text: str
    kind: Literal["text", "verbatim", "number", "percent", "date", "merged"] = "text"


class Row(Struct, frozen=True):
    # As a spreadsheet numbers it, from 1.
    number: int
    # Without trailing empty cells.
    cells: tuple[Cell, ...]

    def cell(self, column: int) -> Cell:
        return self.cells[column] if column < len(self.cells) else Cell("")

    @property
    def texts(self) -> tuple[str, ...]:
        return tuple(cell.text for cell in self.cells)


def unguarded(text: str) -> str:
    """Without the apostrophe that keeps a formula from running."""
    text = text.strip()
    return text.removeprefix("'") if FORMULA.match(text) else text


def filled_rows(lines: Iterable[list[Cell]], path: Path) -> list[Row]:
    rows, size = [], 0
    for number, cells in enumerate(lines, 1):
        size += len(cells)
        while cells and not cells[-1].text:
            cells.pop()
        if cells:
            rows.append(Row(number, tuple(cells)))
        if len(rows) > MOST_ROWS or size > MOST_CELLS or number > _LAST_ROW:
            raise InputError(f"{path} is too large: the limit is {MOST_ROWS:,} rows or {MOST_CELLS:,} cells")
    return rows
