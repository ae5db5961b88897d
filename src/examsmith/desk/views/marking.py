"""The queue: one answer at a time, and one key to mark it."""

from flask import Blueprint, Response, jsonify
from msgspec.structs import replace

from examsmith.desk.changes import Changed
from examsmith.desk.marks import Marks, version_of
from examsmith.desk.web import built_folder, desk, fault, fragment, page, text
from examsmith.errors import InputError, quoted
from examsmith.grading import Query, review_queue
from examsmith.grading.results import Override, figure
from examsmith.rendering.pictures import data_address

screen = Blueprint("marking", __name__, url_prefix="/quiz/<name>/mark")
_LONGEST = 2_000


@screen.get("")
def queue(name: str) -> str:
    """Whatever needs a person; or every answer to one part, or by one student."""
    results, student, column = _marks(name).results, text("student"), text("column")
    if student or text("all"):
        listed = [(g.student.id, key) for key in results.worth for g in results.present]
    else:
        listed = [(one.student.id, one.column) for one in review_queue(results)]
    chosen = [(id, key) for id, key in listed if student in ("", id) and column in ("", key)]
    return page("queue", answers=[(id, key) for id, key in chosen if key not in results.dropped])


def _marks(name: str) -> Marks:
    built_folder(name, graded=True)
    return desk.marks(name)


def _view(one: Query) -> str:
    picture = data_address(one.seen.picture()) if one.seen else ""
    return fragment("answer", one=one, version=version_of(one), picture=picture)


@screen.get("/answer")
def answer(name: str) -> Response:
    return jsonify(html=_view(_marks(name).answer(text("student"), text("column"))))


def _points(typed: str) -> float | None:
    try:
        return float(typed.replace(",", ".")) if typed else None
    except ValueError:
        raise InputError(f"{quoted(typed)} is not a number of points.") from None


@screen.post("/answer")
def give(name: str) -> Response:
    """Sets the answer's whole override. Nothing in it removes the override."""
    marks, student, column = _marks(name), text("student"), text("column")
    shown = marks.answer(student, column)
    if version_of(shown) != text("version"):
        raise Changed(
            "This answer or its mark has changed in another tab or program, so yours was not saved."
        )
    new = Override(_points(text("points")), text("answer") or None, text("comment"))
    if max(len(new.answer or ""), len(new.comment)) > _LONGEST:
        raise InputError(f"An answer or a comment may have {_LONGEST:,} characters.")
    if text("retyped"):
        trial = marks.answer(student, column, replace(new, points=None))
        if trial.points is None:
            return fault(f"{trial.reason} Type it another way, or give points.", "answer")
    # As points, a mark that stands would outlast a correction of the key.
    if text("stands") and shown.answer:
        confirmed = marks.answer(student, column, said := replace(new, points=None, answer=shown.answer))
        new = said if confirmed.points == shown.points and not confirmed.reason else new
    saved, before = marks.save(shown, new), shown.mark.applied
    points = "no mark yet" if saved.points is None else f"{figure(saved.points)} of {figure(saved.max)}"
    undo = {"points": "" if before.points is None else repr(before.points), "answer": before.answer or ""}
    return jsonify(
        said=f"Saved: {saved.student.name or student}, {saved.label}, {points}.",
        undo=undo | {"comment": before.comment, "version": version_of(saved)},
    )
