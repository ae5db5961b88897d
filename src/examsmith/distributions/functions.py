"""Each tabulated function: its value, how it is written, and what its table gives for it."""

import math
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, NamedTuple

from examsmith.distributions.tables import F_LEVEL, TableName, entries

_HALF = Fraction(1, 2)


class Tabulation(NamedTuple):
    """The arguments are a point or a probability, then any degrees of freedom."""

    value: Callable[..., float]
    # To format with the arguments.
    latex: str
    table: TableName | None = None
    readings: Callable[..., tuple[Fraction, ...]] = lambda *arguments: ()


def _phi(z: float) -> float:
    return math.erfc(-z / math.sqrt(2)) / 2


def _beta(a: float, b: float, x: float) -> float:
    import mpmath

    # The series converges on the near side of the mean.
    if x > a / (a + b):
        return 1 - float(mpmath.betainc(b, a, 0, 1 - x, regularized=True))
    return float(mpmath.betainc(a, b, 0, x, regularized=True))


def _t(x: float, df: float) -> float:
    return (1 + math.copysign(_beta(0.5, df / 2, x * x / (df + x * x)), x)) / 2


def _chi_square(x: float, df: float) -> float:
    import mpmath

    # So far out, the series does not converge, and the area is 1 to every digit.
    if x > df + 15 * math.sqrt(df) + 100:
        return 1.0
    return float(mpmath.gammainc(df / 2, 0, max(x, 0) / 2, regularized=True))


def _f(x: float, top: float, bottom: float) -> float:
    return _beta(top / 2, bottom / 2, top * x / (top * x + bottom)) if x > 0 else 0.0


def _inverse(cdf: Callable[..., float], symmetric: bool = False) -> Callable[..., float]:
    @lru_cache(maxsize=4096)
    def quantile(p: float, *df: float) -> float:
        import mpmath

        if not 0 < p < 1:
            raise OverflowError(f"no value has probability {p} below it")
        if symmetric and p <= 0.5:
            return -quantile(1 - p, *df) if p < 0.5 else 0.0
        # The search comes back to points that it has tried.
        area = cache(lambda x: cdf(x, *df))
        low, high = 1.0, 2.0
        while area(high) < p:
            low, high = high, 2 * high
        while area(low) > p:
            low, high = low / 2, low

        # The secant method needs a close start in a flat tail.
        while high > 1.01 * low:
            middle = (low + high) / 2
            low, high = (middle, high) if area(middle) < p else (low, middle)
        return float(
            mpmath.findroot(lambda x: area(float(x)) - p, (low, high), tol=1e-11 * low, verify=False)
        )

    return quantile


@lru_cache(maxsize=4096)
def _phi_readings(z: Fraction) -> tuple[Fraction, ...]:
    """Φ to four decimals at z to two. A z halfway between two rows may be read from either."""
    rows = {math.floor(100 * z + _HALF), math.ceil(100 * z - _HALF)}
    return tuple(round(Fraction(_phi(row / 100)), 4) for row in rows)


_z = _inverse(_phi, symmetric=True)


def _z_readings(p: Fraction) -> tuple[Fraction, ...]:
    return tuple(round(Fraction(_z(float(p))), places) for places in (2, 3))


def _t_readings(p: Fraction, df: Fraction) -> tuple[Fraction, ...]:
    return entries("t", p, df) if p > _HALF else tuple(-entry for entry in entries("t", 1 - p, df))


def _f_readings(p: Fraction, top: Fraction, bottom: Fraction) -> tuple[Fraction, ...]:
    return entries("f", top, bottom) if p == F_LEVEL else ()


FUNCTIONS = {
    "Phi": Tabulation(_phi, r"\Phi\left({0}\right)", "normal", _phi_readings),
    "t_cdf": Tabulation(_t, r"P\left(T_{{{1}}} \le {0}\right)"),
    "chi2_cdf": Tabulation(_chi_square, r"P\left(\chi^2_{{{1}}} \le {0}\right)"),
    "f_cdf": Tabulation(_f, r"P\left(F_{{{1},\,{2}}} \le {0}\right)"),
    "z_quantile": Tabulation(_z, "z_{{{0}}}", "normal", _z_readings),
    "t_quantile": Tabulation(_inverse(_t, symmetric=True), r"t_{{{1},\,{0}}}", "t", _t_readings),
    "chi2_quantile": Tabulation(
        _inverse(_chi_square),
        r"\chi^2_{{{1},\,{0}}}",
        "chi-square",
        lambda p, df: entries("chi-square", p, df),
    ),
    "f_quantile": Tabulation(_inverse(_f), r"F_{{{1},\,{2},\,{0}}}", "f", _f_readings),
}


def source_of(function: str, arguments: Iterable[str]) -> str:
    """As text that sympy reads. The normal's functions are written with sympy's own."""
    own = {"Phi": "(erf(({})/sqrt(2))/2 + 1/2)", "z_quantile": "(sqrt(2)*erfinv(2*({}) - 1))"}
    return own.get(function, function + "({})").format(", ".join(arguments))


def latex_of(function: str, arguments: Sequence[Any], latex: Callable[[Any], str]) -> str:
    """A quantile's probability is a subscript, where a decimal reads better than a fraction."""
    texts = [latex(argument) for argument in arguments]
    if function.endswith("quantile"):
        texts[0] = f"{float(arguments[0]):.6f}".rstrip("0")
    return FUNCTIONS[function].latex.format(*texts)
