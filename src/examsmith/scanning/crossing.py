"""Whether a mark has been crossed out."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from examsmith.scanning.finding import Grey
from examsmith.scanning.patches import CELL, Flags, Indices, Levels, distances, patches, sectors
from examsmith.scanning.writing import faintest_line

# In pixels from a bubble's centre: how far a fill may spill, a tick may reach, and we look.
_SPILL, _LONG, _AROUND = 11.3, 14, 15


def running_out(
    dark: Grey, places: Indices, printed: Levels, marked: Indices, fills: Levels, on_rule: Flags
) -> tuple[Flags, Flags]:
    """Whether ink leaves each marked bubble on opposite sides, and whether it also goes a long way.

    `printed` is how each bubble looks empty, and `fills` the tone of each marked one, or 0 if it is no fill.
    """
    explained = np.zeros_like(dark)
    limit = np.array(dark.shape[::-1]) - _AROUND - 1
    x, y = (np.clip(places, _AROUND, limit) - CELL).T
    cells = sliding_window_view(explained, (2 * CELL + 1,) * 2, writeable=True)
    cells[y, x] = (printed * 255).astype(np.uint8)
    radii = distances(_AROUND)
    for left, top in np.clip(places[marked[fills > 0]], _AROUND, limit) - _AROUND:
        explained[top : top + len(radii), left : left + len(radii)][radii <= _SPILL] = 255
    around = patches(dark, places[marked], _AROUND).astype(np.int16)
    faintest = np.array([faintest_line(fill) for fill in fills.tolist()])
    stray = around - patches(explained, places[marked], _AROUND) > faintest[:, None, None]
    directions = sectors(_AROUND, 8)

    def opposite(nearest: float) -> Flags:
        zone = (radii > nearest) & (radii <= _AROUND + 0.4)
        inked = np.array([stray[:, zone & (directions == sector)].sum(axis=1) >= 2 for sector in range(8)])
        # A rule can hide the lower arms of a cross.
        found: Flags = (inked[:4] & inked[4:]).any(axis=0) | (on_rule[marked] & inked[5] & inked[7])
        return found

    # A fill that is too large all round is no crossing-out.
    rim = around[:, (radii > _SPILL - 1.8) & (radii <= _SPILL - 0.6)]
    inked_rim = (rim > around[:, radii < 6].mean(axis=1, keepdims=True) / 2).mean(axis=1)
    oversize = inked_rim > np.where(on_rule[marked], 0.6, 0.75)
    return np.where(oversize, opposite(_LONG - 0.8), opposite(_SPILL)), opposite(_LONG)
