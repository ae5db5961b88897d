"""Grey that a black-and-white copier has dropped, judged by the print under it.

Pencil over the blurred edge of a printed symbol is darker than either, so the symbol comes out bolder:
a little under an erasure, and much under a light fill.
"""

from collections.abc import Iterable

import numpy as np
from msgspec.structs import replace

from examsmith.scanning.aligning import Aligned, Bubbles
from examsmith.scanning.finding import SCALE, Grey
from examsmith.scanning.marks import Mark
from examsmith.scanning.patches import CELL, distances, middle, patches, sectors
from examsmith.sheets.geometry import NO

# In pixels: what any fill covers, what a bold symbol does, and the paper between a symbol and its ring.
_CORE, _SYMBOL = distances(CELL) <= 4.5, distances(CELL) <= 6
_BARE = (distances(CELL) > 5.2) & (distances(CELL) <= 6.6)
_HOURS = sectors(CELL, 12)[_BARE]

# The square millimetres that light pencil adds to each symbol, which go with the length of its strokes.
_GAINS = {NO: 1.28} | {
    symbol: gain
    for symbols, gain in [("-/", 0.56), ("17IJLTY", 0.68), (".24CFVZ", 0.8), ("0689BDGHMNQRW", 1.05)]
    for symbol in symbols
}
_OTHER_GAIN = 0.9
# In those gains: what ragged print adds, what erased light pencil does, and the least for a mark.
_RAGGED, _ERASED, _LEAST = 0.35, 0.5, 0.62
# A mark is also this share of the page's usual one, unless it is bolder than the darkest erasure.
_OF_USUAL, _DARKEST_ERASURE = 0.45, 1.25
# Fewer or weaker marks than this could all be erasures.
_FEWEST, _LEAST_USUAL = 8, 0.85
# A fill's core is this dark, unless the copier has begun to lose it.
_SOLID = 0.85
# Ticks and crosses darken the paper this much more at one hour of the clock than at another.
_LOPSIDED = 0.2
# An erasure has under this share of the ink that the page's marks have on bare paper.
_OF_BARE = 0.3


class Boldness:
    """How much bolder than an empty one each bubble of a side is."""

    def __init__(self, dark: Grey, bubbles: Bubbles, aligned: Aligned, columns: Iterable[range]) -> None:
        cells = patches(dark, aligned.places, CELL)
        ink, bare = cells[:, _SYMBOL].sum(axis=1) / (255 * SCALE**2), cells[:, _BARE] / np.float32(255)
        self._gained = np.zeros(len(ink))
        for kind, symbol in enumerate(bubbles.symbols):
            if (own := (bubbles.kinds == kind) & aligned.sure).any():
                gains = ink / _GAINS.get(symbol, _OTHER_GAIN)
                empty = own & (gains <= gains[own].min() + _ERASED)
                self._gained[own] = gains[own] - gains[empty].mean()
                bare[own] -= bare[empty].mean(axis=0)
        self._bare = bare.mean(axis=1)
        boldest = (column[self._gained[column].argmax()] for column in columns)
        self._chosen = [index for index in boldest if self._gained[index] >= _LEAST]
        usual = bare[self._chosen].sum(axis=0) / max(1, len(self._chosen))
        clock = np.bincount(_HOURS, usual) / np.bincount(_HOURS)
        self._are_fills = bool(np.ptp(clock) <= max(_LOPSIDED, clock.mean()))
        mottled = cells[self._chosen][:, _CORE].mean(axis=1) < _SOLID * 255
        # One or two may be erasures with nothing in their place.
        self.has_faded_fills = self._are_fills and int(mottled.sum()) >= 3

    def judged(self, marks: dict[int, Mark], is_dark: bool) -> dict[int, Mark]:
        """The marks as they were, where there is too little on the side to compare."""
        if len(self._chosen) < _FEWEST or (usual := middle(self._gained[self._chosen])) < _LEAST_USUAL:
            return marks
        if self.has_faded_fills and not is_dark:
            return self._restored(marks, min(_DARKEST_ERASURE, max(_LEAST, _OF_USUAL * usual)))
        erased = (self._gained < _DARKEST_ERASURE) & (self._bare < _OF_BARE * self._bare[self._chosen].mean())
        # A dark scan makes any fill solid.
        erased |= is_dark and self._are_fills and not self.has_faded_fills
        return {
            index: replace(mark, shape="trace") if erased[index] and not mark.is_firm else mark
            for index, mark in marks.items()
        }

    def _restored(self, marks: dict[int, Mark], least: float) -> dict[int, Mark]:
        found = {}
        for index in np.flatnonzero(self._gained > _RAGGED).tolist():
            if self._gained[index] < least:
                found[index] = Mark("trace" if self._gained[index] < _ERASED else "faint", tone=0.2, peak=1)
            elif index in marks and marks[index].shape == "crossed":
                found[index] = marks[index]
            else:
                found[index] = Mark("filled", tone=1, peak=1)
        return found
