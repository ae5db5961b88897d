"""Between answers as they are kept, which name their question, and answers beside that question."""

from collections.abc import Collection

from examsmith.files.tables import Cell
from examsmith.grading.results import Box, Student, Submission
from examsmith.lms.blanks import Blank
from examsmith.model import Paper, Problem
from examsmith.quiz.kept import KeptBox, Sitting
from examsmith.quiz.record import Record, part_columns

_REPLACED = "The answer that was given is to a question that has since been replaced, so it is set aside."


def sitting_of(submission: Submission, source: str, record: Record) -> Sitting:
    boxes = tuple(_kept(column, box) for column, own in submission.boxes.items() for box in own)
    student = submission.student
    reassigned = record.reassigned.get(student.id, 0)
    return Sitting(
        student.id, student.name, source, submission.place, submission.attempt, boxes, 0, reassigned
    )


def _kept(column: str, box: Box) -> KeptBox:
    blank, worth = box.blank, box.blank.part.points if box.awarded else None
    return KeptBox(
        box.paper.id,
        column,
        box.question,
        box.cell,
        box.awarded,
        blank.coordinate,
        blank.power,
        box.doubt,
        worth,
        box.sheet,
    )


def is_outdated(submission: Submission) -> bool:
    return any(box.doubt == _REPLACED for own in submission.boxes.values() for box in own)


class RecordedQuestions:
    def __init__(self, record: Record, unenrolled: Collection[str]) -> None:
        """The `unenrolled` were graded while the quiz had no roster, so never had papers of their own."""
        self._papers, self._unenrolled = {paper.id: paper for paper in record.papers}, unenrolled
        self._roster = record.roster.students
        first = record.papers[0]
        places = [(n, at) for n, problem in enumerate(first.problems) for at in range(len(problem.parts))]
        self._places = dict(zip(part_columns(first), places, strict=True))

    def submission(self, sitting: Sitting) -> Submission | None:
        """None if the student has gone, or every question that they answered has."""
        if self._roster and not (sitting.student in self._papers or sitting.student in self._unenrolled):
            return None
        name = self._papers[sitting.student].name if sitting.student in self._roster else ""
        boxes: dict[str, list[Box]] = {}
        for kept in sitting.boxes:
            if (paper := self._papers.get(kept.paper)) and kept.column in self._places:
                number, position = self._places[kept.column]
                box = _box(kept, paper, paper.problems[number], position, sitting.retake)
                boxes.setdefault(kept.column, []).append(box)
        if not any(box.filled for own in boxes.values() for box in own):
            return None
        return Submission(
            Student(sitting.student, name or sitting.name),
            sitting.place,
            boxes,
            sitting.attempt,
            sitting.retake,
        )


def _box(kept: KeptBox, paper: Paper, problem: Problem, position: int, retake: int) -> Box:
    blank = Blank(position, problem.parts[position], kept.coordinate, kept.power)
    box = Box(
        paper, problem, blank, kept.cell, kept.awarded, kept.doubt, kept.worth, kept.sheet, retake=retake
    )
    if box.question == kept.question and blank.exists:
        return box
    return Box(paper, problem, Blank(position, blank.part), Cell(""), doubt=_REPLACED)
