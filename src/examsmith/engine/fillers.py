"""Plausible wrong values, for the options that traps do not fill."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction

from examsmith.authoring.draw import Stream
from examsmith.authoring.exact import as_fraction
from examsmith.engine.keys import Coordinates, Key
from examsmith.model.precision import round_half_away, shown_places, tolerance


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


def _grids(key: Key, value: Fraction, spacing: float) -> list[Fraction]:
    """Grids that hold the key, coarsest first: fillers as round as the key do not give it away."""
    if key.answer.step:
        return [as_fraction(key.answer.step)]
    finest = Fraction(1, 10 ** shown_places(value, key.answer.unit))
    if value % finest == 0:
        return [step for step in round_steps(2 * spacing, finest) if value % step == 0]
    same_divisor = (Fraction(1, value.denominator * times) for times in (1, 2, 5, 10))
    return [step for step in same_divisor if 4 * finest <= step <= 2 * spacing] + [finest]


def fillers_around(
    key: Key, value: Fraction, size: int, stream: Stream, needed: int = 2
) -> list[list[Fraction]]:
    """Up to `size` values below and as many above, nearest first, spaced alike so that none stands out."""
    scale = scale_around(key, value)
    stride = 0.15 + 0.25 * stream.random()
    walks = []
    for side in (-1, 1):
        gaps = [side * stride * (0.6 + 0.8 * stream.random()) for _ in range(size)]
        walks.append([scale(sum(gaps[: i + 1])) for i in range(size)])
    spacing = (walks[1][0] - walks[0][0]) / 2
    sides: list[list[Fraction]] = []
    for grid in _grids(key, value, spacing):
        sides = [_on_grid(key, value, walk, grid, side) for walk, side in zip(walks, (-1, 1), strict=True)]
        if all(
            len(side) >= needed or value == end for side, end in zip(sides, key.answer.within, strict=True)
        ):
            break
    return sides


def _on_grid(key: Key, value: Fraction, walk: list[float], grid: Fraction, side: int) -> list[Fraction]:
    low, high = key.answer.within
    # A proportion of exactly 0 or 1 fools nobody; a count at its bound is a real option.
    slack = 0.25 * float(grid) if key.answer.unit == "count" or key.answer.step else 0
    floor = -math.inf if low is None else float(low) - slack
    ceiling = math.inf if high is None else float(high) + slack
    size = float(grid)
    position, found = round(value / grid), []
    for point in walk:
        position = side * max(side * round(point / size), side * position + 1)
        if floor < position * grid.numerator / grid.denominator < ceiling:
            found.append(position * grid)
    return found


def vector_fillers(key: Key, stream: Stream) -> Iterator[Coordinates]:
    """Vectors that share the key's evident properties: unit length, or order, and range."""
    right = key.target.coordinates
    yield from (tuple(map(as_fraction, filler)) for filler in stream.shuffled(key.answer.fillers))
    for attempt in range(60):
        if not key.answer.signed:
            yield _other_direction(right, stream, nudge=attempt >= 3)
            continue
        pools = [[v for side in fillers_around(key, value, 3, stream) for v in side] for value in right]
        moved = [stream.choice(pool or [value]) for pool, value in zip(pools, right, strict=True)]
        for descending in (False, True):
            if list(right) == sorted(right, reverse=descending):
                moved.sort(reverse=descending)
        yield tuple(moved)


def _other_direction(right: Coordinates, stream: Stream, nudge: bool) -> Coordinates:
    entries = [float(value) * stream.choice((-1, 1)) for value in stream.shuffled(right)]
    if nudge:
        entries = [float(stream.integer(1, 5) * stream.choice((-1, 1))) for _ in right]
    length = math.copysign(math.hypot(*entries), next(entry for entry in entries if entry))
    return tuple(round_half_away(as_fraction(entry / length), 6) for entry in entries)
