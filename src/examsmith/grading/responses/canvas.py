"""The student analysis of a Canvas Classic quiz.

After the student's columns come two for each question that anyone drew: the answer, headed "ID: TEXT", and
the points, headed by the points possible. Both are empty for a student who drew another question.
"""

import re
from collections.abc import Callable

from examsmith.files.tables import Cell, Row
from examsmith.grading.responses.online import NO_POINTS, Questions, boxes_of
from examsmith.grading.responses.table import ResponseTable, texts
from examsmith.grading.results import Student, Submission
from examsmith.grading.students import ClassList
from examsmith.lms.tags import has_tag

_QUESTION = re.compile(r"\d+: ")
_POSSIBLE = re.compile(r"\d+(?:[.,]\d+)?")


def fits(table: ResponseTable) -> bool:
    return any(_QUESTION.match(text) and has_tag(text) for text in table.header.texts)


def read(table: ResponseTable, students: ClassList) -> list[Submission]:
    questions, header = Questions(students), table.header
    asked = [
        (column, tagged)
        for column, text in enumerate(header.texts)
        # A problem's shared statement is a question that is worth nothing.
        if _QUESTION.match(text) and (has_tag(text) or not NO_POINTS.fullmatch(header.cell(column + 1).text))
        if (tagged := questions.find(text, column, table.place(header, column)))
    ]
    identify = identifier(table, students)

    def submission(row: Row) -> Submission | None:
        boxes = []
        for column, tagged in asked:
            response, points = row.cell(column), row.cell(column + 1)
            if response.text or points.text:
                boxes += boxes_of(tagged, response, essay_points(points, header.cell(column + 1).text))
        student, attempt = identify(row)
        return questions.submission(student, table.place(row), boxes, attempt)

    return table.submissions(submission)


def essay_points(points: Cell, possible: str = "") -> Cell | None:
    """Canvas shows 0 for an essay that no one has marked, so a 0 says nothing."""
    if NO_POINTS.fullmatch(points.text):
        return None
    return Cell(f"{points.text} of {possible}") if _POSSIBLE.fullmatch(possible) else points


def identifier(table: ResponseTable, students: ClassList) -> Callable[[Row], tuple[Student, int | None]]:
    """Tells whose a row is, and which of their attempts."""
    # The headings are translated, but the name and Canvas's own id always come first.
    anonymous = table.headed("section") == [0]
    name, canvas_id = ([], []) if anonymous else ([0], [1])
    sis_id, section, attempt = (
        table.headed("sisid"),
        table.headed("section", "sectionnames"),
        table.headed("attempt"),
    )
    ids = canvas_id + sis_id if students.record.roster.platform == "canvas" else sis_id + canvas_id

    def identify(row: Row) -> tuple[Student, int | None]:
        identity = {
            heading: "".join(texts(row, columns))
            for heading, columns in (("Student", name), ("ID", canvas_id), ("Section", section))
        }
        student = students.identify(texts(row, ids), identity["Student"], table.place(row))
        students.enrol(student, "canvas", identity)
        number = "".join(texts(row, attempt))
        return student, int(number[:9]) if number.isdecimal() else None

    return identify
