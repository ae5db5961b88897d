"""Changing one override in overrides.toml, and nothing else in the file."""

import contextlib
import re
from collections.abc import MutableMapping
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from examsmith.errors import InputError
from examsmith.files.locking import locked
from examsmith.files.writing import save_file
from examsmith.grading.overrides import OVERRIDES_NAME, TABLES, checked_points, entries, overrides_text
from examsmith.grading.results import Override, figure
from examsmith.grading.review import Query
from examsmith.grading.spreadsheets import is_date

_Entries = dict[tuple[str, str, str], Any]
# The text that one mark leaves is what the next one reads.
_parsed = lru_cache(maxsize=1)(entries)


def override_lines(query: Query) -> str:
    """To copy and change. As it stands it changes no mark that has been given."""
    key, boxes = (query.student.id, query.column), query.mark.boxes
    # An answer that became a date, or that the scanner left unread, is better typed than given points.
    if query.mark.verdict == "unreadable" and any(is_date(b.cell) or "?" in b.cell.text for b in boxes):
        lines = [_line(("answer", *key), "?/?" if is_date(boxes[0].cell) else "?")]
    else:
        lines = [_line(("points", *key), query.points or 0)]
    if query.override and not query.override.fits(boxes):
        lines.append(_line(("question", *key), boxes[0].question))
    return "\n".join(lines)


def set_override(
    folder: Path, query: Query, *, points: float | None = None, answer: str | None = None, comment: str = ""
) -> Query:
    """Give this answer these points, this reading or this comment; with none of them, remove its override.

    Returns the query with its new override, to pass next time. If the file says something else of this
    answer than the query knows, InputError is raised and nothing changes.
    """
    path, old = folder / OVERRIDES_NAME, query.override or Override()
    if points is not None:
        points = checked_points(points, query.max, f"{query.student}, {query.label}")
    new = Override(points, answer and answer.strip(), comment.strip())
    if new != Override():
        question = query.mark.boxes[0].question if query.mark.boxes else ""
        new = replace(new, question=question, ids=frozenset([query.student.id]))
    wanted = {
        (table, query.student.id, query.column): value
        for table in TABLES
        if (value := getattr(new, table)) != getattr(Override(), table)
    }
    with locked(folder):
        text = overrides_text(path)
        drop, found = _parsed(text, path)
        ids = old.ids | {query.student.id}
        present = {key: value for key, value in found.items() if key[1] in ids and key[2] == query.column}
        _check_unchanged(present, old, query, path)
        expected = drop, {key: value for key, value in found.items() if key not in present} | wanted
        save_file(path, _edited(text, present, wanted, expected, path).encode())
    return replace(query, override=new if wanted else None)


def set_dropped(folder: Path, column: str, dropped: bool) -> None:
    """Take this part out of everyone's score, or put it back."""
    import tomlkit

    path = folder / OVERRIDES_NAME
    with locked(folder):
        text = overrides_text(path)
        others = [name for name in entries(text, path)[0] if name != column]
        document = tomlkit.parse(text)
        document["drop"] = others + [column] * dropped
        save_file(path, tomlkit.dumps(document).encode())


def _check_unchanged(present: _Entries, known: Override, query: Query, path: Path) -> None:
    said = {
        table: value.strip() if isinstance(value, str) else value for (table, _, _), value in present.items()
    }
    if "points" in said:
        said["points"] = checked_points(said["points"], query.max, str(path))
    if (said.get("points"), said.get("answer"), said.get("comment", "")) != (
        known.points,
        known.answer,
        known.comment,
    ):
        raise InputError(f"{path} has changed for {query.student}, {query.label}, since that was shown.")


def _edited(
    text: str, gone: _Entries, added: _Entries, expected: tuple[list[str], _Entries], path: Path
) -> str:
    """tomlkit takes seconds over a class's marks, so it is kept for entries that are not a line each."""
    students = {student for _, student, _ in gone}
    lines = text.removesuffix("\n").split("\n") if text else []
    lines = [
        rest
        for line in lines
        for rest in (_without(line, gone, path) if any(student in line for student in students) else [line])
    ]
    edited = "".join(
        f"{line}\n" for line in [*lines, *(_line(*entry, exact=True) for entry in added.items())]
    )
    with contextlib.suppress(InputError):
        if _parsed(edited, path) == expected:
            return edited
    import tomlkit

    document: Any = tomlkit.parse(text)
    for key in gone.keys() | added.keys():
        table, student, column = key
        if key not in gone:
            document.setdefault(table, {}).setdefault(student, {})[column] = added[key]
            continue
        parts: MutableMapping[str, Any] = document[table][student]
        if column not in parts:
            problem, _, column = column.rpartition(".")
            parts = parts[problem]
        if key in added:
            parts[column] = added[key]
        else:
            del parts[column]
    with contextlib.suppress(InputError):
        if entries(edited := tomlkit.dumps(document), path) == expected:
            return edited
    raise InputError(
        f'{path} is laid out in a way that cannot be edited. Write each as points."ID"."PART" = ...'
    )


def _without(line: str, gone: _Entries, path: Path) -> list[str]:
    """The line; or if it is one of these entries, only its comment."""
    for end in [*(mark.start() for mark in re.finditer("#", line)), len(line)]:
        with contextlib.suppress(InputError):
            if (found := entries(line[:end], path)[1]) and found.keys() <= gone.keys():
                return [line[end:]] if line[end:] else []
    return [line]


def _line(key: tuple[str, str, str], value: float | str, exact: bool = False) -> str:
    table, student, column = key
    number = repr if exact else figure
    text = _string(value) if isinstance(value, str) else number(value).removesuffix(".0")
    return f"{table}.{_string(student)}.{_string(column)} = {text}"


def _string(text: str) -> str:
    # JSON's escapes are TOML's too, but TOML also forbids a raw delete character.
    return msgspec.json.encode(text).decode().replace("\x7f", "\\u007f")
