"""Checks that a run takes the right files, and costs no earlier run its work."""

import contextlib
import os
from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec
from msgspec.structs import replace

from examsmith.errors import InputError, quoted
from examsmith.files.tables import read_table
from examsmith.grading.gathering import quiz_code
from examsmith.grading.marksheet import MARKSHEET_NAME
from examsmith.grading.results import Graded
from examsmith.notices import Notice, Refused
from examsmith.phrases import some
from examsmith.quiz.ids import loose_id
from examsmith.quiz.kept import Kept, read_kept
from examsmith.quiz.record import GRADED_NAME, RECORD_NAME, Record


def earlier_run(output: Path, record: Record, fresh: bool) -> tuple[Kept | None, bool]:
    """What this run adds to, if that is known, and whether it leaves results in `output` behind instead."""
    kept = read_kept(output)
    if kept is None:
        return (Kept() if fresh else None), fresh
    if kept.quiz != quiz_code(record):
        return Kept(), True
    if kept.title != record.title:
        kept = replace(kept, heading="")
    return (
        Kept(heading=kept.heading, overrides=kept.overrides, listed=kept.listed) if fresh else kept
    ), fresh


def last_run(folder: Path, output: Path, record: Record) -> Kept:
    """For a run that starts afresh or elsewhere, and reads the same overrides."""
    for place in (output, folder / GRADED_NAME):
        with contextlib.suppress(InputError):
            if (kept := read_kept(place)) and kept.sittings and kept.quiz == quiz_code(record):
                return kept
    return Kept()


def check_no_grade_is_lost(output: Path, present: Sequence[Graded]) -> None:
    """For results that have no kept answers beside them, and so cannot be added to."""
    path = output / MARKSHEET_NAME
    rows = read_table(path) if path.is_file() else []
    if not rows or rows[0].texts[:3] != ("id", "name", "score"):
        return
    ids = {loose_id(graded.student.id) for graded in present}
    lost = [row.texts[0] for row in rows[1:] if row.cell(2).text and loose_id(row.texts[0]) not in ids]
    if lost:
        text = (
            f"{path} has grades for {some(lost)}, who have no answers here, and their answers were not kept. "
            "Name the earlier responses too."
        )
        raise Refused(Notice("earlier-grades", text, "Or add `fresh` to set those grades aside."))


def protect(inputs: Sequence[Path], outputs: Iterable[Path]) -> None:
    for output in filter(os.path.exists, outputs):
        for path in inputs:
            if os.path.exists(path) and output.samefile(path):  # noqa: PTH110
                text = f"writing {output} would overwrite {path}."
                raise Refused(Notice("files", text, "Name another folder with `output`."))


class _Heading(msgspec.Struct):
    title: str
    seed: str


def check_neighbour(responses: Path, folder: Path, record: Record) -> None:
    """Two quizzes may have the same parts and students. Then only its folder shows whose a sheet is."""
    beside = responses.parent / RECORD_NAME
    try:
        if beside.samefile(folder / RECORD_NAME):
            return
        other = msgspec.json.decode(beside.read_bytes(), type=_Heading)
    except (OSError, ValueError, RecursionError):
        return
    if other.seed != record.seed:
        raise InputError(
            f"{responses} is in the folder of another quiz, {quoted(other.title)}, with other numbers. "
            f"Grade it against {responses.parent}, or if it does answer this quiz, move it out of there."
        )
