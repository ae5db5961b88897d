"""The class's results, and the files that carry them."""

from flask import Blueprint, Response, abort, url_for

from examsmith.desk.intake import is_behind
from examsmith.desk.outputs import graded_files
from examsmith.desk.regrading import regrade
from examsmith.desk.web import built_folder, desk, go, page, text
from examsmith.grading import set_dropped

screen = Blueprint("results", __name__, url_prefix="/quiz/<name>/results")


@screen.get("")
def overview(name: str) -> str:
    folder = built_folder(name, graded=True)
    results, files = desk.marks(name).results, graded_files(folder)
    return page("results", results=results, behind=is_behind(results), files=files, tried=text("written"))


@screen.post("")
def write(name: str) -> Response:
    folder = built_folder(name)
    provisional, split = bool(text("provisional")), bool(text("split"))
    said = regrade(folder, [], split=split, column=text("column") or None, provisional=provisional)
    said += ["The gradebook now has totals that are not final."] * provisional
    return go(url_for(".overview", name=name, written=1), *said)


@screen.post("/drop")
def drop(name: str) -> Response:
    folder = built_folder(name)
    column, dropped = text("drop") or text("restore"), bool(text("drop"))
    label = desk.marks(name).results.labels.get(column) or abort(404)
    set_dropped(folder, column, dropped)
    return go(
        url_for("answers.overview", name=name), f"{label} counts {'for no one' if dropped else 'again'}."
    )
