"""A varying question's variables: the values that each may take, and the sets of them that meet `where`."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import product
from typing import Any

from examsmith.authoring import Givens, Numbers
from examsmith.authoring.declared import BadGiven, Declared
from examsmith.authoring.draw import Stream
from examsmith.errors import InputError, quoted, unknown
from examsmith.marking.formulas import parse_condition
from examsmith.marking.tree import CONNECTIVES
from examsmith.questions.fields import FieldError, at
from examsmith.questions.formulas import NoValue, Values, value_of
from examsmith.questions.schema import Question
from examsmith.rendering.prose.raw_markup import refuse_raw_markup

MOST_VARIABLES = 30
MOST_VALUES = 10**9
# Every set of values is tried if there are no more than this, and otherwise this many.
_SURVEY = 3000
_TRIES = 200
_NAME = re.compile(r"[^\W\d_²³][^\W²³]{0,39}")
_RANGE_KEYS = ("from", "to", "step")


class _Grid(Sequence[Fraction]):
    def __init__(self, low: Fraction, step: Fraction, size: int) -> None:
        self._low, self._step, self._places = low, step, range(size)

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, place: Any) -> Any:
        return self._low + self._step * self._places[place]


class Variables:
    def __init__(self, question: Question) -> None:
        self.values: dict[str, Sequence[Any]] = {}
        self.declared: dict[str, Declared] = {}
        if len(question.vary) > MOST_VARIABLES:
            raise FieldError(f"a question may have {MOST_VARIABLES} variables", ("vary",))
        for name, values in question.vary.items():
            with at("vary", name):
                self._declare(name, values)
        self.numbers = [name for name, declared in self.declared.items() if not declared.names]
        with at("where"):
            self._conditions = {text: parse_condition(text, self.numbers) for text in question.where}
        self.survey = self._surveyed()

    def _declare(self, name: str, values: Sequence[str] | Mapping[str, str]) -> None:
        if not _NAME.fullmatch(name) or name in (*CONNECTIVES, "answer"):
            raise InputError(
                f"{quoted(name)} cannot name a variable. Use letters, digits and _, a letter first"
            )
        declared = Declared(name, depth=0, whole=False, optional=False, default=None)
        if isinstance(values, Mapping):
            self.values[name] = _grid(values, declared.read)
        elif not values:
            raise InputError("it has no values")
        elif any(re.match(r"[-+−$]*\.?\d[\d.,/%e+-]*$", value) for value in values):
            self.values[name] = [declared.read(value) for value in values]
        else:
            self.values[name] = [value.strip() for value in values]
            refuse_raw_markup("\n\n".join(values))
            declared = Declared(name, 0, False, False, None, names=tuple(self.values[name]))
        self.declared[name] = declared

    def unmet(self, values: Values) -> str | None:
        """The first condition that these values fail."""
        for text, tree in self._conditions.items():
            try:
                if not value_of(tree, values):
                    return text
            except NoValue as fault:
                raise undefined("condition", text, fault, values, "where") from None
        return None

    def _surveyed(self) -> list[Values]:
        """The same for any seed, so that a faulty formula is found by the first build."""
        if is_whole := math.prod(map(len, self.values.values())) <= _SURVEY:
            tried = [dict(zip(self.values, row, strict=True)) for row in product(*self.values.values())]
        else:
            stream = Stream("survey")
            tried = [self._any(stream) for _ in range(_SURVEY)]
        if found := [values for values in tried if not self.unmet(values)]:
            return list(found)
        which = "no values" if is_whole else f"none of {_SURVEY:,} random sets of values"
        conditions = " and ".join(map(quoted, self._conditions))
        raise FieldError(f"{which} of `vary` meet {conditions}", ("where",))

    def _any(self, stream: Stream) -> dict[str, Any]:
        return {name: stream.choice(values) for name, values in self.values.items()}

    def draw(self, stream: Stream) -> Values:
        tries = (self._any(stream) for _ in range(_TRIES))
        return next((values for values in tries if not self.unmet(values)), None) or stream.choice(
            self.survey
        )

    def as_givens(self) -> Callable[..., Any]:
        """A Givens class. A variable is no field of it: its name may be a keyword, and is never compiled."""
        variables = self

        class Drawn(Givens):
            # By which `dataclasses.replace` hands over the values that it leaves alone.
            _all: Numbers

            def __init__(self, /, _all: Any = (), **values: Any) -> None:
                read = {name: variables.declared[name].read(v) for name, v in (dict(_all) | values).items()}
                object.__setattr__(self, "_all", tuple((name, read[name]) for name in variables.declared))
                if condition := variables.unmet(read):
                    raise BadGiven(f"the values do not meet {quoted(condition)}")

            def __getattr__(self, name: str) -> Any:
                if name not in variables.declared:
                    raise AttributeError(name)
                return values_of(self)[name]

            def as_text(self) -> dict[str, Any]:
                return {name: str(value) for name, value in values_of(self).items()}

        Drawn.declared = self.declared
        return Drawn


def values_of(givens: Any) -> dict[str, Any]:
    return dict(givens._all)


def undefined(kind: str, text: str, fault: NoValue, values: Values, key: str) -> FieldError:
    case = ", ".join(f"{name} = {value}" for name, value in values.items() if name in text)
    advice = f" when {case}. Correct it, or rule those values out with `where`" if case else ""
    return FieldError(f"the {kind} {quoted(text)} {fault}{advice}", (key,))


def _grid(ends: Mapping[str, str], read: Callable[[str], Fraction]) -> _Grid:
    for key in ends.keys() - set(_RANGE_KEYS):
        raise unknown("key", key, _RANGE_KEYS)
    if not ends.keys() >= {"from", "to"}:
        raise InputError("it needs `from` and `to`, or a list of values")
    low, high, step = (read(ends.get(key, "1")) for key in _RANGE_KEYS)
    if "step" not in ends and (low.denominator, high.denominator) != (1, 1):
        raise InputError("it needs a `step`, since its ends are not whole numbers")
    if step <= 0 or high < low:
        raise InputError("`step` must be above 0, and `to` at least `from`")
    if (size := (high - low) // step + 1) > MOST_VALUES:
        raise InputError(f"it has over {MOST_VALUES:,} values. Take a larger `step`")
    return _Grid(low, step, size)
