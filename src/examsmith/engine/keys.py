"""From a family's answer to its key: the accepted interval, and the traps that are live."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from msgspec import Struct

from examsmith.authoring import Answer, Wrong
from examsmith.authoring.exact import as_fraction, table_readings
from examsmith.model import Interval, Unit
from examsmith.model.precision import accepted, places_for, round_half_away, shown

Coordinates = tuple[Fraction, ...]
_VECTOR = (list, tuple)


class Target(Struct, gc=False):
    """A right or wrong value (a number has one coordinate) and what counts as reaching it."""

    coordinates: Coordinates
    floats: tuple[float, ...]
    intervals: tuple[Interval, ...]

    def holds(self, values: Sequence[float]) -> bool:
        # Plain loops, here and below: a class makes these tests some hundred thousand times.
        if len(values) != len(self.intervals):
            return False
        for at, (low, high) in enumerate(self.intervals):  # noqa: SIM110
            if not low <= values[at] <= high:
                return False
        return True

    def overlaps(self, other: "Target") -> bool:
        if len(other.intervals) != len(self.intervals):
            return False
        for at, (low, high) in enumerate(self.intervals):
            if other.intervals[at][1] < low or high < other.intervals[at][0]:
                return False
        return True


def _entry(value: Any, unit: Unit, also: Sequence[Any]) -> tuple[Fraction, float, Interval]:
    centre = as_fraction(value)
    low, high = accepted(centre, unit)
    readings = () if centre is value or type(value) in (int, float) else table_readings(value)
    for honest in (*readings, *map(as_fraction, also)) if also else readings:
        # Whoever reaches an honest value may then round it to four decimals or to the cent.
        for reading in (honest, round_half_away(honest, 2 if unit == "money" else 4) or honest):
            low, high = min(low, float(reading)), max(high, float(reading))
    return centre, centre.numerator / centre.denominator, (low, high)


def target(value: Any, unit: Unit, also: Sequence[Any] = ()) -> Target:
    """The target of a number or a vector, widened to hold each of `also`."""
    if isinstance(value, _VECTOR):
        entries = [_entry(entry, unit, [other[i] for other in also]) for i, entry in enumerate(value)]
        return Target(*zip(*entries, strict=True))
    centre, nearest, interval = _entry(value, unit, also)
    return Target((centre,), (nearest,), (interval,))


def _is_defined(value: Any) -> bool:
    if isinstance(value, _VECTOR):
        return bool(value) and all(map(_is_defined, value))
    return value is not None and (not isinstance(value, float) or math.isfinite(value))


def _without_dust(value: Any) -> Any:
    """A trap worked in floats can miss 0 or 42 by 1e-15, and would then print as 42.0000."""
    if isinstance(value, _VECTOR):
        return [_without_dust(entry) for entry in value]
    if isinstance(value, float) and math.isclose(value, round(value), rel_tol=1e-14, abs_tol=1e-12):
        return float(round(value))
    return value


class Key:
    """One part's answer, with its traps sorted into those that are live and those that are not."""

    def __init__(self, answer: Answer) -> None:
        self.answer = answer
        self.live: list[tuple[Wrong, Target]] = []
        # Traps that give the key itself, and so cannot apply.
        self.idle: list[str] = []
        # Why a teacher would rather have other numbers.
        self.blemishes: list[str] = []
        wrongs = [wrong for wrong in answer.wrongs if _is_defined(wrong.value)]
        if answer.kind in ("choice", "written"):
            self.target = Target((), (), ())
            self.live = [(wrong, self.target) for wrong in wrongs if wrong.value != answer.value]
            self.idle = [wrong.trap for wrong in wrongs if wrong.value == answer.value]
            return
        self.target = target(answer.value, answer.unit, [a for a in answer.also if _is_defined(a)])
        hasty = self._two_digits() if wrongs else []
        for wrong in wrongs:
            self._weigh(wrong, target(_without_dust(wrong.value), answer.unit), hasty)

    def _weigh(self, wrong: Wrong, place: Target, hasty: list[float]) -> None:
        if self.accepts(place.floats) or (place.overlaps(self.target) and self.accepts(self._printed(place))):
            self.idle.append(wrong.trap)
            sizes = zip(place.floats, self.target.floats, strict=True)
            if not all(math.isclose(abs(a), abs(b), abs_tol=1e-12) for a, b in sizes):
                self.blemishes.append(f"{wrong.trap} is marked right")
            return
        if not any(place.floats) and place.holds(self.target.floats):
            # The margin around zero would take in a tiny key, and every option beside it.
            place.intervals = ((0.0, 0.0),) * len(place.intervals)
        if place.overlaps(self.target) or place.holds(hasty):
            self.blemishes.append(f"{wrong.trap} is too near the key")
        for earlier, other in self.live:
            if place.overlaps(other):
                if earlier.trap == wrong.trap:
                    return
                self.blemishes.append(f"{wrong.trap} and {earlier.trap} share a value")
        self.live.append((wrong, place))

    def _printed(self, place: Target) -> list[float]:
        unit = "plain" if self.answer.unit == "count" else self.answer.unit
        return [float(shown(value, unit)) for value in place.coordinates]

    def _two_digits(self) -> list[float]:
        """The key as a hasty student rounds it, which must not be taken for a trap."""
        if self.answer.unit == "count":
            return []
        return [float(round_half_away(c, places_for(c, 2))) if c else 0.0 for c in self.target.coordinates]

    def accepts(self, values: Sequence[float]) -> bool:
        """Whether a student who typed these values would be marked right."""
        if self.target.holds(values):
            return True
        if self.answer.unit == "proportion" and values[0] > 1:
            return self.target.holds([value / 100 for value in values])
        return not self.answer.signed and self.target.holds([-value for value in values])

    def is_possible(self, place: Target) -> bool:
        """Whether the value could be offered as an option."""
        low, high = self.answer.within
        return all(
            (low is None or value >= low)
            and (high is None or value <= high)
            and (self.answer.unit != "count" or value.denominator == 1)
            for value in place.coordinates
        )

    def traps(self, as_options: bool = False) -> list[str]:
        return [wrong.trap for wrong, place in self.live if not as_options or self.is_possible(place)]
