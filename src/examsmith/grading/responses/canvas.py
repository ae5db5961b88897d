"""The student analysis of a Canvas Classic quiz.

After the student's columns come two for each question that anyone drew: the answer, headed "ID: TEXT", and
the points, headed by the points possible. Both are empty for a student who drew another question.
"""

import re

from examsmith.files.tables import Row
from examsmith.grading.responses.online import Questions, boxes_of
from examsmith.grading.responses.table import Table, texts
from examsmith.grading.results import Submission
from examsmith.grading.students import ClassList
from examsmith.lms.tags import has_tag

_QUESTION = re.compile(r"\d+: ")
_NO_POINTS = re.compile(r"0*[.,]?0*")


def fits(table: Table) -> bool:
    return any(_QUESTION.match(text) and has_tag(text) for text in table.header.texts)


def read(table: Table, students: ClassList) -> list[Submission]:
    questions, header = Questions(students), table.header
    asked = [
        (column, tagged)
        for column, text in enumerate(header.texts)
        # A problem's shared statement is a question that is worth nothing.
        if _QUESTION.match(text) and (has_tag(text) or not _NO_POINTS.fullmatch(header.cell(column + 1).text))
        if (tagged := questions.find(text, column, table.place(header, column)))
    ]
    # The headings are translated, but the name and Canvas's own id always come first.
    anonymous = bool(table.headed("section")) and table.headed("section")[0] == 0
    name, canvas_id = ([], []) if anonymous else ([0], [1])
    sis_id, section, attempt = (table.headed(heading) for heading in ("sisid", "section", "attempt"))
    ids = canvas_id + sis_id if students.record.roster.platform == "canvas" else sis_id + canvas_id

    def submission(row: Row) -> Submission | None:
        place = table.place(row)
        identity = {
            heading: "".join(texts(row, columns))
            for heading, columns in (("Student", name), ("ID", canvas_id), ("Section", section))
        }
        student = students.identify(texts(row, ids), identity["Student"], place)
        students.enrol(student, "canvas", identity)
        boxes = []
        for column, tagged in asked:
            response, points = row.cell(column), row.cell(column + 1)
            if response.text or points.text:
                # Canvas shows 0 for an essay that no one has marked, so a 0 says nothing.
                boxes += boxes_of(tagged, response, None if _NO_POINTS.fullmatch(points.text) else points)
        number = "".join(texts(row, attempt))
        return questions.submission(student, place, boxes, int(number[:9]) if number.isdecimal() else None)

    return table.submissions(submission)
