"""Plausible wrong values, for the options that traps do not fill."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import islice

from examsmith.authoring.draw import Stream
from examsmith.authoring.exact import as_fraction
from examsmith.engine.keys import Coordinates, Key
from examsmith.model.precision import round_half_away, scaled, shown_places, tolerance

_SHIFTS = (0, -1, 1, -2, 2, -3, 3, *range(4, 24))


def round_steps(at_most: float, at_least: Fraction) -> Iterator[Fraction]:
    """... 10, 5, 1, 0.5, 0.1 ..., from the largest that fits."""
    largest = max(Fraction(at_most), at_least)
    power = Fraction(10) ** math.ceil(math.log10(largest))
    while power >= at_least:
        yield from (step for step in (power, power / 2) if at_least <= step <= largest)
        power /= 10


def scale_around(key: Key, value: Fraction) -> Callable[[float], float]:
    """Maps a distance from the value to a number, in steps that shrink towards a bound."""
    slack = 0.5 if key.answer.unit == "count" else 0.0
    low, high = key.answer.within
    x = float(value)
    below = math.inf if low is None else x - float(low) + slack
    above = math.inf if high is None else float(high) - x + slack
    if min(below, above) <= 0 or below == above == math.inf:
        wrong = [abs(v - x) for _, place in key.live for v in place.floats if v != x]
        size = (below + above) / 3 if below + above < math.inf else abs(x) or min(wrong, default=2.0)
        return lambda distance: x + size * distance
    # Right beside a bound, the steps would be too small to tell from the key.
    least = 30 * float(tolerance(value, key.answer.unit))
    below, above = max(below, least), max(above, least)
    if above == math.inf:
        return lambda distance: x + below * math.expm1(distance)
    if below == math.inf:
        return lambda distance: x - above * math.expm1(-distance)
    return lambda distance: x - below + (below + above) / (1 + above / below * math.exp(-distance))


def last_place(units: int) -> int:
    """The value of the last digit that is not zero: 100 for 3,900. It says how round a number looks."""
    place = 1
    while units and units % (10 * place) == 0:
        place *= 10
    return place


class Ruler:
    """The numbers that can be printed beside a key, as whole multiples of the key's last decimal."""

    def __init__(self, key: Key, value: Fraction) -> None:
        self.key, self.value = key, value
        self._places = shown_places(value, key.answer.unit)
        self.per_one = 10**self._places
        self.units = self.read(value)
        self.is_tidy = self.per_one % value.denominator == 0
        self.is_discrete = key.answer.unit == "count" or bool(key.answer.step)
        self.place = last_place(self.units) if self.units else max(self.per_one // 10, 1)

    def read(self, value: Fraction) -> int:
        return scaled(value, self._places)

    def looks_alike(self, units: int) -> bool:
        """Whether it is as round as the key. Small whole numbers all look alike."""
        return last_place(units) == self.place or (
            self.place >= self.per_one and abs(units) <= 10 * self.place
        )

    def allows(self, value: Fraction) -> bool:
        """A proportion of exactly 0 or 1 fools nobody, but a count at its bound is a real option."""
        (low, high), step = self.key.answer.within, self.key.answer.step
        if step and not math.isclose(value / step, round(value / step)):
            return False
        inside = (low is None or value > low) and (high is None or value < high)
        return inside or (self.is_discrete and value in (low, high))

    def near(self, place: float, side: int, spacing: float) -> Iterator[Fraction]:
        """Possible values on this side of the key, those that look most like it and are nearest first."""
        low, high = self.key.answer.within
        reach = float(tolerance(self.value, self.key.answer.unit))
        for grid, strictly in self._grids(spacing):
            size, own = float(grid), round(self.value / grid)
            # Most counts beside a bound lie beyond it, and are dropped without making a Fraction.
            least = -math.inf if low is None else float(low) / size - 0.5
            most = math.inf if high is None else float(high) / size + 0.5
            # Rungs closer than the key's tolerance would be marked right.
            stride = max(1, int(reach / size))
            centre = side * max(side * round(place / size), side * own + 1)
            for shift in _SHIFTS:
                count = centre + side * stride * shift
                if side * (count - own) <= 0 or not least <= count <= most:
                    continue
                alike = not strictly or self.looks_alike(round(count * size * self.per_one))
                if alike and self.allows(value := count * grid):
                    yield value

    def _grids(self, spacing: float) -> Iterator[tuple[Fraction, bool]]:
        """The likest to the key first. Finer ones serve only where a bound leaves no room."""
        if step := self.key.answer.step:
            yield from ((as_fraction(step), True), (as_fraction(step), False))
            return
        own, finest = Fraction(self.place, self.per_one), Fraction(1, self.per_one)
        if not self.is_tidy:
            # Shares of the same number of cases: 0.6333 beside 0.5667.
            same_divisor = Fraction(1, self.value.denominator)
            if 4 * finest <= same_divisor <= 3 * spacing:
                yield same_divisor, True
        elif self.units % (5 * self.place) == 0 and 5 * own <= 3 * spacing:
            yield 5 * own, True
        yield own, True
        yield own, False
        while (own := own / 10) >= finest:
            yield own, False


def vector_fillers(key: Key, stream: Stream) -> Iterator[Coordinates]:
    """Vectors that share the key's evident properties: unit length, or order, and range."""
    right = key.target.coordinates
    if not key.answer.signed:
        yield from (_other_direction(right, stream, nudge=attempt >= 3) for attempt in range(40))
        return
    pools = [_around(key, value, stream) for value in right]
    for _ in range(40):
        moved = [stream.choice(pool) for pool in pools]
        for descending in (False, True):
            if list(right) == sorted(right, reverse=descending):
                moved.sort(reverse=descending)
        yield tuple(moved)


def _around(key: Key, value: Fraction, stream: Stream) -> list[Fraction]:
    """The value and its neighbours, among which it is no nearer the middle than any other."""
    ruler, scale, stride = Ruler(key, value), scale_around(key, value), 0.15 + 0.25 * stream.random()
    below, spacing, found = stream.integer(0, 3), scale(stride) - scale(0), [value]
    for rung in (*range(-1, -below - 1, -1), *range(1, 4 - below)):
        near = ruler.near(scale(rung * stride), 1 if rung > 0 else -1, spacing)
        found += islice((other for other in near if other not in found), 1)
    return found


def _other_direction(right: Coordinates, stream: Stream, nudge: bool) -> Coordinates:
    entries = [float(value) * stream.choice((-1, 1)) for value in stream.shuffled(right)]
    if nudge:
        entries = [float(stream.integer(1, 5) * stream.choice((-1, 1))) for _ in right]
    length = math.copysign(math.hypot(*entries), next(entry for entry in entries if entry))
    return tuple(round_half_away(as_fraction(entry / length), 6) for entry in entries)
