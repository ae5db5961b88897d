"""Reading a class list as Canvas, Moodle, Blackboard or a spreadsheet saves it, or a bare list of names."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from examsmith.errors import InputError, quoted, unknown
from examsmith.files.tables import Row, read_sheets
from examsmith.quiz.headings import (
    Role,
    find_header,
    plain_heading,
    platform_of,
    role_of,
    supply_header,
)
from examsmith.quiz.ids import ROUNDED_ID
from examsmith.quiz.options import MOST_PAPERS
from examsmith.quiz.record import Platform

_LONGEST_CELL = 200
_NOTE = re.compile(r"#.*|totals?:?|sum|.*\s.*", re.IGNORECASE)


class Student(Struct, frozen=True):
    # Empty in a list of names, whose papers are numbered.
    id: str
    name: str
    # One for each of the class list's columns.
    cells: tuple[str, ...]


class ClassList(Struct, frozen=True):
    platform: Platform
    columns: tuple[str, ...]
    identifiers: tuple[str, ...]
    students: tuple[Student, ...]
    # Rows that were taken for titles or footnotes.
    notes: tuple[str, ...] = ()


def read_roster(path: Path, id_column: str | None = None, name_column: str | None = None) -> ClassList:
    sheets = read_sheets(path)
    if not sheets:
        raise InputError(f"{path} is empty")
    named = {plain_heading(column) for column in (id_column, name_column) if column}
    headed = [name for name, rows in sheets.items() if find_header(rows, named)]
    if not headed and len(sheets) > 1:
        raise InputError(f"{path}: cannot tell which sheet is the roster. Head its columns `id` and `name`.")
    chosen, *others = headed or sheets
    notes = [f"{path}: read the sheet {quoted(chosen)}, and not {quoted(other)}." for other in others]
    rows = sheets[chosen]
    header = find_header(rows, named)
    if header is None and not named:
        header, rows = supply_header(rows, path)
    header = header or rows[0]
    rows = [row for row in rows if row.number > header.number and row.texts != header.texts]
    listed = _Columns(header, path, id_column, name_column).read(rows, notes)
    if (count := len(listed.students)) > MOST_PAPERS:
        raise InputError(f"{path} has {count:,} students, and the limit is {MOST_PAPERS:,} students")
    return listed


def _tidy(text: str) -> str:
    """One line, with no control or zero-width space."""
    return unicodedata.normalize(
        "NFC", " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f\u200b\ufeff]", " ", text).split())
    )


class _Columns:
    """Where a roster keeps its ids and names."""

    def __init__(self, header: Row, path: Path, id_column: str | None, name_column: str | None) -> None:
        self.path, self.headings = path, header.texts
        self.platform = platform_of(self.headings)
        self.names = [self._named(name_column)] if name_column else self._name_columns()
        # A student with no id in the first goes by the next.
        self.ids = [self._named(id_column)] if id_column else self._id_columns()
        self.identifiers = (
            sorted({*self.ids, *self._with("id", "login", "email")}) if self.ids else self.names
        )
        self.kept = [
            column
            for column, heading in enumerate(self.headings)
            if role_of(heading) or column in self.ids + self.names
        ]

    def _with(self, *roles: Role) -> list[int]:
        return [n for role in roles for n, heading in enumerate(self.headings) if role_of(heading) == role]

    def _named(self, heading: str) -> int:
        found = [n for n, text in enumerate(self.headings) if plain_heading(text) == plain_heading(heading)]
        if not found:
            raise unknown("column", heading, filter(None, self.headings), str(self.path))
        if len(found) > 1:
            raise InputError(f"{self.path}: {len(found)} columns are headed {quoted(heading)}. Rename one.")
        return found[0]

    def _name_columns(self) -> list[int]:
        whole, first, last = (self._with(role)[:1] for role in ("name", "first", "last"))
        if first and last:
            return first + last
        # Beside a first name, a bare "Name" is the surname.
        if first and whole and plain_heading(self.headings[whole[0]]) == "name":
            return first + whole
        return whole or first or last

    def _id_columns(self) -> list[int]:
        ids = self._with("id")
        if self.platform == "canvas":
            # Canvas's own ID means nothing to a student, so the college's comes first.
            return sorted(ids, key=lambda column: plain_heading(self.headings[column]) == "id")
        unexplained = [heading for heading in self.headings if heading and not role_of(heading)]
        found = ids + self._with("login", "email")
        if len(ids) > 1 or (not found and unexplained):
            choices = [self.headings[column] for column in ids] or [text for text in self.headings if text]
            raise InputError(
                f"{self.path}: cannot tell which column is the id. "
                f"Name one of {', '.join(map(quoted, choices[:12]))} with --id-column."
            )
        return found

    def read(self, rows: Sequence[Row], notes: list[str]) -> ClassList:
        students: list[Student] = []
        first_row: dict[str, int] = {}
        for row in rows:
            student = self._student(row)
            if self.platform == "canvas" and self._is_canvas_extra(row, student, above=not students):
                continue
            if self._is_note(row, student, above=row is rows[0] and len(rows) > 1):
                text = quoted(" ".join(filter(None, row.texts)))
                notes.append(f"{self.path}, row {row.number}: {text} is taken for no student.")
                continue
            self._check(row, student, first_row.setdefault(student.id or student.name, row.number))
            students.append(student)
        if not students:
            raise InputError(f"{self.path} lists no students")
        if not self.names:
            notes.append(f"{self.path} has no column of names that we know. Name one with --name-column.")
        columns, identifiers = (
            tuple(self.headings[n] for n in some) for some in (self.kept, self.identifiers)
        )
        return ClassList(self.platform, columns, identifiers, tuple(students), tuple(notes))

    def _student(self, row: Row) -> Student:
        def filled(columns: list[int]) -> list[str]:
            return [text for column in dict.fromkeys(columns) if (text := _tidy(row.cell(column).text))]

        cells = tuple(_tidy(row.cell(column).text) for column in self.kept)
        return Student(next(iter(filled(self.ids)), ""), " ".join(filled(self.names)), cells)

    def _is_canvas_extra(self, row: Row, student: Student, above: bool) -> bool:
        """The posting and points rows above the students, or the test student, whose login is a hash."""
        ids = [text for column in self._with("id") if (text := row.cell(column).text)]
        if not ids:
            return above or student.name.casefold() in ("", "points possible")
        if any(re.fullmatch("[0-9a-f]{40}", row.cell(column).text) for column in self._with("login")):
            return len(ids) == 1
        return len(ids) == 1 and plain_heading(student.name) in ("studenttest", "teststudent")

    def _is_note(self, row: Row, student: Student, above: bool) -> bool:
        """A title, total or footnote: words alone in the first column, or beside no name or id."""
        if self.names and not any(student.cells):
            return True
        if len(row.cells) > 1:
            return False
        if not any(map(str.isalnum, row.texts[0])):
            return True
        if len(self.headings) == 1:
            return not self.ids and above and bool(re.search(r"\d|:$", student.name))
        if student.id:
            return bool(_NOTE.fullmatch(student.id))
        return bool(re.search(r"[\d:#]|^totals?$", row.texts[0], re.IGNORECASE))

    def _check(self, row: Row, student: Student, first_row: int) -> None:
        place = f"{self.path}, row {row.number}"
        if not (student.id if self.ids else student.name):
            wanted = self.headings[(self.ids or self.names)[0]]
            raise InputError(
                f"{place}: {quoted(student.name or ' '.join(row.texts))} has no {quoted(wanted)}"
            )
        if first_row != row.number:
            what = "id" if self.ids else "name"
            raise InputError(
                f"{place}: the {what} {quoted(student.id or student.name)} is repeated from row {first_row}. "
                "Each student needs an id of their own."
            )
        dated = any(row.cell(column).kind == "date" for column in self.ids)
        if dated or ROUNDED_ID.fullmatch(student.id):
            raise InputError(
                f"{place}: a spreadsheet has turned the id into {quoted(student.id)}. "
                "Download the roster again, or format that column as text and retype it."
            )
        if max(len(student.id), len(student.name)) > _LONGEST_CELL:
            raise InputError(f"{place}: a name or id may have at most {_LONGEST_CELL} characters")
