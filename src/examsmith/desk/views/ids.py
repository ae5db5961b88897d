"""Correcting the ids that students bubbled on sheets with no printed name."""

import hashlib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from flask import Blueprint, Response, abort, url_for

from examsmith.desk.changes import Changed
from examsmith.desk.heads import head_of
from examsmith.desk.web import built_folder, desk, fault, go, page, text
from examsmith.files.locking import locked
from examsmith.files.writing import save_file
from examsmith.phrases import counted
from examsmith.quiz.ids import borrower, loose_id, papers_by_clue
from examsmith.quiz.record import Record
from examsmith.scanning.pile import Owner, Pile, ids_are_expected
from examsmith.scanning.table import ScannedTable
from examsmith.sheets import SCANNED_NAME, SHEET_HEADING
from examsmith.sheets.store import SCANS_NAME, Sheet, read_sheets

screen = Blueprint("ids", __name__, url_prefix="/quiz/<name>/ids")
_LONGEST = 100


@dataclass(frozen=True)
class SharedSheet:
    owner: Owner
    # As scanned.csv has it now.
    id: str
    first: Sheet
    # Why the id cannot be a student's, if so.
    doubt: str
    is_repeated: bool


def _table(folder: Path, record: Record) -> tuple[ScannedTable, dict[Owner, list[Sheet]]]:
    """With the sheets of the rows that keep them whatever their id."""
    sheets = Pile(record, read_sheets(folder, record.reassigned)).sheets
    table = ScannedTable(folder / SCANNED_NAME, record, [student for student, _ in sheets])
    return table, {owner: own for owner, own in sheets.items() if table.cell(owner, SHEET_HEADING)}


def shared_sheets(folder: Path, record: Record) -> list[SharedSheet]:
    """Those in doubt come first."""
    table, sheets = _table(folder, record)
    enrolled = [paper for paper in record.papers if paper.id in record.roster.students]
    owners = papers_by_clue(enrolled, record.roster)
    needs_number = bool(enrolled) or ids_are_expected(sheet for own in sheets.values() for sheet in own)
    ids = {owner: table.cell(owner, "id") for owner in sheets}
    sides = {owner: {(loose_id(ids[owner]), sheet.side) for sheet in own} for owner, own in sheets.items()}
    copies = Counter(side for own in sides.values() for side in own)
    found = []
    for (student, paper), (first, *_) in sheets.items():
        id, doubt = ids[student, paper], ""
        if first.nameless and id == student:
            is_named = bool(table.cell((student, paper), "name"))
            doubt = "It has no student number." * ((needs_number or student != paper) and not is_named)
        elif enrolled and not borrower(id, owners):
            doubt = "No one on the class list has this id."
        is_repeated = any(copies[side] > 1 for side in sides[student, paper])
        found.append(SharedSheet((student, paper), id, first, doubt, is_repeated))
    return sorted(found, key=lambda one: (not (one.doubt or one.is_repeated), one.id.zfill(_LONGEST)))


def _version(sheets: list[SharedSheet]) -> str:
    return hashlib.sha256(repr([(one.owner, one.id) for one in sheets]).encode()).hexdigest()[:16]


@screen.get("")
def overview(name: str) -> str:
    sheets = shared_sheets(built_folder(name), desk.record(name))
    return page("ids", sheets=sheets, version=_version(sheets))


@screen.get("/<picture>")
def head(name: str, picture: str) -> Response:
    path = desk.workspace.path(f"{SCANS_NAME}/{picture}", built_folder(name))
    if path.suffix != ".jpg" or not path.is_file():
        abort(404)
    return Response(head_of(path).data, mimetype="image/jpeg")


@screen.post("")
def correct(name: str) -> Response:
    folder, record = built_folder(name), desk.record(name)
    with locked(folder):
        sheets, (table, _) = shared_sheets(folder, record), _table(folder, record)
        if text("version") != _version(sheets):
            raise Changed(f"{SCANNED_NAME} has changed since this page opened, so no id was saved.")
        changed = 0
        for number, sheet in enumerate(sheets):
            if (id := text(f"id-{number}")) == sheet.id:
                continue
            if not id or not id.isprintable() or len(id) > _LONGEST:
                return fault(f"Give the student's id, in up to {_LONGEST} characters.", f"id-{number}")
            changed += 1
            table.put(sheet.owner, "id", id)
        if changed:
            save_file(folder / SCANNED_NAME, table.content())
    return go(url_for("answers.overview", name=name), f"Corrected {counted(changed, 'id')}.")
