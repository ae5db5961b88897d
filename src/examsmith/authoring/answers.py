"""What a part's function returns: its exact answer beside the values that its traps give."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple, TypedDict, Unpack

from examsmith.authoring.exact import Exact
from examsmith.model import Kind, TableName, Unit


class Wrong(NamedTuple):
    """The answer that a trap gives. It is left out where it is None or equals the key."""

    trap: str
    # A float will do. For a vector, a sequence; for a choice, an option's name.
    value: Any
    # Completes "0.9869 is what you get by ...". The trap's own wording by default.
    by: str = ""


def carried(wrongs: Iterable[Wrong], step: Callable[[Any], Any]) -> list[Wrong]:
    """The same mistakes, taken through one more step of the working. One that it cannot take is dropped."""
    results = []
    for wrong in wrongs:
        with suppress(ZeroDivisionError, ValueError):
            results += [] if wrong.value is None else [wrong._replace(value=step(wrong.value))]
    return results


class Details(TypedDict, total=False):
    # The least and greatest value that is possible at all; None is no limit. Options stay inside.
    within: tuple[Any, Any]
    # Only multiples of this are possible, as 1/n is for an accuracy in n cases. Fillers keep to them.
    step: Any
    # Wrong vectors that share a property of the key, such as its sum. Options use these before other fillers.
    fillers: Sequence[Sequence[Any]]
    # What honest rounding of printed steps gives. The accepted interval widens to hold these.
    also: Iterable[Any]
    # Earlier parts whose answers a student would carry into this one.
    follows: Sequence[str]
    # Why the part cannot be asked when its value is None.
    unless: str
    # A part that these givens turn into the same question. The two are asked together only by name.
    repeats: str | None
    unit: Unit
    # Tables that a student needs, beyond those of the functions in the key.
    tables: Sequence[TableName]


@dataclass(slots=True)
class Answer:
    kind: Kind
    value: Any
    wrongs: Sequence[Wrong] = ()
    unit: Unit = "plain"
    within: tuple[Any, Any] = (None, None)
    step: Any = None
    fillers: Sequence[Sequence[Any]] = ()
    also: Iterable[Any] = ()
    follows: Sequence[str] = ()
    unless: str = "it is undefined for these givens"
    repeats: str | None = None
    signed: bool = True
    tables: Sequence[TableName] = ()
    # Names, or names with their text; of several texts, one is drawn.
    options: Sequence[str] | Mapping[str, str | Sequence[str]] = ()
    shuffle: bool = True

    def __post_init__(self) -> None:
        self.follows, self.tables = listing(self.follows), listing(self.tables)


Answers = Mapping[str, Answer]


def _checked(wrongs: Sequence[Wrong]) -> Sequence[Wrong]:
    for wrong in wrongs:
        if not isinstance(wrong, Wrong):
            raise TypeError(f"after the key comes each Wrong(id, value), or *a_list of them, not {wrong!r}")
        if not isinstance(wrong.trap, str):
            raise TypeError(f"a Wrong takes the trap's id first and then its value, not {wrong.trap} first")
        if isinstance(wrong.value, Answer):
            raise TypeError(f"the value of {wrong.trap} is a whole answer: its number is part(g).value")
    return wrongs


def listing(names: Any) -> Any:
    """One name may stand for a list of one."""
    return (names,) if isinstance(names, str) else names


def _answer(kind: Kind, value: Any, wrongs: Sequence[Wrong], defaults: Details, details: Details) -> Answer:
    return Answer(kind, value, _checked(wrongs), **(defaults | details))


def number(value: Exact | None, *wrongs: Wrong, **details: Unpack[Details]) -> Answer:
    return _answer("number", value, wrongs, {}, details)


def magnitude(value: Exact | None, *wrongs: Wrong, **details: Unpack[Details]) -> Answer:
    """A number that cannot be negative, such as a variance."""
    return _answer("number", value, wrongs, {"within": (0, None)}, details)


def proportion(value: Exact | None, *wrongs: Wrong, **details: Unpack[Details]) -> Answer:
    """A number from 0 to 1, which a student may also give as a percentage."""
    return _answer("number", value, wrongs, {"unit": "proportion", "within": (0, 1)}, details)


def dollars(value: Exact | None, *wrongs: Wrong, **details: Unpack[Details]) -> Answer:
    return _answer("number", value, wrongs, {"unit": "money", "within": (0, None)}, details)


def count(value: Exact | None, *wrongs: Wrong, **details: Unpack[Details]) -> Answer:
    return _answer("number", value, wrongs, {"unit": "count", "within": (0, None)}, details)


def vector(values: Iterable[Exact] | None, *wrongs: Wrong, **details: Unpack[Details]) -> Answer:
    return _answer("vector", None if values is None else tuple(values), wrongs, {}, details)


def direction(values: Iterable[Exact] | None, *wrongs: Wrong, **details: Unpack[Details]) -> Answer:
    """A unit vector that is right up to sign."""
    answer = vector(values, *wrongs, **details)
    answer.signed = False
    return answer


def choice(
    right: str | None,
    options: Sequence[str] | Mapping[str, str | Sequence[str]],
    *wrongs: Wrong,
    shuffle: bool = True,
    **details: Unpack[Details],
) -> Answer:
    """One of several named options. A mapping gives their text; otherwise the template words each."""
    return Answer("choice", right, _checked(wrongs), options=options, shuffle=shuffle, **details)


def written() -> Answer:
    """A part answered in words. The template gives its model answer and rubric."""
    return Answer("written", "")


def undefined(because: str) -> Answer:
    """A part that these givens leave with no answer."""
    return Answer("number", None, unless=because)
