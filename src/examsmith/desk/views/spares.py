"""Saying who sat a spare paper, so that its grade becomes theirs."""

from dataclasses import dataclass
from pathlib import Path

from flask import Blueprint, Response, url_for

from examsmith.desk.changes import Changed
from examsmith.desk.heads import head_of
from examsmith.desk.regrading import regrade
from examsmith.desk.web import built_folder, desk, go, show, text
from examsmith.errors import InputError
from examsmith.files.locking import JOURNAL_NAME, locked
from examsmith.files.writing import write_files
from examsmith.grading import Results
from examsmith.grading.results import Student
from examsmith.grading.sittings import current
from examsmith.quiz.record import Record
from examsmith.quiz.sheet import SHEET_NAMES
from examsmith.rendering.pictures import data_address
from examsmith.scanning.table import ScannedTable
from examsmith.sheets import SCANNED_NAME
from examsmith.sheets.store import SCANS_NAME, read_sheets

screen = Blueprint("spares", __name__, url_prefix="/quiz/<name>/spare")


@dataclass(frozen=True)
class Spare:
    id: str
    # None until someone has said who sat it.
    student: Student | None
    # False where the student's own paper counts in its place.
    counts: bool
    # The head of each side that was scanned, as an address.
    pictures: list[str]


def used_spares(folder: Path, record: Record, results: Results) -> list[Spare]:
    sat = {box.paper: one.student for one in current(results.kept.sittings) for box in one.boxes[:1]}
    graded, sheets = {g.student.id: g for g in results.present}, read_sheets(folder, record.reassigned)
    spares = []
    for spare in record.spares if record.roster.students else ():
        if owner := graded.get(sat.get(spare, "")):
            paths = {s.side: folder / SCANS_NAME / s.picture for s in sheets if s.paper == spare}.values()
            student = owner.student if owner.student.id != spare else None
            counts = bool(owner.paper and owner.paper.id == spare)
            heads = [data_address(head_of(path)) for path in paths if path.exists()]
            spares.append(Spare(spare, student, counts, heads))
    return spares


@screen.post("")
def assign(name: str) -> Response:
    folder, record, spare = built_folder(name, graded=True), desk.record(name), text("spare")
    results = desk.marks(name).results
    enrolled = {g.student.id: g for g in results.students if g.student.id not in record.spares}
    if not text("student"):
        raise InputError("Choose the student.")
    if spare not in record.spares or not (graded := enrolled.get(text("student"))):
        raise Changed("The quiz no longer has that student or that spare.")
    student = graded.student
    for other in used_spares(folder, record, results):
        if other.student == student:
            raise InputError(f"{student} is already down as having sat {other.id}.")
    if not (graded.absent or text("attempt")):
        # A rule that was chosen earlier holds for the whole class, so it stays.
        reasons, counts = [f"{student} has answers in already."], results.kept.attempt or "last"
        return show("ask", kind="resit", reasons=reasons, attempt="", earlier="", counts=counts)
    _type_name(folder, record, spare, student.id)
    return go(url_for("answers.overview", name=name), f"{student} is now down as having sat {spare}.")


@screen.post("/no-one")
def take_back(name: str) -> Response:
    """Two spares can then be exchanged."""
    folder, record, spare = built_folder(name, graded=True), desk.record(name), text("spare")
    if spare not in record.spares:
        raise Changed("The quiz no longer has that spare.")
    _type_name(folder, record, spare, "")
    return go(url_for("answers.overview", name=name), f"No one is down as having sat {spare}.")


def _type_name(folder: Path, record: Record, spare: str, student: str) -> None:
    """Types the student's id as the spare's name, as a person would, wherever the spare has answers."""
    row, changed = (spare, spare), {}
    with locked(folder):
        for path in (folder / SHEET_NAMES[0], folder / SCANNED_NAME):
            table = ScannedTable(path, record, None)
            if table.has_answers(row):
                table.put(row, "name", student)
                changed[path] = table.content()
        if not changed:
            raise InputError(
                f"The answers to {spare} came in a file of yours. Type the student's id there as its name, "
                "and drop the file in again."
            )
        write_files(changed, journal=folder / JOURNAL_NAME)
        regrade(folder, list(changed))
