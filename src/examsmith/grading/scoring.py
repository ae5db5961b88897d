"""One student's marks: each part's own, then follow-through, then the instructor's overrides."""

from collections.abc import Mapping

from msgspec.structs import replace

from examsmith.errors import quoted
from examsmith.files.tables import Cell
from examsmith.grading.marks import mark_part
from examsmith.grading.overrides import Overrides
from examsmith.grading.results import Box, Graded, PartMark, Student, Submission
from examsmith.lms.blanks import Blank


def score(
    submission: Submission, worth: Mapping[str, float], imprecise_credit: float, overrides: Overrides
) -> Graded:
    answers = overrides.answers.get(submission.student.id, {})
    points = overrides.points.get(submission.student.id, {})
    own: dict[str, PartMark] = {}
    marks = {}
    for column, most in worth.items():
        boxes = submission.boxes.get(column, [])
        if column in answers and boxes:
            boxes = _retyped(boxes, answers[column])
        own[column] = mark = _carried(mark_part(boxes, most, imprecise_credit), own)
        if column in overrides.drop:
            mark = replace(mark, points=0.0, max=0.0, dropped=True, follow_through=False, review="")
        elif column in points:
            mark = replace(mark, points=points[column], overridden=True, follow_through=False, review="")
        marks[column] = mark
    return Graded(submission.student, marks)


def absent(student: Student, worth: Mapping[str, float], overrides: Overrides) -> Graded:
    marks = {
        column: PartMark(verdict="blank", points=None, max=0.0 if dropped else most, dropped=dropped)
        for column, most in worth.items()
        for dropped in [column in overrides.drop]
    }
    return Graded(student, marks, absent=True)


def _retyped(boxes: list[Box], answer: str) -> list[Box]:
    """The boxes with the instructor's reading of the answer in them."""
    texts = answer.strip("()").split(";" if ";" in answer else ",")
    if len(texts) == len(boxes) > 1:
        return [replace(box, cell=Cell(text.strip())) for box, text in zip(boxes, texts, strict=True)]
    first = boxes[0]
    whole = first.blank if len(boxes) == 1 else Blank(first.blank.position, first.blank.part)
    return [replace(first, blank=whole, cell=Cell(answer))]


def _carried(mark: PartMark, earlier: Mapping[str, PartMark]) -> PartMark:
    """The mark once the parts that lead to it are taken into account: a named mistake is charged once."""
    if mark.verdict not in ("trap", "wrong", "imprecise"):
        return mark
    sources = _sources(mark, earlier)
    made = {trap.id for source in sources.values() for trap in source.traps}
    if carried := [trap for trap in mark.traps if trap.id in made]:
        mark = replace(mark, points=mark.max, follow_through=True, traps=tuple(carried))
    # A named mistake can explain a later number that no trap gives, but not a later named mistake.
    suspects = (
        ("wrong", "unreadable", "trap", "imprecise") if mark.verdict == "wrong" else ("wrong", "unreadable")
    )
    causes = [
        f"{column} (answered {quoted(source.answer, 30)})"
        for column, source in sources.items()
        if source.verdict in suspects
    ]
    if not causes:
        return mark
    question = "Does its follow-through credit stand?" if carried else "Is it right on that working?"
    return replace(
        mark, review=f"It follows a slip in {' and '.join(causes)}. {question} {mark.review}".strip()
    )


def _sources(mark: PartMark, earlier: Mapping[str, PartMark]) -> dict[str, PartMark]:
    """The earlier parts that this one follows, at any remove, where the student had the same numbers."""
    problem = mark.boxes[0].problem
    followed = set(mark.boxes[0].blank.part.follows)
    for part in reversed(problem.parts):
        if part.name in followed:
            followed.update(part.follows)
    columns = [f"{problem.id}.{part.name}" for part in problem.parts if part.name in followed]
    return {
        column: earlier[column]
        for column in columns
        if column in earlier and all(box.problem is problem for box in earlier[column].boxes + mark.boxes)
    }
