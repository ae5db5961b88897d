"""The quiz as a whole: its problems in order, its totals, its settings and its text."""

import io

from flask import Blueprint, Response, abort, jsonify, request, send_file, url_for

from examsmith.desk.changes import Changed
from examsmith.desk.document import Document
from examsmith.desk.drafts import Draft, id_of
from examsmith.desk.fields import filled
from examsmith.desk.forms import quiz_form
from examsmith.desk.listing import blueprints
from examsmith.desk.web import built_folder, desk, fault, go, page, show, text, typed_fields
from examsmith.engine import fresh_seed
from examsmith.errors import InputError
from examsmith.notices import Notice, Refused
from examsmith.phrases import counted
from examsmith.questions.fields import FieldError
from examsmith.quiz.quizfile import family_folders, parse_quiz
from examsmith.rendering.documents import estimated_minutes, render_keys, render_papers

screen = Blueprint("composing", __name__, url_prefix="/quiz/<name>")


def as_shown(name: str) -> Draft:
    """The draft that the request's page was made from, or a refusal."""
    draft = Draft(desk, name)
    draft.check_version(text("version"))
    return draft


def back(name: str, *messages: str, index: int | None = None) -> Response:
    anchor = None if index is None else f"problem-{index}"
    return go(url_for("composing.overview", name=name, _anchor=anchor), *messages)


@screen.get("/")
def overview(name: str) -> str:
    if not desk.workspace.has_file(name):
        built_folder(name)
        return page("empty", state="no_file")
    draft = Draft(desk, name)
    try:
        paper = draft.paper
    except InputError as error:
        return page("text", document=draft.document, fault=error)
    return page(
        "compose",
        draft=draft,
        paper=paper,
        minutes=estimated_minutes(paper),
        # Where the family chooses the parts, and each is worth 1, the build may choose others.
        settled=all(
            table.keys() & {"parts", "points", "seed", "like", "question"}
            for table in draft.document.problems
        ),
        can_undo=desk.undo.get(name, ("", ""))[0] == draft.document.version,
        untrusted=_untrusted(draft),
        built=desk.workspace.is_built(name),
    )


def _untrusted(draft: Draft) -> tuple[Notice, ...]:
    try:
        family_folders(draft.front, draft.document.path, desk.catalogue.folders, only_named=True)
    except Refused as refusal:
        return refusal.notices
    return ()


def _sample_pdf(name: str, kind: str) -> bytes:
    draft = Draft(desk, name)
    if not (paper := draft.paper).problems:
        raise InputError("The quiz has no problem to print yet.")
    return (render_keys if kind == "key" else render_papers)([paper], draft.layout, "pdf").content


@screen.get("/sample-<any(paper, key):kind>.pdf")
def sample(name: str, kind: str) -> Response:
    response = send_file(io.BytesIO(_sample_pdf(name, kind)), "application/pdf")
    # The pages' own policy would block a browser's PDF viewer.
    response.headers.update(
        {"Content-Security-Policy": "frame-ancestors 'none'", "Cache-Control": "no-store"}
    )
    return response


@screen.get("/pages")
def pages(name: str) -> Response:
    import pypdfium2

    with pypdfium2.PdfDocument(_sample_pdf(name, "paper")) as pdf:
        return jsonify(html=counted(len(pdf), "page"))


@screen.post("/problem/<int:index>/change")
def change(name: str, index: int) -> Response:
    draft, action = as_shown(name), text("action")
    document, order = draft.document, list(range(len(draft.document.problems)))
    table = document.problems[index] if index in order else abort(404)
    if action == "another":
        desk.seeds[name, id_of(table)] = fresh_seed()
        return show("card_body", card=draft.card(index))
    if action == "keep":
        draft.save(document.with_problem(index, table | {"seed": text("seed")}))
        return back(name, index=index)
    if action == "vary":
        draft.save(document.with_problem(index, {key: table[key] for key in table if key != "seed"}))
        return back(name, index=index)
    order.remove(index)
    if action == "remove":
        draft.save(document.in_order(order))
        return back(name, "Removed the problem. “Undo” brings it back.")
    place = min(max(index + ({"up": -1, "down": 1}.get(action) or abort(400)), 0), len(order))
    draft.save(document.in_order([*order[:place], index, *order[place:]]))
    return back(name, index=place)


@screen.post("/undo")
def undo(name: str) -> Response:
    draft, (version, earlier) = as_shown(name), desk.undo.get(name, ("", ""))
    if version != draft.document.version:
        raise Changed("The last change was not made here, so it cannot be undone here.")
    draft.save(Document(draft.document.path, earlier))
    return back(name, "Undid the last change.")


@screen.get("/settings")
def settings(name: str) -> str:
    return page("settings", document=Draft(desk, name).document, groups=quiz_form(blueprints()))


@screen.post("/settings")
def save_settings(name: str) -> Response:
    draft, fields = as_shown(name), [field for group in quiz_form(blueprints()).values() for field in group]
    try:
        new = draft.document.with_top(filled(draft.document.top, fields, typed_fields()))
        draft.after(new).layout  # noqa: B018
    except FieldError as error:
        return fault(error.cause, str(error.field[0]) if error.field else "title")
    draft.save(new)
    return back(name, "Saved the settings.")


@screen.get("/text")
def as_text(name: str) -> str:
    return page("text", document=Draft(desk, name).document, fault="")


@screen.post("/text")
def save_text(name: str) -> Response:
    draft = as_shown(name)
    new = Document(draft.document.path, request.form.get("text", "").replace("\r\n", "\n"))
    try:
        parse_quiz(new.table, new.path, draft=True)
    except InputError as error:
        return fault(error, "text")
    draft.save(new)
    return back(name, f"Saved {new.path.name}.")
