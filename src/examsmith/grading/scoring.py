"""One student's marks: each part's own, then follow-through, then the instructor's overrides."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from examsmith.files.tables import Cell
from examsmith.grading.follow_through import carried
from examsmith.grading.marks import mark_part
from examsmith.grading.results import (
    EMPTY_BOX,
    Box,
    Graded,
    Override,
    PartMark,
    Student,
    Submission,
    answer_in,
)
from examsmith.grading.spreadsheets import coordinates
from examsmith.lms.blanks import Blank

_SET_ASIDE = (
    "Your override was for another question, answer or sitting, and is set aside. "
    "Delete it, or give it again."
)


def score(
    submission: Submission,
    worth: Mapping[str, float],
    imprecise_credit: float,
    given: Mapping[str, Override],
    dropped: Collection[str],
) -> Graded:
    own: dict[str, PartMark] = {}
    marks = {}
    for column, most in worth.items():
        boxes, written = submission.boxes.get(column, []), given.get(column)
        handed_in = tuple(boxes)
        override = written if written and written.fits(boxes) else Override()
        confirmed = override.answer == answer_in(boxes)
        if override.answer is not None and boxes:
            boxes = _retyped(boxes, override.answer)
        own[column] = mark = carried(mark_part(boxes, most, imprecise_credit), own)
        if confirmed and mark.points is not None:
            mark = replace(mark, review="")
        if written:
            review = mark.review if override is written else _SET_ASIDE
            mark = replace(mark, override=written, handed_in=handed_in, review=review)
        if column in dropped:
            mark = replace(mark, points=0.0, max=0.0, dropped=True, follow_through=False, review="")
        elif override.points is not None:
            verdict = "manual" if boxes and boxes[0].blank.part.kind == "written" else mark.verdict
            mark = replace(
                mark,
                verdict=verdict,
                points=override.points,
                overridden=True,
                follow_through=False,
                review="",
            )
        marks[column] = mark
    return Graded(submission.student, marks, submission=submission)


def absent(student: Student, worth: Mapping[str, float], dropped: Collection[str]) -> Graded:
    marks = {
        column: PartMark(
            verdict="blank", points=None, max=most * (column not in dropped), dropped=column in dropped
        )
        for column, most in worth.items()
    }
    return Graded(student, marks, absent=True)


def _retyped(boxes: list[Box], answer: str) -> list[Box]:
    """The boxes with the instructor's reading of the answer in them."""
    texts = coordinates(answer)
    if len(texts) != len(boxes) or len(boxes) == 1:
        first, texts = boxes[0], [answer]
        boxes = [
            first if len(boxes) == 1 else replace(first, blank=Blank(first.blank.position, first.blank.part))
        ]
    return [
        replace(box, cell=Cell("" if text.strip() == EMPTY_BOX else text.strip(), "verbatim"), doubt="")
        for box, text in zip(boxes, texts, strict=True)
    ]
