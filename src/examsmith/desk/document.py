"""Changing a quiz file's text, so that its comments and layout stay, and move with their problem."""

import re
import tomllib
from collections.abc import Mapping, MutableMapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from examsmith.desk.changes import fingerprint
from examsmith.errors import InputError
from examsmith.quiz.quizfile import MOST_PROBLEMS, quiz_table

Table = dict[str, Any]
_HEADER = re.compile(r"""[ \t]*\[\[[ \t]*(["']?)problem\1[ \t]*\]\]""")
_UNUSUAL = "The quiz file is laid out in a way that these forms cannot change. Use “Edit as text”."


@dataclass(frozen=True)
class Document:
    """Each change gives a new one, which is read back to see that it says what was meant and no more."""

    path: Path
    text: str

    @property
    def version(self) -> str:
        return fingerprint(self.text)

    @cached_property
    def table(self) -> Table:
        """As a build reads it."""
        return quiz_table(self.text, self.path)

    @cached_property
    def _data(self) -> Table:
        """As it is written."""
        return self.table and tomllib.loads(self.text)

    @property
    def top(self) -> Table:
        return {key: value for key, value in self._data.items() if key != "problem"}

    @property
    def problems(self) -> list[Table]:
        found = self._data.get("problem", [])
        if not (isinstance(found, list) and all(isinstance(table, dict) for table in found)):
            raise InputError(f"{self.path}: write [[problem]], with double brackets, above each problem")
        return found

    def with_top(self, top: Table) -> "Document":
        head, *blocks = self._pieces
        return self._joined([_edited(head, self.top, top), *blocks], top, self.problems)

    def with_problem(self, index: int, table: Table) -> "Document":
        """In place of the one at this index, or after the last."""
        pieces, problems = list(self._pieces), list(self.problems)
        if index >= MOST_PROBLEMS:
            raise InputError(f"A quiz may have {MOST_PROBLEMS} problems.")
        if index == len(problems):
            pieces, problems = [*pieces, "[[problem]]\n"], [*problems, {}]
        pieces[index + 1] = _edited(pieces[index + 1], {"problem": [problems[index]]}, {"problem": [table]})
        problems[index] = table
        return self._joined(pieces, self.top, problems)

    def in_order(self, order: Sequence[int]) -> "Document":
        """With only the problems at these indexes."""
        head, *blocks = self._pieces
        return self._joined([head, *(blocks[n] for n in order)], self.top, [self.problems[n] for n in order])

    @cached_property
    def _pieces(self) -> list[str]:
        """The top of the file, then each problem with the comments just above it."""
        count, pieces = len(self.problems), list[list[str]]([[]])
        for line in self.text.split("\n"):
            # Inside a long string, what came before is not whole.
            if _HEADER.match(line) and _read("\n".join(last := pieces[-1])) is not None:
                comments: list[str] = []
                while last and last[-1].lstrip().startswith("#") and _read("\n".join(last[:-1])) is not None:
                    comments.insert(0, last.pop())
                pieces.append(comments)
            pieces[-1].append(line)
        if len(pieces) != count + 1:
            raise InputError(_UNUSUAL)
        return ["\n".join([*lines, ""]) for lines in pieces]

    def _joined(self, pieces: Sequence[str], top: Table, problems: list[Table]) -> "Document":
        text = "\n\n".join(piece.strip("\n") for piece in pieces if piece.strip()) + "\n"
        if _read(text) != top | ({"problem": problems} if problems else {}):
            raise InputError(_UNUSUAL)
        return Document(self.path, text)


def _read(text: str) -> Table | None:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return None


def _edited(text: str, old: Table, new: Table) -> str:
    try:
        _update(document := tomlkit.parse(text), old, new)
        return tomlkit.dumps(document)
    except (TOMLKitError, LookupError, ValueError) as error:
        raise InputError(_UNUSUAL) from error


def _update(written: MutableMapping[str, Any], old: Mapping[str, Any], new: Mapping[str, Any]) -> None:
    """Touches only the values that differ."""
    for key in old.keys() - new.keys():
        del written[key]
    for key, value in new.items():
        before = old.get(key)
        if before == value:
            continue
        if isinstance(before, dict) and isinstance(value, dict):
            _update(written[key], before, value)
        elif _are_tables(before) and _are_tables(value):
            _update_tables(written[key], old[key], value)
        elif key == "part":
            written[key] = tomlkit.aot()
            _update_tables(written[key], [], value)
        else:
            written[key] = _item(value)


def _are_tables(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, dict) for item in value)


def _update_tables(written: Any, old: list[Table], new: list[Table]) -> None:
    old = list(old)
    while len(old) > len(new):
        kept = [table.get("id") for table in new]
        gone = next((n for n, table in enumerate(old) if table.get("id") not in kept), len(old) - 1)
        del written[gone], old[gone]
    for number, table in enumerate(new):
        if number < len(old):
            _update(written[number], old[number], table)
        elif isinstance(written, tomlkit.items.AoT):
            _update(added := tomlkit.table(), {}, table)
            written.append(added)
        else:
            written.append(_item(table))


def _item(value: Any) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _item(item) for key, item in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_item, value))
        return array.multiline(len(array.as_string()) > 90)
    if isinstance(value, str) and re.search(r'[\\"\n]', value):
        # Single quotes keep a formula's backslashes as they were typed.
        for quotes in ("'", "'''"):
            if _read(f"text = {quotes}{value}{quotes}") == {"text": value}:
                return tomlkit.value(f"{quotes}{value}{quotes}")
    return value
