"""record.json: every paper as it was handed out, and all else that grading needs."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from examsmith.errors import InputError, quoted
from examsmith.files.stored import stored_json
from examsmith.model import Paper, PaperSize, Picture, Problem
from examsmith.quiz.damage import faults_of
from examsmith.quiz.migration import with_steps
from examsmith.workers import Work

FORMAT = 2
RECORD_NAME = "record.json"
# Where grades go by default, beside the record.
GRADED_NAME = "graded"
_PAPERS_A_PIECE = 40

Platform = Literal["canvas", "moodle", "blackboard", "brightspace", "plain"]
Credit = Annotated[float, Meta(ge=0, le=1)]


class Roster(Struct, frozen=True):
    """The roster's identity columns as read, so that grades can go back to its platform."""

    platform: Platform = "plain"
    # Headings in the roster's own order and spelling. Grade columns are left out.
    columns: tuple[str, ...] = ()
    # Those columns that each tell students apart: ids, logins and email addresses.
    identifiers: tuple[str, ...] = ()
    # Paper id to that student's cells, one for each column. Versions and spares have none.
    students: dict[str, tuple[str, ...]] = {}
    # The headings of all its other columns, such as those of grades. Format 1 does not know them.
    other_columns: tuple[str, ...] | None = None

    def __post_init__(self) -> None:
        for paper_id, cells in self.students.items():
            if len(cells) != len(self.columns):
                raise ValueError(f"the cells of {quoted(paper_id)} do not match the columns")

    def aliases(self, paper_id: str) -> dict[str, str]:
        """This student's ids, login and email address by heading, where they are not empty."""
        cells = zip(self.columns, self.students.get(paper_id, ()), strict=False)
        return {heading: cell for heading, cell in cells if cell and heading in self.identifiers}


class Remembered(Struct, frozen=True, omit_defaults=True):
    """The options of a build that apply again when a rebuild leaves them out."""

    # Relative to the record's folder.
    templates: str = ""
    duplex: bool = True
    canvas_versions: bool = False
    attach_sheets: bool = False
    id_column: str = ""
    name_column: str = ""
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()


class Record(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    title: str
    instructions: str = ""
    seed: str = ""
    # The share of a part's points that an `imprecise` answer earns.
    imprecise_credit: Credit = 0.5
    # What the papers were printed on, which the feedback follows.
    paper_size: PaperSize = "letter"
    roster: Roster = Roster()
    # Ids of papers made for make-ups, which belong to no student.
    spares: tuple[str, ...] = ()
    # Ids of students who have a paper but are no longer on the roster.
    dropped: tuple[str, ...] = ()
    # How many versions the roster's students share. With 0, each has numbers of their own.
    versions: int = 0
    # Paper id to how often that id has passed to another person.
    reassigned: dict[str, int] = {}
    remembered: Remembered = Remembered()
    # Paper id to the ZipGrade key letter printed on it.
    key_letters: dict[str, str] = {}
    # Problem id to its settings in the quiz file, by which a rebuild tells what has changed.
    settings: dict[str, dict[str, str]] = {}
    # The same for the keys at the top of the file that have no field here.
    front: dict[str, str] = {}
    # Problem id to the trap that is live on every paper.
    main_traps: dict[str, str] = {}
    # Problem id to how often it has been redrawn for the whole class.
    rounds: dict[str, int] = {}
    # Variants that the instructor turned down, which no later paper may get.
    vetoed: tuple[Problem, ...] = ()
    # Problem id to its pictures. Only the file has them here, once for all papers.
    pictures: dict[str, dict[str, Picture]] = {}
    # Last, for `record_json`.
    papers: tuple[Paper, ...]

    @property
    def unowned(self) -> list[str]:
        """The ids of the versions with no names, which stay if a roster is added."""
        return [p.id for p in self.papers if p.id not in self.roster.students and p.id not in self.spares]


def part_columns(paper: Paper) -> list[str]:
    """PROBLEM.PART for each part: the response sheet's columns, the same for every paper of a quiz."""
    return [f"{problem.id}.{part.name}" for problem in paper.problems for part in problem.parts]


def holder(paper: Paper) -> str:
    """Whose problems it has: its version's, or its own."""
    return paper.version or paper.id


def one_a_version(papers: Iterable[Paper]) -> list[Paper]:
    """The papers without those that repeat an earlier one's version."""
    first: dict[str, Paper] = {}
    for paper in papers:
        first.setdefault(holder(paper), paper)
    return list(first.values())


def record_json(record: Record) -> Work[list[bytes]]:
    """In pieces, since a large class's runs to hundreds of megabytes."""
    pictures = {problem.id: problem.pictures for problem in record.papers[0].problems if problem.pictures}
    vetoed = tuple(replace(problem, pictures={}) for problem in record.vetoed)
    head = msgspec.json.encode(replace(record, vetoed=vetoed, pictures=pictures, papers=()))

    def piece(start: int) -> bytes:
        papers = record.papers[start : start + _PAPERS_A_PIECE]
        stored = [replace(paper, problems=tuple(map(_problem_json, paper.problems))) for paper in papers]
        return b"," * bool(start) + memoryview(msgspec.json.encode(stored))[1:-1]

    jobs = [partial(piece, start) for start in range(0, len(record.papers), _PAPERS_A_PIECE)]
    return Work(jobs, lambda pieces: [head.removesuffix(b"]}"), *pieces, b"]}\n"])


def _problem_json(problem: Problem) -> msgspec.Raw:
    return msgspec.Raw((replace(problem, pictures={}) if problem.pictures else problem).as_json())


def _with_pictures(record: Record) -> Record:
    def whole(problem: Problem) -> Problem:
        return replace(problem, pictures=record.pictures.get(problem.id, {}))

    if not record.pictures:
        return record
    papers = tuple(replace(paper, problems=tuple(map(whole, paper.problems))) for paper in record.papers)
    return replace(record, pictures={}, papers=papers)


def _from_format_1(record: Record, data: bytes) -> Record:
    roster = record.roster
    # Format 1 took a Brightspace roster for another platform's.
    if "orgdefinedid" in map(str.casefold, roster.columns):
        roster = replace(roster, platform="brightspace")
    return replace(record, format=FORMAT, roster=roster, papers=with_steps(record.papers, data))


def read_record(folder: Path) -> Record:
    path = folder / RECORD_NAME
    if not path.exists():
        raise InputError(f"{folder} has no {RECORD_NAME}. Name the folder that `examsmith build` wrote.")
    with stored_json(path, FORMAT) as data:
        record = msgspec.json.decode(data, type=Record)
        record = _from_format_1(record, data) if record.format == 1 else _with_pictures(record)
    if fault := next(faults_of(record.papers), None):
        raise InputError(f"{path} is damaged: {fault}")
    return record


def record_stamp(folder: Path) -> tuple[int, ...]:
    """Tells whether another run has written a record since."""
    if not (folder / RECORD_NAME).exists():
        return ()
    status = (folder / RECORD_NAME).stat()
    return status.st_ino, status.st_size, status.st_mtime_ns
