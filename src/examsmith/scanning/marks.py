"""What is in each bubble, measured against the empty ones with the same symbol on the same page."""

from itertools import product
from statistics import median
from typing import Literal

import numpy as np
from msgspec import Struct
from numpy.lib.stride_tricks import sliding_window_view

from examsmith.scanning.crossing import running_out
from examsmith.scanning.finding import Grey
from examsmith.scanning.patches import CELL, Flags, Indices, Levels, distances, patches

# A stroke is a tick or a cross. What is crossed has ink running out of it on opposite sides.
# A trace is too slight to matter beside a firm mark.
Shape = Literal["filled", "stroke", "crossed", "faint", "trace"]

# In pixels: what is well inside a ring.
_INSIDE = distances(CELL) <= 6.6
# Between the printed symbol and its ring, which a tick or a cross must pass.
_BARE = (np.abs(distances(CELL) - 5.3) <= 0.8)[_INSIDE]
_NUDGE = 2
# The least mean darkness: of any mark, of a stroke, of a fill by a light hand, and of a fill by any hand.
_TRACE, _STROKE, _LIGHT, _FIRM = 0.04, 0.08, 0.24, 0.42
# A light fill counts where it is this share of the page's usual one.
_OF_USUAL = 0.62
# The least peak of a stroke, and how far any firm mark's may fall below the page's usual one. In black and
# white an erasure is a speckle, which its peak alone tells from a mark.
_LINE, _PALER = 0.23, 0.3
# The least share of its peak that a stroke has away from the print.
_BESIDE_PRINT = 0.7
# An even grey under this is the paper's own unevenness, or a clean erasure.
_HAZE = 0.09
# The most that heavy or ragged print adds to a bubble in a clean scan.
_HEAVY_PRINT = 0.12


class Mark(Struct, frozen=True):
    shape: Shape
    # The mean darkness inside the ring, and that of the darkest few points.
    tone: float
    peak: float

    @property
    def is_firm(self) -> bool:
        return self.shape not in ("faint", "trace")

    def is_rubbed_out_beside(self, firm: "Mark") -> bool:
        if self.shape != "faint":
            return self.shape == "trace"
        smudge = self.peak <= min(0.4, 0.5 * firm.peak)
        return smudge or (self.tone <= min(0.1, 0.25 * firm.tone))


def find_marks(dark: Grey, places: Indices, kinds: Indices, sure: Flags, on_rule: Flags) -> dict[int, Mark]:
    """By the bubble's index. An empty bubble has none."""
    cells = _cells(dark, places)
    empty, printed, ragged = _empty_bubbles(cells, kinds, sure)
    tones, _ = _tones(cells[:, _INSIDE], empty[:, _INSIDE][kinds])
    # Marks only darken, so the lighter half shows the noise.
    noise = float(np.sqrt(np.mean(np.minimum(tones[sure], 0) ** 2) * 2))
    marked = np.flatnonzero(sure & (tones > max(_TRACE, 3.5 * noise)))
    if not len(marked):
        return {}
    places = places.copy()
    places[marked] += _nudges(dark, places[marked], empty[kinds[marked]])
    inside = _cells(dark, places[marked])[:, _INSIDE]
    tones, floors = _tones(inside, empty[:, _INSIDE][kinds[marked]])
    peaks, unexplained = (
        np.sort(inside - looks[:, _INSIDE][kinds[marked]])[:, -8:].mean(axis=1) for looks in (printed, ragged)
    )
    shaded = (floors >= np.minimum(0.6 * tones, 0.2)) | (tones >= np.maximum(0.75 * peaks, _LIGHT))
    # In black and white, pencil that is too light to show still makes the print under it bolder.
    beside_print = np.sort((inside - empty[:, _INSIDE][kinds[marked]])[:, _BARE])[:, -3:].mean(axis=1)
    stroked = ~shaded & (beside_print >= _BESIDE_PRINT * peaks)
    only_print = (floors < _HAZE) & (tones < max(_HEAVY_PRINT, 6 * noise)) & (unexplained < 0.14 + 4 * noise)
    crossed, ruled = running_out(dark, places, ragged[kinds], marked, tones * (tones > _LIGHT), on_rule)
    fills = tones[shaded & (tones >= _LIGHT)].tolist()
    light = min(_FIRM, max(_LIGHT, _OF_USUAL * median(fills))) if len(fills) >= 3 else _FIRM
    pressed = peaks >= median(peaks[tones >= _STROKE].tolist() or [0]) - _PALER

    marks = {}
    for at, index in enumerate(marked.tolist()):
        if only_print[at] or tones[at] < _TRACE:
            continue
        tone, peak = float(tones[at]), float(peaks[at])
        shape: Shape = "faint"
        if pressed[at] and shaded[at] and tone >= light:
            shape = "crossed" if crossed[at] else "filled"
        elif pressed[at] and stroked[at] and tone >= max(_STROKE, 5 * noise) and peak >= _LINE:
            shape = "crossed" if ruled[at] else "filled" if tone >= _FIRM and not crossed[at] else "stroke"
        marks[index] = Mark(shape, tone, peak)
    return marks


