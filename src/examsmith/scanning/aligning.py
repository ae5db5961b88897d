"""Finding each printed bubble exactly, since paper curls and a feeder slips."""

from functools import lru_cache
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from examsmith.scanning.finding import SCALE, Grey, Points, in_pixels
from examsmith.scanning.patches import CELL, Flags, Indices, distances, middle, patches
from examsmith.sheets.geometry import RADIUS, Side

# In pixels. A search stays within half the distance between two bubbles.
_SEARCH = 9
_PASSES = 5
# The share of a usual ring's ink that shows a bubble to be there, and the least that is usual.
_RING_SHARE, _LEAST_RING = 0.35, 12
# How far neighbouring tiles may differ, and over what distance paper bends.
_MOST_KINK, _BEND = 7, 60 * SCALE


class Bubbles(Struct, frozen=True):
    """A side's bubbles in the order of its slots, then its samples."""

    places: Indices
    # The same number for each bubble with the same symbol, from 0.
    kinds: Indices
    blocks: Indices
    # Groups of up to five by five, which move together.
    tiles: Indices
    # By kind.
    symbols: tuple[str, ...]
    # Those that stand on a rule.
    ruled: Flags


class Aligned(Struct, frozen=True):
    places: Indices
    # False throughout a block where any ring is missing: it is hidden, or we are a row out.
    sure: Flags


@lru_cache(maxsize=16)
def bubbles_of(side: Side) -> Bubbles:
    listed, tiles = [], dict[tuple[int, int, int], int]()
    for number, block in enumerate([*side.blocks, (side.samples,)]):
        for slot in block:
            across = -(-len(slot.columns) // 5)
            for at, column in enumerate(slot.columns):
                for row, bubble in enumerate(column):
                    down = 0 if slot.field.has_options else row * 3 // len(column)
                    tile = tiles.setdefault((number, at * across // len(slot.columns), down), len(tiles))
                    listed.append((bubble, number, tile))
            listed += [(bubble, number, tiles[number, 0, 0]) for bubble in slot.noes]
    symbols = [column[0].symbol for column in side.samples.columns]
    return Bubbles(
        (in_pixels([(b.x, b.y) for b, _, _ in listed]) + 0.25).round().astype(np.intp),
        np.array([symbols.index(bubble.symbol) for bubble, _, _ in listed]),
        np.array([block for _, block, _ in listed]),
        np.array([tile for _, _, tile in listed]),
        tuple(symbols),
        np.array([slot.is_ruled for slot in (*side.slots, side.samples) for _ in slot.bubbles]),
    )


def align(dark: Grey, bubbles: Bubbles, anchors: Points) -> Aligned:
    """Works outward from the anchors, which are in place, through the blocks that it is sure of."""
    members = [np.flatnonzero(bubbles.tiles == tile) for tile in range(bubbles.tiles.max() + 1)]
    firsts = np.array([own[0] for own in members])
    centres = np.array([bubbles.places[own].mean(axis=0) for own in members])
    expected = bubbles.places.astype(np.float64)
    before = -1
    for _ in range(_PASSES):
        start = expected.round().astype(np.intp)
        steps = _steps(dark, start, members)
        places = start + steps.round().astype(np.intp)[bubbles.tiles]
        sure = _sure(dark, places, bubbles.blocks, steps[bubbles.tiles])
        trusted = sure[firsts]
        if not trusted.any() or sure.sum() == before or (sure.all() and np.abs(steps).max() < 1.5):
            break
        before = int(sure.sum())
        shifts = np.array([(start - bubbles.places)[own].mean(axis=0) for own in members]) + steps
        known = np.vstack([anchors, centres[trusted]])
        expected = bubbles.places + _bend(known, np.vstack([0 * anchors, shifts[trusted]]), bubbles.places)
    return Aligned(places, sure)


def _ring(reach: int) -> Points:
    ring: Points = np.exp(-((distances(reach) - RADIUS * SCALE) ** 2) / 2)
    return ring


def _steps(dark: Grey, places: Indices, members: list[Indices]) -> Points:
    """For each tile, the shift that best lays a ring on the sum of its lighter bubbles."""
    reach = CELL + _SEARCH
    around = patches(dark, places, reach)
    ink = around[:, _SEARCH:-_SEARCH, _SEARCH:-_SEARCH].sum(axis=(1, 2), dtype=np.int32)
    sums = [around[own[ink[own] <= ink[own].mean()]].sum(axis=0, dtype=np.float32) for own in members]
    near = np.abs(distances(CELL) - RADIUS * SCALE) < 2.8
    ring = (_ring(CELL) - _ring(CELL)[near].mean()) * near
    size = (2 * reach + 2,) * 2
    spectra = np.fft.rfft2(np.array(sums), size) * np.fft.rfft2(ring.astype(np.float32), size).conj()
    fits = np.fft.irfft2(spectra, size)[:, : 2 * _SEARCH + 1, : 2 * _SEARCH + 1]
    y, x = np.unravel_index(fits.reshape(len(fits), -1).argmax(axis=1), fits.shape[1:])
    return np.column_stack([x, y]).astype(np.float64) - _SEARCH


def _sure(dark: Grey, places: Indices, blocks: Indices, steps: Points) -> Flags:
    on_ring = _ring(CELL) > 0.5
    cells = patches(dark, places, CELL)
    ink = cells[:, on_ring].mean(axis=1) - middle(dark[::9, ::9])
    missing = ink < _RING_SHARE * max(middle(ink), _LEAST_RING / _RING_SHARE)
    sure = np.zeros(len(places), dtype=np.bool_)
    for block in set(blocks.tolist()):
        own = blocks == block
        sure[own] = not missing[own].any() and np.ptp(steps[own], axis=0).max() <= _MOST_KINK
    return sure


def _bend(known: Points, shifts: Points, wanted: Indices) -> Points:
    """A smooth shift through the known ones: the mean of a Gaussian process."""

    def likeness(points: NDArray[Any]) -> Points:
        squares = sum((points[:, None, axis] - known[:, axis]) ** 2 for axis in (0, 1))
        found: Points = np.exp(squares / (-2 * _BEND**2))
        return found

    weights = np.linalg.solve(likeness(known) + 0.01 * np.eye(len(known)), shifts)
    bent: Points = np.einsum("ij,jk->ik", likeness(wanted), weights)
    return bent
