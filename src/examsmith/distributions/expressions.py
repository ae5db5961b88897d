"""The tabulated functions as sympy functions, and reading a stored answer back as an expression."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import Any

import sympy

from examsmith.distributions.functions import FUNCTIONS, latex_of, source_of

_SOURCE = re.compile(r"(?:\w|\.(?=\d)|[-+*/(), ])+", re.ASCII)
_NAMES = {
    "sqrt",
    "exp",
    "log",
    "cos",
    "sin",
    "acos",
    "erf",
    "erfinv",
    "Abs",
    "Max",
    "Min",
    "pi",
    "E",
    *FUNCTIONS,
}


class Lookup(sympy.Function):  # type: ignore[misc]
    """Left unexpanded, so that it prints as it is known and a table can stand in for it."""

    def _eval_evalf(self, prec: int) -> Any:
        value = FUNCTIONS[type(self).__name__].value(*(float(approximate(arg)) for arg in self.args))
        return sympy.Float(value, precision=prec)

    def _latex(self, printer: Any, exp: str | None = None) -> str:
        text = latex_of(type(self).__name__, self.args, printer._print)
        return f"{{{text}}}^{{{exp}}}" if exp else text

    def _sympystr(self, printer: Any) -> str:
        return source_of(type(self).__name__, map(printer._print, self.args))


LOOKUPS = {
    name: type(name, (Lookup,), {"is_real" if name.endswith("quantile") else "is_positive": True})
    for name in FUNCTIONS
}


@lru_cache(maxsize=4096, typed=True)
def approximate(value: Any) -> Fraction:
    if value.is_Rational:
        return Fraction(value.p, value.q)
    # sympy's own `chop` would also zero a tiny factor or argument inside the expression.
    digits = value.evalf(24)
    if not (digits.is_Float or digits.is_Rational):
        raise ValueError(f"{value} is not a real number")
    if (size := abs(float(digits))) > 1e100:
        raise OverflowError("an answer is above 1e100")
    return Fraction(str(digits)) if size > 1e-26 else Fraction(0)


def expression(exact: str | tuple[str, ...]) -> Any:
    """A stored record may have been edited, so nothing but arithmetic reaches sympy's parser."""
    if not isinstance(exact, str):
        return sympy.ImmutableMatrix([expression(entry) for entry in exact])
    if not _SOURCE.fullmatch(exact) or not set(re.findall(r"(?<!\d)[A-Za-z_]\w*", exact)) <= _NAMES:
        raise ValueError(f"{exact!r} is not an exact number")
    return sympy.sympify(exact, locals=dict(LOOKUPS), rational=True)
