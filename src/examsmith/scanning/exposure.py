"""What a scan has done to greys. In black and white it loses light pencil, or makes an erasure solid."""

import math
from typing import Literal

import numpy as np

from examsmith.scanning.finding import SCALE, Grey
from examsmith.scanning.patches import CELL, Indices, distances, patches
from examsmith.sheets.geometry import RADIUS, RING_WIDTH

# Besides "grey", each has no grain in its paper. "clean" is a page that a program drew, or a scan that was
# whitened. "pale" makes the darkest erasure white, and "dark" makes it black.
Exposure = Literal["grey", "clean", "pale", "dark"]

# The strip is printed at 0.28. Half of a halftone is black where its mean is at the copier's threshold.
_PALE_STRIP, _DARK_STRIP = 0.14, 0.5
# Rings swell to this many times their width at a threshold a little above the strip's grey.
_SWOLLEN = 1.42


def exposure_of(dark: Grey, strip: Grey | None, samples: Indices) -> Exposure:
    """A sheet of the first layout has no strip. Its rings tell a dark scan, but not a pale one."""
    # The codes are black, however little contrast a scan has.
    spots = np.sort(dark[::7, ::7], axis=None, kind="stable")
    level = None if strip is None else strip.mean() / max(1, spots[-len(spots) // 400])
    if level is not None and level > _DARK_STRIP:
        return "dark"
    if (spots == 0).mean() <= 0.6:
        return "grey"
    if level is not None:
        return "pale" if level < _PALE_STRIP else "clean"
    rings = patches(dark, samples, CELL)[:, abs(distances(CELL) - RADIUS * SCALE) <= 2]
    width = rings.sum(axis=1).mean() / 255 / (2 * math.pi * RADIUS * SCALE**2)
    return "dark" if width > _SWOLLEN * RING_WIDTH else "clean"
