"""What a student can type in the terminal besides an answer."""

import re
from fractions import Fraction
from statistics import NormalDist

from examsmith.marking import read_number
from examsmith.model.precision import round_half_away
from examsmith.rendering.prose import to_text

LETTERS = {"?": "hint", "s": "skip", "q": "quit", "w": "solution", "r": "repeat", "z": "table"}
_WORDS = {*LETTERS.values(), "help"}


def command_in(typed: str) -> str | None:
    word = re.sub(r"^z +[-−.,\d]+$", "z", typed.lower())
    return word if word in _WORDS else {**LETTERS, "exit": "quit"}.get(word)


def normal_table(typed: str) -> str:
    """The whole table, or after `z 1.15` that one entry."""
    if readings := read_number(typed[1:]):
        z = float(round_half_away(Fraction(repr(readings[0].value)), 2))
        return f"Φ({z:.2f}) = {NormalDist().cdf(z):.4f}"
    from examsmith.rendering.documents.views import z_table

    # Set close, with no borders, it just fits in 80 columns.
    return re.sub(r"(?<= ) (?=\S)", "", to_text(z_table()))
