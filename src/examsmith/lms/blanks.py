"""A platform takes one number, option or essay to an answer box, so parts are split into blanks."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from examsmith.model import Interval, Part, Problem, TrapValue
from examsmith.model.precision import shown
from examsmith.phrases import ordinal


class Blank(Struct, frozen=True):
    """One answer box: a whole part, or one coordinate of a vector."""

    # The part's position in its problem.
    position: int
    part: Part
    coordinate: int | None = None
    # The student enters the answer times ten to this power.
    power: int = 0

    def name(self, problem: Problem) -> str:
        """PROBLEM.PART, as on the response sheet, with the coordinate if there is one."""
        coordinate = "" if self.coordinate is None else f" coordinate {self.coordinate + 1}"
        return f"{problem.id}.{self.part.name}{coordinate}"

    @property
    def exists(self) -> bool:
        """For one that a file names: whether its part has that coordinate."""
        value = self.part.value
        return self.coordinate is None or (isinstance(value, tuple) and 0 <= self.coordinate < len(value))

    @property
    def label(self) -> str:
        """For students, in words that also suit an interval or a list. Empty for a part's only box."""
        alone = self.coordinate is None or len(self.part.intervals) == 1
        return "" if alone else f"{ordinal((self.coordinate or 0) + 1)} number"

    @property
    def asked(self) -> Part:
        """The part itself, or this coordinate of it as a number part with its share of the points."""
        if self.coordinate is None:
            return self.part
        coordinates = _coordinates(self.part, self.part.signed)
        value, accept = coordinates[self.coordinate]
        traps = []
        for trap in self.part.traps:
            typed = _coordinates(trap, self.part.signed)
            # A trap of another length, such as one root of two, may be typed in any box.
            for wrong, wrong_accept in [typed[self.coordinate]] if len(typed) == len(coordinates) else typed:
                if not accept[0] <= wrong <= accept[1]:
                    traps.append(replace(trap, value=wrong, accept=wrong_accept))
        return replace(
            self.part,
            kind="number",
            exact=repr(value),
            exact_tex="",
            value=value,
            shown=shown(Fraction(repr(value)), self.part.unit),
            accept=accept,
            traps=tuple(traps),
            signed=True,
            points=self.part.points / len(coordinates),
        )


def _coordinates(vector: Part | TrapValue, signed: bool) -> list[tuple[float, Interval]]:
    """Each coordinate with its interval. A direction is turned so that its first non-zero one is positive."""
    values = vector.value if isinstance(vector.value, tuple) else ()
    pairs = list(zip(values, vector.intervals, strict=False))
    if not signed and next((value for value in values if value), 0) < 0:
        return [(0.0 - value, (0.0 - high, 0.0 - low)) for value, (low, high) in pairs]
    return pairs


def blanks_of(problem: Problem) -> list[Blank]:
    """Every answer box of a problem, in order."""
    blanks = []
    for position, part in enumerate(problem.parts):
        if isinstance(part.value, tuple) and not part.options:
            blanks += [Blank(position, part, coordinate) for coordinate in range(len(part.value))]
        else:
            blanks.append(Blank(position, part))
    return blanks


def machine_marked(problem: Problem) -> list[Blank]:
    """The boxes that a platform marks by itself: all but the essays."""
    return [blank for blank in blanks_of(problem) if blank.part.kind != "written"]
