"""What a paper has around its problems, and how it is printed."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from examsmith.errors import InputError, quoted
from examsmith.model import Paper
from examsmith.notices import Notice
from examsmith.phrases import counted
from examsmith.questions.fields import at
from examsmith.questions.pictures import Pictures
from examsmith.quiz.blueprints import Mock
from examsmith.quiz.ids import loose_id, name_words, papers_by_clue
from examsmith.quiz.quizfile import Quiz
from examsmith.quiz.record import Record, Roster
from examsmith.quiz.sources import written_keys
from examsmith.rendering.documents import Layout, estimated_minutes
from examsmith.rendering.prose.raw_markup import refuse_raw_markup

_IN_FRONT = ("cover", "appendix", "minutes", "layout", "z_table", "credit")


def quiz_layout(quiz: Quiz, path: Path, old: Record, mock: Mock | None) -> Layout:
    """All of it that the quiz file decides."""
    pictures, prose = Pictures(path.parent), {}
    for key in ("instructions", "cover", "appendix"):
        with at(place=str(path)), at(key):
            prose[key] = pictures.embed(getattr(quiz, key))
            # What has been printed once must print again, whatever its markup.
            if prose[key] not in ("", old.instructions):
                refuse_raw_markup(prose[key], pictures.found)
    questions = len(mock.sources) if mock else 0
    return Layout(
        quiz.title,
        prose["instructions"],
        cover=prose["cover"],
        appendix=prose["appendix"],
        pictures=pictures.found,
        paper=quiz.paper,
        z_table=quiz.z_table,
        spacing=quiz.layout,
        page_breaks=frozenset(entry.id for entry in quiz.entries if entry.new_page),
        minutes=quiz.minutes
        or (round(mock.blueprint.minutes * questions / mock.blueprint.questions) if mock else 0),
        tables=mock.blueprint.tables if mock else (),
    )


def front_settings(quiz: Quiz, layout: Layout, mock: Mock | None) -> dict[str, str]:
    found = {key: value for key, value in written_keys(quiz, "problem").items() if key in _IN_FRONT}
    extra = {"pictures": ", ".join(layout.pictures), "blueprint": mock.setting if mock else ""}
    return found | {key: value for key, value in extra.items() if value}


def with_large_print(papers: Sequence[Paper], names: Sequence[str], roster: Roster) -> tuple[Paper, ...]:
    """A student goes by an id, login, email address or name. With no roster, no student can be looked for."""
    owners = papers_by_clue(papers if names else (), roster)
    chosen = set()
    for name in names:
        found = owners.get(loose_id(name)) or owners.get(name_words(name), [])
        found = [name] if name in found else found
        if len(found) != 1 and roster.students:
            raise InputError(f"{quoted(name)} is {'more than one' if found else 'no'} student on the roster")
        chosen.update(found)
    return tuple(replace(paper, large_print=True) if paper.id in chosen else paper for paper in papers)


def time_needed(paper: Paper, allowed: int) -> Notice:
    minutes = estimated_minutes(paper)
    warning = f", and `minutes` allows {allowed}" if 0 < allowed < minutes else ""
    warning += f" of the {allowed} allowed" * (allowed >= minutes)
    return Notice("time", f"A paper takes about {counted(minutes, 'minute')}{warning}.")
