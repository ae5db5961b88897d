"""The wrong values that can stand beside a key, printed so that they look as it does."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import islice
from string import ascii_uppercase
from typing import NamedTuple

from examsmith.engine.fillers import Ruler
from examsmith.engine.keys import Coordinates, Key, Target, target
from examsmith.model import Option
from examsmith.model.precision import decimals_needed, places_for, round_half_away, typeset


class Offer(NamedTuple):
    place: Target
    # As printed. A trap's value is rounded to look like the key, as an exam's options are.
    printed: Coordinates
    trap: str | None = None
    # Whether it could be ruled out at a glance, by its digits.
    stands_out: bool = False

    @property
    def x(self) -> float:
        return self.place.floats[0]

    def clashes(self, other: "Offer") -> bool:
        """Whether a reader could take one for the other, or rounding has put them out of order."""
        exchanged = len(self.printed) == 1 and (self.printed < other.printed) != (self.x < other.x)
        return exchanged or self.printed == other.printed or self.place.overlaps(other.place)


class Offers:
    def __init__(self, key: Key, required: str | None) -> None:
        self.key, self.right = key, Offer(key.target, key.target.coordinates)
        self.rulers = [Ruler(key, value) for value in key.target.coordinates]
        self.traps: list[Offer] = []
        for wrong, place in sorted(key.live, key=lambda live: live[0].trap != required):
            if key.is_possible(place):
                forms = (
                    self._offer(place, form, wrong.trap) for form in (self._rounded(place), place.coordinates)
                )
                apart = (offer for offer in forms if offer and not any(map(offer.clashes, self.traps)))
                self.traps += islice(apart, 1)

    def _rounded(self, place: Target) -> Coordinates:
        """To the digits of a tidy key, but to two at least, so that a student knows it for their own."""
        if len(self.rulers) != len(place.coordinates) or not all(ruler.is_tidy for ruler in self.rulers):
            return place.coordinates
        places = max(len(str(ruler.per_one)) - len(str(ruler.place)) for ruler in self.rulers)
        return tuple(
            round_half_away(value, max(places, places_for(value, 2), 0)) if value else value
            for value in place.coordinates
        )

    def filler(self, values: Coordinates) -> Offer | None:
        """None if it would be taken for the key, a trap or another option."""
        place = target(values, self.key.answer.unit)
        rivals = (self.key.target, *(other for _, other in self.key.live))
        return None if any(map(place.overlaps, rivals)) else self._offer(place, values, None)

    def _offer(self, place: Target, printed: Coordinates, trap: str | None) -> Offer | None:
        floats = [float(value) for value in printed]
        others = (other for _, other in self.key.live if not other.overlaps(place))
        if self.key.accepts(floats) or (trap and any(other.holds(floats) for other in others)):
            return None
        alike = all(r.looks_alike(r.read(value)) for r, value in zip(self.rulers, printed, strict=False))
        return Offer(place, printed, trap, not alike)

    def _text(self, values: Coordinates, places: int | None = None) -> str:
        return displayed(values, self.key, places)

    def label(self, offers: Sequence[Offer]) -> tuple[Option, ...]:
        """With one number of decimals, so that none is told by its trailing zeros."""
        unit, is_vector = self.key.answer.unit, self.key.answer.kind == "vector"
        places = max(decimals_needed(value, unit) for offer in offers for value in offer.printed)
        return tuple(
            Option(
                label,
                self._text(offer.printed, places),
                offer.place.floats if is_vector else offer.x,
                offer is self.right,
                offer.trap,
            )
            for label, offer in zip(ascii_uppercase, offers, strict=False)
        )


def displayed(values: Sequence[Fraction], key: Key, places: int | None = None) -> str:
    """A right or wrong value of this part, as a reader sees it."""
    if len(values) == 1:
        return typeset(values[0], key.answer.unit, places)
    return f"({', '.join(typeset(value, key.answer.unit, places) for value in values)})"
