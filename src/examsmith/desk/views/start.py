"""The first screen: the folder's quizzes, and starting another."""

from flask import Blueprint, Response, url_for

from examsmith.desk.document import Document
from examsmith.desk.drafts import Draft
from examsmith.desk.listing import blueprints, quizzes
from examsmith.desk.web import desk, fault, go, page, text
from examsmith.files.writing import save_file
from examsmith.questions.fields import FieldError

screen = Blueprint("start", __name__)


@screen.get("/")
def home() -> str:
    return page("start", quizzes=quizzes(), blueprints=blueprints(), folder=desk.workspace.root)


@screen.post("/new")
def new() -> Response:
    title, (kind, _, source) = " ".join(text("title").split()), text("start").partition(":")
    if not title:
        return fault("Give the quiz a title.", "title")
    name = desk.workspace.free_name(title)
    path = desk.workspace.quiz_file(name)
    document = Document(path, Draft(desk, source).document.text if kind == "copy" else "")
    # With the seed, a copy would give each student the same numbers again.
    top = {key: value for key, value in document.top.items() if key != "seed"} | {"title": title}
    document = document.with_top(top | ({"blueprint": source} if kind == "blueprint" else {}))
    try:
        Draft(desk, name, document).mock  # noqa: B018
    except FieldError as error:
        return fault(error.cause, "title" if error.field == ("title",) else "start")
    save_file(path, document.text)
    return go(url_for("composing.overview", name=name))
