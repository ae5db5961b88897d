"""Reading a class list as a learning platform or a spreadsheet saves it, or a bare list of names."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from pathlib import Path

from msgspec import Struct

from examsmith.errors import InputError, quoted
from examsmith.files.tables import Row, read_sheets
from examsmith.notices import Notice, Refused
from examsmith.phrases import some
from examsmith.quiz.columns import Columns, rejoin_names, supply_header
from examsmith.quiz.headings import find_header, plain_heading
from examsmith.quiz.ids import ROUNDED_ID
from examsmith.quiz.name_lists import titles, without_marker
from examsmith.quiz.options import MOST_PAPERS
from examsmith.quiz.record import Platform
from examsmith.quiz.statuses import left_out, status_in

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


class ClassList(Struct, frozen=True, kw_only=True):
    """A roster, and how it was read. All but `students` and `notices` hold headings."""

    platform: Platform
    columns: tuple[str, ...]
    identifiers: tuple[str, ...]
    other_columns: tuple[str, ...]
    id_columns: tuple[str, ...]
    name_columns: tuple[str, ...]
    section_column: str
    students: tuple[Student, ...]
    notices: tuple[Notice, ...]


def read_roster(
    path: Path,
    id_column: str | None = None,
    name_column: str | None = None,
    include: Collection[str] = (),
    exclude: Collection[str] = (),
) -> ClassList:
    """`include` and `exclude` name roles or statuses that do and do not get a paper."""
    sheets = read_sheets(path)
    if not sheets:
        raise InputError(f"{path} is empty")
    named = {plain_heading(column) for column in (id_column, name_column) if column}
    headed = [name for name, rows in sheets.items() if find_header(rows, named)]
    if not headed and len(sheets) > 1:
        raise InputError(f"{path}: cannot tell which sheet is the roster. Head its columns `id` and `name`.")
    chosen, *others = headed or sheets
    rows = sheets[chosen]
    header = find_header(rows, named) or (rows[0] if named else supply_header(rows, path))
    rows = [row for row in rows if row.number > header.number and row.texts != header.texts]
    rows = rejoin_names(header, rows, path)
    reader = _Reader(Columns(path, header, rows, id_column, name_column))
    for other in others:
        reader.skip(f"{path}: read the sheet {quoted(chosen)}, and not {quoted(other)}.")
    return reader.class_list(reader.taking_part(reader.people(rows, include, exclude), include, exclude))


def _tidy(text: str) -> str:
    """One line, with no control or zero-width space."""
    return unicodedata.normalize(
        "NFC", " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f\u200b\ufeff]", " ", text).split())
    )


class _Reader:
    def __init__(self, columns: Columns) -> None:
        self.columns, self.path = columns, columns.path
        self.notices: list[Notice] = []
        self._names_alone = len(columns.headings) == 1 and not columns.ids

    def skip(self, text: str, advice: str = "") -> None:
        self.notices.append(Notice("roster-skipped", text, advice))

    def people(
        self, rows: Sequence[Row], include: Collection[str], exclude: Collection[str]
    ) -> dict[Row, Student]:
        """Without titles, footnotes and the platform's own rows."""
        people: dict[Row, Student] = {}
        students = {row: self._student(row) for row in rows}
        names = [student.name for student in students.values() if self._names_alone]
        not_names = titles(self.path, names, include, exclude)
        for row, student in students.items():
            if self.columns.platform == "canvas" and self._is_canvas_extra(row, student, above=not people):
                continue
            if student.name in not_names or self._is_note(row, student):
                text = quoted(" ".join(filter(None, row.texts)))
                self.skip(f"{self.path}, row {row.number}: {text} is taken for no student.")
            else:
                people[row] = student
        return people

    def taking_part(
        self, people: dict[Row, Student], include: Collection[str], exclude: Collection[str]
    ) -> dict[Row, Student]:
        for column in self.columns.of("status"):
            heading = self.columns.headings[column]
            statuses = {row: status_in(heading, row.cell(column).text) for row in people}
            out = left_out(self.path, heading, statuses.values(), include, exclude)
            if names := [
                f"{s.name or s.id} ({statuses[row]})" for row, s in people.items() if statuses[row] in out
            ]:
                advice = "To give one of these roles or statuses a paper, name it with `include`."
                self.skip(f"{self.path}: no paper for {some(names)}.", advice)
            people = {row: student for row, student in people.items() if statuses[row] not in out}
        return people

    def class_list(self, people: dict[Row, Student]) -> ClassList:
        columns = self.columns
        if not people:
            raise Refused(Notice("roster-skipped", f"{self.path} lists no students."), *self.notices)
        if len(people) > MOST_PAPERS:
            raise InputError(
                f"{self.path} has {len(people):,} students, and the limit is {MOST_PAPERS:,} students"
            )
        first_row: dict[str, int] = {}
        for row, student in people.items():
            self._check(row, student, first_row.setdefault(student.id or student.name, row.number))

        def headings(positions: Collection[int]) -> tuple[str, ...]:
            return tuple(columns.headings[n] for n in positions)

        return ClassList(
            platform=columns.platform,
            columns=headings(columns.kept),
            identifiers=headings(columns.identifiers),
            other_columns=tuple(h for n, h in enumerate(columns.headings) if h and n not in columns.kept),
            id_columns=headings(columns.ids),
            name_columns=headings(columns.names),
            section_column="".join(headings(columns.section)),
            students=tuple(people.values()),
            notices=tuple(self.notices),
        )

    def _student(self, row: Row) -> Student:
        def filled(columns: list[int]) -> list[str]:
            return [text for column in dict.fromkeys(columns) if (text := _tidy(row.cell(column).text))]

        columns = self.columns
        # Brightspace puts # before each id, to keep it text in a spreadsheet.
        mark = "#" if columns.platform == "brightspace" else ""
        ids = filter(None, (text.removeprefix(mark) for text in filled(columns.ids)))
        cells = tuple(_tidy(row.cell(column).text) for column in columns.kept)
        section = "".join(filled(columns.section))[:_LONGEST_CELL]
        name = " ".join(filled(columns.names))
        if self._names_alone:
            cells = (name := without_marker(name),)
        return Student(next(ids, ""), name, cells, section)

    def _is_canvas_extra(self, row: Row, student: Student, above: bool) -> bool:
        """The posting and points rows above the students, or the test student, whose login is a hash."""
        ids = [text for column in self.columns.of("id") if (text := row.cell(column).text)]
        if not ids:
            return above or student.name.casefold() in ("", "points possible")
        if any(re.fullmatch("[0-9a-f]{40}", row.cell(column).text) for column in self.columns.of("login")):
            return len(ids) == 1
        return len(ids) == 1 and plain_heading(student.name) in ("studenttest", "teststudent")

    def _is_note(self, row: Row, student: Student) -> bool:
        """A title, total or footnote: words alone in the first column, or beside no name or id."""
        if self.columns.names and not any(student.cells):
            return True
        if _TOTAL.fullmatch(row.texts[0]) or not any(map(str.isalnum, "".join(row.texts))):
            return True
        if len(row.cells) > 1 or len(self.columns.headings) == 1:
            return False
        if student.id:
            return bool(_NOTE.fullmatch(student.id))
        return bool(re.search(r"[\d:#]", row.texts[0]))

    def _check(self, row: Row, student: Student, first_row: int) -> None:
        place = f"{self.path}, row {row.number}"
        if not (student.id if self.columns.ids else student.name):
            wanted = self.columns.headings[(self.columns.ids or self.columns.names)[0]]
            raise InputError(
                f"{place}: {quoted(student.name or ' '.join(row.texts))} has no {quoted(wanted)}"
            )
        if first_row != row.number:
            what = "id" if self.columns.ids else "name"
            raise InputError(
                f"{place}: the {what} {quoted(student.id or student.name)} is repeated from row {first_row}. "
                "Each student needs an id of their own."
            )
        dated = any(row.cell(column).kind == "date" for column in self.columns.ids)
        if dated or ROUNDED_ID.fullmatch(student.id):
            raise InputError(
                f"{place}: a spreadsheet has turned the id into {quoted(student.id)}. "
                "Download the roster again, or format that column as text and retype it."
            )
        if self._is_cut(row, student):
            raise InputError(
                f"{place}: {quoted(row.texts[len(self.columns.headings)])} is under no heading. If it is "
                "part of the name, put the whole name in double quotes. If not, give its column a heading."
            )
        if max(len(student.id), len(student.name)) > _LONGEST_CELL:
            raise InputError(f"{place}: a name or id may have at most {_LONGEST_CELL} characters")

    def _is_cut(self, row: Row, student: Student) -> bool:
        """Whether a comma in the name may have pushed a cell past the last heading."""
        width = len(self.columns.headings)
        return bool(row.cell(width).text and student.name) and (width == 1 or " " not in student.name)
