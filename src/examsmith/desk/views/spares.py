"""Saying who sat a spare paper, so that its grade becomes theirs."""

from flask import Blueprint, Response, url_for

from examsmith.desk.changes import Changed
from examsmith.desk.regrading import regrade
from examsmith.desk.web import built_folder, desk, go, text
from examsmith.errors import InputError
from examsmith.files.locking import JOURNAL_NAME, locked
from examsmith.files.writing import write_files
from examsmith.quiz.record import part_columns
from examsmith.quiz.sheet import SHEET_NAMES
from examsmith.scanning.table import ScannedTable
from examsmith.sheets import SCANNED_NAME

screen = Blueprint("spares", __name__, url_prefix="/quiz/<name>/spare")


@screen.post("")
def assign(name: str) -> Response:
    """Types the student's id as the spare's name, as a person would, wherever the spare has answers."""
    folder, record, spare = built_folder(name, graded=True), desk.record(name), text("spare")
    absent = {g.student.id: g.student for g in desk.marks(name).results.students if g.absent}
    if not text("student"):
        raise InputError("Choose the student.")
    if spare not in record.spares or not (student := absent.get(text("student"))):
        raise Changed("That student has answers in already.")
    row, columns, changed = (spare, spare), part_columns(record.papers[0]), {}
    with locked(folder):
        for path in (folder / SHEET_NAMES[0], folder / SCANNED_NAME):
            table = ScannedTable(path, record, None)
            if any(table.cell(row, column) for column in columns):
                table.put(row, "name", student.id)
                changed[path] = table.content()
        if not changed:
            raise InputError(
                f"The answers to {spare} came in a file of yours. Type {student.id} there as its name, "
                "and drop the file in again."
            )
        write_files(changed, journal=folder / JOURNAL_NAME)
        regrade(folder, list(changed))
    return go(url_for("answers.overview", name=name), f"The grade for {spare} now goes to {student}.")
