"""Exact numbers. A rational is a Fraction, so only surds, logs and the like pay for importing sympy."""

import math
from decimal import Decimal
from fractions import Fraction
from types import ModuleType
from typing import Any

from examsmith.authoring.normal import NormalArea, table_entries
from examsmith.model.precision import round_half_away, shown_places

# An int, a Fraction or a sympy expression. They mix freely; sympy ships no types.
Exact = Any


def _symbolic() -> ModuleType:
    from examsmith.authoring import symbolic

    return symbolic


def is_symbolic(value: object) -> bool:
    return hasattr(value, "evalf") or isinstance(value, NormalArea)


def is_exact(value: Any) -> bool:
    if isinstance(value, NormalArea):
        return is_exact(value.z)
    return isinstance(value, int | Fraction) or is_symbolic(value)


def ratio(top: Exact, bottom: Exact) -> Exact:
    """top / bottom, exact even for two ints; None, which means undefined, when bottom is zero."""
    if top is None or bottom is None or bottom == 0:
        return None
    return Fraction(top, bottom) if isinstance(top, int) and isinstance(bottom, int) else top / bottom


def sqrt(value: Exact) -> Exact:
    if isinstance(value, int | Fraction) and value >= 0:
        root = Fraction(math.isqrt(value.numerator), math.isqrt(value.denominator))
        if root * root == value:
            return root
    return _symbolic().apply("sqrt", value)


def exp(value: Exact) -> Exact:
    return _symbolic().apply("exp", value)


def log(value: Exact) -> Exact:
    """The natural logarithm."""
    return _symbolic().apply("log", value)


def power(base: Exact, exponent: Exact) -> Exact:
    """base ** exponent, kept as a power: for one that would be a fraction too long to print."""
    return _symbolic().Power(base, exponent)


def cos_third(value: Exact) -> Exact:
    """cos(arccos(value)/3), by which a cubic's three real roots are written exactly."""
    return _symbolic().apply("cos", _symbolic().apply("acos", value) / 3)


def Phi(z: Exact) -> Exact:
    """The standard normal distribution function. Answers that use it also accept z-table values."""
    if z == 0:
        return Fraction(1, 2)
    return _symbolic().apply("Phi", z) if is_symbolic(z := plain(z)) else NormalArea(z)


def tidy(value: Exact) -> Exact:
    """Multiply out, and clear surds from denominators. It costs a millisecond or more."""
    return plain(_symbolic().tidy(value)) if hasattr(value, "evalf") else value


def plain(value: Exact) -> Exact:
    """A rational as a Fraction, however it was computed; anything else unchanged."""
    if isinstance(value, int):
        return Fraction(value)
    return Fraction(value.p, value.q) if getattr(value, "is_Rational", False) else value


def as_fraction(value: Exact | float) -> Fraction:
    """The value itself if it is rational, otherwise 16 or more digits of it. Under 1e-26 is zero."""
    if type(value) is Fraction:
        return value
    if isinstance(value, NormalArea):
        value = float(value) if value.z > -10.6 else 0.0
    if isinstance(value, float):
        return Fraction(*Decimal(str(value)).as_integer_ratio())
    value = plain(value)
    result: Fraction = _symbolic().approximate(value) if is_symbolic(value) else Fraction(value)
    return result


def rounded(value: Exact | float, places: int | None = None) -> Fraction:
    """The number that `dec` prints, for working on from a rounded step as a student would."""
    fraction = as_fraction(value)
    return round_half_away(fraction, shown_places(fraction) if places is None else places)


def table_readings(value: Exact | float) -> tuple[Fraction, ...]:
    """What the value comes to when each Φ in it is read from a z-table."""
    if isinstance(value, NormalArea):
        return table_entries(value.z)
    return _symbolic().table_readings(value) if is_symbolic(value) else ()


def source(value: Exact) -> str:
    """The value as sympy prints it, which sympy can read back."""
    if isinstance(value, NormalArea):
        return value.source()
    return str(_symbolic().source(value) if is_symbolic(value) else value)


def latex(value: Exact) -> str:
    value = plain(value)
    if isinstance(value, NormalArea):
        return rf"\Phi\left({latex(value.z)}\right)"
    if is_symbolic(value):
        return str(_symbolic().latex(value))
    if value.denominator == 1:
        return str(value)
    return ("-" if value < 0 else "") + rf"\frac{{{abs(value.numerator)}}}{{{value.denominator}}}"
