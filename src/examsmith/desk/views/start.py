"""The first screen: the folder's quizzes, and starting another."""

from contextlib import suppress
from dataclasses import dataclass

from flask import Blueprint, Response, url_for

from examsmith.desk.document import Document, Table
from examsmith.desk.drafts import Draft
from examsmith.desk.intake import has_answers
from examsmith.desk.web import desk, fault, go, page, text
from examsmith.desk.workspace import HERE
from examsmith.errors import InputError
from examsmith.files.writing import save_file
from examsmith.questions.fields import FieldError
from examsmith.quiz.quizfile import Quiz, quiz_table, quiz_text

screen = Blueprint("start", __name__)


@dataclass(frozen=True)
class Listed:
    name: str
    title: str
    has_file: bool
    built: bool
    graded: bool


def toml_files() -> dict[str, Table | None]:
    """What each holds, by its name. None if it cannot be read."""
    found: dict[str, Table | None] = {}
    for path in desk.workspace.listed([".toml"]):
        found[path.name] = None
        with suppress(InputError):
            found[path.name] = quiz_table(quiz_text(path), path)
    return found


def blueprints() -> list[str]:
    return [file for file, table in toml_files().items() if table and "area" in table]


def quizzes() -> list[Listed]:
    titles = {
        file.removesuffix(".toml"): str((table or {}).get("title", file))
        for file, table in toml_files().items()
        if file.endswith(".toml")
        and (table is None or ("area" not in table and table.keys() & set(Quiz.__struct_fields__)))
    }
    built, root = desk.workspace.built(), desk.workspace.root
    found = []
    for name in dict.fromkeys([*titles, *built]):
        is_built, graded = name in built, False
        # What is wrong with one quiz is said when it is opened.
        with suppress(InputError, OSError):
            is_built = desk.workspace.is_built(name)
            graded = is_built and has_answers(desk.workspace.folder(name))
        title = titles.get(name, root.name if name == HERE else name)
        found.append(Listed(name, title, name in titles, is_built, graded))
    return found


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
