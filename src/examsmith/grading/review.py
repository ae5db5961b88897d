"""The queue of whatever needs a person, as data for the report and the desk."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from examsmith.grading.classwork import Results
from examsmith.grading.results import Graded, Override, PartMark, Student
from examsmith.grading.scoring import score
from examsmith.model import Part, Problem
from examsmith.quiz.overrides import id_for_one_answer
from examsmith.sheets.store import TWO_SHEETS, Seen


class Query(Struct, frozen=True, kw_only=True):
    """One student's answer to one part."""

    student: Student
    column: str
    # As the paper prints it: 2(c).
    label: str
    # With the student's own numbers. None where the responses do not hold the part.
    paper: str | None
    problem: Problem | None
    part: Part | None
    answer: str
    # Why it is listed, in plain text.
    reason: str
    # The mark as it stands. None holds the student's grade back.
    points: float | None
    max: float
    # What the scanner saw, with its picture.
    seen: Seen | None
    # What overrides.toml says of it.
    override: Override | None
    # The id under which a new override goes.
    override_id: str
    mark: PartMark


def query(results: Results, graded: Graded, column: str) -> Query:
    """Any answer, listed or not."""
    mark, id = graded.marks[column], graded.student.id
    box = mark.boxes[0] if mark.boxes else None
    seen = results.scanned.get(id, {}).get(column)
    unread = seen and seen.doubt and mark.review and (mark.answer == seen.text or seen.doubt == TWO_SHEETS)
    # A scanned sheet's id may yet be corrected, and a row that has left this id has its marks under it.
    is_apart = (
        column in graded.marked_apart or (box and box.sheet) or column in results.kept.passed.get(id, ())
    )
    return Query(
        student=graded.student,
        column=column,
        label=results.labels[column],
        paper=box.paper.id if box else None,
        problem=box.problem if box else None,
        part=box.blank.part if box else None,
        answer=mark.answer,
        reason=f"{mark.review} On the scan: {seen.doubt}." if unread and seen else mark.review,
        points=mark.points,
        max=results.worth[column],
        seen=seen,
        override=mark.override,
        override_id=id_for_one_answer(id, mark.subject) if is_apart else id,
        mark=mark,
    )


def remarked(results: Results, graded: Graded, changes: Mapping[str, Override | None]) -> Graded:
    """One of the results' students under other overrides, by part, without marking the class again."""
    if not (changes and (submission := graded.submission)):
        return graded

    def marks(overrides: Mapping[str, Override | None]) -> dict[str, PartMark]:
        given = {column: one for column, one in overrides.items() if one}
        return score(submission, results.worth, results.imprecise_credit, given, results.dropped).marks

    earlier = {column: mark.override for column, mark in graded.marks.items()}
    before, after = marks(earlier), marks({**earlier, **changes})
    # The others keep what only the whole class shows, such as a row that fits another paper.
    changed = {column: mark for column, mark in after.items() if mark != before[column]}
    return replace(graded, marks=graded.marks | changed)


def review_queue(results: Results) -> list[Query]:
    """What holds a grade back, then what is worth a second look, each a part at a time."""
    present = results.present
    listed = [
        query(results, g, column) for column in results.worth for g in present if g.marks[column].review
    ]
    return sorted(listed, key=lambda one: one.points is not None)
