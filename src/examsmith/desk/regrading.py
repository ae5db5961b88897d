"""Grading from the desk, which asks before any answer stops counting."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, get_args

from examsmith.desk.intake import date_no_later_than_now, has_answers, unread_tables
from examsmith.desk.web import desk, text
from examsmith.grading import Attempt, Earlier, assess, grade
from examsmith.notices import Refused

# Not worth saying each time that answers come in.
_LASTING = ("answers-kept", "column-taken", "column-is-text", "another-quiz", "unmarked", "spare")


class Ask(Exception):
    """Grading cannot go on without a choice."""

    def __init__(self, kind: str, *reasons: object, choices: Sequence[str] = ()) -> None:
        self.kind, self.reasons, self.choices = kind, reasons, choices


def regrade(folder: Path, files: Sequence[Path], *, split: bool = False, **options: Any) -> list[str]:
    """Grades these files and any table that is unread. Returns what is worth saying."""
    files = list(dict.fromkeys([*unread_tables(folder), *files]))
    date_no_later_than_now(folder)
    attempt = text("attempt") if text("attempt") in get_args(Attempt) else None
    earlier = text("earlier") if text("earlier") in get_args(Earlier) else None
    options |= {
        "attempt": attempt,
        "earlier": earlier,
        "fresh": bool(text("fresh")),
        "within": desk.workspace.root,
    }
    desk.job.advance("Marking the answers and writing the feedback", 0)
    try:
        if files and has_answers(folder) and not (text("agreed") or options["fresh"]):
            trial = assess(folder, files, **options)
            if trial.displaces:
                raise Ask("displaces", *(n.text for n in trial.notices if n.kind not in _LASTING))
        results = grade(folder, files, split=split, **options)
    except Refused as refusal:
        notice = refusal.notices[0]
        raise Ask(notice.kind, notice.text, choices=notice.choices) from refusal
    return [notice.text for notice in results.notices if files and notice.kind not in _LASTING]
