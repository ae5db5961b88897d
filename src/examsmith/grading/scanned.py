"""What the scanner saw of a student's answers."""

from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from examsmith.grading.results import Box, Graded, Student, Submission
from examsmith.sheets.store import Scans, Seen, Sheet

_UNSCANNED = "The page of the answer sheet that has this part is missing. Scan it, or give points."


def _filed_under(scans: Scans, student: Student, box: Box, spares: Collection[str]) -> str:
    """A spare's sheet goes by the spare's id, and a corrected row's by the id that was read."""
    paper = box.paper.id
    ids = [box.sheet] if box.sheet else [student.id, *[paper] * (paper in spares)]
    return next(filter(None, (scans.filed(id, paper) for id in ids)), "")


def with_scans_noted(
    attempts: Mapping[Student, list[Submission]], scans: Scans
) -> dict[Student, list[Submission]]:
    """What the cells do not show: that a page is missing, or that a second essay has come in.

    Empty cells must not then be marked as the student's blanks, nor one essay's mark pass to the other.
    """

    def checked(one: Submission) -> Submission:
        boxes = [box for own in one.boxes.values() for box in own]
        # A row that does not name its sheet may have come from one with no number.
        filed = {(_filed_under(scans, one.student, box, [box.paper.id]), box.paper.id) for box in boxes}
        sheets = [sheet for owner in filed for sheet in scans.sheets(*owner)]
        return replace(
            one, boxes={c: [_noted(box, c, sheets) for box in own] for c, own in one.boxes.items()}
        )

    return {student: list(map(checked, made)) if scans else made for student, made in attempts.items()}


def _noted(box: Box, column: str, sheets: Sequence[Sheet]) -> Box:
    readings = [sheet.readings[column] for sheet in sheets if column in sheet.readings]
    if later := frozenset(r.writing for r in readings if r.writing and r.problem == box.question):
        return replace(box, rewritings=later)
    if readings or box.filled or box.doubt:
        return box
    was_used = any(reading.text for sheet in sheets for reading in sheet.readings.values())
    return replace(box, doubt=_UNSCANNED) if was_used else box


def own_scan(scans: Scans, graded: Graded, spares: Collection[str]) -> dict[str, Seen]:
    """By part. Nothing where most of the sheet differs from the answers graded, as it may be another's."""
    if not scans or (paper := graded.paper) is None:
        return {}
    seen = {
        column: one
        for column, mark in graded.marks.items()
        for box in mark.boxes[:1]
        if (one := scans.answer(_filed_under(scans, graded.student, box, spares), paper, column))
    }
    agree = [
        one.text == graded.marks[column].answer or bool(graded.marks[column].override)
        for column, one in seen.items()
        if one.text and not one.doubt and graded.marks[column].answer
    ]
    return seen if 2 * sum(agree) >= len(agree) else {}
