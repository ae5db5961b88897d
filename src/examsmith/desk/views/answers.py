"""Taking in a class's answers, and what then waits for a person."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, get_args

from flask import Blueprint, Response, abort, request, url_for

from examsmith.desk.intake import date_no_later_than_now, filled_tables, has_answers, unread_tables
from examsmith.desk.web import desk, go, page, show, takes_files, text, uploads
from examsmith.desk.workspace import TABLES
from examsmith.errors import InputError
from examsmith.grading import Attempt, assess, grade, review_queue
from examsmith.notices import Refused
from examsmith.phrases import counted
from examsmith.sheets import PDF_NAME, SCANNED_NAME

screen = Blueprint("answers", __name__, url_prefix="/quiz/<name>/answers")

_SCANS = (".pdf", ".tif", ".tiff", ".jpg", ".jpeg", ".png")
_MOST_BYTES = 2_000_000_000
# Not worth saying each time that answers come in.
_LASTING = ("answers-kept", "column-taken", "column-is-text", "another-quiz", "unmarked")


class Ask(Exception):
    """Grading cannot go on without a choice."""

    def __init__(self, kind: str, *reasons: object) -> None:
        self.kind, self.reasons = kind, reasons


@screen.app_errorhandler(Ask)
def _ask(ask: Ask) -> Response:
    return show("ask", kind=ask.kind, reasons=ask.reasons, attempt=text("attempt"))


def built_folder(name: str) -> Path | None:
    if desk.workspace.is_built(name):
        return desk.workspace.folder(name)
    return None if desk.workspace.has_file(name) else abort(404)


def regrade(folder: Path, files: Sequence[Path], *, split: bool = False, **options: Any) -> list[str]:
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
        results = grade(folder, files, split=split, **options)
    except Refused as refusal:
        raise Ask(refusal.notices[0].kind, refusal.notices[0].text) from refusal
    return [notice.text for notice in results.notices if files and notice.kind not in _LASTING]


@screen.get("")
def overview(name: str) -> str:
    if not (folder := built_folder(name)):
        return page("unbuilt")
    results = desk.marks(name).results if has_answers(folder) else None
    queue = review_queue(results) if results else []
    return page(
        "answers",
        results=results,
        waiting=Counter(one.column for one in queue if one.points is None),
        second_looks=Counter(one.column for one in queue if one.points is not None),
        unread=unread_tables(folder),
        filled=filled_tables(folder),
        has_sheets=(folder / PDF_NAME).exists(),
    )


@screen.post("")
@takes_files(_MOST_BYTES)
def receive(name: str) -> Response:
    folder, workspace, said = built_folder(name) or abort(404), desk.workspace, []
    own = [path for path in filled_tables(folder) if path.name in request.form.getlist("table")]
    if not ((files := uploads()) or own or unread_tables(folder) or has_answers(folder)):
        raise InputError("There are no answers to mark yet.")
    into = workspace.path("handed-in", folder)
    with workspace.received(files, into, (*_SCANS, *TABLES)) as paths:
        if scans := [path for path in paths if path.suffix in _SCANS]:
            said += _scanned(folder, scans)
            own.append(folder / SCANNED_NAME)
        said += regrade(folder, [*own, *(path for path in paths if path not in scans)])
    return go(url_for(".overview", name=name), *said)


def _scanned(folder: Path, files: Sequence[Path]) -> list[str]:
    from examsmith.scanning.job import scan

    def advance(done: int, total: int) -> None:
        desk.job.advance("Reading the sheets", 1 / total if done else 0)

    found = scan(folder, files, advance)
    summary = f"Read {counted(found.sheets, 'sheet')} in {counted(found.pages, 'page')}."
    return [summary, *(notice.text for notice in found.notices)]
