"""Φ of a plain number, and what a z-table gives for it. Importing sympy would double a short run."""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any

from examsmith.model.precision import round_half_away


def _area(z: float) -> float:
    return math.erfc(-z / math.sqrt(2)) / 2


@lru_cache(maxsize=4096)
def table_entries(z: Fraction | float) -> tuple[Fraction, ...]:
    """Φ to four decimals at z to two. A z halfway between two rows may be read from either."""
    hundredths, half = Fraction(z) * 100, Fraction(1, 2)
    rows = {math.floor(hundredths + half), math.ceil(hundredths - half)}
    return tuple(round_half_away(Fraction(_area(row / 100)), 4) for row in rows)


def _through_sympy(operation: Callable[[Any, Any], Any], reflected: bool = False) -> Callable[..., Any]:
    def method(area: "NormalArea", other: Any) -> Any:
        return operation(other, area._sympy_()) if reflected else operation(area._sympy_(), other)

    return method


@dataclass(frozen=True)
class NormalArea:
    """Φ(z). Any arithmetic on it gives a sympy expression. With a float for z it serves only as a trap."""

    z: Fraction | float

    def __float__(self) -> float:
        return _area(self.z.__float__())

    def _sympy_(self) -> Any:
        from examsmith.authoring import symbolic

        return symbolic.apply("Phi", self.z)

    def source(self) -> str:
        """As sympy prints (1 + erf(z/√2))/2."""
        top, bottom = (abs(Fraction(self.z)) / 2).as_integer_ratio()
        erf = f"erf({f'{top}*' * (top != 1)}sqrt(2){f'/{bottom}' * (bottom != 1)})/2"
        return f"{erf} + 1/2" if self.z > 0 else f"1/2 - {erf}"

    def __neg__(self) -> Any:
        return -self._sympy_()

    __add__, __radd__ = _through_sympy(operator.add), _through_sympy(operator.add, True)
    __sub__, __rsub__ = _through_sympy(operator.sub), _through_sympy(operator.sub, True)
    __mul__, __rmul__ = _through_sympy(operator.mul), _through_sympy(operator.mul, True)
    __truediv__, __rtruediv__ = _through_sympy(operator.truediv), _through_sympy(operator.truediv, True)
    __pow__ = _through_sympy(operator.pow)
    __lt__, __le__ = _through_sympy(operator.lt), _through_sympy(operator.le)
    __gt__, __ge__ = _through_sympy(operator.gt), _through_sympy(operator.ge)
