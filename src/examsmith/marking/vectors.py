"""The ways to split a typed answer into coordinates."""

import re

from examsmith.marking.numerals import Reading, in_unit, read_expression
from examsmith.marking.reading import worked_from
from examsmith.marking.spelling import Spellings, respelt

# The readings of each coordinate. A number has one coordinate.
Vector = list[list[Reading]]

SEPARATORS = (";", ",? and ", ",? and |, ", ",", " to ", " ")
# A factor that the coordinates share: (1, 1)/√2, or (1/√2)(1, 1).
SCALED_VECTOR = r"^(.*?) ?[*·]? ?\(([^()]*[,;][^()]*)\) ?(?:/(.+))?$"
BRACKETED_VECTOR = r"^c?\((.*)\)(?:'|\^t)?$"
# What each coordinate may have in front: a name, as in "λ1 = 26, λ2 = 13", and then working.
LEAD_INS: Spellings = (
    ("[a-zα-ω][^ ,;=()]*=", " "),
    ("(?:^|(?<=[,;])|(?<= and ))(?:(?! and )[^,;])*=", " "),
    (" +", " "),
    ("^ ", ""),
)


def vector_readings(text: str, unit: str) -> list[Vector]:
    *working, last = text.split("=")
    vectors = _vectors(last, unit)
    for earlier in _vectors(working[-1], unit) if working else []:
        vectors = [
            list(map(worked_from, earlier, vector)) if len(vector) == len(earlier) > 1 else vector
            for vector in vectors
        ]
    return vectors + (_vectors(respelt(text, LEAD_INS), unit) if working else [])


def _vectors(text: str, unit: str) -> list[Vector]:
    bracketed = re.match(BRACKETED_VECTOR, text)
    # numpy wraps a list in a call, which leaves two pairs of brackets.
    inner = bracketed and re.match(BRACKETED_VECTOR, bracketed[1])
    splits = [split for found in (bracketed, inner) if found for split in _splits(found[1])]
    if (scaled := re.match(SCALED_VECTOR, text)) and not (bracketed and bracketed[1] == scaled[2]):
        factor, divisor = scaled[1] or "1", scaled[3] or "1"
        factor = "-1" if factor == "-" else factor
        splits += [[f"({factor})*({c})/({divisor})" for c in split] for split in _splits(scaled[2])]
    vectors = [list(map(read_expression, split)) for split in [*_splits(text), *splits, [text]]]
    return [in_unit(vector, unit) for vector in vectors if all(vector)]


def _splits(text: str) -> list[list[str]]:
    splits = (re.split(separator, text.strip(" ")) for separator in SEPARATORS)
    distinct = dict.fromkeys(tuple(coordinate.strip(" ") for coordinate in split) for split in splits)
    return [list(split) for split in distinct if len(split) > 1]
