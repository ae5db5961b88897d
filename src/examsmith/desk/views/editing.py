"""One problem's form, with a preview that follows it."""

from contextlib import suppress

from flask import Blueprint, Response, abort, jsonify

from examsmith.desk import own_question
from examsmith.desk.document import Table
from examsmith.desk.drafts import Draft, id_of
from examsmith.desk.fields import filled
from examsmith.desk.forms import PART, WRONG, drawn_form, own_form
from examsmith.desk.views.composing import as_shown, back
from examsmith.desk.web import desk, fault, page, show, takes_files, text, typed_fields, uploads
from examsmith.desk.workspace import TABLES, plain_stem
from examsmith.engine import fresh_seed
from examsmith.errors import InputError
from examsmith.files.reading import MOST_BYTES
from examsmith.model import Problem
from examsmith.questions.fields import FieldError

screen = Blueprint("editing", __name__, url_prefix="/quiz/<name>")


def _table(draft: Draft, index: int) -> Table:
    """One past the last is a new question of the instructor's own."""
    tables = [*draft.document.problems, {}]
    return tables[index] if index < len(tables) else abort(404)


def _variant(draft: Draft, table: Table, seed: str) -> Problem:
    """If only the ticked parts keep a data file from being used, the error says which would do."""
    try:
        return draft.variant(table, seed)
    except InputError as error:
        if not table.keys() >= {"family", "data", "parts"}:
            raise
        bare, fitting = {key: table[key] for key in table.keys() - {"points", "trap"}}, []
        for part in desk.catalogue.family(table["family"]).parts:
            with suppress(InputError):
                draft.variant(bare | {"parts": [part]}, seed)
                fitting.append(part)
        if not fitting or all(part in fitting for part in table["parts"]):
            raise
        names = ", ".join(part.replace("_", " ") for part in fitting)
        raise FieldError(
            f"With this data it can ask: {names}. Untick the other parts.", ("parts",)
        ) from error


@screen.get("/problem/<int:index>")
def editor(name: str, index: int) -> str:
    draft = Draft(desk, name)
    table = _table(draft, index)
    shared = {"document": draft.document, "index": index, "table": table}
    if "family" in table:
        family = desk.catalogue.family(str(table["family"]))
        return page("edit_drawn", groups=drawn_form(family, table), family=family, **shared)
    return page("edit_own", groups=own_form(table), own=own_question, PART=PART, WRONG=WRONG, **shared)


@screen.post("/problem/<int:index>")
def change(name: str, index: int) -> Response:
    """Saves the form, or only shows what it comes to."""
    draft, typed, action = as_shown(name), typed_fields(), text("action")
    old = _table(draft, index)
    if action == "another":
        desk.seeds[name, id_of(old)] = fresh_seed()
    own, seed = own_question.OwnQuestionForm(old, typed), draft.seed_on_show(old)
    try:
        if "family" in old:
            groups = drawn_form(desk.catalogue.family(str(old["family"])), old)
            table = filled(old, [field for group in groups.values() for field in group], typed)
        else:
            table = own.table()
            if not (old or "id" in table):
                table = {"id": draft.free_id(plain_stem(table.get("title", "question")).lower())} | table
        problem = _variant(draft, table, seed)
        others = [other.casefold() for n, other in enumerate(draft.ids()) if n != index]
        if problem.id.casefold() in others:
            raise FieldError("Another problem has this short name.", ("id",))
    except FieldError as error:
        # All the variables share one field.
        which = f"For {error.field[1]}: " if error.field[:1] == ("vary",) and error.field[1:] else ""
        field = ".".join(map(str, error.field)) if "family" in old else own.name_of(error.field)
        return fault(which + error.cause, field)
    if action != "save":
        return show(
            "preview", problem=problem, varies=table.keys() & {"family", "vary"}, kept="seed" in table
        )
    new = draft.document.with_problem(index, table)
    draft.save(new)
    desk.seeds[name, problem.id] = seed
    return back(name, index=index)


@screen.post("/attach")
@takes_files(MOST_BYTES)
def attach(name: str) -> Response:
    """A picture or a data file, which goes beside the quiz file."""
    if len(files := uploads()) != 1:
        raise InputError("Choose one file.")
    with desk.workspace.received(files, desk.workspace.root, (".png", ".jpg", ".jpeg", *TABLES)) as paths:
        return jsonify(file=paths[0].name)
