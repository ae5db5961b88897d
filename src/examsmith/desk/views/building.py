"""Building: who gets a paper, in which formats, and what a rebuild would change."""

import secrets
from dataclasses import replace
from pathlib import Path
from typing import Any

from flask import Blueprint, Response, jsonify, request, url_for

from examsmith.desk.changes import Changed, changed_at
from examsmith.desk.drafts import Draft
from examsmith.desk.listing import quizzes
from examsmith.desk.outputs import FORMAT_WORDS, built_files, formats_in
from examsmith.desk.state import Proposal
from examsmith.desk.web import desk, go, page, show, takes_files, text, uploads, whole
from examsmith.desk.workspace import TABLES
from examsmith.errors import InputError
from examsmith.files.reading import MOST_BYTES
from examsmith.notices import Refused
from examsmith.phrases import counted
from examsmith.quiz.build import apply_plan
from examsmith.quiz.options import DOCUMENT_FORMATS, FORMATS, BuildOptions, remembered_templates
from examsmith.quiz.plan import Plan, plan_build
from examsmith.quiz.record import RECORD_NAME
from examsmith.quiz.roster import read_roster
from examsmith.workers import usable_cores

screen = Blueprint("building", __name__, url_prefix="/quiz/<name>/build")
_ROSTERS = "rosters"


def _rosters() -> list[str]:
    """The newest first."""
    workspace = desk.workspace
    kept = sorted(workspace.listed(TABLES, workspace.path(_ROSTERS)), key=changed_at, reverse=True)
    return [path.relative_to(workspace.root).as_posix() for path in (*kept, *workspace.listed(TABLES))]


@screen.get("")
def form(name: str) -> str:
    record, folder = desk.record(name), desk.workspace.folder(name)
    document = Draft(desk, name).document if desk.workspace.has_file(name) or not record.papers else None
    # A folder with no quiz file of its name is built again from one that the instructor chooses.
    sources = [] if document else [quiz for quiz in quizzes() if quiz.has_file]
    return page(
        "build",
        record=record,
        can_build=document or sources,
        sources=sources,
        is_empty=document and not (document.problems or "blueprint" in document.top),
        edited=document and changed_at(document.path) > changed_at(folder / RECORD_NAME),
        rosters=_rosters(),
        formats={key: words for key, words in FORMAT_WORDS.items() if key in FORMATS},
        chosen=formats_in(folder) or ["pdf"],
        files=built_files(folder) if record.papers else [],
    )


@screen.post("/roster")
@takes_files(MOST_BYTES)
def receive_roster(name: str) -> Response:
    if len(files := uploads()) != 1:
        raise InputError("Choose one file: the class list.")
    with desk.workspace.received(files, desk.workspace.path(_ROSTERS), TABLES) as paths:
        return jsonify(file=f"{_ROSTERS}/{paths[0].name}")


def _about_roster() -> dict[str, Any]:
    if not text("roster"):
        raise InputError("Drop in a class list first, or choose versions with no names.")
    statuses = {key[7:]: value for key, value in request.values.items() if key.startswith("status.")}
    return {
        "roster": desk.workspace.path(text("roster")),
        "id_column": text("id_column") or None,
        "name_column": text("name_column") or None,
        "include": [status for status, gets in statuses.items() if gets == "yes"],
        "exclude": [status for status, gets in statuses.items() if gets == "no"],
    }


@screen.post("/reading")
def reading(name: str) -> Response:
    """How the roster is read, or what must be asked about it."""
    options = BuildOptions(**_about_roster())
    told = options.over(desk.record(name).remembered, desk.workspace.folder(name))
    columns = options.id_column, options.name_column
    try:
        roster, asked = read_roster(Path(options.roster or ""), *columns, told.include, told.exclude), ()
    except Refused as refusal:
        return show("roster", roster=None, asked=refusal.notices, options=options, told=told)
    return show("roster", roster=roster, asked=asked, options=options, told=told)


def _trusted_templates(name: str) -> Path | None:
    if not (desk.trusted and (remembered := desk.record(name).remembered).templates):
        return None
    folder = remembered_templates(desk.workspace.folder(name), remembered)
    return folder if folder in desk.trusted else None


def _options(name: str) -> BuildOptions:
    if not (formats := request.form.getlist("formats")):
        raise InputError("Tick at least one thing to make.")
    who: dict[str, Any] = {"versions": whole("versions", 1)} if text("who") == "versions" else {}
    if text("who") == "roster":
        who = _about_roster() | {
            "versions": whole("shared") or None,
            "renamed": request.form.getlist("renamed"),
        }
    return BuildOptions(
        **who,
        formats=formats,
        spares=whole("spares"),
        redraw=[(text("redraw_paper"), text("redraw_problem"))] if text("redraw_problem") else [],
        split=bool(text("split")) and not set(formats).isdisjoint(DOCUMENT_FORMATS),
        duplex=bool(text("duplex")),
        canvas_versions=bool(text("canvas_versions")) if "canvas" in formats else None,
        attach_sheets=bool(text("attach_sheets")) if "sheets" in formats else None,
        templates=False if text("forget_templates") else _trusted_templates(name),
        families=desk.catalogue.folders,
        jobs=usable_cores(),
    )


@screen.post("")
def propose(name: str) -> Response:
    draft, folder, options = Draft(desk, text("source") or name), desk.workspace.folder(name), _options(name)

    def planned(options: BuildOptions) -> Plan:
        return plan_build(draft.document.path, folder, options, desk.job.advance, only_named_code=True)

    try:
        plan = planned(options)
        # Going ahead also removes the papers that are no longer listed, and that must be shown too.
        plan = planned(replace(options, replace=True)) if plan.objections else plan
    except Refused as refusal:
        return show("refusal", notices=refusal.notices)
    if not (plan.old.papers or plan.objections):
        return _apply(name, plan)
    desk.proposals = {name: Proposal(secrets.token_hex(8), draft.name, draft.document.version, plan)}
    unticked = [FORMAT_WORDS[format][0] for format in formats_in(folder) if format not in options.formats]
    return show("plan", plan=plan, unticked=unticked, token=desk.proposals[name].token)


@screen.post("/confirm")
def confirm(name: str) -> Response:
    proposal = desk.proposals.get(name)
    if (
        not proposal
        or proposal.token != text("token")
        or proposal.version != Draft(desk, proposal.source).document.version
    ):
        raise Changed("The quiz has changed since this was shown, so nothing was built.")
    desk.workspace.folder(name)
    return _apply(name, desk.proposals.pop(name).plan)


def _apply(name: str, plan: Plan) -> Response:
    built = apply_plan(plan, desk.job.advance)
    # What the plan said has been read already, unless this is a first build.
    shown = {notice.text for notice in (*plan.objections, *plan.notices) if plan.old.papers}
    said = [n.text for n in built.notices if n.text not in shown and n.kind not in ("time", "roster-skipped")]
    return go(url_for(".form", name=name), f"Built {counted(len(built.record.papers), 'paper')}.", *said)
