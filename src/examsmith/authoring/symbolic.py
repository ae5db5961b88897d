"""The sympy side of exact numbers. Tidy givens recur, so results are cached."""

from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import Any

import mpmath
import sympy
from sympy.printing.str import StrPrinter

from examsmith.authoring.normal import table_entries

_cached = lru_cache(maxsize=4096, typed=True)


class Phi(sympy.Function):  # type: ignore[misc]
    """Φ, left unexpanded so that it prints as Φ and a z-table can stand in for it."""

    is_positive = True

    def _eval_evalf(self, prec: int) -> Any:
        # The z-table needs the argument's value too, so it is worked out once, in the cache.
        z = approximate(self.args[0])
        with mpmath.workprec(prec + 10):
            return sympy.Float(mpmath.ncdf(mpmath.mpf(z.numerator) / z.denominator), precision=prec)

    def _latex(self, printer: Any, exp: str | None = None) -> str:
        return rf"\Phi\left({printer._print(self.args[0])}\right)" + (f"^{{{exp}}}" if exp else "")


class _ErfPrinter(StrPrinter):  # type: ignore[misc]
    """Writes Φ with erf, which sympy can read back, without the cost of building that expression."""

    def _print_Phi(self, phi: Phi) -> str:
        return f"(erf(({self._print(phi.args[0])})/sqrt(2))/2 + 1/2)"


class Power(sympy.Function):  # type: ignore[misc]
    """A power left unexpanded, since (9999/10000)^10000 as one fraction has 80,000 digits."""

    def _eval_mpmath(self) -> tuple[Any, Any]:
        return mpmath.power, self.args

    def _latex(self, printer: Any, exp: str | None = None) -> str:
        base, exponent = map(printer._print, self.args)
        text = rf"\left({base}\right)^{{{exponent}}}"
        return rf"\left({text}\right)^{{{exp}}}" if exp else text

    def _sympystr(self, printer: Any) -> str:
        return "(({})**({}))".format(*map(printer._print, self.args))


@_cached
def apply(name: str, value: Any) -> Any:
    function = Phi if name == "Phi" else getattr(sympy, name)
    return function(sympy.sympify(value, strict=True))


@_cached
def tidy(value: Any) -> Any:
    return sympy.expand(sympy.radsimp(value) if sympy.denom(value).has(sympy.Pow) else value)


@_cached
def approximate(value: Any) -> Fraction:
    if value.is_Rational:
        return Fraction(value.p, value.q)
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


def _order(value: Any) -> str | None:
    """sympy sorts terms for print by evaluating each, which is slow for a Φ of surds and logs."""
    return "none" if value.has(Phi) else None


@_cached
def source(value: Any) -> str:
    return str(_ErfPrinter({"order": _order(value)}).doprint(value))


@_cached
def latex(value: Any) -> str:
    return str(sympy.latex(value, ln_notation=True, order=_order(value)))
