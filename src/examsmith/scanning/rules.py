"""The soft grey rule under a row that takes one letter.

A light crossing-out can vanish from a black-and-white scan, but it thickens the rule where it passes.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from examsmith.scanning.finding import Grey
from examsmith.scanning.patches import Flags, Indices, distances, patches

# In pixels from a bubble's centre: half the way to the next, and the top of the rule.
_REACH, _TOP = 14, 5
_ACROSS = np.abs(np.arange(-_REACH, _REACH + 1))
_RADII = distances(_REACH)[_REACH + _TOP :]
# How far out a ring goes, and a generous fill.
_RING, _FILL = 9.3, 10.5
# The pixels of ink that a line adds to the rule.
_THICKER = 1.5


def without_rules(dark: Grey, places: Indices) -> Grey:
    """`places` are those of the bubbles that stand on one."""
    if not len(places):
        return dark
    between = _bands(dark, places)[:, :, (_ACROSS >= 10) & (_ACROSS <= 12)]
    levels = np.sort(between.transpose(1, 0, 2).reshape(len(_RADII), -1))
    # Near its darkest, with a pixel's play.
    profile = sliding_window_view(np.pad(levels[:, levels.shape[1] * 4 // 5], 1), 3).max(axis=1)
    rule = profile[:, None] * (_RADII > _RING)
    erased = dark.copy()
    for x, y in np.clip(places, _REACH, np.array(dark.shape[::-1]) - _REACH - 1):
        band = np.s_[y + _TOP : y + _REACH + 1, x - _REACH : x + _REACH + 1]
        erased[band] = np.minimum(erased[band], np.maximum(dark[band], rule) - rule)
    return erased


def thickened(dark: Grey, places: Indices) -> Flags:
    """Whether the rule has more ink than usual on both sides of each bubble."""
    widths = (_bands(dark, places) * (_RADII > _FILL)).sum(axis=1) / 255
    usual = np.sort(widths, axis=0)[len(widths) // 2]
    added = sliding_window_view(widths - usual, 3, axis=1).sum(axis=2)
    passing = (_ACROSS[1:-1] >= 8) & (_ACROSS[1:-1] <= 11)
    found: Flags = added[:, passing].reshape(len(places), 2, -1).max(axis=2).min(axis=1) > _THICKER
    return found


def _bands(dark: Grey, places: Indices) -> Grey:
    return patches(dark, places, _REACH)[:, _REACH + _TOP :]