def _cells(dark: Grey, places: Indices, reach: int = CELL) -> Levels:
    return patches(dark, places, reach).astype(np.float32) / np.float32(255)


def _tones(inside: Levels, empty: Levels) -> tuple[Levels, Levels]:
    """How much darker each bubble is than an empty one: on the whole, and over most of its paper."""
    added = inside - empty
    mean = added.mean(axis=1) / np.maximum(1 - empty.mean(axis=1), 0.2)
    bare = empty <= np.maximum(empty.mean(axis=1, keepdims=True), 0.1)
    ranked, rows, counts = np.sort(np.where(bare, added, 1)), np.arange(len(added)), bare.sum(axis=1)
    # Soft pencil can hide the printed symbol, which lowers the mean but not the middle value.
    return np.maximum(mean, ranked[rows, counts // 2]), ranked[rows, counts // 4]


def _nudges(dark: Grey, places: Indices, empty: Levels) -> Indices:
    """The small shifts that leave least of the print unaccounted for. A mark adds ink and takes none away."""
    around = _cells(dark, places, CELL + _NUDGE)
    shifts = np.array(list(product(range(-_NUDGE, _NUDGE + 1), repeat=2)))
    side = 2 * CELL + 1
    lacking = [
        np.maximum(empty - around[:, y : y + side, x : x + side], 0).sum(axis=(1, 2))
        for x, y in shifts + _NUDGE
    ]
    best: Indices = shifts[(np.array(lacking) + 1.5 * np.hypot(*shifts.T)[:, None]).argmin(axis=0)]
    return best


def _empty_bubbles(cells: Levels, kinds: Indices, sure: Flags) -> tuple[Levels, Levels, Levels]:
    """How each symbol's bubble looks with no mark: as a rule, with a pixel's play, and at its darkest.

    A sheet has two of each that nobody fills.
    """
    ink = np.where(sure, cells[:, _INSIDE].mean(axis=1), np.inf)
    lightest, quartile = ink.min(), _INSIDE.sum() // 4
    haze = np.partition(cells[:, _INSIDE], quartile)[:, quartile]
    usual, ragged = [], []
    for kind in range(kinds.max() + 1):
        own = kinds == kind
        clean = own & (ink <= min(ink[own].min() + 0.1, lightest + 0.35))
        clean &= haze <= haze[clean].min(initial=1) + 0.07
        looks = cells[clean if clean.any() else ink <= lightest + 0.1]
        usual.append(looks.mean(axis=0))
        ragged.append(usual[-1] + 3 * looks.std(axis=0))
    padded = np.pad(usual, ((0, 0), (1, 1), (1, 1)), "edge")
    shifted = sliding_window_view(padded, (3, 3), (1, 2)).max(axis=(3, 4))
    return np.array(usual), shifted, np.maximum(shifted, ragged).clip(max=1)
