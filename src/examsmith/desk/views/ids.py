"""Correcting whose a row of answers is, in a quiz that was printed as versions with no names."""

from flask import Blueprint, Response, abort, url_for

from examsmith.desk.changes import Changed, fingerprint
from examsmith.desk.heads import head_of
from examsmith.desk.sitters import Sitter, Sitters
from examsmith.desk.web import built_folder, desk, fault, go, page, text
from examsmith.files.locking import JOURNAL_NAME, locked
from examsmith.files.writing import write_files
from examsmith.phrases import counted
from examsmith.quiz.ids import loose_id
from examsmith.sheets.store import SCANS_NAME

screen = Blueprint("ids", __name__, url_prefix="/quiz/<name>/ids")
_LONGEST = 100


def _version(rows: list[Sitter]) -> str:
    return fingerprint(repr([(row.table, row.owner, row.id, row.paper) for row in rows]))


@screen.get("")
def overview(name: str) -> str:
    folder, record = built_folder(name), desk.record(name)
    rows = Sitters(folder, record).rows()
    return page("ids", rows=rows, versions=record.unowned, record=record, version=_version(rows))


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
        rows = (sitters := Sitters(folder, record)).rows()
        if text("version") != _version(rows):
            raise Changed("The answers have changed since this page opened, so nothing was saved.")
        versions, changed, typed = set(record.unowned), [], set()
        for number, row in enumerate(rows):
            field, paper = f"id-{number}", text(f"paper-{number}") or row.paper
            if not (id := text(field)) or not id.isprintable() or len(id) > _LONGEST:
                return fault(f"Give the student's id, in up to {_LONGEST} characters.", field)
            if paper != row.paper and (row.sheets or paper not in (*versions, row.owner[0])):
                raise Changed("The quiz no longer has that version, so nothing was saved.")
            if id != row.id and paper not in (*versions, *record.spares):
                return fault("These answers are to one student's own paper. Choose a version.", field)
            # Sheets with one id may be the sides of one, or attempts. A typed row would hide the other.
            if not row.sheets:
                if (key := (loose_id(id), paper)) in typed:
                    return fault("Another row has this id and this version.", field)
                typed.add(key)
            if (id, paper) != (row.id, row.paper):
                sitters.tables[row.table].give(row.owner, id, paper)
                if id != row.id and (student := sitters.enrolled(id)):
                    sitters.tables[row.table].put(row.owner, "name", student.name)
                changed.append(row.table)
        files = {folder / table: sitters.tables[table].content() for table in set(changed)}
        write_files(files, journal=folder / JOURNAL_NAME)
    return go(url_for("answers.overview", name=name), f"Corrected {counted(len(changed), 'row')}.")
