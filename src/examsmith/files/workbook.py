"""Reading an .xlsx workbook."""

import io
import math
import re
import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.utils import range_boundaries

from examsmith.errors import InputError
from examsmith.files.cells import Cell, Row, filled_rows, unguarded

_MOST_UNZIPPED_BYTES = 500_000_000
_ANY_FORMULA = re.compile(rb"<(?:\w+:)?f[ >/]")
_MERGED = re.compile(rb"<(?:\w+:)?mergeCell ref=.([A-Z]+\d+:[A-Z]+\d+)")
# Text, or a reference to other cells: then only the saved value says anything.
_NOT_ARITHMETIC = re.compile(r'["!:\[]|\b[A-Z]{1,3}\$?\d+\b(?!\()')


def workbook_sheets(data: bytes, path: Path, as_typed: bool) -> dict[str, list[Row]]:
    try:
        # openpyxl warns of styles and extensions that it drops, which a reader does not need.
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            if sum(member.file_size for member in archive.infolist()) > _MOST_UNZIPPED_BYTES:
                raise InputError(f"{path} is too large: it unzips to over {_MOST_UNZIPPED_BYTES // 10**6} MB")
            return dict(_sheets(data, archive, path, as_typed))
    except InputError:
        raise
    except Exception as error:  # A damaged workbook fails in zipfile, the XML parser or openpyxl.
        raise InputError(f"{path} is not a readable .xlsx workbook ({error}). Save it as CSV.") from error


def _sheets(
    data: bytes, archive: zipfile.ZipFile, path: Path, as_typed: bool
) -> Iterator[tuple[str, list[Row]]]:
    # openpyxl gives a cell's formula or its saved value, never both.
    written, saved = (
        openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=values) for values in (False, True)
    )
    for sheet in written.worksheets:
        if sheet.sheet_state != "visible":
            continue
        xml = archive.read(sheet._worksheet_path)
        pairs = (
            zip(_lines(sheet), _lines(saved[sheet.title]), strict=True)
            if _ANY_FORMULA.search(xml)
            else ((line, line) for line in _lines(sheet))
        )
        lines = ([_cell(*both, as_typed) for both in zip(*pair, strict=True)] for pair in pairs)
        if rows := filled_rows(lines, path):
            yield sheet.title, _with_merged(rows, _MERGED.findall(xml)) if as_typed else rows


def _lines(sheet: Any) -> Any:
    # Some programs write a wrong size, which would cut rows off.
    sheet.reset_dimensions()
    return sheet.iter_rows()


def _cell(written: Any, saved: Any, as_typed: bool) -> Cell:
    value = saved.value
    if written.data_type == "f":
        formula = str(getattr(written.value, "text", written.value))
        if value is None and saved.data_type == "str":
            return Cell("")
        if value is None or (as_typed and not _NOT_ARITHMETIC.search(formula)):
            value = formula
    if value is None:
        return Cell("")
    if isinstance(value, str | bool):
        return Cell(unguarded(str(value)), "verbatim" if as_typed else "text")
    if not isinstance(value, int | float):
        return Cell(str(value).removesuffix(" 00:00:00"), "date")
    if isinstance(value, float) and not math.isfinite(value):
        return Cell("#NUM!")
    text = str(value) if isinstance(value, int) else f"{value:.15g}"
    if "%" in saved.number_format:
        return Cell(text, "percent")
    # The format 00000 is how Excel users keep an id's leading zeros.
    padded = text.isdigit() and set(saved.number_format) == {"0"}
    return Cell(text.zfill(len(saved.number_format)) if padded else text, "number")


def _with_merged(rows: list[Row], ranges: list[bytes]) -> list[Row]:
    """Each cell of a merged range shows the range's text. A title from column A stays one cell."""
    lines = {row.number: list(row.cells) for row in rows}
    width = max(map(len, lines.values()))
    for merged in ranges:
        left, top, right, bottom = range_boundaries(merged.decode())
        first = lines.get(top, [])[left - 1 : left]
        if not first or not first[0].text or first[0].kind == "merged" or left == 1 < right:
            continue
        right = min(right, width)
        for number in filter(lines.__contains__, range(top, min(bottom, rows[-1].number) + 1)):
            line = lines[number]
            line += [Cell("")] * (right - len(line))
            line[left - 1 : right] = [Cell(first[0].text, "merged")] * (right - left + 1)
    return [Row(number, tuple(line)) for number, line in lines.items()]
