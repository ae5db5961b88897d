"""A form's field: how a quiz file's value is shown in it, and what its text is in the file."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from examsmith.desk.document import Table
from examsmith.errors import InputError, quoted
from examsmith.questions.fields import FieldError

Kind = Literal[
    "line", "text", "lines", "list", "number", "numbers", "switch", "menu", "ticks", "pairs", "values"
]
_NUMBER = re.compile(r"-?(?:[0-9]{1,15}(?:\.[0-9]{0,15})?|\.[0-9]{1,15})")
_RANGE = re.compile(r"(?:from )?(\S+) to (\S+?),?(?: (?:step|by|in steps of) (\S+))?")


@dataclass(frozen=True)
class Field:
    # A key, or with a dot the key of a table in it: set.threshold.
    key: str
    label: str
    kind: Kind = "line"
    help: str = ""
    # For a menu or ticks: each value's label.
    choices: Mapping[str, str] = field(default_factory=dict)
    example: str = ""
    # For a menu: the value that the empty choice stands for.
    usual: str = ""

    def value_in(self, table: Table) -> Any:
        outer, _, inner = self.key.partition(".")
        found = table.get(outer)
        return found if not inner else found.get(inner) if isinstance(found, dict) else None

    def shown(self, table: Table) -> str:
        value = self.value_in(table)
        if isinstance(value, dict):
            return "\n".join(f"{name} = {_as_text(item)}" for name, item in value.items())
        if isinstance(value, list) and self.kind == "lines":
            return "\n".join(map(_as_text, value))
        if isinstance(value, str) and self.kind == "ticks":
            return ", ".join(value.replace(",", " ").split())
        return "" if value is None or (value is False and self.kind == "switch") else _as_text(value)

    def read(self, text: str) -> Any:
        """None leaves the key out."""
        lines = [line.strip() for line in text.split("\n") if line.strip()]
        match self.kind:
            case _ if not lines:
                return None
            case "lines":
                return lines
            case "list" | "ticks":
                return _items(text)
            case "number":
                return _number(text)
            case "numbers":
                numbers = [_number(item) for item in _items(text)]
                return numbers[0] if len(numbers) == 1 else numbers
            case "switch" | "menu":
                return {"true": True, "false": False}.get(text, _number_or_text(text))
            case "pairs":
                return {name: _one_or_several(value) for name, value in _pairs(lines).items()}
            case "values":
                return {name: _values(value) for name, value in _pairs(lines).items()}
        return text


def filled(table: Table, fields: Iterable[Field], typed: Mapping[str, str], prefix: str = "") -> Table:
    """The table after a form. A field that is as it was shown leaves its value exactly as it is written."""
    new = dict(table)
    for one in fields:
        text = typed.get(prefix + one.key, "").replace("\r\n", "\n").strip()
        if _same(one, text, one.shown(table).strip()):
            continue
        try:
            value = one.read(text)
        except InputError as error:
            raise FieldError(str(error), tuple(f"{prefix}{one.key}".split("."))) from error
        key, _, inner = one.key.partition(".")
        if inner:
            value = _with(new[key] if isinstance(new.get(key), dict) else {}, inner, value) or None
        new = _with(new, key, value)
    return new


def _same(one: Field, typed: str, shown: str) -> bool:
    return set(_items(typed)) == set(_items(shown)) if one.kind == "ticks" else typed == shown


def _with(table: Table, key: str, value: Any) -> Table:
    return {name: item for name, item in (table | {key: value}).items() if item is not None}


def _as_text(value: Any) -> str:
    if isinstance(value, dict):
        step = f" step {value['step']}" if "step" in value else ""
        return f"{value.get('from', '')} to {value.get('to', '')}{step}"
    if isinstance(value, list):
        return ("; " if any(isinstance(row, list) for row in value) else ", ").join(map(_as_text, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


def _number_or_text(text: str) -> Any:
    return text if not _NUMBER.fullmatch(text) else float(text) if "." in text else int(text)


def _number(text: str) -> Any:
    if not _NUMBER.fullmatch(text):
        raise InputError(f"{quoted(text)} is not a number. Write one such as 2 or 0.5.")
    return _number_or_text(text)


def _one_or_several(text: str) -> Any:
    return _items(text) if "," in text else _number_or_text(text)


def _pairs(lines: list[str]) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for line in lines:
        name, sign, value = (piece.strip() for piece in line.partition("="))
        if not (name and sign and value):
            raise InputError(f"Write each line as name = value, not {quoted(line)}.")
        if name in pairs:
            raise InputError(f"{quoted(name)} has two lines.")
        pairs[name] = value
    return pairs


def _values(text: str) -> Any:
    found = _RANGE.fullmatch(" ".join(text.split()))
    if found and re.search("[0-9]", found[1]):
        ends = zip(("from", "to", "step"), found.groups(), strict=True)
        return {key: _number_or_text(number) for key, number in ends if number}
    if ", " in text and re.search("[0-9],[0-9]", text):
        raise InputError(f"{quoted(text)} can be read two ways. Write numbers as 1500 or 0.5, with no comma.")
    return [_number_or_text(item) for item in _items(text)]
