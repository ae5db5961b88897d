"""overrides.toml: the instructor's own marks and dropped parts. Grading reads it and never writes it."""

import json
import os
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from msgspec import Struct

from examsmith.errors import InputError, quoted, unknown
from examsmith.files.reading import read_text
from examsmith.grading.results import ROUNDING, PartMark, Student, figure
from examsmith.grading.spreadsheets import is_date
from examsmith.grading.students import Lookup

OVERRIDES_NAME = "overrides.toml"
_MOST_BYTES = 5_000_000


class Overrides(Struct, frozen=True):
    drop: list[str] = []
    # Each by student id, then PROBLEM.PART.
    points: dict[str, dict[str, float]] = {}
    answers: dict[str, dict[str, str]] = {}


def override_line(student: Student, column: str, mark: PartMark) -> str:
    """A line to copy and change. An answer that became a date is better typed again than given points."""
    part = ".".join(json.dumps(key, ensure_ascii=False) for key in (student.id, column))
    if mark.points is None and any(is_date(box.cell) for box in mark.boxes):
        return f'answer.{part} = "?/?"'
    return f"points.{part} = {figure(0 if mark.points is None else mark.max - mark.points)}"


def check_not_misplaced(folder: Path, output: Path) -> None:
    """Overrides that are saved among the results, or with Notepad's suffix, would be passed over unseen."""
    right = folder / OVERRIDES_NAME
    for wrong in (output / OVERRIDES_NAME, folder / f"{OVERRIDES_NAME}.txt"):
        if os.path.exists(wrong) and not os.path.exists(right):  # noqa: PTH110
            raise InputError(f"{wrong} would not be read. Save it as {right}.")


class OverridesFile:
    """The file as parsed. Dropped parts are known at once; students only after the responses are read."""

    def __init__(self, folder: Path, worth: Mapping[str, float]) -> None:
        self._path, self._worth = folder / OVERRIDES_NAME, worth
        try:
            self._data = tomllib.loads(read_text(self._path, _MOST_BYTES)) if self._path.exists() else {}
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise InputError(f"{self._path} is not valid TOML: {error}") from error
        for key in self._data:
            if key not in ("drop", "points", "answer"):
                raise unknown("key", key, ("drop", "points", "answer"), str(self._path))
        drop = self._data.get("drop", [])
        names = drop if isinstance(drop, list) else [drop]
        self.drop = [self._column(str(name), f"{self._path}, drop") for name in names]
        if set(self.drop) == set(worth):
            raise InputError(f"{self._path}, drop: every part is dropped, which leaves nothing to grade.")

    def resolve(self, students: Sequence[Student]) -> Overrides:
        lookup = Lookup(dict.fromkeys(students, ()))
        overrides = Overrides(self.drop)
        for student, column, value, place in self._entries("points", lookup):
            most = self._worth[column]
            # A paper shows two thirds of a point as 0.67.
            if (
                isinstance(value, bool)
                or not isinstance(value, int | float)
                or not 0 <= value <= most + ROUNDING
            ):
                raise InputError(
                    f"{place}: give a number from 0 to {figure(most)}, not {quoted(str(value))}."
                )
            overrides.points.setdefault(student.id, {})[column] = min(float(value), most)
        for student, column, value, place in self._entries("answer", lookup):
            if not isinstance(value, str):
                raise InputError(f'{place}: put the answer in quotes, such as "3/10".')
            overrides.answers.setdefault(student.id, {})[column] = value.strip()
        return overrides

    def _column(self, name: str, place: str) -> str:
        if name not in self._worth:
            raise unknown("part", name, self._worth, place)
        return name

    def _entries(self, key: str, lookup: Lookup) -> Iterator[tuple[Student, str, object, str]]:
        table = self._data.get(key, {})
        if not isinstance(table, dict) or not all(isinstance(parts, dict) for parts in table.values()):
            raise InputError(f'{self._path}, {key}: write each as {key}."ID"."PROBLEM.PART" = ...')
        seen = set()
        for text, parts in table.items():
            place = f"{self._path}, {key}.{quoted(text)}"
            if (student := lookup.find(text, "", place)) is None:
                raise InputError(f"{place}: no student has this id. Use the id that grades.csv shows.")
            for name, value in _flattened(parts):
                if (student, name) in seen:
                    raise InputError(f"{place}: {name} is given twice for {student}.")
                seen.add((student, name))
                yield student, self._column(name, place), value, f"{place}.{quoted(name)}"


def _flattened(parts: dict[str, object]) -> Iterator[tuple[str, object]]:
    """TOML reads PROBLEM.PART without quotes as a table within a table."""
    for name, value in parts.items():
        if isinstance(value, dict):
            yield from ((f"{name}.{inner}", entry) for inner, entry in value.items())
        else:
            yield name, value
