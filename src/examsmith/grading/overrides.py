"""What overrides.toml means for a class: the instructor's own marks, comments and dropped parts."""

import os
from collections.abc import Collection, Mapping, Sequence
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
    id_for_one_answer,
    overrides_text,
    student_and_subject,
)
from examsmith.quiz.points import points_meant


class Given(Struct):
    """One student's overrides."""

    # Under their own id, by PROBLEM.PART.
    general: dict[str, Override] = {}
    # For one attempt only. The key is PROBLEM.PART, and then a spare's id or the `subject_of` an answer.
    particular: dict[tuple[str, str], Override] = {}

    def only_for(self, submission: Submission) -> dict[str, Override]:
        """The particular ones, which come before the general."""
        return {
            column: one
            for column, boxes in (submission.boxes.items() if self.particular else ())
            for tag in [*(box.paper.id for box in boxes), subject_of(boxes)]
            if (one := self.particular.get((column, tag)))
        }


class Overrides(Struct, frozen=True):
    drop: list[str] = []
    # By student id.
    given: dict[str, Given] = {}
    # Those that have followed a row to another id, as `Kept` remembers them.
    moved: dict[str, dict[str, tuple[str, str]]] = {}
    # As `Kept` has them.
    passed: dict[str, dict[str, tuple[str, str]]] = {}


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

    def resolve(
        self,
        attempts: Mapping[Student, list[Submission]],
        spares: Collection[str],
        kept: Kept,
        passed: Mapping[tuple[str, str, str], str],
    ) -> Overrides:
        """Each override under the student whose answer it is for, even if its row's id has changed."""
        # A spare may have been marked before anyone said who sat it.
        sat = {
            s: sorted({p for one in made for p in one.papers if p in spares}) for s, made in attempts.items()
        }
        ids = {student.id for student in attempts}
        scanned, resolved = scanned_answers(attempts), Overrides(self.drop)
        for (id, tag, column), (override, place) in self._grouped(sat).items():
            names_answer = bool(tag) or "." in override.question
            if not tag:
                override = replace(
                    override, question=override.question or _remembered(override, id, column, kept)
                )
            key = id_for_one_answer(id, tag) if tag else id
            subject, holder = _last_held(tag or override.question, id, kept.passed.get(key, {}).get(column))
            if (holder := passed.get((holder, column, subject), holder)) != id:
                resolved.passed.setdefault(key, {})[column] = subject, holder
            holder = scanned.get((column, subject), holder)
            # One that names or has followed its answer is no slip, and is listed if that answer has gone.
            if holder not in ids and holder == id and not names_answer:
                raise InputError(f"{place}: no student has this id. Use the id that grades.csv shows.")
            given = resolved.given.setdefault(holder, Given())
            if tag:
                given.particular[column, tag] = override
            elif holder == id and id in ids:
                given.general[column] = override
            else:
                given.particular.setdefault((column, subject), override)
                resolved.moved.setdefault(id, {})[column] = subject, override.said
        return resolved

    def _grouped(
        self, sat: Mapping[Student, Sequence[str]]
    ) -> dict[tuple[str, str, str], tuple[Override, str]]:
        """The entries as overrides with their places, by id, any spare or subject, and part."""
        lookup, seen = Lookup(sat), set()
        grouped: dict[tuple[str, str, str], tuple[Override, str]] = {}
        for (table, typed, name), value in self._entries.items():
            place, (who, tag) = f"{self._path}, {table}.{quoted(typed)}", student_and_subject(typed)
            student = lookup.find(who, "", place)
            if student and who != student.id and who in sat[student]:
                tag = tag or who
            key = student.id if student else who, tag, (column := self._column(name, place))
            if (table, key) in seen:
                raise InputError(f"{place}: {column} is given twice for {student or who}.")
            seen.add((table, key))
            override, first = grouped.get(key, (Override(), place))
            field = {table: self._value(table, value, column, f"{place}.{quoted(column)}")}
            grouped[key] = replace(override, **field, ids=override.ids | {typed}), first
        return grouped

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


def scanned_answers(attempts: Mapping[Student, list[Submission]]) -> dict[tuple[str, str], str]:
    """Who has each answer whose row names its sheet, by part and subject."""
    return {
        (column, subject_of(boxes)): student.id
        for student, made in attempts.items()
        for submission in made
        for column, boxes in submission.boxes.items()
        if boxes and boxes[0].sheet
    }


def _last_held(subject: str, id: str, passed: tuple[str, str] | None) -> tuple[str, str]:
    """An override's answer, and who had it after the last run. A fresh run may not know the answer."""
    return passed if passed and subject in ("", passed[0]) else (subject, id)


def _remembered(override: Override, id: str, column: str, kept: Kept) -> str:
    """The answer that it first marked. A new or changed one is for the answer that was listed."""
    question, said = kept.overrides.get(id, {}).get(column, ("", ""))
    return question if question and said == override.said else kept.listed.get(id, {}).get(column, "")
