"""Columns of an instructor's data file, however a spreadsheet or a statistics program saved it."""

import re
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path

from examsmith.engine import OwnData
from examsmith.errors import InputError, quoted, unknown
from examsmith.files.cells import TOTAL
from examsmith.files.tables import Cell, Row, read_sheets
from examsmith.questions.fields import FieldError, at

_ROWS_ABOVE_HEADER = 30
_MISSING = re.compile(r"|n/?a|n\.a\.|nan|null|none|missing|<na>|[-–—?.*]+|#[\w/]+[!?]?", re.IGNORECASE)
_NOISE = re.compile(r"[$€£\s'’]")
# A number whose decimal mark is the key.
_NUMBERS = {
    mark: re.compile(
        rf"[+-]?(?:(?:[1-9]\d{{0,2}}(?:\{group}\d{{3}}){{1,6}}|\d{{1,20}})(?:\{mark}\d{{0,20}})?|\{mark}\d{{1,20}})"
        r"(?:e[+-]?\d{1,2})?%?",
        re.IGNORECASE | re.ASCII,
    )
    for mark, group in (".,", ",.")
}


def read_data(
    path: Path, columns: Sequence[str], size: int | None, decimal: str | None
) -> tuple[OwnData, int]:
    """The rows that have every column, and how many were left out for a missing value."""
    with at("data"):
        tables = list(read_sheets(path).values())
        if not tables:
            raise InputError(f"{path} is empty")
    with at("columns"):
        header, rows, positions = _find_columns(path, tables, columns)
    rows = [row for row in rows if not TOTAL.fullmatch(row.cells[0].text)]
    whole = [row for row in rows if not any(_MISSING.fullmatch(row.cell(n).text) for n in positions)]
    with at("data"):
        # Its columns may have shifted: a comma split a number, or R wrote row names with no heading.
        if row := next((row for row in rows if row.cell(len(header.cells)).text), None):
            raise InputError(f"{path}, row {row.number}: it has more cells than headings. Head each column.")
        mark = decimal or _decimal_mark(path, whole, positions)
        values = [_column(path, whole, position, mark) for position in positions]
    skipped = (
        sum(len(row.cells) > 1 for row in rows) - len(whole) if len(positions) > 1 else len(rows) - len(whole)
    )
    return OwnData(tuple(columns), tuple(zip(*values, strict=True)), size), skipped


def _plain(heading: str) -> str:
    return " ".join(heading.casefold().split())


def _find_columns(
    path: Path, tables: list[list[Row]], columns: Sequence[str]
) -> tuple[Row, list[Row], list[int]]:
    wanted = list(map(_plain, columns))
    if len(set(wanted)) < len(wanted):
        raise InputError("a column is named twice")
    tops = [(row, rows) for rows in tables for row in rows[:_ROWS_ABOVE_HEADER]]
    header, rows = max(
        tops, key=lambda top: (len(set(wanted) & set(map(_plain, top[0].texts))), len(top[0].cells))
    )
    headings = list(map(_plain, header.texts))
    if not columns:
        raise InputError(f"name the columns to use, from {', '.join(map(quoted, header.texts[:20]))}")
    for column, plain in zip(columns, wanted, strict=True):
        if plain not in headings:
            raise unknown("column", column, filter(None, header.texts), str(path))
        if headings.count(plain) > 1:
            raise InputError(
                f"{path}: {headings.count(plain)} columns are headed {quoted(column)}. Rename one."
            )
    below = [row for row in rows if row.number > header.number and row.texts != header.texts]
    return header, below, [headings.index(plain) for plain in wanted]


def _bare(cell: Cell) -> str:
    text = _NOISE.sub("", cell.text).replace("−", "-")
    # Accountants put a negative amount in brackets.
    return f"-{text[1:-1]}" if text.startswith("(") and text.endswith(")") else text


def _marks(cell: Cell) -> str:
    """The decimal marks under which this text is a number."""
    return "".join(mark for mark, number in _NUMBERS.items() if number.fullmatch(_bare(cell)))


def _decimal_mark(path: Path, rows: Sequence[Row], positions: Sequence[int]) -> str:
    """The one that the chosen columns show, or else the others. 3,504 alone shows none."""
    chosen = [(row, row.cell(n)) for row in rows for n in positions if row.cell(n).kind == "text"]
    others = (cell for row in rows[:1000] for cell in row.cells if cell.kind == "text")
    for cells in ((cell for _, cell in chosen), others):
        shown = [marks for cell in cells if len(marks := _marks(cell)) == 1]
        if shown:
            return max(_NUMBERS, key=shown.count)
    for row, cell in chosen:
        if "," in cell.text and _marks(cell):
            raise InputError(
                f"{path}, row {row.number}: {quoted(cell.text)} can be read two ways. "
                'Say which mark is the decimal one, with `decimal = ","` or `decimal = "."`.'
            )
    return "."


def _number(cell: Cell, mark: str) -> Fraction | None:
    if cell.kind in ("number", "percent"):
        return Fraction(cell.text)
    if not _NUMBERS[mark].fullmatch(text := _bare(cell)):
        return None
    digits = text.replace("," if mark == "." else ".", "").replace(",", ".")
    return Fraction(digits.removesuffix("%")) / (100 if text.endswith("%") else 1)


def _column(path: Path, rows: Sequence[Row], position: int, mark: str) -> Sequence[Fraction | str]:
    """Numbers, or else class labels. A few words among numbers are a slip."""
    numbers = [_number(row.cell(position), mark) for row in rows]
    found = [number for number in numbers if number is not None]
    if len(found) == len(rows):
        return found
    if 2 * len(found) < len(rows):
        return [row.cell(position).text for row in rows]
    row = rows[numbers.index(None)]
    raise FieldError(
        f"{path}, row {row.number}: {quoted(row.cell(position).text)} is not a number like the rest of its "
        "column. Correct it, or leave the cell empty."
    )
