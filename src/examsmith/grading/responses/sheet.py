"""The response sheet that `build` writes, after an instructor and a spreadsheet have had it."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from examsmith.errors import InputError, quoted, unknown
from examsmith.files.cells import TOTAL
from examsmith.files.tables import Cell, Row
from examsmith.grading.responses.table import ResponseTable, paper_boxes, raise_together, texts
from examsmith.grading.results import Student, Submission
from examsmith.grading.students import ClassList
from examsmith.model import Paper
from examsmith.quiz.headings import ID_ROLES, PAPER_HEADINGS, by_spelling, plain_heading
from examsmith.quiz.record import part_columns
from examsmith.sheets import SHEET_HEADING

_PART_LIKE = re.compile(r"\S+\.\S+")


def fits(table: ResponseTable) -> bool:
    return bool(table.with_role(*ID_ROLES)) and any(map(_PART_LIKE.fullmatch, table.header.texts))


def read(table: ResponseTable, students: ClassList, dropped: Sequence[str]) -> list[Submission]:
    sheet = _Sheet(table, students, dropped)
    if not students.has_roster and not sheet.paper:
        papers = students.record.papers
        students.expected |= {
            p.id: Student(p.id, p.name) for p in papers if p.id not in students.record.spares
        }
    return table.submissions(sheet.submission)


class _Sheet:
    def __init__(self, table: ResponseTable, students: ClassList, dropped: Sequence[str]) -> None:
        self.table, self.students = table, students
        self.ids = list(dict.fromkeys(table.headed("id") + table.with_role(*ID_ROLES)))
        self.name = table.with_role("name")[:1] or table.with_role("first", "last")
        self.paper = table.headed(*PAPER_HEADINGS)[:1]
        self.sheet = table.headed(plain_heading(SHEET_HEADING))[:1]
        self.parts = self._part_columns(dropped)

    def _part_columns(self, dropped: Sequence[str]) -> list[int | None]:
        """Where each part is, in the record's order."""
        header, wanted = self.table.header, part_columns(self.students.record.papers[0])
        part_headed = by_spelling(wanted)
        found: dict[str, int] = {}
        errors = []
        for column, heading in enumerate(header.texts):
            place = self.table.place(header, column)
            if name := part_headed(heading):
                if found.setdefault(name, column) != column:
                    errors.append(f"{place}: the column {quoted(name)} is repeated.")
            elif _PART_LIKE.fullmatch(heading):
                errors.append(str(unknown("part", heading, wanted, place)))
            elif heading and column not in (*self.ids, *self.name, *self.paper, *self.sheet):
                self.students.note(f"{place}: {quoted(heading)} matches no part, so it is not graded.")
        if not found:
            raise InputError(
                f"{self.table.place(header)}: no column matches a part, so this sheet is from another quiz. "
                f"It has {quoted(', '.join(filter(_PART_LIKE.fullmatch, header.texts)))}, "
                f"and this quiz has {quoted(', '.join(wanted))}."
            )
        if missing := [name for name in wanted if name not in found and name not in dropped]:
            errors.append(
                f"{self.table.place(header)}: there is no column for {', '.join(missing)}. If this is the "
                "right quiz's sheet, put the column back, or drop the part in overrides.toml."
            )
        raise_together(errors)
        return [found.get(name) for name in wanted]

    def submission(self, row: Row) -> Submission | None:
        place, text = self.table.place(row), self._id(row)
        name = " ".join(texts(row, self.name))
        cells = [Cell("") if column is None else row.cell(column) for column in self.parts]
        filled = any(cell.text for cell in cells)
        owner = self.students.owners.find(text, name, place) if self._ids_name_papers else None
        if owner is None and self._is_remark(row, filled):
            self.students.note(f"{place}: {quoted(' '.join(row.texts).strip())} is taken for no student.")
            return None
        self._check_width(row)
        if owner and not (filled or name):
            return None
        student = self._student(owner, text, name, place)
        if not filled:
            unused = student.id in self.students.papers and not name
            if not self._ids_name_papers and not unused:
                self.students.expected.setdefault(student.id, student)
            return None
        boxes = paper_boxes(self._paper(row, owner), cells)
        if sheet := "".join(texts(row, self.sheet)):
            boxes = {column: [replace(box, sheet=sheet) for box in own] for column, own in boxes.items()}
        return Submission(student, place, boxes)

    def _id(self, row: Row) -> str:
        return "".join(texts(row, self.ids)[:1])

    @property
    def _ids_name_papers(self) -> bool:
        return self.students.has_roster or not self.paper

    def _is_remark(self, row: Row, filled: bool) -> bool:
        """A row of totals, or a footnote: words alone in the first column."""
        if TOTAL.fullmatch(self._id(row) or row.cells[0].text):
            return True
        return not filled and len(row.cells) == 1 and bool(re.search(r"\s|^\W", row.cells[0].text))

    def _check_width(self, row: Row) -> None:
        for column, cell in enumerate(row.cells):
            if cell.text and column and not self.table.header.cell(column).text:
                raise InputError(
                    f"{self.table.place(row, column)}: {quoted(cell.text)} is under no heading. "
                    "If an answer has a comma in it, put that answer in double quotes."
                )

    def _student(self, owner: Student | None, text: str, name: str, place: str) -> Student:
        if not self._ids_name_papers:
            return self.students.identify([text], name, place)
        if owner is None:
            raise self.students.stranger(text, name, place)
        if owner.id in self.students.record.spares:
            return self.students.borrower(owner, name, place)
        return self.students.known_as(owner, name, place) if owner.name else Student(owner.id, name)

    def _paper(self, row: Row, owner: Student | None) -> Paper:
        if typed := texts(row, self.paper):
            return self.students.paper(typed[0], owner, self.table.place(row, self.paper[0]))
        if owner is None:
            raise InputError(f"{self.table.place(row, self.paper[0])}: say which paper this student had.")
        if self.students.may_have_had_a_version(owner):
            raise InputError(
                f"{self.table.place(row)}: say which paper {owner} had, since others sat versions with no "
                "names. In a `paper` column give the version, or their id for the paper that has their name."
            )
        return self.students.papers[owner.id]
