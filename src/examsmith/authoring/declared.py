"""One given as it is declared: reading a user's value for it, and refusing one that does not fit."""

import dataclasses
import operator
import re
import typing
from collections.abc import Callable, Mapping
from fractions import Fraction
from types import UnionType
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from examsmith.authoring.exact import plain
from examsmith.authoring.musts import MUSTS, Must
from examsmith.errors import InputError, quoted, unknown
from examsmith.model.precision import as_written

MAX_ENTRIES = 100
MAX_SIZE = 10**12
MAX_DENOMINATOR = 10**18
_NUMBER = re.compile(
    r"([+-]?)\$?((?:\d{1,40}(?:\.\d{0,40})?|\.\d{1,40})(?:e([+-]?\d{1,40}))?|\d{1,40}/\d{1,40})(%?)",
    re.ASCII,
)
_GROUPED = re.compile(r"[+-]?\$?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
BOUNDS: dict[str, Callable[[Any, Any], bool]] = {
    "above": operator.gt,
    "at least": operator.ge,
    "below": operator.lt,
    "at most": operator.le,
}


class BadGiven(InputError):
    """Givens that make no problem."""


def require(condition: object, name: str, cause: str) -> None:
    """Refuse the givens unless the condition holds: require(k <= p, "k", "is past the last component")."""
    if not condition:
        raise BadGiven(f"{name} {cause}")


class Declared(Struct, frozen=True):
    """One given of a family."""

    name: str
    # 0 for a number, 1 for a list, 2 for a matrix.
    depth: int
    whole: bool
    optional: bool
    default: Any
    meaning: str = ""
    bounds: tuple[tuple[str, Any], ...] = ()
    size: tuple[int, int] = (1, MAX_ENTRIES)
    columns: tuple[int, int] = (1, MAX_ENTRIES)
    must: Must | None = None
    # The keywords that name another given, each with that name.
    ties: tuple[tuple[str, str], ...] = ()
    # For a given that is a name, those that it may be.
    names: tuple[str, ...] = ()

    @property
    def required(self) -> bool:
        return not self.optional and self.default is None

    @property
    def described(self) -> str:
        kind = ("", "a list", "a matrix")[self.depth]
        default = "" if self.default is None else f"default {_typed(self.default)}"
        notes = "; ".join(filter(None, (kind, ", ".join(self.names), default)))
        return f"{self.meaning} ({notes})".strip() if notes else self.meaning

    def read(self, value: Any) -> Any:
        """The checked, exact form of text such as "9,6;6,9", or of numbers and lists of them."""
        if value is None and self.optional:
            return None
        value = self._exact(value)
        if self.must and (fault := next(MUSTS[self.must][1](value), None)):
            raise BadGiven(f"{self.name} {fault}")
        return value

    def check_tie(self, value: Any, how: str, other: str, entries: tuple[Any, ...]) -> None:
        if how == "place_in":
            found = max(value) if self.depth else value
        else:
            found = len(value if how == "size" else value[0])
        if found == len(entries) or (how == "place_in" and found < len(entries)):
            return
        entry, whole = ("row", "rows") if isinstance(entries[0], tuple) else ("entry", "entries")
        if how == "place_in":
            raise BadGiven(f"{self.name} is past the last of the {len(entries)} {whole} of {other}")
        if self.depth == 1 and entry == "entry":
            raise BadGiven(f"{other} and {self.name} must be equally long, not {len(entries)} and {found}")
        one = "a column" if how == "columns" else "a row" if self.depth == 2 else "a number"
        raise BadGiven(f"{self.name} needs {one} for each {entry} of {other}: {len(entries)}, not {found}")

    def _exact(self, value: Any) -> Any:
        if self.depth == 0:
            return self._entry(value)
        if self.depth == 1:
            return tuple(self._entry(entry) for entry in self._entries(value, "[,;]", self.size, "numbers"))
        rows = [
            self._entries(row, ",", self.columns, "numbers in a row")
            for row in self._entries(value, r";|(?<=[\])])\s*,", self.size, "rows (as in 9,6;6,9)")
        ]
        require(len({len(row) for row in rows}) == 1, self.name, "has rows of unequal length")
        return tuple(tuple(self._entry(entry) for entry in row) for row in rows)

    def _entries(self, value: Any, separator: str, size: tuple[int, int], what: str) -> list[Any]:
        if isinstance(value, str):
            value = re.split(separator, value.strip("[]() "))
        entries = list(value) if hasattr(value, "__iter__") and not isinstance(value, Mapping) else [value]
        if not size[0] <= len(entries) <= size[1]:
            wanted = size[0] if size[0] == size[1] else f"{size[0]} to {size[1]}"
            raise BadGiven(f"{self.name} needs {wanted} {what}, not {len(entries)}")
        return entries

    def _entry(self, value: Any) -> Any:
        if not self.names:
            return self._number(value)
        typed = str(value).strip().casefold()
        if found := [name for name in self.names if name.casefold() == typed]:
            return found[0]
        raise BadGiven(f"{self.name} must be one of {', '.join(self.names)}, not {quoted(str(value))}")

    def _number(self, value: Any) -> Any:
        number = plain(value) if not isinstance(value, bool) else None
        if isinstance(number, float) and 1e-18 <= abs(number) <= MAX_SIZE:
            number = as_written(number)
        elif not isinstance(number, Fraction):
            number = self._parse(str(value))
        numerator, denominator = number.as_integer_ratio()
        if abs(numerator) > MAX_SIZE * denominator:
            raise BadGiven(f"{self.name} is too large: the limit is 1e12")
        if denominator > MAX_DENOMINATOR:
            raise BadGiven(f"{self.name} is too fine: the limit is 18 decimals")
        if self.whole and denominator != 1:
            raise BadGiven(f"{self.name} must be a whole number, not {value}")
        for words, limit in self.bounds:
            if not BOUNDS[words](numerator * limit.denominator, limit.numerator * denominator):
                raise BadGiven(f"{self.name} must be {words} {float(limit):.12g}, not {str(value).strip()}")
        return numerator if self.whole else number

    def _parse(self, text: str) -> Fraction:
        compact = (
            re.sub(r"\s*([/%])\s*", r"\1", text.strip().lower().replace("−", "-")) if len(text) < 200 else ""
        )
        match = _NUMBER.fullmatch(compact.replace(",", "") if _GROUPED.fullmatch(compact) else compact)
        if match is None or re.search(r"/0+$", match[2]):
            raise BadGiven(f"{self.name} needs a number such as 0.64, 80% or 4/5, not {quoted(text)}")
        if abs(int(match[3] or 0)) > 60:
            raise BadGiven(f"{self.name} is out of range at {quoted(text)}: sizes run from 1e-18 to 1e12")
        return Fraction(match[1] + match[2]) / (100 if match[4] else 1)


def declare(field: "dataclasses.Field[Any]", annotation: Any) -> Declared:
    optional = typing.get_origin(annotation) in (UnionType, typing.Union)
    if optional:
        annotation = typing.get_args(annotation)[0]
    depth = 0
    while typing.get_origin(annotation) is tuple:
        annotation, depth = typing.get_args(annotation)[0], depth + 1
    names = typing.get_args(annotation) if typing.get_origin(annotation) is typing.Literal else ()
    if not (names or annotation in (int, Fraction)) or depth > 2:
        raise TypeError(f"the given {field.name} must be int, Fraction, Wholes, Numbers, Matrix or Literal")
    default = None if field.default is dataclasses.MISSING else field.default
    return Declared(field.name, depth, annotation is int, optional, default, names=names, **field.metadata)


def resolved(own: Declared, declared: Mapping[str, Declared]) -> Declared:
    """With the limits of the givens that it names, since a sampler sees it before any other is there."""
    if own.must and own.must not in MUSTS:
        raise TypeError(str(unknown("must", own.must, MUSTS, f"the given {own.name}")))
    if own.must and own.depth not in MUSTS[own.must][0]:
        raise TypeError(f"the given {own.name} is of a kind that cannot {own.must}")
    lists = [name for name, other in declared.items() if other.depth and name != own.name]
    for how, name in own.ties:
        if name not in lists:
            raise TypeError(str(unknown("list", name, lists, f"{how} of the given {own.name}")))
        if own.depth not in {"size": (1, 2), "columns": (2,), "place_in": (0, 1) if own.whole else ()}[how]:
            raise TypeError(f"the given {own.name} is of a kind that takes no {how}")
        size = declared[name].size
        places = (*own.bounds, ("at least", 1), ("at most", size[1]))
        limits: dict[str, Any] = {"bounds": places} if how == "place_in" else {how: size}
        own = replace(own, **limits)
    return own


def _typed(value: Any) -> str:
    """As one would give it to `--set`."""
    if not isinstance(value, tuple):
        return str(value)
    return (";" if isinstance(value[0], tuple) else ",").join(map(_typed, value))
