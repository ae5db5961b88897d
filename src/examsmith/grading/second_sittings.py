"""Two papers down as one student's: a second sitting, or a slip that would give them another's work."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import get_args

from examsmith.grading.attempts import is_unordered
from examsmith.grading.results import Submission
from examsmith.grading.sittings import by_student
from examsmith.notices import Notice, Refused
from examsmith.phrases import first_lines, some
from examsmith.quiz.ids import loose_id
from examsmith.quiz.kept import Attempt, Kept

# The id as scanned, if any, and the paper.
Sheets = set[tuple[str, str]]


def _sheets(made: Sequence[Submission]) -> Sheets:
    firsts = (boxes[0] for one in made for boxes in one.boxes.values() if boxes)
    return {(loose_id(box.sheet), box.paper.id) for box in firsts}


def _scanned(sheets: Iterable[tuple[str, str]]) -> Sheets:
    return {sheet for sheet in sheets if sheet[0]}


def check_pairs_are_meant(
    repeated: Sequence[Sequence[Submission]], earlier: Kept, spares: Collection[str]
) -> None:
    """A rule for attempts that was given earlier is no word on papers that have met since."""
    agreed = {
        student: {(loose_id(box.sheet), box.paper) for row in rows for box in row.boxes[:1]}
        for student, rows in by_student(earlier.sittings).items()
        if len(rows) > 1
    }
    one_id, with_spare = [], []
    for made in repeated:
        sheets = _sheets(made)
        papers, had = ({paper for _, paper in one} for one in (sheets, agreed.get(made[0].student.id, ())))
        if len(scanned := _scanned(sheets)) > 1 and not any(scanned <= known for known in agreed.values()):
            one_id.append(made)
        # With no rule yet, every repetition is asked about anyway.
        elif earlier.attempt and len(papers) > 1 and not papers.intersection(spares) <= had:
            with_spare.append(made)
    rules: tuple[str, ...] = (earlier.attempt,) if earlier.attempt else get_args(Attempt)
    rules = ("best",) if any(map(is_unordered, repeated)) else rules
    twice = f"Or if one student sat twice, give `attempt` {' or '.join(rules)}."
    if one_id:
        lines = [f"{b.place}: the id {b.student.id} is repeated from {a.place}." for a, b, *_ in one_id]
        text = f"{first_lines(lines)} Two students may have given one id."
        raise Refused(Notice("attempts-one-id", text, f"Correct the id. {twice}", choices=rules))
    if with_spare:
        lines = [f"{b.place}: the student {b.student} is repeated from {a.place}." for a, b, *_ in with_spare]
        text = f"{first_lines(lines)} The spare may be someone else's."
        raise Refused(Notice("attempts-in-order", text, f"Correct the spare's name. {twice}", choices=rules))


def on_ids_alike(repeated: Sequence[Sequence[Submission]]) -> Iterator[Notice]:
    if ids := [made[0].student.id for made in repeated if len(_scanned(_sheets(made))) > 1]:
        text = f"Sheets with one id are graded as one student's attempts: {some(ids)}."
        yield Notice("note", text, "If they are two students', correct the id.")
