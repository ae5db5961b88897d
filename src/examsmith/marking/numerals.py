"""The values that one expression can have: in the paper's notation, and in others."""

import math
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from examsmith.marking.arithmetic import Parser, Token, numeral
from examsmith.marking.spelling import Spellings, respelt
from examsmith.marking.tree import evaluate

# A numeral's whole part, decimals and exponent: as the paper writes it, then with a decimal comma.
NUMERALS = (
    r"(?=\.?\d)([1-9]\d{0,2}(?:[, ']\d{3})+(?!\d)|\d*)(?:\.(\d*))?(?:e([+-]?\d+))?",
    r"(?=,?\d)([1-9]\d{0,2}(?:[. ']\d{3})+(?!\d)|\d*)(?:,(\d+))?(?:e([+-]?\d+))?",
)
SYMBOL = r"log(?:10|2)(?= ?\()|[a-z]+|[^ ]"
_TOKENS = [re.compile(f"{pattern}|{SYMBOL}", re.ASCII) for pattern in NUMERALS]
_LONE_NUMERALS = [re.compile(f"[+-]? ?{pattern} ?(%|/ ?100)?", re.ASCII) for pattern in NUMERALS]

# One number written in pieces: 6.3*10^-1, 63 1/3%, 190/3%.
COMPOUNDS: Spellings = (
    (r"^([+-]?[0-9.,]+) ?[*·] ?10 ?\^ ?(?:\(([+-]?[0-9]+)\)|([+-]?[0-9]+))$", r"\1e\2\3"),
    ("^([+-]?) ?([0-9]+) ([0-9]{1,2}/[0-9]+)( ?%|)$", r"\1(\2+\3)\4"),
    ("^([+-]?[0-9]+/[0-9]+) ?%$", r"(\1)%"),
)
# What the same text means elsewhere: a raised point, a recurring decimal, a calculator's log.
OTHER_NOTATIONS: Spellings = (
    ("(?<=[0-9])·(?=[0-9])", "."),
    (r"^(-?[0-9]+[.,][0-9]*)\(([0-9]+)\)$", r"\1\2\2\2\2\2\2"),
    (r"log ?(?=\()", "log10"),
)


class Reading(NamedTuple):
    value: float
    # One numeral, with no percent sign or arithmetic.
    bare: bool = False
    percent: bool = False
    # For a numeral, its significant digits, and the power of ten of the last of them that is not 0.
    digits: int = 0
    last_place: int = 0
    # Not what the text means in the paper's notation. It never earns a mark, and can only put one in doubt.
    other: bool = False

    def shifted(self, places: int) -> "Reading":
        value = self.value * 10**places if places > 0 else self.value / 10**-places
        return Reading(value, False, self.percent, self.digits, self.last_place + places, self.other)

    def shortens(self, value: float, least_digits: int) -> bool:
        """Whether this is the value rounded or cut, to at least so many significant digits."""
        if self.digits < least_digits or self.value * value <= 0 or math.isinf(value):
            return False
        first_place = math.floor(math.log10(abs(value)))
        step: float = 10.0 ** min(self.last_place, first_place - (self.digits > 1))
        dropped = abs(value) - abs(self.value)
        return -step * (0.5 + 1e-9) <= dropped < step * (1 - 1e-9)


def own(readings: Iterable[Reading]) -> list[Reading]:
    return [reading for reading in readings if not reading.other]


def as_others(readings: Iterable[Reading]) -> list[Reading]:
    return [reading._replace(other=True) for reading in readings]


def negated(readings: Iterable[Reading]) -> list[Reading]:
    return [reading._replace(value=-reading.value) for reading in readings]


def read_expression(text: str) -> list[Reading]:
    """The paper's reading and then any others. Where the paper's notation has none, the next one stands."""
    text = respelt(text, COMPOUNDS)
    found: list[Reading] = []
    for spelt in dict.fromkeys([text, respelt(text, OTHER_NOTATIONS)]):
        for style in range(len(NUMERALS)):
            reading = _reading(spelt, style)
            if reading and all(reading.value != earlier.value for earlier in found):
                found.append(reading._replace(other=True) if found else reading)
    return found


def in_unit(coordinates: Sequence[list[Reading]], unit: str) -> list[list[Reading]]:
    """Allows for a percent sign that was left out, or that the key leaves out."""
    large = any(r.bare and r.value > 1 for readings in coordinates for r in own(readings))
    return [[new for r in readings for new in _in_unit(r, unit, large)] for readings in coordinates]


def _in_unit(reading: Reading, unit: str, large: bool) -> list[Reading]:
    if unit not in ("proportion", "percentage") and not reading.percent:
        return [reading]
    hundredth, hundredfold = reading.shifted(-2), reading.shifted(2)
    if unit == "proportion" and not reading.percent:
        return [hundredth, reading] if large and reading.bare else [reading, *as_others([hundredth])]
    if unit == "percentage" and reading.percent:
        # Such a key may be stored as 63.2 or as 0.632.
        return [hundredfold, reading] if abs(reading.value) <= 1 else [hundredfold]
    if unit == "percentage":
        return [reading, *as_others([hundredfold, hundredth])]
    return [reading, *as_others([hundredfold])] if unit == "plain" and reading.percent else [reading]


@lru_cache(maxsize=8192)
def _reading(text: str, style: int) -> Reading | None:
    try:
        value = evaluate(Parser([_token(match) for match in _TOKENS[style].finditer(text)]).parse())
    except (ArithmeticError, ValueError):
        return None
    percent = text.endswith("%")
    if not (lone := _LONE_NUMERALS[style].fullmatch(text)):
        return Reading(value, percent=percent)
    whole, decimals, exponent = _pieces(lone)
    digits = (whole + decimals).lstrip("0")
    zeros = len(digits) - len(digits.rstrip("0"))
    place = int(exponent) - len(decimals) + zeros - (2 if lone[4] else 0)
    return Reading(value, not lone[4], percent, len(digits), place)


def _pieces(found: re.Match[str]) -> tuple[str, str, str]:
    return re.sub(r"\D", "", found[1]), found[2] or "", found[3] or "0"


def _token(match: re.Match[str]) -> Token:
    return match[0].replace("·", "*") if match[1] is None else numeral(*_pieces(match))
