"""Grading from the desk, which asks before any answer stops counting."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any, get_args

from examsmith.desk.intake import date_no_later_than_now, has_answers, unread_tables
from examsmith.desk.web import desk, text
from examsmith.grading import Attempt, Results, assess, grade
from examsmith.grading.sittings import by_student, current
from examsmith.notices import Refused
from examsmith.phrases import some, student_label
from examsmith.quiz.kept import Kept, read_kept
from examsmith.quiz.record import Record

# Not worth saying each time that answers come in.
_LASTING = ("answers-kept", "column-taken", "column-is-text", "another-quiz", "unmarked", "spare")


class Ask(Exception):
    """Grading cannot go on without a choice."""

    def __init__(self, kind: str, *reasons: object, choices: Sequence[str] = ()) -> None:
        self.kind, self.reasons, self.choices = kind, reasons, choices


def _with_a_spare_too(kept: Kept, spares: Collection[str]) -> dict[str, str]:
    """The names, by id, of those who have answers on a spare and on another paper."""
    return {
        id: student_label(id, rows[0].name)
        for id, rows in by_student(current(kept.sittings)).items()
        if len({box.paper in spares for row in rows for box in row.boxes[:1]}) > 1
    }


def _check_spares(trial: Results, spares: Collection[str]) -> None:
    """A rule for attempts would hide that a spare was given to the wrong student."""
    if not (rule := trial.kept.attempt):
        return
    known = _with_a_spare_too(read_kept(trial.output) or Kept(), spares)
    if names := [name for id, name in _with_a_spare_too(trial.kept, spares).items() if id not in known]:
        reason = f"Both a spare and another paper are down as sat by {some(names)}. If that is wrong, cancel."
        raise Ask("attempts-in-order", reason, choices=(rule,))


def regrade(
    folder: Path, record: Record, files: Sequence[Path], *, split: bool = False, **options: Any
) -> list[str]:
    """Grades these files and any table that is unread. Returns what is worth saying."""
    files = list(dict.fromkeys([*unread_tables(folder), *files]))
    date_no_later_than_now(folder)
    attempt = text("attempt") if text("attempt") in get_args(Attempt) else None
    options |= {"attempt": attempt, "fresh": bool(text("fresh")), "within": desk.workspace.root}
    desk.job.advance("Marking the answers and writing the feedback", 0)
    try:
        if files and has_answers(folder) and not (text("agreed") or options["fresh"]):
            trial = assess(folder, files, **options)
            if trial.displaces:
                raise Ask("displaces", *(n.text for n in trial.notices if n.kind not in _LASTING))
            if not attempt:
                _check_spares(trial, record.spares)
        results = grade(folder, files, split=split, **options)
    except Refused as refusal:
        notice = refusal.notices[0]
        raise Ask(notice.kind, notice.text, choices=notice.choices) from refusal
    return [notice.text for notice in results.notices if files and notice.kind not in _LASTING]
