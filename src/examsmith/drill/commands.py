"""What a student can type in the terminal besides an answer."""

import re
from fractions import Fraction
from statistics import NormalDist

from examsmith.drill.tables import TABLES
from examsmith.marking import read_number
from examsmith.model.precision import round_half_away

# These can also be an option's letter or name, so each has a long form.
SHORT = {"?": "hint", "s": "skip", "q": "quit", "w": "solution", "r": "repeat"} | {
    names.command: f"table {names.command}" for names in TABLES.values()
}
_LONG = {*SHORT.values(), "help"}


def command_in(typed: str) -> str | None:
    words = " ".join(typed.lower().split())
    if re.fullmatch(r"z [-−.,\d]+", words):
        return "entry"
    if re.fullmatch(r"(t|chi|f) [0-9]{1,6}", words):
        return f"table {words}"
    return words if words in _LONG else {**SHORT, "exit": "quit"}.get(words)


def normal_entry(typed: str) -> str:
    """The entry that `z 1.15` asks for."""
    if not (readings := read_number(typed[1:])):
        return "Type z and a number, as in z 1.25."
    z = float(round_half_away(Fraction(repr(readings[0].value)), 2))
    return f"Φ({z:.2f}) = {NormalDist().cdf(z):.4f}"
