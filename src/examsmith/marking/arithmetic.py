"""Calculator arithmetic over a list of tokens. Nothing here runs the text as code."""

import math
from collections.abc import Callable, Sequence

Token = float | str

MAX_DEPTH = 20
MAX_EXPONENT = 1000

_CONSTANTS = {"pi": math.pi, "e": math.e}
_FUNCTIONS: dict[str, Callable[[float], float]] = {
    "sqrt": math.sqrt,
    "exp": math.exp,
    "ln": math.log,
    "log": math.log,
    "erf": math.erf,
    "phi": lambda z: (1 + math.erf(z / math.sqrt(2))) / 2,
}


def evaluate(tokens: Sequence[Token]) -> float | None:
    """The finite value of an expression, or None if it has none."""
    parser = _Parser(tokens)
    try:
        value = parser.sum(0)
    except (ArithmeticError, ValueError):
        return None
    return None if parser.rest else value


def _finite(value: float) -> float:
    if not math.isfinite(value):
        raise OverflowError
    return value


class _Parser:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self.rest = list(reversed(tokens))

    def take(self, *symbols: str) -> Token | None:
        return self.rest.pop() if self.rest and self.rest[-1] in symbols else None

    def sum(self, depth: int) -> float:
        value = self.product(depth)
        while sign := self.take("+", "-"):
            term = self.product(depth)
            value = _finite(value + term if sign == "+" else value - term)
        return value

    def product(self, depth: int) -> float:
        value = self.signed(depth)
        operator: Token | None = None
        while True:
            # A factor may follow with no sign, as in 2√3, but not a divisor: 1/2√3 reads two ways.
            implied = operator != "/" and self.rest and self.rest[-1] in ("(", *_CONSTANTS, *_FUNCTIONS)
            operator = "*" if implied else self.take("*", "/")
            if not operator:
                return value
            factor = self.signed(depth)
            value = _finite(value * factor if operator == "*" else value / factor)

    def signed(self, depth: int) -> float:
        sign = -1 if self.take("+", "-") == "-" else 1
        value = self.atom(depth)
        if self.take("%"):
            value /= 100
        if self.take("^"):
            exponent = self.signed(depth + 1)
            if abs(exponent) > MAX_EXPONENT:
                raise OverflowError
            value = math.pow(value, exponent)
        return sign * value

    def atom(self, depth: int) -> float:
        if depth > MAX_DEPTH or not self.rest:
            raise ValueError
        token = self.rest.pop()
        if isinstance(token, float):
            return _finite(token)
        if token in _CONSTANTS:
            return _CONSTANTS[token]
        if token in _FUNCTIONS:
            return _FUNCTIONS[token](self.atom(depth + 1))
        if token == "(":
            value = self.sum(depth + 1)
            if self.take(")"):
                return value
        raise ValueError
