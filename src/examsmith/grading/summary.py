"""results.json: how each student did, for following a class from quiz to quiz."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from examsmith.errors import InputError
from examsmith.files.stored import stored_json
from examsmith.grading.classwork import Results
from examsmith.grading.results import Graded
from examsmith.grading.statistics import traps_of
from examsmith.quiz.options import seen_from
from examsmith.quiz.record import GRADED_NAME

SUMMARY_NAME = "results.json"


class StudentSummary(Struct, frozen=True):
    id: str
    name: str
    # Their other ids, login and email address.
    aliases: tuple[str, ...]
    section: str
    version: str
    # None for an absent student.
    score: float | None
    max: float
    # How many parts are not marked yet.
    pending: int
    # Trap keys: those that their paper tested, and those that they fell for.
    met: tuple[str, ...]
    fell: tuple[str, ...]
    # For each of the latter, the paper and the PROBLEM.PART where they first did.
    fell_on: dict[str, tuple[str, str]] = {}


class TrapSummary(Struct, frozen=True):
    id: str
    key: str
    title: str
    remedy: str
    # Those that tested it; none for an instructor's own question.
    families: tuple[str, ...]


class Summary(Struct, frozen=True, kw_only=True):
    format: Literal[1] = 1
    # With the title, it tells quizzes apart.
    quiz: str
    title: str
    # Whether the responses looked like another quiz's.
    suspect: bool
    # The quiz's folder, from the folder of the results.
    built: str = ".."
    students: tuple[StudentSummary, ...]
    traps: tuple[TrapSummary, ...]


def summary_json(results: Results) -> bytes:
    students = []
    for g in results.students:
        met, fell, _ = traps_of(g)
        aliases = tuple(results.gradebook.roster.aliases(g.student.id).values())
        who = (g.student.id, g.student.name, aliases, g.section, g.version)
        traps_met = (tuple(met), tuple(fell), _where(g, fell))
        students.append(StudentSummary(*who, g.score, g.max, len(g.pending), *traps_met))
    traps = tuple(TrapSummary(t.id, t.key, t.title, t.remedy, tuple(t.families)) for t in results.traps)
    return msgspec.json.encode(
        Summary(
            quiz=results.kept.quiz,
            title=results.title,
            suspect=results.suspect,
            built=seen_from(results.output, results.folder),
            students=tuple(students),
            traps=traps,
        )
    )


def _where(graded: Graded, fell: list[str]) -> dict[str, tuple[str, str]]:
    places = {
        trap.key: (mark.boxes[0].paper.id, column)
        for column, mark in reversed(graded.marks.items())
        for trap in mark.traps[:1]
        if not mark.dropped and mark.points is not None
    }
    return {key: places[key] for key in fell}


def has_namesake(folder: Path, output: Path, quiz: str, title: str, within: Path | None) -> bool:
    """Whether another quiz with this title was graded beside this one, as the first try at a retake is."""
    places = [(folder.resolve().parent, "*/*"), (output.resolve().parent, "*")]
    near = [(top, below) for top, below in places if not within or top.is_relative_to(within)]
    for path in (path for top, below in near for path in top.glob(f"{below}/{SUMMARY_NAME}")):
        if within and not Path(os.path.realpath(path)).is_relative_to(within):
            continue
        with suppress(InputError):
            other = read_summary(path.parent)
            if other.quiz != quiz and other.title.casefold() == title.casefold():
                return True
    return False


def results_folder(folder: Path) -> Path:
    """From a quiz's folder, or the folder of its results."""
    for place in (folder, folder / GRADED_NAME):
        if (place / SUMMARY_NAME).is_file():
            return place
    raise InputError(
        f"{folder} is not graded: it has no {GRADED_NAME}/{SUMMARY_NAME}. Grade it, or if its results are in "
        "another folder, name that one. Results from 0.2.0 must be graded again."
    )


def read_summary(folder: Path) -> Summary:
    with stored_json(results_folder(folder) / SUMMARY_NAME, 1, "Grade the quiz again.") as data:
        summary = msgspec.json.decode(data, type=Summary)
        if {key for one in summary.students for key in one.met} - {trap.key for trap in summary.traps}:
            raise msgspec.ValidationError("a student met a trap that is not listed")
        if any(not 0 <= (one.score or 0) <= one.max + 1 for one in summary.students):
            raise msgspec.ValidationError("a score is out of range")
        return summary
