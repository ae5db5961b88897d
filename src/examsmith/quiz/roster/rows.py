"""The student in one row of a roster, if the row holds one."""

import re
import unicodedata

from msgspec import Struct

from examsmith.errors import InputError, quoted
from examsmith.files.tables import Row
from examsmith.quiz.headings import plain_heading
from examsmith.quiz.ids import ROUNDED_ID
from examsmith.quiz.roster.columns import Columns
from examsmith.quiz.roster.name_lists import without_marker

_LONGEST_CELL = 200
_NOTE = re.compile(r"#.*|sum|.*\s.*", re.IGNORECASE)
_TOTAL = re.compile(r"totals?:?", re.IGNORECASE)


class Student(Struct, frozen=True):
    # Empty in a list of names, whose papers are numbered.
    id: str
    name: str
    # One for each of the class list's columns.
    cells: tuple[str, ...]
    section: str = ""


def student_in(columns: Columns, row: Row) -> Student:
    def filled(positions: list[int]) -> list[str]:
        return [text for column in dict.fromkeys(positions) if (text := _tidy(row.cell(column).text))]

    # Brightspace puts # before each id, to keep it text in a spreadsheet.
    mark = "#" if columns.platform == "brightspace" else ""
    ids = filter(None, (text.removeprefix(mark) for text in filled(columns.ids)))
    cells = tuple(_tidy(row.cell(column).text) for column in columns.kept)
    section = "".join(filled(columns.section))[:_LONGEST_CELL]
    name = " ".join(filled(columns.names))
    if columns.names_alone:
        cells = (name := without_marker(name),)
    return Student(next(ids, ""), name, cells, section)


def is_canvas_extra(columns: Columns, row: Row, student: Student, above: bool) -> bool:
    """The posting and points rows above the students, or the test student, whose login is a hash."""
    ids = [text for column in columns.of("id") if (text := row.cell(column).text)]
    if not ids:
        return above or student.name.casefold() in ("", "points possible")
    if any(re.fullmatch("[0-9a-f]{40}", row.cell(column).text) for column in columns.of("login")):
        return len(ids) == 1
    return len(ids) == 1 and plain_heading(student.name) in ("studenttest", "teststudent")


def is_note(columns: Columns, row: Row, student: Student) -> bool:
    """A title, total or footnote: words alone in the first column, or beside no name or id."""
    if columns.names and not any(student.cells):
        return True
    if _TOTAL.fullmatch(row.texts[0]) or not any(map(str.isalnum, "".join(row.texts))):
        return True
    if len(row.cells) > 1 or len(columns.headings) == 1:
        return False
    if student.id:
        return bool(_NOTE.fullmatch(student.id))
    return bool(re.search(r"[\d:#]", row.texts[0]))


def check_student(columns: Columns, row: Row, student: Student, first_row: int) -> None:
    place = f"{columns.path}, row {row.number}"
    if not (student.id if columns.ids else student.name):
        wanted = columns.headings[(columns.ids or columns.names)[0]]
        raise InputError(f"{place}: {quoted(student.name or ' '.join(row.texts))} has no {quoted(wanted)}")
    if first_row != row.number:
        what = "id" if columns.ids else "name"
        raise InputError(
            f"{place}: the {what} {quoted(student.id or student.name)} is repeated from row {first_row}. "
            "Each student needs an id of their own."
        )
    dated = any(row.cell(column).kind == "date" for column in columns.ids)
    if dated or ROUNDED_ID.fullmatch(student.id):
        raise InputError(
            f"{place}: a spreadsheet has turned the id into {quoted(student.id)}. "
            "Download the roster again, or format that column as text and retype it."
        )
    if _is_cut(columns, row, student):
        raise InputError(
            f"{place}: {quoted(row.texts[len(columns.headings)])} is under no heading. If it is "
            "part of the name, put the whole name in double quotes. If not, give its column a heading."
        )
    if max(len(student.id), len(student.name)) > _LONGEST_CELL:
        raise InputError(f"{place}: a name or id may have at most {_LONGEST_CELL} characters")


def _is_cut(columns: Columns, row: Row, student: Student) -> bool:
    """Whether a comma in the name may have pushed a cell past the last heading."""
    width = len(columns.headings)
    return bool(row.cell(width).text and student.name) and (width == 1 or " " not in student.name)


def _tidy(text: str) -> str:
    """One line, with no control or zero-width space."""
    return unicodedata.normalize(
        "NFC", " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f\u200b\ufeff]", " ", text).split())
    )
