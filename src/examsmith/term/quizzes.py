"""One graded quiz, cut down to what following a class needs."""

import hashlib
import os
from pathlib import Path

import msgspec
from msgspec import Struct

from examsmith.errors import InputError
from examsmith.files.locking import settle
from examsmith.grading.gathering import quiz_code
from examsmith.grading.summary import StudentSummary, Summary, read_summary, results_folder
from examsmith.model import Problem
from examsmith.questions.mistakes import TOPIC as OWN
from examsmith.quiz.headings import role_of
from examsmith.quiz.kept import Kept, read_kept
from examsmith.quiz.record import GRADED_NAME, RECORD_NAME, Record, read_record


class Slip(Struct, frozen=True):
    """The problem and part on which a student fell for a trap."""

    number: int
    problem: Problem
    part: str


class Entry(Struct, frozen=True):
    """One student in one quiz."""

    result: StudentSummary
    # Their ids, login and email address. The number of a paper is none of those.
    ids: tuple[str, ...]
    large_print: bool
    # Answers on a spare paper, with no word of who sat it.
    is_unclaimed: bool
    # The `likenesses` of every problem that they were given.
    seen: frozenset[bytes]
    # By trap key.
    slips: dict[str, Slip]

    @property
    def sat(self) -> bool:
        return self.result.score is not None


class GradedQuiz(Struct, frozen=True):
    # As the user named it.
    folder: Path
    # Where its quiz file and pictures usually are.
    home: Path
    summary: Summary
    # Without its papers.
    record: Record
    # The `likenesses` of the spare papers' problems, and of those that were redrawn.
    held_back: frozenset[bytes]
    entries: list[Entry]

    @property
    def title(self) -> str:
        return self.summary.title


def likenesses(problem: Problem) -> set[bytes]:
    """Two problems that share one are the same to a student: they have the same givens, or print alike."""
    marks = [(problem.printed, problem.figures), *[(problem.family, problem.givens)] * bool(problem.givens)]
    # Other parts on the same numbers are not new. An instructor may vary the numbers in the parts alone.
    if problem.topic != OWN and any(part.kind in ("number", "vector") for part in problem.parts):
        marks.append((problem.statement, problem.figures))
    return {hashlib.sha256(msgspec.json.encode(mark, order="sorted")).digest()[:12] for mark in marks}


def read_quiz(folder: Path, within: Path | None = None) -> GradedQuiz:
    """From the quiz's folder, or the folder of its results."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder. Name the folders that `examsmith build` wrote.")
    settle(folder, folder / GRADED_NAME)
    summary, results = read_summary(folder), results_folder(folder)
    if all(student.score is None for student in summary.students):
        raise InputError(f"no one has a grade in {folder}. Grade the quiz, or leave it out.")
    built, record = _record(folder, results, summary, within)
    papers = {paper.id: paper for paper in record.papers}
    answered: dict[str, list[tuple[str, str]]] = {}
    for sitting in (read_kept(results) or Kept()).sittings:
        answered.setdefault(sitting.student, []).extend((box.paper, box.column) for box in sitting.boxes)
    numbers = {problem.id: number for number, problem in enumerate(record.papers[0].problems, 1)}
    problems = {
        (paper.id, f"{problem.id}.{part.name}"): problem
        for paper in record.papers
        for problem in paper.problems
        for part in problem.parts
    }

    def entry(result: StudentSummary) -> Entry:
        own = papers.get(result.id)
        # Online, each question comes from any paper.
        asked = {id(p): p for box in answered.get(result.id, ()) if (p := problems.get(box))}
        given = [*asked.values(), *(p for p in (own.problems if own else ()) if id(p) not in asked)]
        slips = {
            key: Slip(numbers[problem.id], problem, box[1].partition(".")[2])
            for key, box in result.fell_on.items()
            if (problem := problems.get(box))
        }
        seen = frozenset().union(*map(likenesses, given))
        ids, is_unclaimed = (
            _ids(result, record, own is not None),
            result.id in record.spares and not result.name,
        )
        return Entry(result, ids, bool(own and own.large_print), is_unclaimed, seen, slips)

    spares = [problem for name in record.spares if name in papers for problem in papers[name].problems]
    held_back = frozenset().union(*map(likenesses, [*spares, *record.vetoed]))
    slim = msgspec.structs.replace(record, papers=(), vetoed=())
    home = built if within and built == within.resolve() else built.parent
    return GradedQuiz(folder, home, summary, slim, held_back, list(map(entry, summary.students)))


def _record(folder: Path, results: Path, summary: Summary, within: Path | None) -> tuple[Path, Record]:
    here = results.resolve()
    built = here / os.fsdecode(summary.built.replace("\0", "").encode())
    for place in dict.fromkeys([built.resolve(), here.parent]):
        if within and not (place / RECORD_NAME).resolve().is_relative_to(within.resolve()):
            continue
        if (place / RECORD_NAME).is_file() and quiz_code(record := read_record(place)) == summary.quiz:
            return place, record
    raise InputError(
        f"the {RECORD_NAME} that {folder} was graded against has moved, or is now another quiz's. "
        "Grade the quiz again."
    )


def _ids(result: StudentSummary, record: Record, owns_paper: bool) -> tuple[str, ...]:
    roster = record.roster
    if result.id not in roster.students:
        return () if owns_paper or result.id == result.name else (result.id,)
    aliases = roster.aliases(result.id).items()
    return tuple(cell for heading, cell in aliases if role_of(heading) not in ("name", "first", "last"))
