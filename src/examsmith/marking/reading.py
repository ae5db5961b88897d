"""The numbers and vectors that a typed answer can mean."""

import math
import re
from typing import NamedTuple

from examsmith.marking.arithmetic import Token, evaluate

MAX_LENGTH = 400

# Applied in order to lower-case text. The drill page is given these same patterns, so they
# keep to what Python and JavaScript read alike.
SPELLINGS = (
    ("[\u200b-\u200f\u2060\ufeff]", ""),
    ("[ \t\r\n\u00a0\u2000-\u200a\u202f\u3000]+", " "),
    ("[\u2010-\u2015\u2212]", "-"),
    (r"\*\*", "^"),
    ("[×·⋅]", "*"),
    ("[÷⁄∕]|(?<=[0-9]) out of (?=[0-9])", "/"),
    ("²", "^2"),
    ("³", "^3"),
    ("√", " sqrt "),
    ("π", " pi "),
    ("[φϕ]|pnorm", " phi "),
    ("(?<=[0-9)]) ?x ?(?=[0-9(])", "*"),
    (r"[\[{<⟨]", "("),
    (r"[\]}>⟩]", ")"),
    ("’", "'"),
    ("per ?cent", "%"),
    ("[$€£]|usd|dollars?", ""),
    # Working may come first: "accuracy = 19/30 ≈ 0.6333".
    ("^.*[=≈]", ""),
    (r"^ ?(?:~|about |approx(?:imately|\.)?)", ""),
    (" +", " "),
    (r"^ |\.? ?$", ""),
)
_SPELLINGS = [(re.compile(pattern), replacement) for pattern, replacement in SPELLINGS]
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}

# A numeral's whole part, decimals and exponent: with a decimal point, then with a decimal comma.
NUMERALS = (
    r"(?=\.?\d)([1-9]\d{0,2}(?:[, ']\d{3})+(?!\d)|\d*)(?:\.(\d*))?(?:e([+-]?\d+))?",
    r"(?=,?\d)([1-9]\d{0,2}(?:[ ']\d{3})+(?!\d)|[1-9]\d{0,2}(?:\.\d{3})+(?=,)|\d*)"
    r"(?:,(\d+))?(?:e([+-]?\d+))?",
)
_TOKENS = [re.compile(f"{numeral}|[a-z]+|[^ ]", re.ASCII) for numeral in NUMERALS]
_LONE_NUMERALS = [re.compile(f"[+-]? ?{numeral} ?(%?)", re.ASCII) for numeral in NUMERALS]

SEPARATORS = (";", ",? and ", ",? and |, ", ",", " ")
# A factor that the coordinates share: (1, 1)/√2, or (1/√2)(1, 1).
SCALED_VECTOR = r"^(.*?) ?\*? ?\(([^()]*[,;][^()]*)\) ?(?:/(.+))?$"
BRACKETED_VECTOR = r"^c?\((.*)\)(?:'|\^t|ᵀ)?$"
# What each coordinate may have in front: a name, as in "λ1 = 26, λ2 = 13", and then working.
LEAD_INS = ("[a-zλ][^ ,;=≈()]* ?[=≈]", "(?:^|(?<=[,;])|(?<= and ))(?:(?! and )[^,;])*[=≈]")
# One number in two forms, "0.667 (2/3)", is not a product. The forms must agree this closely.
RESTATED, AGREEMENT = r"^([^()]+) \((?:exactly |or )?([^()]+)\)$", 0.02


class Reading(NamedTuple):
    value: float
    # One numeral, with no percent sign or arithmetic.
    bare: bool = False
    # For a numeral of two or more significant digits, the power of ten of its last digit that is not 0.
    last_place: int | None = None

    def as_percentage(self) -> "Reading":
        return Reading(self.value / 100, False, None if self.last_place is None else self.last_place - 2)


def tidy(typed: str) -> str:
    """The text in one spelling; empty if it is too long to be an answer."""
    if len(typed) > MAX_LENGTH:
        return ""
    text = typed.translate(_FULL_WIDTH).lower()
    for pattern, replacement in _SPELLINGS:
        text = pattern.sub(replacement, text)
    return text


def read_number(typed: str) -> tuple[Reading, ...]:
    """Each number that the text can mean: two where a comma reads two ways, none if it is unreadable."""
    text = tidy(typed)
    if restated := re.match(RESTATED, text):
        first, second = map(_readings, restated.groups())
        if first and second and math.isclose(first[0].value, second[0].value, rel_tol=AGREEMENT):
            # Only the finer form counts, so that two guesses cannot be given as one.
            return min(first, second, key=_coarseness) + _readings(text)
    return _readings(text)


def _coarseness(readings: tuple[Reading, ...]) -> float:
    return -math.inf if readings[0].last_place is None else readings[0].last_place


def read_vector(typed: str) -> list[list[tuple[Reading, ...]]]:
    """Each way to split the text into coordinates, with the readings of each coordinate."""
    if not (text := tidy(typed)):
        return []
    plain = typed.lower()
    for lead_in in LEAD_INS:
        plain = re.sub(lead_in, " ", plain)
    return [vector for reading in dict.fromkeys([text, tidy(plain)]) for vector in _vectors(reading)]


def _vectors(text: str) -> list[list[tuple[Reading, ...]]]:
    bracketed = re.match(BRACKETED_VECTOR, text)
    splits = _splits(text) + (_splits(bracketed[1]) if bracketed else [])
    if (scaled := re.match(SCALED_VECTOR, text)) and not (bracketed and bracketed[1] == scaled[2]):
        factor, divisor = scaled[1] or "1", scaled[3] or "1"
        factor = "-1" if factor == "-" else factor
        splits += [[f"({factor})*({c})/({divisor})" for c in split] for split in _splits(scaled[2])]
    vectors = [[_readings(coordinate) for coordinate in split] for split in [*splits, [text]]]
    return [vector for vector in vectors if all(vector)]


def _splits(text: str) -> list[list[str]]:
    splits = (re.split(separator, text.strip(" ")) for separator in SEPARATORS)
    return [[coordinate.strip(" ") for coordinate in split] for split in splits if len(split) > 1]


def _readings(text: str) -> tuple[Reading, ...]:
    styles = range(2 if "," in text else 1)
    return tuple(reading for style in styles if (reading := _reading(text, style)))


def _reading(text: str, style: int) -> Reading | None:
    value = evaluate([_token(match) for match in _TOKENS[style].finditer(text)])
    if value is None:
        return None
    lone = _LONE_NUMERALS[style].fullmatch(text)
    if not lone:
        return Reading(value)
    whole, decimals, exponent = _pieces(lone)
    digits = (whole + decimals).lstrip("0")
    zeros = len(digits) - len(digits.rstrip("0"))
    place = int(exponent) - len(decimals) + zeros - (2 if lone[4] else 0)
    return Reading(value, not lone[4], place if len(digits) >= 2 and value else None)


def _pieces(numeral: re.Match[str]) -> tuple[str, str, str]:
    return re.sub(r"\D", "", numeral[1]), numeral[2] or "", numeral[3] or "0"


def _token(match: re.Match[str]) -> Token:
    return match[0] if match[1] is None else float("0{}.{}0e{}".format(*_pieces(match)))
