"""The sympy side of exact numbers. Tidy givens recur, so results are cached."""

from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import Any

import mpmath
import sympy

from examsmith.authoring.normal import table_entries

_cached = lru_cache(maxsize=4096, typed=True)


class Phi(sympy.Function):  # type: ignore[misc]
    """Φ, left unexpanded so that it prints as Φ and a z-table can stand in for it."""

    is_positive = True

    def _eval_mpmath(self) -> tuple[Any, Any]:
        return mpmath.ncdf, self.args

    def _latex(self, printer: Any, exp: str | None = None) -> str:
        return rf"\Phi\left({printer._print(self.args[0])}\right)" + (f"^{{{exp}}}" if exp else "")


@_cached
def apply(name: str, value: Any) -> Any:
    function = Phi if name == "Phi" else getattr(sympy, name)
    return function(sympy.sympify(value, strict=True))


@_cached
def tidy(value: Any) -> Any:
    return sympy.expand(sympy.radsimp(value) if sympy.denom(value).has(sympy.Pow) else value)


@_cached
def approximate(value: Any) -> Fraction:
    # sympy's own `chop` would also zero a tiny factor or argument inside the expression.
    digits = value.evalf(24)
    if not (digits.is_Float or digits.is_Rational):
        raise ValueError(f"{value} is not a real number")
    if abs(digits) > 1e100:
        raise OverflowError("an answer is above 1e100")
    return Fraction(str(digits)) if abs(digits) > 1e-26 else Fraction(0)


@_cached
def table_readings(value: Any) -> tuple[Fraction, ...]:
    lookups = list(value.atoms(Phi))
    if not lookups:
        return ()
    readings = product(
        *(map(sympy.Rational, table_entries(approximate(lookup.args[0]))) for lookup in lookups)
    )
    values = (value.xreplace(dict(zip(lookups, entries, strict=True))) for entries in readings)
    return tuple(approximate(reading) for reading in values if reading.is_finite)


@_cached
def source(value: Any) -> str:
    as_erf = {phi: (1 + sympy.erf(phi.args[0] / sympy.sqrt(2))) / 2 for phi in value.atoms(Phi)}
    return str(value.xreplace(as_erf))


@_cached
def latex(value: Any) -> str:
    return str(sympy.latex(value, ln_notation=True))
