"""The numbers and names that define a variant: declared once, then read, checked and printed from that."""

import dataclasses
import typing
from collections.abc import Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any, ClassVar, dataclass_transform

from examsmith.authoring.declared import BOUNDS, MAX_ENTRIES, Declared, declare, resolved
from examsmith.authoring.musts import Must
from examsmith.model.problem import GivenText

Numbers = tuple[Fraction, ...]
Wholes = tuple[int, ...]
Matrix = tuple[Numbers, ...]


def given(
    meaning: str,
    *,
    default: Any = dataclasses.MISSING,
    above: Any = None,
    at_least: Any = None,
    below: Any = None,
    at_most: Any = None,
    size: int | tuple[int, int] | str = (1, MAX_ENTRIES),
    columns: int | tuple[int, int] | str = (1, MAX_ENTRIES),
    place_in: str = "",
    must: Must | None = None,
) -> Any:
    """Declare a given. Bounds apply to each number in it; `size` to a list's length or a matrix's rows.

    A `size` or `columns` that names another given is its length. A place in one runs from 1 to its length.
    """
    limits = zip(BOUNDS, (above, at_least, below, at_most), strict=True)
    lengths = {"size": size, "columns": columns, **({"place_in": place_in} if place_in else {})}
    details = {
        "meaning": meaning,
        "bounds": tuple((words, Fraction(str(limit))) for words, limit in limits if limit is not None),
        "must": must,
        "ties": tuple((how, other) for how, other in lengths.items() if isinstance(other, str)),
        **{how: (n, n) if isinstance(n, int) else n for how, n in lengths.items() if not isinstance(n, str)},
    }
    return dataclasses.field(default=default, metadata=details)


def _text(value: Any) -> Any:
    return tuple(_text(entry) for entry in value) if isinstance(value, tuple) else str(value)


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(given,))
class Givens:
    """Subclass this with a field a given. It is frozen, exact and checked as soon as it is made."""

    declared: ClassVar[Mapping[str, Declared]]

    def __init_subclass__(cls) -> None:
        dataclasses.dataclass(frozen=True, kw_only=True, repr=False)(cls)
        types = typing.get_type_hints(cls)
        declared = {f.name: declare(f, types[f.name]) for f in dataclasses.fields(cls)}  # type: ignore[arg-type]
        cls.declared = {name: resolved(own, declared) for name, own in declared.items()}
        cls.__setattr__ = Givens._set  # type: ignore[method-assign, assignment]

    def __post_init__(self) -> None:
        for name, declared in self.declared.items():
            object.__setattr__(self, name, declared.read(getattr(self, name)))
        for name, declared in self.declared.items():
            for how, other in declared.ties:
                if (value := getattr(self, name)) and (entries := getattr(self, other)):
                    declared.check_tie(value, how, other, entries)
        self.validate()

    def _set(self, name: str, value: Any) -> None:
        if name in self.declared:
            raise dataclasses.FrozenInstanceError(f"cannot assign to the given {name}")
        if hasattr(type(self), name):
            # It would be found on the class, with another value, until something else ran `derive`.
            raise TypeError(f"{type(self).__name__} already has a {name}: derive it under another name")
        object.__setattr__(self, name, value)

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            """The working is done when it is first needed: many candidates are dropped before that."""
            if not name.startswith("_") and "_derived" not in self.__dict__:
                self._derived = True
                try:
                    self.derive()
                except BaseException:
                    del self.__dict__["_derived"]
                    raise
            return object.__getattribute__(self, name)

    def derive(self) -> None:
        """Override to set the working that parts and the template share, as attributes."""

    def validate(self) -> None:
        """Override to check givens against each other, with `require`."""

    def as_text(self) -> dict[str, GivenText]:
        """Each given as text that `--set` reads back."""
        values = ((name, getattr(self, name)) for name in self.declared)
        return {name: _text(value) for name, value in values if value is not None}
