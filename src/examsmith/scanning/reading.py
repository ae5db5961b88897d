"""Reading one side of one sheet."""

import io
from collections.abc import Iterator
from itertools import accumulate, cycle, pairwise
from statistics import median

import numpy as np
from msgspec import Struct
from PIL import Image

from examsmith.scanning import rules
from examsmith.scanning.aligning import Aligned, Bubbles, align, bubbles_of
from examsmith.scanning.answers import read_answers
from examsmith.scanning.boldness import Boldness
from examsmith.scanning.exposure import exposure_of
from examsmith.scanning.finding import MARGIN, SCALE, Corners, Grey, Points, code_corners, flattenings
from examsmith.scanning.hand import Inked, hand_of
from examsmith.scanning.marks import find_marks
from examsmith.scanning.writing import faintest_line, has_ink_around, weight_of_writing
from examsmith.sheets.geometry import Box, Side, Slot
from examsmith.sheets.store import Crop, Reading


class ReadSide(Struct, frozen=True):
    readings: dict[str, Reading]
    # The flattened sheet, as JPEG.
    picture: bytes


def read_side(page: Image.Image, corners: Corners, side: Side) -> ReadSide | None:
    """None if too little of it can be made out."""
    if (placed := _placed(page, corners, bubbles_of(side))) is None:
        return None
    picture = io.BytesIO()
    Image.fromarray(255 - placed[0]).save(picture, "JPEG", quality=60)
    return ReadSide(_Surface(side, *placed).readings(), picture.getvalue())


def _placed(page: Image.Image, corners: Corners, bubbles: Bubbles) -> tuple[Grey, Aligned] | None:
    """The flattening in which most bubbles are found, if at least half are."""
    tried = []
    for dark in flattenings(page, corners):
        tried.append((dark, aligned := align(dark, bubbles, code_corners(corners))))
        if aligned.sure.all():
            break
    best = max(tried, key=lambda placed: placed[1].sure.sum(), default=None)
    return best if best and best[1].sure.mean() >= 0.5 else None


class _Surface:
    """All the ink on a flattened side."""

    def __init__(self, side: Side, dark: Grey, aligned: Aligned) -> None:
        bubbles, places = bubbles_of(side), aligned.places
        self.slots, self.aligned = list(zip(side.slots, _spans(side), strict=True)), aligned
        self.shifts = (places - bubbles.places).astype(np.float64)
        strip = _inside(dark, side.grey_strip, self.shifts[-1], 1.2) if side.grey_strip else None
        self.exposure = exposure_of(dark, strip, places[-len(side.samples.bubbles) :])
        ruled = bubbles.ruled & aligned.sure
        self.dark = rules.without_rules(dark, places[ruled])
        self.marks = find_marks(self.dark, places, bubbles.kinds, aligned.sure, ruled)
        fills = [mark.tone for mark in self.marks.values() if mark.shape == "filled"]
        self.faintest = faintest_line(median(fills or [0]))
        self.struck, self.has_faded_fills = np.zeros_like(ruled), False
        if strip is not None and self.exposure in ("pale", "dark"):
            boldness = Boldness(dark, bubbles, aligned, (span for _, spans in self.slots for span in spans))
            self.marks = boldness.judged(self.marks, is_dark=self.exposure == "dark")
            self.has_faded_fills = boldness.has_faded_fills
            if ruled.any():
                self.struck[ruled] = rules.thickened(dark, places[ruled])

    def readings(self) -> dict[str, Reading]:
        inked = [self._bubbled(slot, spans) if spans else self._written(slot) for slot, spans in self.slots]
        return read_answers(inked, hand_of(inked, self.exposure, self.has_faded_fills))

    def _written(self, slot: Slot) -> Inked:
        (box,), unmoved = slot.boxes, np.zeros(2)
        writing = weight_of_writing(_inside(self.dark, box, unmoved, 2), self.faintest)
        return Inked(slot.field, _crop(slot.area, unmoved, 1.5), [], [writing])

    def _bubbled(self, slot: Slot, spans: list[range]) -> Inked:
        own = slice(spans[0].start, spans[-1].stop)
        # A "no" goes by the letter above it.
        columns = [
            {
                bubble.symbol: self.marks[at]
                for bubble, at in zip(column, span, strict=True)
                if at in self.marks
            }
            for column, span in zip(cycle(slot.columns), spans, strict=False)
        ]
        boxes = zip(slot.boxes, (self.shifts[span.start] for span in spans), strict=False)
        is_empty_row = slot.field.has_options and not any(columns)
        return Inked(
            slot.field,
            _crop(slot.area, self.shifts[own].mean(axis=0), 0.6),
            columns[: len(slot.columns)],
            [weight_of_writing(_inside(self.dark, box, shift, 0.95), self.faintest) for box, shift in boxes],
            noes=columns[-1] if slot.noes else {},
            visible=bool(self.aligned.sure[own].all()),
            circled=is_empty_row and has_ink_around(self.dark, self.aligned.places[own]),
            struck=any(self.struck[at] and self.marks[at].is_firm for at in spans[0] if at in self.marks),
        )


def _spans(side: Side) -> Iterator[list[range]]:
    """For each slot, the indices of the bubbles of each column, and then of any "no" bubbles."""
    start = 0
    for slot in side.slots:
        edges = list(accumulate(filter(None, map(len, (*slot.columns, slot.noes))), initial=start))
        yield [range(*pair) for pair in pairwise(edges)]
        start = edges[-1]


def _inside(dark: Grey, box: Box, shift: Points, inset: float) -> Grey:
    left, top, right, bottom = _crop(box, shift, -inset)
    return dark[max(0, top) : bottom, max(0, left) : right]


def _crop(box: Box, shift: Points, margin: float) -> Crop:
    (x, y), grown = shift.tolist(), margin * SCALE
    left, top, right, bottom = ((edge + MARGIN) * SCALE for edge in box)
    return (
        round(left + x - grown),
        round(top + y - grown),
        round(right + x + grown),
        round(bottom + y + grown),
    )
