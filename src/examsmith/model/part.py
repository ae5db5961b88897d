"""A part of a problem as frozen data: its key, its traps and its options."""

from typing import Any, Literal

from msgspec import Struct

Kind = Literal["number", "vector", "choice", "written"]
Unit = Literal["proportion", "money", "count", "plain"]
Interval = tuple[float, float]
# A number, a vector, or the name of a choice's option.
Value = float | tuple[float, ...] | str
# (low, high) for a number, one such pair a coordinate for a vector, and empty otherwise.
Accept = tuple[float | Interval, ...]


def part_label(index: int) -> str:
    """The label of the part at this position: (a), (b), ..."""
    return f"({chr(ord('a') + index)})"


def _intervals(accept: Accept) -> tuple[Interval, ...]:
    if len(accept) == 2 and not (isinstance(accept[0], tuple) or isinstance(accept[1], tuple)):
        return ((accept[0], accept[1]),)
    return tuple(pair for pair in accept if isinstance(pair, tuple))


def _trap_key(home: str, id: str) -> str:
    return f"{home}/{id}" if home else id


class Trap(Struct, frozen=True, omit_defaults=True):
    """A named mistake, as the catalogue describes it."""

    id: str
    title: str
    # Completes "This is what you get by ...".
    mistake: str
    # A sentence on how to avoid it.
    remedy: str
    # The topic of a user's own trap. A built-in trap has none.
    home: str = ""

    @property
    def key(self) -> str:
        """What to count it under: a user's trap stays apart from a built-in one with the same id."""
        return _trap_key(self.home, self.id)


# These hold no cycles, and a class has tens of thousands, so the collector is told to skip them.
class TrapValue(Struct, frozen=True, omit_defaults=True, gc=False):
    """The wrong answer that a trap gives for one part of one variant."""

    id: str
    value: Value
    title: str
    accept: Accept
    # A sentence with this variant's numbers: "0.9869 is what you get by reading 0.36 as ...".
    message: str
    remedy: str
    # The share of the part's points that an instructor's rule gives for this mistake.
    credit: float = 0.0
    home: str = ""

    @property
    def key(self) -> str:
        return _trap_key(self.home, self.id)

    @property
    def intervals(self) -> tuple[Interval, ...]:
        return _intervals(self.accept)


class Option(Struct, frozen=True, gc=False):
    label: str
    text: str
    # None for a range, which has a span.
    value: Value | None
    correct: bool
    trap: str | None
    # At least the first, and less than the second; None is an open end.
    span: tuple[float | None, float | None] | None = None

    def holds(self, value: Value) -> bool:
        """Whether a student who arrives at this value picks this option."""
        if self.span is None or isinstance(value, str | tuple):
            return value == self.value
        low, high = self.span
        return (low is None or low <= value) and (high is None or value < high)


class Part(Struct, frozen=True, omit_defaults=True, kw_only=True, gc=False):
    name: str
    kind: Kind
    prompt: str
    # As sympy prints it. For a choice, the right option's name; for a written part, None.
    exact: str | tuple[str, ...] | None
    value: Value | None
    # Bare digits ("3900.00", "(1.0000, -1.0000)"), or the right option's label for a choice.
    shown: str
    accept: Accept
    # One id may occur twice, where a mistake has two forms.
    traps: tuple[TrapValue, ...]
    options: tuple[Option, ...] = ()
    # The exact answer in LaTeX, without delimiters.
    exact_tex: str = ""
    unit: Unit = "plain"
    # False for a direction, which is right up to sign.
    signed: bool = True
    hint: str = ""
    # The step of the worked solution that answers this part.
    step: str = ""
    # Earlier parts whose answers a student would carry into this one.
    follows: tuple[str, ...] = ()
    model_answer: str = ""
    rubric: tuple[str, ...] = ()
    points: float = 1.0
    # Any number of options may be right. `shown` holds their labels, as "A, C", and `value` is None.
    select_all: bool = False
    # The area of the SRM syllabus, if it is in one, and the chapter of ISLR that a student needs.
    area: str = ""
    chapter: int = 0

    @property
    def intervals(self) -> tuple[Interval, ...]:
        """The accepted interval of each coordinate; a number has one."""
        return _intervals(self.accept)

    @property
    def expr(self) -> Any:
        """The answer as an exact sympy expression: a Matrix for a vector, and None if it is no number."""
        from examsmith.distributions.expressions import expression

        return expression(self.exact) if self.exact and self.kind in ("number", "vector") else None

    @property
    def right_option(self) -> Option | None:
        return next((option for option in self.options if option.correct), None)

    def traps_behind(self, option: Option) -> tuple[TrapValue, ...]:
        """The traps that lead to a wrong option, the family's first one first."""
        return () if option.correct else tuple(trap for trap in self.traps if option.holds(trap.value))

    @property
    def tested_traps(self) -> tuple[TrapValue, ...]:
        """The traps that a student can be seen to fall for: with options, only those on offer."""
        if not self.options:
            return self.traps
        wrong = [option for option in self.options if not option.correct]
        return tuple(trap for trap in self.traps if any(option.holds(trap.value) for option in wrong))


class Step(Struct, frozen=True, gc=False):
    """One step of a worked solution. An instructor's own solution is one step with no title."""

    title: str
    text: str
