"""Ink that is not in a bubble: handwriting, which is noticed but never read, and circles around options."""

import numpy as np

from examsmith.scanning.finding import Grey
from examsmith.scanning.patches import Indices, distances, patches

# The darkness of a pencil line, out of 255, and the pixels of it that make a character.
_PENCIL, _CHARACTER = 52, 8
# Blur can leave a thin line only this share of the darkness that the same pencil gives a fill.
_OF_FILL = 0.36
# In pixels from a bubble's centre: where a circle drawn around it lies.
_OUTSIDE_RING, _AROUND = 10.3, 16


def faintest_line(fill: float) -> float:
    """The least darkness of a line by the pencil whose fills have this tone, or 0 if that is not known."""
    return min(_PENCIL, 255 * _OF_FILL * fill) or _PENCIL


def weight_of_writing(box: Grey, faintest: float) -> float:
    """From 0 for none to 1 for black lines 0.6 mm wide. What is left of rubbed-out writing is thin."""
    if np.count_nonzero(box > faintest) < _CHARACTER:
        return 0
    rows = box[:-2].astype(np.float32) + box[1:-1] + box[2:]
    around = rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:]
    return float(np.sort(around, axis=None)[-2 * _CHARACTER :].mean()) / (9 * 255)


def has_ink_around(dark: Grey, places: Indices) -> bool:
    """Whether a row of options has ink on three or more sides of a bubble, clear of every ring."""
    steps = np.arange(-_AROUND, _AROUND + 1)
    offsets = np.stack(np.meshgrid(steps, steps), axis=-1)
    quarters = 2 * (steps[:, None] > 0) + (steps > 0)
    for place, patch in zip(places, patches(dark, places, _AROUND), strict=True):
        inked = (patch > _PENCIL) & (distances(_AROUND) > _OUTSIDE_RING) & (distances(_AROUND) <= _AROUND)
        apart = np.linalg.norm((place + offsets[inked])[:, None] - places, axis=2).min(axis=1, initial=99)
        if (np.bincount(quarters[inked][apart > _OUTSIDE_RING], minlength=4) >= 4).sum() >= 3:
            return True
    return False
