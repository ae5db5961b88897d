"""Telling a second scan of a written answer from a second written answer."""

import contextlib
import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from examsmith.scanning.finding import SCALE
from examsmith.sheets.store import WRITTEN, Crop, Sheet, counting, disagreements

# In millimetres: the label above the box, its border, and how far a curled page moves a tile.
_LABEL, _BORDER, _TILE, _DRIFT = 8, 4, 22, 2
# Blurs, in pixels. What lies between them is the strokes, without the grain or the lines of text.
_GRAIN, _LINES = 1.3, 4
# Set high: a second scan that falls short is only marked again, but a second essay that passes is lost.
_ALIKE, _WITHIN = 0.75, 0.98
# As shares of the darkest ink: a stroke's core, and its edge.
_CORE, _EDGE = 0.45, 0.12
_OUTLINE, _MOST_COMPARED = (160, 24), 4
# What a missing picture raises, or a crop that is not a written answer's.
_DAMAGED = (OSError, ValueError, IndexError)

Strokes = NDArray[np.float32]


def with_writing_told_apart(
    arriving: Sequence[Sheet], earlier: Sequence[Sheet], path_of: Callable[[str], Path]
) -> list[Sheet]:
    """Each written answer takes the `writing` of another sheet that shows it too, or else a new one."""
    known: dict[tuple[str, str], list[Sheet]] = defaultdict(list)
    for sheet in earlier:
        known[_code(sheet)].append(sheet)
    told, pictures = [], _Pictures(path_of)
    for sheet in arriving:
        others = known[_code(sheet)]
        written = {key: reading for key, reading in sheet.readings.items() if reading.doubt == WRITTEN}
        if written and sheet.nameless:
            # A whole class may have left its numbers out, and most differ in their bubbles.
            bubbled = replace(sheet, readings={k: r for k, r in sheet.readings.items() if k not in written})
            others = [other for other in others if not disagreements(bubbled, other)]
        written = {k: replace(r, writing=pictures.writing(sheet, k, others)) for k, r in written.items()}
        told.append(replace(sheet, readings=sheet.readings | written))
        known[_code(sheet)].append(told[-1])
    return told


def _code(sheet: Sheet) -> tuple[str, str]:
    return sheet.number, sheet.paper


class _Pictures:
    def __init__(self, path_of: Callable[[str], Path]) -> None:
        self._path_of = path_of
        self._outline = cache(self._find_outline)

    def writing(self, sheet: Sheet, key: str, others: Sequence[Sheet]) -> str:
        own = sheet.readings[key]
        rivals = [(s, r) for s, r in counting(others, key, own.problem) if r.doubt == WRITTEN]
        # With its picture lost or damaged, only the very same scan is known to be the same.
        if twin := next((r for other, r in rivals if other.picture == sheet.picture), None):
            return twin.writing
        if len(rivals) > _MOST_COMPARED:
            outline = self._outline(sheet.picture, own.crops)
            rivals.sort(key=lambda rival: -outline @ self._outline(rival[0].picture, rival[1].crops))
        for other, reading in rivals[:_MOST_COMPARED]:
            with contextlib.suppress(*_DAMAGED):
                if _is_same(self._tiles(sheet.picture, own.crops), self._tiles(other.picture, reading.crops)):
                    return reading.writing
        return sheet.picture if rivals else ""

    def _tiles(self, picture: str, crops: tuple[Crop, ...]) -> Strokes:
        return _tiles(self._path_of(picture), crops[0])

    def _find_outline(self, picture: str, crops: tuple[Crop, ...]) -> Strokes:
        """Roughly where the ink lies, at length 1. A class's essays are too many to compare closely."""
        with contextlib.suppress(*_DAMAGED):
            ink = Image.fromarray(np.hstack(list(_ink(self._tiles(picture, crops), _CORE))))
            outline = np.asarray(ink.resize(_OUTLINE, Image.Resampling.BILINEAR)).ravel()
            return np.asarray(outline / (np.linalg.norm(outline) or 1), np.float32)
        return np.zeros(math.prod(_OUTLINE), np.float32)


def _is_same(one: Strokes, other: Strokes) -> bool:
    if _shared(one, other) >= _ALIKE * np.linalg.norm(one) * np.linalg.norm(other):
        return True
    # Black and white leaves only scraps of light pencil, but they all lie on the other scan's strokes.
    scraps, whole = sorted((one, other), key=lambda strokes: np.count_nonzero(_ink(strokes, _CORE)))
    return _shared(cores := _ink(scraps, _CORE), _ink(whole, _EDGE)) >= _WITHIN * float(cores.sum())


def _ink(strokes: Strokes, share: float) -> Strokes:
    return np.asarray(strokes > share * strokes.max(), np.float32)


def _shared(one: Strokes, other: Strokes) -> float:
    """Their product, with each tile moved to where it fits best."""
    # Padded, so that no stroke wraps around. Two crops may differ by a pixel.
    size = [max(sides) + _DRIFT * SCALE for sides in zip(one.shape[1:], other.shape[1:], strict=True)]
    products = np.fft.irfft2(np.fft.rfft2(one, size) * np.fft.rfft2(other, size).conj(), size)
    near = np.arange(-_DRIFT * SCALE, _DRIFT * SCALE + 1)
    return float(products[:, near[:, None], near].max(axis=(1, 2)).sum())


def _tiles(picture: Path, crop: Crop) -> Strokes:
    with Image.open(picture) as whole:
        box = whole.convert("L").crop(crop)
    fine, coarse = (np.asarray(box.filter(ImageFilter.GaussianBlur(r)), np.float32) for r in (_GRAIN, _LINES))
    border, side = _BORDER * SCALE, _TILE * SCALE
    strokes = (coarse - fine)[_LABEL * SCALE : -border, border:-border]
    return np.stack([strokes[:, at : at + side] for at in range(0, strokes.shape[1] - side + 1, side)])
