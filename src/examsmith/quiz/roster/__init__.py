"""Reading a class list as a learning platform or a spreadsheet saves it, or a bare list of names."""

from collections.abc import Collection, Sequence
from pathlib import Path

from msgspec import Struct

from examsmith.errors import InputError, quoted
from examsmith.files.tables import Row, read_sheets
from examsmith.notices import Notice, Refused
from examsmith.phrases import some
from examsmith.quiz.headings import find_header, plain_heading
from examsmith.quiz.options import MOST_PAPERS
from examsmith.quiz.record import Platform
from examsmith.quiz.roster.columns import Columns, rejoin_names, supply_header
from examsmith.quiz.roster.name_lists import titles
from examsmith.quiz.roster.rows import Student, check_student, is_canvas_extra, is_note, student_in
from examsmith.quiz.roster.statuses import left_out, status_in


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


class _Reader:
    def __init__(self, columns: Columns) -> None:
        self.columns, self.path = columns, columns.path
        self.notices: list[Notice] = []

    def skip(self, text: str, advice: str = "") -> None:
        self.notices.append(Notice("roster-skipped", text, advice))

    def people(
        self, rows: Sequence[Row], include: Collection[str], exclude: Collection[str]
    ) -> dict[Row, Student]:
        """Without titles, footnotes and the platform's own rows."""
        people: dict[Row, Student] = {}
        students = {row: student_in(self.columns, row) for row in rows}
        names = [student.name for student in students.values() if self.columns.names_alone]
        not_names = titles(self.path, names, include, exclude)
        for row, student in students.items():
            if self.columns.platform == "canvas" and is_canvas_extra(
                self.columns, row, student, above=not people
            ):
                continue
            if student.name in not_names or is_note(self.columns, row, student):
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
            check_student(columns, row, student, first_row.setdefault(student.id or student.name, row.number))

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
