"""What the scanner saw of a student's answers."""

from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from examsmith.grading.results import Box, Graded, Student, Submission
from examsmith.sheets.store import Reading, Scans, Seen, Sheet

_UNSCANNED = "The page of the answer sheet that has this part is missing. Scan it, or give points."


def with_scans_noted(
    attempts: Mapping[Student, list[Submission]], sheets: Sequence[Sheet]
) -> dict[Student, list[Submission]]:
    """What the cells do not show: that a page is missing, or that a second essay has come in.

    Empty cells must not then be marked as the student's blanks, nor one essay's mark pass to the other.
    """
    owners = {(s.student, s.paper) for s in sheets if any(reading.text for reading in s.readings.values())}
    scanned: dict[tuple[str, str, str], list[Reading]] = {}
    for sheet in sheets:
        for column, reading in sheet.readings.items():
            scanned.setdefault((sheet.student, sheet.paper, column), []).append(reading)

    def held(student: Student, column: str, box: Box) -> Box:
        # A spare's sheet goes by the spare's id.
        own = owners & {(student.id, box.paper.id), (box.paper.id, box.paper.id)}
        readings = [reading for owner in own for reading in scanned.get((*owner, column), ())]
        if later := frozenset(r.writing for r in readings if r.writing and r.problem == box.question):
            return replace(box, rewritings=later)
        return replace(box, doubt=_UNSCANNED) if own and not (readings or box.filled or box.doubt) else box

    def checked(one: Submission) -> Submission:
        boxes = {c: [held(one.student, c, box) for box in own] for c, own in one.boxes.items()}
        return replace(one, boxes=boxes)

    return {student: list(map(checked, made)) if owners else made for student, made in attempts.items()}


def own_scan(scans: Scans, graded: Graded, spares: Collection[str]) -> dict[str, Seen]:
    """By part. Nothing where most of the sheet differs from the answers graded, as it may be another's."""
    if (paper := graded.paper) is None:
        return {}
    # A spare's sheet goes by the spare's id, and not by that of the student who sat it.
    for key in [graded.student.id, *[paper.id] * (paper.id in spares)]:
        seen = {column: one for column in graded.marks if (one := scans.answer(key, paper, column))}
        agree = [
            one.text == graded.marks[column].answer or bool(graded.marks[column].override)
            for column, one in seen.items()
            if one.text and not one.doubt and graded.marks[column].answer
        ]
        if seen and 2 * sum(agree) >= len(agree):
            return seen
    return {}
