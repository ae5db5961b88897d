"""Platforms take a value and a margin where a record has an interval."""

from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from typing import NamedTuple

from examsmith.model import Interval, Part, TrapValue

# Some Canvas quiz pages round what a student enters to four decimals.
_CANVAS_STEP = Decimal("0.0001")


def digits(number: Decimal | float) -> str:
    """A plain decimal: no exponent, no trailing zeros, no minus zero."""
    exact = number if isinstance(number, Decimal) else Decimal(str(number))
    return format(exact.normalize() + 0, "f")


class Band(NamedTuple):
    """A closed interval in exact decimals."""

    low: Decimal
    high: Decimal

    @property
    def centre(self) -> str:
        return digits((self.low + self.high) / 2)

    @property
    def margin(self) -> str:
        return digits((self.high - self.low) / 2)

    def holds(self, value: Decimal) -> bool:
        return self.low <= value <= self.high


def band(interval: Interval) -> Band:
    """The interval, cut at a millionth of its width, since students are shown its centre."""
    low, high = map(Decimal, map(repr, interval))
    if low == high:
        return Band(low, high)
    step = Decimal(1).scaleb((high - low).adjusted() - 6)
    return Band((low / step).to_integral_value() * step, (high / step).to_integral_value() * step)


def right_bands(part: Part) -> list[Band]:
    """The part's interval. Moodle shows the first centre as the answer, so an off-centre key goes first."""
    whole, key = band(part.intervals[0]), Decimal(part.shown)
    if not whole.holds(key) or abs(Decimal(whole.centre) - key) <= Decimal(5).scaleb(last_place(key) - 1):
        return [whole]
    margin = min(key - whole.low, whole.high - key)
    return [Band(key - margin, key + margin), whole]


def last_place(number: Decimal) -> int:
    return int(number.as_tuple().exponent)


def trap_bands(part: Part) -> list[tuple[Band, list[TrapValue]]]:
    """The traps' intervals. The first match wins, so those that earn more go first.

    Overlapping ones that earn the same are joined, and share their feedback.
    """
    joined: list[tuple[Band, list[TrapValue]]] = []
    for trap in sorted(part.traps, key=lambda trap: (-trap.credit, trap.intervals)):
        own = band(trap.intervals[0])
        if joined and own.low <= joined[-1][0].high and trap.credit == joined[-1][1][0].credit:
            earlier, traps = joined.pop()
            both = sorted([*traps, trap], key=part.traps.index)
            joined.append((Band(earlier.low, max(earlier.high, own.high)), both))
        else:
            joined.append((own, [trap]))
    return joined


def canvas_band(part: Part) -> tuple[Band, int]:
    """The part's interval widened to four decimals, and the power of ten that the answer is entered times.

    The power is zero unless four decimals are too coarse to tell the key from its neighbours or its traps.
    """
    exact = band(part.intervals[0])
    wrong = [value for trap in part.traps if not exact.holds(value := Decimal(str(trap.value)))]
    power = 0
    while True:
        low, high = exact.low.scaleb(power), exact.high.scaleb(power)
        widened = _widened(low, high)
        close = widened == (low, high) or high - low >= 2 * _CANVAS_STEP or part.value == 0
        if close and not any(widened.holds(value.scaleb(power)) for value in wrong):
            return widened, power
        power += 3


def _widened(low: Decimal, high: Decimal) -> Band:
    """The narrowest interval around this one whose centre and margin both have four decimals."""
    first = int((low / _CANVAS_STEP).to_integral_value(ROUND_FLOOR))
    last = int((high / _CANVAS_STEP).to_integral_value(ROUND_CEILING))
    if (last - first) % 2:
        if low - first * _CANVAS_STEP < last * _CANVAS_STEP - high:
            first -= 1
        else:
            last += 1
    return Band(first * _CANVAS_STEP, last * _CANVAS_STEP)
