"""overrides.toml as a file: its entries, and changing some of them and nothing else."""

import contextlib
import re
import tomllib
from collections.abc import Collection, Iterator, MutableMapping
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec

from examsmith.errors import InputError, quoted, unknown
from examsmith.files.reading import read_text

OVERRIDES_NAME = "overrides.toml"
# Each holds a field of `Override`, by student and part.
TABLES = ("points", "answer", "comment", "question")
_MOST_BYTES = 5_000_000
_ONE_ANSWER = re.compile(r"(.*?)(?: on ([A-Z2-7]{10}\.[0-9a-f]{6}))?", re.DOTALL)

# A table, a student as typed, and PROBLEM.PART.
Key = tuple[str, str, str]
Entries = dict[Key, Any]


def id_for_one_answer(student: str, subject: str) -> str:
    """A student's id has room for one override a part, and each of their attempts may need one."""
    return f"{student} on {subject}"


def student_and_subject(typed: str) -> tuple[str, str]:
    """The subject is empty, unless this is an `id_for_one_answer`."""
    found = _ONE_ANSWER.fullmatch(typed)
    assert found
    return found[1], found[2] or ""


def overrides_text(path: Path) -> str:
    return read_text(path, _MOST_BYTES) if path.exists() else ""


def _parse(text: str, path: Path) -> tuple[list[str], Entries]:
    """The dropped parts, and the rest."""
    try:
        data = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML: {error}") from error
    drop, found = data.pop("drop", []), {}
    for table, students in data.items():
        if table not in TABLES:
            raise unknown("key", table, ("drop", *TABLES), str(path))
        if not isinstance(students, dict) or not all(isinstance(parts, dict) for parts in students.values()):
            raise InputError(f'{path}, {table}: write each as {table}."ID"."PROBLEM.PART" = ...')
        for student, parts in students.items():
            for column, value in _flattened(parts):
                if (table, student, column) in found:
                    raise InputError(f"{path}, {table}.{quoted(student)}: {column} is given twice.")
                found[table, student, column] = value
    return [str(name) for name in (drop if isinstance(drop, list) else [drop])], found


# The text that one mark leaves is what the next one reads.
entries = lru_cache(maxsize=1)(_parse)


def _flattened(parts: dict[str, object]) -> Iterator[tuple[str, object]]:
    """TOML reads PROBLEM.PART without quotes as a table within a table."""
    for name, value in parts.items():
        if isinstance(value, dict):
            yield from ((f"{name}.{inner}", entry) for inner, entry in value.items())
        else:
            yield name, value


def with_drop(text: str, drop: list[str]) -> str:
    import tomlkit

    document = tomlkit.parse(text)
    document["drop"] = drop
    return tomlkit.dumps(document)


def edited(text: str, gone: Collection[Key], added: Entries, path: Path) -> str:
    """tomlkit takes seconds over a class's marks, so it is kept for entries that are not a line each."""
    drop, found = entries(text, path)
    expected = drop, {key: value for key, value in found.items() if key not in gone} | added
    students = {student for _, student, _ in gone}
    lines = text.removesuffix("\n").split("\n") if text else []
    lines = [
        rest
        for line in lines
        for rest in (_without(line, gone, path) if any(student in line for student in students) else [line])
    ]
    changed = "".join(f"{line}\n" for line in [*lines, *(entry_line(*entry) for entry in added.items())])
    with contextlib.suppress(InputError):
        if entries(changed, path) == expected:
            return changed
    import tomlkit

    document: Any = tomlkit.parse(text)
    for key in dict.fromkeys([*gone, *added]):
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
        elif len(parts) > 1 or len(document[table][student]) > 1:
            del parts[column]
        else:
            del document[table][student]
    with contextlib.suppress(InputError):
        if entries(changed := tomlkit.dumps(document), path) == expected:
            return changed
    raise InputError(
        f'{path} is laid out in a way that cannot be edited. Write each as points."ID"."PART" = ...'
    )


def _without(line: str, gone: Collection[Key], path: Path) -> list[str]:
    """The line; or if it is one of these entries, only its comment."""
    for end in [*(mark.start() for mark in re.finditer("#", line)), len(line)]:
        with contextlib.suppress(InputError):
            if (found := _parse(line[:end], path)[1]) and all(key in gone for key in found):
                return [line[end:]] if line[end:] else []
    return [line]


def entry_line(key: Key, value: float | str) -> str:
    table, student, column = key
    text = _string(value) if isinstance(value, str) else repr(value).removesuffix(".0")
    return f"{table}.{_string(student)}.{_string(column)} = {text}"


def _string(text: str) -> str:
    # JSON's escapes are TOML's too, but TOML also forbids a raw delete character.
    return msgspec.json.encode(text).decode().replace("\x7f", "\\u007f")
