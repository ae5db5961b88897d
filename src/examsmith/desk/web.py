"""What the views share: the desk, a request's values, and the shapes of an answer."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import jinja2
from flask import Response, abort, current_app, jsonify, make_response, request, url_for
from markupsafe import Markup
from werkzeug.datastructures import FileStorage
from werkzeug.local import LocalProxy

from examsmith.desk.intake import has_answers
from examsmith.desk.state import Desk
from examsmith.desk.workspace import HERE
from examsmith.errors import InputError, quoted
from examsmith.grading.results import figure, percent
from examsmith.model import Problem
from examsmith.phrases import counted
from examsmith.rendering import problems
from examsmith.rendering.prose import to_html
from examsmith.templating import TEMPLATES, environment

View = TypeVar("View", bound=Callable[..., Any])

desk = cast(Desk, LocalProxy(lambda: current_app.extensions["desk"]))
# By view: the most bytes that a request to it may have, where that is more than a form needs.
UPLOAD_LIMITS: dict[Callable[..., Any], int] = {}


def takes_files(most: int) -> Callable[[View], View]:
    def note(view: View) -> View:
        UPLOAD_LIMITS[view] = most
        return view

    return note


def _prose(markdown: str, problem: Problem | None = None, inline: bool = False) -> Markup:
    return Markup(to_html(markdown, problem.images if problem else {}, math="wrapping", inline=inline))


def _sentence(message: object) -> str:
    """A job's message, which follows "Error:" in a terminal."""
    text = desk.workspace.shortened(str(message))
    return text[:1].upper() + text[1:] if text.partition(" ")[0].isalpha() else text


@cache
def _templates() -> jinja2.Environment:
    templates = environment([TEMPLATES / "desk"], autoescape=True)
    templates.filters |= {"prose": _prose, "figure": figure, "percent": percent, "counted": counted}
    templates.filters["sentence"] = _sentence
    templates.globals |= {"url": url_for, "words": problems}
    return templates


def fragment(template: str, **values: Any) -> str:
    name = (request.view_args or {}).get("name", "")
    return _templates().get_template(f"{template}.html.j2").render(name=name, **values)


def page(template: str, **values: Any) -> str:
    messages, desk.messages = desk.messages, []
    name = (request.view_args or {}).get("name", "")
    title = desk.workspace.root.name if name == HERE else name
    return fragment(template, messages=messages, quiz_name=title, step=request.blueprint, **values)


def show(template: str, **values: Any) -> Response:
    """For the page's script to put where the form says."""
    return jsonify(html=fragment(template, **values))


def go(address: str, *messages: object) -> Response:
    desk.messages = [*map(_sentence, messages)]
    return jsonify(go=address)


def fault(message: object, field: str = "", status: int = 422) -> Response:
    response = jsonify(error=_sentence(message), field=field)
    response.status_code = status
    return response


def wants_json() -> bool:
    return request.method == "POST" or request.accept_mimetypes.best == "application/json"


def built_folder(name: str, *, graded: bool = False) -> Path:
    """If the quiz has not got so far, the request ends with a page that says what comes first."""
    folder, is_built = desk.workspace.folder(name), desk.workspace.is_built(name)
    if is_built and (not graded or has_answers(folder)):
        return folder
    if wants_json() or not (is_built or desk.workspace.has_file(name)):
        abort(404)
    abort(make_response(page("empty", state="ungraded" if is_built else "unbuilt")))


def text(key: str) -> str:
    return request.values.get(key, "").strip()


def whole(key: str, default: int = 0) -> int:
    if not (typed := text(key)):
        return default
    if not (typed.isascii() and typed.isdigit() and len(typed) < 10):
        raise InputError(f"{quoted(typed)} is not a whole number.")
    return int(typed)


def typed_fields() -> dict[str, str]:
    return {key: ", ".join(values) for key, values in request.form.lists()}


def uploads() -> list[FileStorage]:
    return [upload for upload in request.files.getlist("files") if upload.filename]
