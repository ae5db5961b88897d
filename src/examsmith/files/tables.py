"""Tables as spreadsheets and learning platforms save them, and CSV that is safe to open in one."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

from examsmith.errors import InputError
from examsmith.files.reading import decode, read_bytes

MOST_ROWS = 100_000
MOST_CELLS = 5_000_000
_MOST_UNZIPPED_BYTES = 500_000_000
_DELIMITERS = "\t;,|"
_FORMULA = re.compile(r"'*\s*[=+\-@]")
_PLAIN_NUMBER = re.compile(r"-[0-9]*[.,]?[0-9]+")


class Cell(Struct, frozen=True):
    """Trimmed text. Only a workbook has kinds other than text.

    A date's text is ISO (2026-03-10), and a percentage's is its value (0.63 for 63%).
    """

    text: str
    kind: Literal["text", "number", "percent", "date"] = "text"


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


def read_table(path: Path) -> list[Row]:
    """The rows that hold anything. Of a workbook, those of its first sheet that is more than a cover note."""
    sheets = list(read_sheets(path).values())
    tables = [rows for rows in sheets if sum(len(row.cells) > 1 for row in rows) > 1]
    return next(iter(tables + sheets), [])


def read_sheets(path: Path) -> dict[str, list[Row]]:
    """Each visible sheet that holds anything, by name. Delimited text is one sheet."""
    data = read_bytes(path)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"{path} is an Excel 97-2003 or password-protected file. Save it as .xlsx or CSV.")
    if data.startswith(b"PK\x03\x04"):
        return _workbook_sheets(data, path)
    rows = _filled_rows(_delimited_cells(decode(data, path), path), path)
    return {path.name: rows} if rows else {}


def csv_bytes(rows: Iterable[Iterable[object]], delimiter: str = ",") -> bytes:
    """CSV with no live formula: such a cell gets a leading apostrophe, which `read_table` removes."""
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(map(_guarded, row) for row in rows)
    text = out.getvalue()
    # Without a byte-order mark Excel garbles accents; where there are none, it only trips scripts.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def _guarded(value: object) -> str:
    text = "" if value is None else str(value)
    return f"'{text}" if _FORMULA.match(text) and not _PLAIN_NUMBER.fullmatch(text) else text


def _text_cell(text: str) -> Cell:
    text = text.strip()
    return Cell(text.removeprefix("'") if _FORMULA.match(text) else text)


def _filled_rows(lines: Iterable[list[Cell]], path: Path) -> list[Row]:
    rows, size = [], 0
    for number, cells in enumerate(lines, 1):
        size += len(cells)
        while cells and not cells[-1].text:
            cells.pop()
        if cells:
            rows.append(Row(number, tuple(cells)))
        if len(rows) > MOST_ROWS or size > MOST_CELLS:
            raise InputError(f"{path} is too large: the limit is {MOST_ROWS:,} rows or {MOST_CELLS:,} cells")
    return rows


def _delimiter(text: str) -> str:
    """The one that leaves the fewest rows unsplit, then the fewest uneven, then gives the most columns.

    Counting the rows that it does split would favour a wrong one, which breaks up cells of several lines.
    """

    def fit(delimiter: str) -> tuple[int, int, int]:
        lines = csv.reader(io.StringIO(text[:100_000]), delimiter=delimiter, skipinitialspace=True)
        widths = Counter(len(line) for line in islice(lines, 200) if line)
        unsplit = widths.pop(1, 0)
        width, even = widths.most_common(1)[0] if widths else (0, 0)
        return -unsplit, even - widths.total(), width

    return max(_DELIMITERS, key=fit)


def _delimited_cells(text: str, path: Path) -> Iterator[list[Cell]]:
    if declared := re.match(r'"?sep=(.)"?\n', text, re.IGNORECASE):
        text = text[declared.end() :]
    delimiter = declared[1] if declared else _delimiter(text)
    done = 0
    try:
        # Strict, because a quote that never closes would swallow the rows below it.
        for line in csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True):
            done += 1
            yield [_text_cell(cell) for cell in line]
    except (csv.Error, ValueError) as error:
        raise InputError(f"{path}, row {done + 1}: not valid CSV; check its quotes ({error})") from error


def _workbook_sheets(data: bytes, path: Path) -> dict[str, list[Row]]:
    import warnings
    import zipfile

    import openpyxl

    sheets = {}
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > _MOST_UNZIPPED_BYTES:
                raise InputError(f"{path} is too large: it unzips to over {_MOST_UNZIPPED_BYTES // 10**6} MB")
        # openpyxl warns of styles and extensions that it drops, which a reader does not need.
        with warnings.catch_warnings(action="ignore"):
            for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
                # Some programs write a wrong size, which would cut rows off.
                sheet.reset_dimensions()
                lines = ([_workbook_cell(cell) for cell in line] for line in sheet.iter_rows())
                if sheet.sheet_state == "visible" and (rows := _filled_rows(lines, path)):
                    sheets[sheet.title] = rows
    except InputError:
        raise
    except Exception as error:  # A damaged workbook fails in zipfile, the XML parser or openpyxl.
        raise InputError(f"{path} is not a readable .xlsx workbook ({error}). Save it as CSV.") from error
    return sheets


def _workbook_cell(cell: Any) -> Cell:
    value = cell.value
    if value is None:
        return Cell("")
    if isinstance(value, str | bool):
        return _text_cell(str(value))
    if not isinstance(value, int | float):
        return Cell(str(value).removesuffix(" 00:00:00"), "date")
    text = str(value) if isinstance(value, int) else f"{value:.15g}"
    if "%" in cell.number_format:
        return Cell(text, "percent")
    # The format 00000 is how Excel users keep an id's leading zeros.
    padded = text.isdigit() and set(cell.number_format) == {"0"}
    return Cell(text.zfill(len(cell.number_format)) if padded else text, "number")
