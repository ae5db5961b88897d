"""What Canvas's and Moodle's reports share: each question's tag says whose numbers it had."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from examsmith.errors import InputError, quoted
from examsmith.files.tables import Cell
from examsmith.grading.results import Box, Student, Submission
from examsmith.grading.students import ClassList
from examsmith.lms.tags import Tagged, TagIndex, has_tag, reported_option

# Between ticked options, Moodle writes a semicolon and Canvas a comma.
_NEXT_OPTION = re.compile(r"[;,\n]\s*(?=[A-Z]\.\s)")
NO_POINTS = re.compile(r"0*[.,]?0*")


class Questions:
    def __init__(self, students: ClassList) -> None:
        self._students = students
        self._index = TagIndex(students.record.papers)
        first = students.record.papers[0]
        self._vetoed = TagIndex(replace(first, problems=(problem,)) for problem in students.record.vetoed)
        self._strangers: set[int] = set()

    def find(self, text: str, column: int, place: str) -> Tagged | None:
        """What a question asks; None, with a notice, for one that the instructor added on the platform."""
        # The answer to a vetoed variant is set aside later, as its question is on no paper.
        if tagged := self._index.find(text) or self._vetoed.find(text):
            return tagged
        if has_tag(text):
            raise InputError(
                f"{place}: the question {quoted(text)} is from another quiz, or a paper since replaced."
            )
        if column not in self._strangers:
            self._strangers.add(column)
            self._students.note(
                f"{place}: the question {quoted(text)} matches no part, so its points are in no total."
            )
        return None

    def submission(
        self, student: Student, place: str, boxes: Iterable[Box], attempt: int | None = None
    ) -> Submission | None:
        parts: dict[str, list[Box]] = {}
        for box in sorted(boxes, key=lambda box: box.blank.coordinate or 0):
            column = f"{box.problem.id}.{box.blank.part.name}"
            if any(other.blank.coordinate == box.blank.coordinate for other in parts.setdefault(column, [])):
                raise InputError(
                    f"{place}: {student} was asked {column} more than once. The quiz must draw one "
                    "question from each group or category."
                )
            parts[column].append(box)
        if any(box.filled for part in parts.values() for box in part):
            return Submission(student, place, parts, attempt)
        self._students.expected.setdefault(student.id, student)
        if parts:
            self._students.note(f"{place}: {student} answered nothing, so this attempt has no grade.")
        return None


def boxes_of(tagged: Tagged, response: Cell, awarded: Cell | None = None) -> list[Box]:
    """The boxes of one question, from its cell in the report. A chosen option becomes its letter."""
    boxes = []
    for blank, text in zip(tagged.blanks, tagged.answers(response.text), strict=True):
        ticks = _NEXT_OPTION.split(text) if blank.part.select_all else [text]
        if options := [option for tick in ticks if (option := reported_option(blank.part, tick))]:
            text = ", ".join(option.label for option in options)
        # A platform's text is the student's own, unless a workbook holds it as something else.
        cell = response if text == response.text and response.kind != "text" else Cell(text, "verbatim")
        points = awarded if blank.part.kind == "written" else None
        boxes.append(Box(tagged.paper, tagged.problem, blank, cell, points))
    return boxes
