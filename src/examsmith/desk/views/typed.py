"""Typing answers into the response sheet, a cell at a time."""

from flask import Blueprint, Response, jsonify, url_for

from examsmith.desk.changes import Changed
from examsmith.desk.web import built_folder, desk, go, page, text, whole
from examsmith.errors import InputError, quoted
from examsmith.files.locking import locked
from examsmith.files.writing import save_file
from examsmith.grading.results import part_number
from examsmith.quiz.ids import loose_id
from examsmith.quiz.record import part_columns, record_stamp
from examsmith.quiz.sheet import SHEET_NAMES
from examsmith.scanning.table import ScannedTable

screen = Blueprint("typed", __name__, url_prefix="/quiz/<name>/type")
_ROWS_A_PAGE, _LONGEST = 100, 300


class _Sheet:
    def __init__(self, name: str) -> None:
        folder = built_folder(name)
        self.path, self.version = folder / SHEET_NAMES[0], "-".join(map(str, record_stamp(folder)))
        self.record = desk.record(name)
        self.table = ScannedTable(self.path, self.record, None)
        self.versions = self.record.unowned if self.record.roster.students else list(self.table.names)
        self.columns = part_columns(self.record.papers[0])

    def put(self, owner: tuple[str, str], key: str, typed: str) -> None:
        if text("version") != self.version:
            raise Changed("The quiz has been built again since this page opened, so this was not saved.")
        if len(typed) > _LONGEST or not typed.isprintable():
            raise InputError(f"A cell takes one line of up to {_LONGEST} characters.")
        self.table.put(owner, key, typed)
        save_file(self.path, self.table.content())


@screen.get("")
def grid(name: str) -> str:
    sheet, start = _Sheet(name), whole("start")
    paper, owners = sheet.record.papers[0], list(sheet.table.rows)
    parts = [
        (f"{problem.id}.{part.name}", part_number(paper, problem, position), part)
        for problem in paper.problems
        for position, part in enumerate(problem.parts)
    ]
    shown, starts = owners[start : start + _ROWS_A_PAGE], range(0, len(owners), _ROWS_A_PAGE)
    return page(
        "typed", sheet=sheet, parts=parts, owners=shown, starts=starts, start=start, count=len(owners)
    )


@screen.post("")
def save_cell(name: str) -> Response:
    folder, owner, key = built_folder(name), (text("student"), text("paper")), text("column")
    with locked(folder):
        sheet = _Sheet(name)
        if owner not in sheet.table.rows or key not in ("name", *sheet.columns):
            raise Changed("The response sheet no longer has this cell.")
        if (now := sheet.table.cell(owner, key)) != text("was"):
            raise Changed(f"Another tab or program has put {quoted(now)} here, so this was not saved.")
        sheet.put(owner, key, text("text"))
    return jsonify(saved=_Sheet(name).table.cell(owner, key))


@screen.post("/student")
def add_student(name: str) -> Response:
    """Where versions have no names, each student who sat one needs a row."""
    folder, student = built_folder(name), text("student")
    with locked(folder):
        sheet = _Sheet(name)
        taken = {loose_id(id) for id, _ in sheet.table.rows}
        if not student or not student.isprintable() or len(student) > _LONGEST or loose_id(student) in taken:
            raise InputError("Give the student an id that no other row has.")
        if text("paper") not in sheet.versions:
            raise InputError("Choose one of the quiz's versions.")
        sheet.put((student, text("paper")), "name", text("student_name"))
    last_page = (len(sheet.table.rows) - 1) // _ROWS_A_PAGE * _ROWS_A_PAGE
    return go(url_for(".grid", name=name, start=last_page, _anchor="last"))
