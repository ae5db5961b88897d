"""From files of responses to a graded class. Nothing here writes a file."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

from examsmith.grading.overrides import OverridesFile
from examsmith.grading.responses import read_responses
from examsmith.grading.responses.table import raise_together
from examsmith.grading.results import Graded, PartMark, Submission
from examsmith.grading.scoring import absent, score
from examsmith.grading.statistics import (
    Distribution,
    PartStatistics,
    TrapRate,
    distribution,
    part_statistics,
    trap_rates,
)
from examsmith.grading.students import ClassList
from examsmith.quiz.record import Record, Roster, part_columns

Attempt = Literal["first", "last", "best"]

# Fewer different wrong numbers than this may be a bad day, or a row of placeholders.
_FEWEST_TO_SUSPECT = 15
_SUSPICIOUS = (
    "Hardly any number fits a key or a known mistake, so these responses may be for another quiz with the "
    "same parts. The gradebook has no grades; --provisional writes them."
)


class Results(Struct, frozen=True, kw_only=True):
    """A graded class."""

    title: str
    students: list[Graded]
    # What each part is worth, by PROBLEM.PART, and the parts that count for no one.
    worth: dict[str, float]
    dropped: list[str]
    traps: list[TrapRate]
    parts: list[PartStatistics]
    scores: Distribution | None
    # Things that the instructor should know, in plain text.
    notices: list[str]
    # Whether the responses look like another quiz's.
    suspect: bool
    roster: Roster

    @property
    def present(self) -> list[Graded]:
        return [graded for graded in self.students if not graded.absent]

    @property
    def max(self) -> float:
        return sum(most for column, most in self.worth.items() if column not in self.dropped)

    def as_json(self) -> dict[str, Any]:
        """What `grade --format json` prints."""
        return {
            "students": [
                {
                    "id": graded.student.id,
                    "name": graded.student.name,
                    "score": graded.score,
                    "max": graded.max,
                    "pending": graded.pending,
                    "marks": {column: _mark_json(mark) for column, mark in graded.marks.items()},
                }
                for graded in self.students
            ],
            "traps": [{"id": t.id, "met": t.met, "fell": len(t.fell), "rate": t.rate} for t in self.traps],
            "parts": [
                {
                    "part": p.column,
                    "marked": p.marked,
                    "difficulty": p.difficulty,
                    "discrimination": p.discrimination,
                }
                for p in self.parts
            ],
            "notices": self.notices,
        }


def _mark_json(mark: PartMark) -> dict[str, Any]:
    fields = ("verdict", "trap", "points", "max", "follow_through", "overridden", "dropped")
    return {field: getattr(mark, field) for field in fields} | {"review": mark.review or None}


def mark_class(record: Record, folder: Path, responses: Sequence[Path], attempt: Attempt | None) -> Results:
    first = record.papers[0]
    worth = {column: part.points for column, part in zip(part_columns(first), first.parts, strict=True)}
    file, class_list = OverridesFile(folder, worth), ClassList(record)
    attempts: dict[str, list[Submission]] = {}
    for path in responses:
        for submission in read_responses(path, class_list, file.drop):
            attempts.setdefault(submission.student.id, []).append(submission)
    raise_together([fault for made in attempts.values() if (fault := _repetition(made, attempt))])
    everyone = class_list.expected | {key: made[0].student for key, made in attempts.items()}
    overrides = file.resolve(list(everyone.values()))

    students, notices = [], class_list.notices
    for key, student in everyone.items():
        made = sorted(attempts.get(key, ()), key=lambda submission: submission.attempt or 0)
        if attempt != "best":
            made = made[:1] if attempt == "first" else made[-1:]
        scored = [score(submission, worth, record.imprecise_credit, overrides) for submission in made]
        students.append(
            max(scored, key=lambda g: g.score or 0) if scored else absent(student, worth, overrides)
        )
        if not made and (key in overrides.points or key in overrides.answers):
            notices.append(f"{student} has no answers here, so their overrides are not applied.")
    present = [graded for graded in students if not graded.absent]
    if suspect := _fits_another_quiz(present):
        notices.insert(0, _SUSPICIOUS)
    if not present:
        notices.append("The responses hold no answers, so no one has a grade. Are they in another file?")
    return Results(
        title=record.title,
        students=students,
        worth=worth,
        dropped=overrides.drop,
        traps=trap_rates(present),
        parts=part_statistics(present),
        scores=distribution(present),
        notices=notices,
        suspect=suspect,
        roster=class_list.roster,
    )


def _repetition(made: list[Submission], attempt: Attempt | None) -> str:
    """Why these rows of one student cannot be graded; empty if they can."""
    numbers = {submission.attempt for submission in made} - {None}
    if len(made) == 1 or attempt == "best" or (attempt and len(numbers) == len(made)):
        return ""
    if len({submission.student.name for submission in made}) > 1:
        advice = "If students shared a version, give each their own id, and the version in a `paper` column."
    elif len(numbers) == len(made):
        advice = "Choose one with --attempt first, last or best."
    else:
        advice = "Delete one of the rows, or give --attempt best. Nothing here says which came first."
    return f"{made[1].place}: the student {made[1].student} is repeated from {made[0].place}. {advice}"


def _fits_another_quiz(present: Sequence[Graded]) -> bool:
    typed = [
        mark
        for graded in present
        for mark in graded.marks.values()
        if mark.verdict in ("right", "trap", "imprecise", "wrong")
        # Options and small counts are often right by chance.
        if not (part := mark.boxes[0].blank.part).options and part.unit != "count"
    ]
    wrong = [mark.answer for mark in typed if mark.verdict == "wrong"]
    right = sum(mark.verdict == "right" for mark in typed)
    # Tidy keys repeat, so a few of another quiz's answers are right here by chance.
    return (
        len(set(wrong)) >= _FEWEST_TO_SUSPECT and len(wrong) > 0.75 * len(typed) and right < 0.1 * len(typed)
    )
