"""Remembering from run to run which answer each override is for, and which a new one will be for."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from examsmith.grading.gathering import Gathered
from examsmith.grading.overrides import Given, Overrides, scanned_answers
from examsmith.grading.results import Graded, Override, PartMark, Student, Submission, subject_of
from examsmith.quiz.kept import Kept


def still_listed(gathered: Gathered) -> Kept:
    """Without the listed answers that have been typed over: a new override is for what stands there now."""
    attempts = {student.id: made for student, made in gathered.students.items()}
    scanned = scanned_answers(gathered.students)

    def stands(id: str, column: str, subject: str) -> bool:
        now = [boxes for made in attempts.get(id, ()) if (boxes := made.boxes.get(column))]
        return (
            id in gathered.superseded
            or (column, subject) in scanned
            or any(boxes[0].blank.part.kind == "written" or subject_of(boxes) == subject for boxes in now)
        )

    listed = {
        id: {column: subject for column, subject in own.items() if stands(id, column, subject)}
        for id, own in gathered.kept.listed.items()
    }
    return replace(gathered.kept, listed=listed)


def with_ties(
    kept: Kept, students: Sequence[Graded], attempts: Mapping[Student, list[Submission]], overrides: Overrides
) -> Kept:
    applied, listed = dict(overrides.moved), {}
    for graded in students:
        id, general = graded.student.id, overrides.given.get(graded.student.id, Given()).general
        ties = {column: _answer_of(one, graded.marks[column]) for column, one in general.items()}
        if ties:
            applied[id] = applied.get(id, {}) | {
                column: (ties[column], one.said) for column, one in general.items()
            }
        shown = {
            column: mark.subject
            for column, mark in graded.marks.items()
            if mark.review and mark.boxes and column not in graded.marked_apart
        }
        # Among several attempts, a line that is edited still speaks of the same one.
        if own := ties | shown if len(attempts[graded.student]) > 1 else shown:
            listed[id] = own
    return replace(kept, overrides=applied, listed=listed, passed=overrides.passed)


def _answer_of(override: Override, mark: PartMark) -> str:
    return override.question or (mark.subject if mark.override and mark.override.ids == override.ids else "")
