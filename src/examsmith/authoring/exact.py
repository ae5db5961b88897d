"""Exact numbers. A rational is a Fraction, so only surds, logs and the like pay for importing sympy."""

import math
from fractions import Fraction
from functools import lru_cache
from types import ModuleType
from typing import Any, Protocol

from examsmith.authoring.tabulated import Tabulated
from examsmith.distributions import FUNCTIONS, TableName
from examsmith.distributions.functions import latex_of, source_of
from examsmith.model.precision import as_written, round_half_away, shown_places


class Irrational(Protocol):
    """What is used of a sympy expression, since sympy ships no types. A float is not one."""

    def evalf(self, digits: int, /) -> Any: ...
    def __float__(self) -> float: ...
    def __neg__(self) -> "Exact": ...
    def __abs__(self) -> "Exact": ...
    def __add__(self, other: Any, /) -> "Exact": ...
    def __radd__(self, other: Any, /) -> "Exact": ...
    def __sub__(self, other: Any, /) -> "Exact": ...
    def __rsub__(self, other: Any, /) -> "Exact": ...
    def __mul__(self, other: Any, /) -> "Exact": ...
    def __rmul__(self, other: Any, /) -> "Exact": ...
    def __truediv__(self, other: Any, /) -> "Irrational": ...
    def __rtruediv__(self, other: Any, /) -> "Irrational": ...
    def __pow__(self, other: Any, /) -> "Irrational": ...
    def __lt__(self, other: Any, /) -> bool: ...
    def __le__(self, other: Any, /) -> bool: ...
    def __gt__(self, other: Any, /) -> bool: ...
    def __ge__(self, other: Any, /) -> bool: ...


Exact = int | Fraction | Irrational
_whole = lru_cache(maxsize=4096)(Fraction)


def _symbolic() -> ModuleType:
    from examsmith.authoring import symbolic

    return symbolic


def is_symbolic(value: object) -> bool:
    return hasattr(value, "evalf") or isinstance(value, Tabulated)


def is_exact(value: Any) -> bool:
    if hasattr(value, "evalf"):
        return not _symbolic().has_float(value)
    return isinstance(value, int | Fraction | Tabulated)


def was_a_float(value: Any) -> bool:
    """A float made into a Fraction has a large power of two below the line. So has 0.25 ** 24."""
    return isinstance(value, Fraction) and value.denominator >= 2**40 and value.denominator.bit_count() == 1


def ratio(top: Exact | float | None, bottom: Exact | float | None) -> Any:
    """top / bottom, exact even for two ints; None, which means undefined, when bottom is zero."""
    if top is None or bottom is None or bottom == 0:
        return None
    return Fraction(top, bottom) if isinstance(top, int) and isinstance(bottom, int) else top / bottom


def _apply(name: str, value: Exact | float) -> Any:
    """A float gives a float, so that one formula serves for the key and, far faster, for its traps."""
    return getattr(math, name)(value) if isinstance(value, float) else _symbolic().apply(name, value)


def rational_root(value: int | Fraction) -> Fraction | None:
    root = Fraction(math.isqrt(value.numerator), math.isqrt(value.denominator))
    return root if root * root == value else None


def sqrt(value: Exact | float) -> Any:
    if isinstance(value, int | Fraction) and value >= 0 and (root := rational_root(value)) is not None:
        return root
    return _apply("sqrt", value)


def exp(value: Exact | float) -> Any:
    return _apply("exp", value)


def log(value: Exact | float) -> Any:
    """The natural logarithm."""
    return _apply("log", value)


def logistic(log_odds: Exact | float) -> Any:
    """The probability with these log-odds."""
    if isinstance(log_odds, float):
        # Unlike 1/(1 + exp(−x)), this form cannot overflow.
        return (1 + math.tanh(log_odds / 2)) / 2
    return 1 / (1 + exp(-log_odds))


def power(base: Exact, exponent: Exact) -> Any:
    """base ** exponent, kept as a power: for one that would be a fraction too long to print."""
    return _symbolic().Power(base, exponent)


def cos_third(value: Exact) -> Any:
    """cos(arccos(value)/3), by which a cubic's three real roots are written exactly."""
    return _symbolic().apply("cos", _symbolic().apply("acos", value) / 3)


def tidy(value: Any) -> Any:
    """Multiply out, and clear surds from denominators. It costs a millisecond or more."""
    return plain(_symbolic().tidy(value)) if hasattr(value, "evalf") else value


def plain(value: Any) -> Any:
    """A rational as a Fraction, however it was computed; anything else unchanged."""
    if isinstance(value, int):
        return _whole(value)
    return Fraction(value.p, value.q) if getattr(value, "is_Rational", False) else value


def as_fraction(value: Any) -> Fraction:
    """The value itself if it is rational, otherwise 15 or more digits of it. Under 1e-26 is zero."""
    if type(value) is Fraction:
        return value
    if type(value) is int:
        return _whole(value)
    if isinstance(value, Tabulated):
        value = nearest if abs(nearest := float(value)) > 1e-26 else 0.0
    if isinstance(value, float):
        return as_written(value)
    value = plain(value)
    result: Fraction = _symbolic().approximate(value) if is_symbolic(value) else Fraction(value)
    return result


def rounded(value: Exact | float, places: int | None = None) -> Fraction:
    """The number that `dec` prints, for working on from a rounded step as a student would."""
    fraction = as_fraction(value)
    return round_half_away(fraction, shown_places(fraction) if places is None else places)


def significant(value: Exact | float, digits: int) -> Fraction:
    """To this many significant digits, as software prints a figure."""
    return Fraction(f"{float(value):.{digits}g}")


def table_readings(value: Any) -> tuple[Fraction, ...]:
    """What the value comes to when each tabulated function in it is read from its table."""
    if isinstance(value, Tabulated):
        return FUNCTIONS[value.function].readings(*value.arguments)
    return _symbolic().table_readings(value) if is_symbolic(value) else ()


def tables_in(value: Any) -> set[TableName]:
    """The tables that a student needs to work the value out."""
    if isinstance(value, list | tuple):
        return {name for entry in value for name in tables_in(entry)}
    if not is_symbolic(value):
        return set()
    functions = [value.function] if isinstance(value, Tabulated) else _symbolic().lookups_in(value).values()
    return {table for name in functions if (table := FUNCTIONS[name].table)}


def source(value: Any) -> str:
    """The value as text that sympy can read back."""
    if isinstance(value, Tabulated):
        return source_of(value.function, [str(argument) for argument in value.arguments])
    return str(_symbolic().source(value) if is_symbolic(value) else value)


def latex(value: Any) -> str:
    value = plain(value)
    if isinstance(value, Tabulated):
        return latex_of(value.function, value.arguments, latex)
    if is_symbolic(value):
        return str(_symbolic().latex(value))
    if value.denominator == 1:
        return str(value)
    return ("-" if value < 0 else "") + rf"\frac{{{abs(value.numerator)}}}{{{value.denominator}}}"
