"""answers.json: what earlier runs of `grade` into a folder were given, so that a later run adds to it."""

from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from examsmith.files.stored import stored_json
from examsmith.files.tables import Cell
from examsmith.quiz.record import GRADED_NAME, Roster

KEPT_NAME = "answers.json"

Attempt = Literal["first", "last", "best"]
# What becomes of earlier answers that new ones may be meant to correct.
Earlier = Literal["keep", "replace"]
# As a question's tag can hold it.
_Small = Annotated[int, Meta(ge=0, le=999)]


class KeptBox(Struct, frozen=True, array_like=True):
    paper: str
    column: str
    # The `problem_code` of the question that it answers.
    question: str
    cell: Cell
    awarded: Cell | None
    coordinate: _Small | None
    power: _Small
    doubt: str
    # What the part was worth when the points in `awarded` were first read, if that is known.
    worth: float | None = None
    sheet: str = ""


class Sitting(Struct, frozen=True):
    """One row of a file of responses."""

    student: str
    name: str
    source: str
    place: str
    attempt: int | None
    boxes: tuple[KeptBox, ...]
    # Counts the runs. A student's latest answers are the ones that count.
    run: int = 0
    # How often the student's id had gone to another person by then.
    reassigned: int = 0
    # For a sitting that came after another of the student's, the run that brought it.
    retake: int = 0


class Kept(Struct, frozen=True, kw_only=True):
    format: Literal[1] = 1
    # A digest of the quiz's seed.
    quiz: str = ""
    title: str = ""
    sittings: tuple[Sitting, ...] = ()
    # For a quiz with no roster: each student's name by id, and a platform's identity columns.
    students: dict[str, str] = {}
    roster: Roster = Roster()
    attempt: Attempt | None = None
    # The gradebook's heading, as the instructor named it or as first chosen.
    heading: str = ""
    # By student and part: the question that an override was first applied to, and what the override said.
    overrides: dict[str, dict[str, tuple[str, str]]] = {}
    # By student and part: the answer that was last listed, which is the one that a new override is for.
    listed: dict[str, dict[str, str]] = {}
    # The run of each row that has been dropped for newer ones, by digests of the row.
    outranked: dict[str, int] = {}
    # By an override's id and part: its answer, and the other student whom that answer's row has passed to.
    passed: dict[str, dict[str, tuple[str, str]]] = {}


def read_kept(output: Path) -> Kept | None:
    path = output / KEPT_NAME
    if not path.is_file():
        return None
    with stored_json(path, 1, "Delete it, and grade all the class's responses together.") as data:
        return msgspec.json.decode(data, type=Kept)


def answered(folder: Path) -> list[tuple[str, str, str]]:
    """Each student, part and question that the quiz in this folder has been graded on."""
    sittings = (read_kept(folder / GRADED_NAME) or Kept()).sittings
    return [(sitting.student, box.column, box.question) for sitting in sittings for box in sitting.boxes]
