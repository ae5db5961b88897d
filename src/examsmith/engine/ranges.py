"""A number part as five ranges: "At least 0.70, but less than 0.75"."""

import math
from collections.abc import Iterator
from fractions import Fraction

from examsmith.authoring.draw import Stream
from examsmith.engine.fillers import round_steps, scale_around
from examsmith.engine.keys import Key
from examsmith.model import Option
from examsmith.model.precision import fixed

# The least distance from the key to an edge, as a share of a range's width.
_MARGIN = 0.19


def range_options(key: Key, stream: Stream, required: str | None) -> tuple[Option, ...]:
    """Ranges with the key well inside one and a trap in another, or none if no such ranges exist."""
    ranks = stream.shuffled(range(5))
    traps = [(wrong.trap, place.floats[0]) for wrong, place in key.live if key.is_possible(place)]
    wanted = [value for trap, value in traps if trap == required] or [value for _, value in traps]
    for rank in ranks:
        best, most = None, 0 if wanted else -1
        for edges in _layouts(key, rank):
            if not wanted or any(_rank_of(value, edges) != rank for value in wanted):
                apart = sum(_rank_of(value, edges) != rank for _, value in traps)
                best, most = (edges, apart) if apart > most else (best, most)
                if apart == len(traps):
                    break
        if best:
            return _options(key, best, rank, sorted(traps, key=lambda trap: trap[0] != required))
    return ()


def _rank_of(value: float, edges: list[Fraction]) -> int:
    return sum(value >= float(edge) for edge in edges)


def _layouts(key: Key, rank: int) -> Iterator[list[Fraction]]:
    """Evenly spaced round edges that put the key at this rank, the widest first."""
    right, (accept_low, accept_high) = key.target.coordinates[0], key.target.intervals[0]
    scale = scale_around(key, right)
    narrowest = Fraction(max(2 * (accept_high - accept_low), 1e-9))
    low, high = key.answer.within
    for width in round_steps((scale(0.35) - scale(-0.35)) / 2, narrowest):
        fives = str(width.numerator * 10**12 // width.denominator).startswith("5")
        for shift in (0, width * 2 / 5) if fives else (0, width / 2):
            start = math.floor((right - shift) / width) * width + shift
            edges = [start + (i + 1 - rank) * width for i in range(4)]
            inside = (low is None or edges[0] > low) and (high is None or edges[-1] < high)
            clear = all(
                abs(edge - right) >= _MARGIN * width and not accept_low <= edge <= accept_high
                for edge in edges
            )
            if inside and clear:
                yield edges


def _options(
    key: Key, edges: list[Fraction], rank: int, traps: list[tuple[str, float]]
) -> tuple[Option, ...]:
    is_money = key.answer.unit == "money"
    places = next(p for p in range(20) if all(10**p % edge.denominator == 0 for edge in edges))
    places = max(places, 2) if places and is_money else places
    texts = [
        ("−" if edge < 0 else "") + ("$" if is_money else "") + fixed(abs(edge), places, grouped=True)
        for edge in edges
    ]
    wordings = [
        f"Less than {texts[0]}",
        *(f"At least {texts[i]}, but less than {texts[i + 1]}" for i in range(3)),
        f"At least {texts[3]}",
    ]
    ends = [None, *map(float, edges), None]
    named = {_rank_of(value, edges): trap for trap, value in reversed(traps)} | {rank: None}
    return tuple(
        Option("ABCDE"[i], wordings[i], None, i == rank, named.get(i), (ends[i], ends[i + 1]))
        for i in range(5)
    )
