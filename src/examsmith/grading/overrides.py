"""What overrides.toml means for a class: the instructor's own marks, comments and dropped parts."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from examsmith.errors import InputError, quoted, unknown
from examsmith.grading.results import Override, Student, Submission, figure, subject_of
from examsmith.grading.students import Lookup
from examsmith.quiz.kept import Kept
from examsmith.quiz.overrides import (
    OVERRIDES_NAME,
    entries,
    overrides_text,
    student_and_subject,
)
from examsmith.quiz.points import points_meant


class Given(Struct):
    """One student's overrides."""

    # Under their own id, by PROBLEM.PART.
    general: dict[str, Override] = {}
    # For one attempt: by PROBLEM.PART, and the id of a spare or a sheet, or the `subject_of` an answer.
    particular: dict[tuple[str, str], Override] = {}

    def only_for(self, submission: Submission) -> dict[str, Override]:
        """The particular ones, which come before the general."""
        return {
            column: one
            for column, boxes in (submission.boxes.items() if self.particular else ())
            for tag in [*(id for box in boxes for id in (box.paper.id, box.sheet)), subject_of(boxes)]
            if (one := self.particular.get((column, tag)))
        }


class Overrides(Struct, frozen=True):
    drop: list[str] = []
    # By student id.
    given: dict[str, Given] = {}


def check_not_misplaced(folder: Path, output: Path) -> None:
    """Overrides that are saved among the results, or with Notepad's suffix, would be passed over unseen."""
    right = folder / OVERRIDES_NAME
    for wrong in (output / OVERRIDES_NAME, folder / f"{OVERRIDES_NAME}.txt"):
        if os.path.exists(wrong) and not os.path.exists(right):  # noqa: PTH110
            raise InputError(f"{wrong} would not be read. Save it as {right}.")


def checked_points(value: object, worth: float, place: str) -> float:
    if (
        isinstance(value, bool)
        or not isinstance(value, int | float)
        or (points := points_meant(value, worth)) is None
    ):
        raise InputError(f"{place}: give a number from 0 to {figure(worth)}, not {quoted(str(value))}.")
    return points


class OverridesFile:
    """The file as parsed. Dropped parts are known at once; students only after the responses are read."""

    def __init__(self, folder: Path, worth: Mapping[str, float]) -> None:
        self._path, self._worth = folder / OVERRIDES_NAME, worth
        drop, self._entries = entries(overrides_text(self._path), self._path)
        self.drop = [self._column(name, f"{self._path}, drop") for name in drop]
        if set(self.drop) == set(worth):
            raise InputError(f"{self._path}, drop: every part is dropped, which leaves nothing to grade.")

    def resolve(self, stand_ins: Mapping[Student, Sequence[str]], kept: Kept) -> Overrides:
        """`stand_ins` has every student, with the ids of the spares that they sat and of renamed sheets.

        An override that is as it was when first applied stays with the answer that it marked then. A new one
        is for the answer that was listed, even if another has come in since.
        """
        lookup, seen = Lookup(stand_ins), set()
        given: dict[str, Given] = {}
        for (table, typed, name), value in self._entries.items():
            place = f"{self._path}, {table}.{quoted(typed)}"
            who, subject = student_and_subject(typed)
            if (student := lookup.find(who, "", place)) is None:
                raise InputError(f"{place}: no student has this id. Use the id that grades.csv shows.")
            tag = subject or (who if who != student.id and who in stand_ins[student] else "")
            if (key := (table, student, tag, column := self._column(name, place))) in seen:
                raise InputError(f"{place}: {column} is given twice for {student}.")
            seen.add(key)
            own = given.setdefault(student.id, Given())
            field = {table: self._value(table, value, column, f"{place}.{quoted(column)}")}
            if tag:
                own.particular[column, tag] = _with(own.particular.get((column, tag)), field, typed)
            else:
                own.general[column] = _with(own.general.get(column), field, typed)
        for id, own in given.items():
            for column, one in own.general.items():
                question, said = kept.overrides.get(id, {}).get(column, ("", ""))
                if said != one.said or not question:
                    question = kept.listed.get(id, {}).get(column, "")
                own.general[column] = replace(one, question=one.question or question)
        return Overrides(self.drop, given)

    def _column(self, name: str, place: str) -> str:
        if name not in self._worth:
            raise unknown("part", name, self._worth, place)
        return name

    def _value(self, table: str, value: object, column: str, place: str) -> Any:
        if table == "points":
            return checked_points(value, self._worth[column], place)
        if not isinstance(value, str):
            raise InputError(f'{place}: put the {table} in quotes, as in "3/10".')
        return value.strip()


def _with(override: Override | None, field: dict[str, Any], typed: str) -> Override:
    override = override or Override()
    return replace(override, **field, ids=override.ids | {typed})
