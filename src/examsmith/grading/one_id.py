"""Scanned sheets that give one id: a second sitting, or a slip that would give a student another's work."""

from collections.abc import Iterator, Sequence
from typing import get_args

from examsmith.grading.attempts import is_unordered
from examsmith.grading.results import Submission
from examsmith.grading.sittings import by_student
from examsmith.notices import Notice, Refused
from examsmith.phrases import first_lines, some
from examsmith.quiz.ids import loose_id
from examsmith.quiz.kept import Attempt, Kept


def _sheets(made: Sequence[Submission]) -> set[tuple[str, str]]:
    """The id as scanned and the paper of each."""
    firsts = (boxes[0] for one in made for boxes in one.boxes.values() if boxes)
    return {(loose_id(box.sheet), box.paper.id) for box in firsts if box.sheet}


def check_ids_differ(repeated: Sequence[Sequence[Submission]], earlier: Kept) -> None:
    """A rule for attempts that was given earlier is no word on sheets that have met since."""
    agreed = [
        {(loose_id(box.sheet), box.paper) for row in rows for box in row.boxes[:1]}
        for rows in by_student(earlier.sittings).values()
        if len(rows) > 1
    ]
    met = [
        made
        for made in repeated
        if len(sheets := _sheets(made)) > 1 and not any(sheets <= known for known in agreed)
    ]
    if not met:
        return
    lines = [f"{b.place}: the id {b.student.id} is repeated from {a.place}." for a, b, *_ in met]
    text = f"{first_lines(lines)} Two students may have given one id."
    rules: Sequence[str] = (earlier.attempt,) if earlier.attempt else get_args(Attempt)
    rules = ("best",) if any(map(is_unordered, repeated)) else rules
    advice = f"Correct the id. Or if one student sat twice, give `attempt` {' or '.join(rules)}."
    raise Refused(Notice("attempts-one-id", text, advice, choices=tuple(rules)))


def on_ids_alike(repeated: Sequence[Sequence[Submission]]) -> Iterator[Notice]:
    if ids := [made[0].student.id for made in repeated if len(_sheets(made)) > 1]:
        text = f"Sheets with one id are graded as one student's attempts: {some(ids)}."
        yield Notice("note", text, "If they are two students', correct the id.")
