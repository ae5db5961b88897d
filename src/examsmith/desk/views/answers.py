"""Taking in a class's answers, and what then waits for a person."""

import contextlib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from flask import Blueprint, Response, request, url_for

from examsmith.desk.intake import filled_tables, has_answers, unread_tables
from examsmith.desk.regrading import Ask, regrade
from examsmith.desk.sitters import Sitters
from examsmith.desk.views.spares import used_spares
from examsmith.desk.web import built_folder, desk, go, page, show, takes_files, text, uploads
from examsmith.desk.workspace import TABLES
from examsmith.errors import InputError
from examsmith.grading import review_queue
from examsmith.phrases import counted
from examsmith.sheets import PDF_NAME, SCANNED_NAME

screen = Blueprint("answers", __name__, url_prefix="/quiz/<name>/answers")

_SCANS = (".pdf", ".tif", ".tiff", ".jpg", ".jpeg", ".png")
_MOST_BYTES = 2_000_000_000


@screen.app_errorhandler(Ask)
def _ask(ask: Ask) -> Response:
    chosen = {key: text(key) for key in ("attempt", "earlier")}
    return show("ask", kind=ask.kind, reasons=ask.reasons, choices=ask.choices, **chosen)


@screen.get("")
def overview(name: str) -> str:
    folder, record = built_folder(name), desk.record(name)
    results, fault = None, ""
    try:
        results = desk.marks(name).results if has_answers(folder) else None
    except InputError as error:
        # The corrected file has to be dropped on this page.
        fault = str(error)
    queue = review_queue(results) if results else []
    sitters = []
    # A table that `scan` could not add to may still be graded.
    with contextlib.suppress(InputError):
        sitters = Sitters(folder, record).rows() if record.unowned else []
    return page(
        "answers",
        results=results,
        fault=fault,
        waiting=Counter(one.column for one in queue if one.points is None),
        second_looks=Counter(one.column for one in queue if one.points is not None),
        unread=unread_tables(folder),
        filled=filled_tables(folder),
        spares=used_spares(folder, record, results) if results else [],
        sitters=sitters,
        has_sheets=(folder / PDF_NAME).exists(),
    )


@screen.post("")
@takes_files(_MOST_BYTES)
def receive(name: str) -> Response:
    folder, workspace, said = built_folder(name), desk.workspace, []
    own = [path for path in filled_tables(folder) if path.name in request.form.getlist("table")]
    if not ((files := uploads()) or own or unread_tables(folder) or has_answers(folder)):
        raise InputError("There are no answers to mark yet.")
    into = workspace.path("handed-in", folder)
    with workspace.received(files, into, (*_SCANS, *TABLES), renewed=TABLES) as paths:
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
