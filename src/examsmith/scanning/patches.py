"""The square of pixels around each bubble."""

from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from examsmith.scanning.finding import Points

Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]
# Darkness, from 0 for paper to 1 for black.
Levels = NDArray[np.float32]

# The reach of a patch that just holds a ring.
CELL = 10


def distances(reach: int) -> Points:
    """Of each pixel of a patch from its centre."""
    steps = np.arange(-reach, reach + 1)
    found: Points = np.hypot(steps[:, None], steps)
    return found


def sectors(reach: int, count: int) -> Indices:
    """In which of so many directions each pixel of a patch lies, clockwise from 0 on the right."""
    steps = np.arange(-reach, reach + 1)
    found: Indices = np.round(np.arctan2(steps[:, None], steps) * count / (2 * np.pi)).astype(int) % count
    return found


def patches(picture: NDArray[Any], places: Indices, reach: int) -> NDArray[Any]:
    windows = sliding_window_view(picture, (2 * reach + 1,) * 2)
    x, y = np.clip(places - reach, 0, np.array(windows.shape[1::-1]) - 1).T
    found: NDArray[Any] = windows[y, x]
    return found


def middle(values: NDArray[Any]) -> float:
    """numpy's median loads its masked arrays, which takes as long as a page."""
    return float(np.sort(values, axis=None, kind="stable")[values.size // 2])
