"""Following the class over several quizzes."""

from flask import Blueprint, Response, request, url_for

from examsmith.desk.changes import changed_at
from examsmith.desk.intake import is_behind
from examsmith.desk.listing import Listed, quizzes
from examsmith.desk.outputs import term_files
from examsmith.desk.views import downloads
from examsmith.desk.web import desk, go, page, whole
from examsmith.errors import InputError
from examsmith.term import write_term

screen = Blueprint("term", __name__, url_prefix="/term")
_FOLDER = "term"


def _begun(quiz: Listed) -> int:
    """The time of its oldest file, since a make-up or a corrected key writes most of them again."""
    own = [desk.workspace.quiz_file(quiz.name)] if quiz.has_file else []
    return min(filter(None, map(changed_at, [*own, *desk.workspace.folder(quiz.name).rglob("*")])))


def _graded() -> list[Listed]:
    return sorted((quiz for quiz in quizzes() if quiz.graded), key=_begun)


@screen.get("")
def form() -> str:
    if not (graded := _graded()):
        return page("empty", state="no_term")
    return page("term", quizzes=graded, files=term_files(desk.workspace.folder(_FOLDER)))


@screen.post("")
def write() -> Response:
    workspace, named = desk.workspace, request.form.getlist("quiz")
    if not (chosen := [quiz for quiz in _graded() if quiz.name in named]):
        raise InputError("Tick at least one quiz.")
    chosen.sort(key=lambda quiz: whole(f"place.{quiz.name}"))
    for quiz in chosen:
        if is_behind(desk.marks(quiz.name).results):
            raise InputError(f"Marks of “{quiz.title}” have changed. Open its Results first.")
    folders = [workspace.folder(quiz.name) for quiz in chosen]
    written = write_term(
        folders,
        workspace.folder(_FOLDER),
        catalogue=desk.catalogue,
        within=workspace.root,
        progress=desk.job.advance,
    )
    return go(url_for(".form"), "Wrote the term's files.", *written.notices)


@screen.get("/files/<path:file>")
def download(file: str) -> Response:
    return downloads.download(_FOLDER, file)
