"""Where everything is on a sheet, in millimetres from the top left of a frame that is centred on the page.

Printed sheets are read by these numbers: a change to them needs a new layout in `codes`.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from string import ascii_uppercase, digits

from msgspec import Struct
from msgspec.structs import replace

from examsmith.model import PaperSize
from examsmith.sheets.codes import FIRST_LAYOUT, LAYOUT
from examsmith.sheets.form import Field, Form

FRAME = WIDTH, HEIGHT = 190.0, 263.0
PAGE_SIZES: dict[PaperSize, tuple[float, float]] = {"letter": (215.9, 279.4), "a4": (210.0, 297.0)}
CODE_SIDE = 14.0
# Each code's top left, clockwise.
CODE_PLACES = ((0.0, 0.0), (176.0, 0.0), (176.0, 249.0), (0.0, 249.0))
RADIUS, RING_WIDTH = 1.65, 0.22
NUMBER_SYMBOLS = "-./" + digits
NO = "no"
# A row that takes one letter stands on a soft grey rule, this far below its centre.
RULE_DROP = 1.75
ID_FIELD = Field("id", "Your student number", "id")

_TOP, _BOTTOM = 54.0, 247.0
_LABEL, _BOX, _UNDER_BOX, _ROW, _GAP = 4.2, 5.4, 3.2, 4.0, 1.4
_BETWEEN_GRIDS = 4.4
_OPTION_LABEL, _OPTION_PITCH, _OPTION_ROW, _OPTIONS_TOGETHER = 14.0, 5.6, 6.4, 5
# A row with its "no" bubbles, and one so tight that sixty of ten options fit on a side.
_PAIRED_ROW, _TIGHT_PAIRED_ROW = 10.4, 8.5
_LETTER_BOX = (9.0, 0.6, 13.8, 5.8)
_GREY_STRIP = (122.0, 248.4, 146.0, 253.4)
_WRITTEN_HEIGHT = 46.0

# Left, top, right, bottom.
Box = tuple[float, float, float, float]


class Bubble(Struct, frozen=True):
    symbol: str
    x: float
    y: float


class Slot(Struct, frozen=True):
    """A number's grid, a row of options, or a box to write in."""

    field: Field
    # With its label.
    area: Box
    # The bubbles among which one is chosen.
    columns: tuple[tuple[Bubble, ...], ...] = ()
    # Where to write: above each column, before a row that takes one letter, or a written part's one box.
    boxes: tuple[Box, ...] = ()
    # Of a vector.
    entry: int = 0
    # Under each letter of a row that takes several.
    noes: tuple[Bubble, ...] = ()

    @property
    def is_ruled(self) -> bool:
        return self.field.kind == "one" and bool(self.boxes)

    @property
    def bubbles(self) -> list[Bubble]:
        return [bubble for column in (*self.columns, self.noes) for bubble in column]

    def moved(self, x: float, y: float) -> "Slot":
        def box(old: Box) -> Box:
            return old[0] + x, old[1] + y, old[2] + x, old[3] + y

        def bubbles(old: tuple[Bubble, ...]) -> tuple[Bubble, ...]:
            return tuple(Bubble(b.symbol, b.x + x, b.y + y) for b in old)

        columns, boxes = tuple(map(bubbles, self.columns)), tuple(map(box, self.boxes))
        return replace(self, area=box(self.area), columns=columns, boxes=boxes, noes=bubbles(self.noes))


# Slots that stay together: a grid, a written part, or a few rows of options.
Block = tuple[Slot, ...]


class Side(Struct, frozen=True):
    blocks: tuple[Block, ...]
    # Bubbles that nobody fills, from which the reader learns how an empty one looks in each scan.
    samples: Slot
    # As dark as a poor erasure, to show what a scan has made of one.
    grey_strip: Box | None

    @property
    def slots(self) -> list[Slot]:
        return [slot for block in self.blocks for slot in block]


def margins(size: PaperSize) -> tuple[float, float]:
    """Where the frame's top left is on the page."""
    width, height = PAGE_SIZES[size]
    return (width - WIDTH) / 2, (height - HEIGHT) / 2


@lru_cache(maxsize=8)
def sides(form: Form, layout: int = LAYOUT) -> tuple[Side, ...]:
    """The blocks in the paper's order, across and then down."""
    pages: list[list[Block]] = [[]]
    x, y, below = 0.0, _TOP, _TOP
    for block in _blocks(form, layout):
        width, height = max(slot.area[2] for slot in block), block[-1].area[3]
        if x + width > WIDTH + 0.01:
            x, y = 0.0, below
        if y + height > _BOTTOM + 0.01:
            pages.append([])
            x, y, below = 0.0, _TOP, _TOP
        pages[-1].append(tuple(slot.moved(x, y) for slot in block))
        x, below = x + width + _BETWEEN_GRIDS, max(below, y + height + _GAP)
    own_id = [(grid(ID_FIELD, 10, digits).moved(131, 0),)] * form.shared
    strip = None if layout == FIRST_LAYOUT else _GREY_STRIP
    return tuple(Side((*own_id, *blocks), _samples([*own_id, *blocks]), strip) for blocks in pages)


def grid(field: Field, width: int, symbols: str = NUMBER_SYMBOLS, entry: int = 0) -> Slot:
    # Five grids of nine still fit across.
    pitch = 4.2 if width <= 8 or 9 < width < 11 else 3.8
    top = _LABEL + _BOX + _UNDER_BOX
    columns = tuple(
        tuple(Bubble(symbol, (column + 0.5) * pitch, top + row * _ROW) for row, symbol in enumerate(symbols))
        for column in range(width)
    )
    boxes = tuple((column * pitch, _LABEL, (column + 1) * pitch, _LABEL + _BOX) for column in range(width))
    return Slot(field, (0, 0, width * pitch, top + (len(symbols) - 0.5) * _ROW), columns, boxes, entry)


def _blocks(form: Form, layout: int) -> Iterator[Block]:
    for has_options, run in groupby(form.fields, lambda field: field.has_options):
        fields = list(run)
        if has_options:
            yield from _option_blocks(fields, layout, among_grids=len(fields) < len(form.fields))
            continue
        for field in fields:
            if field.kind == "written":
                yield (
                    Slot(field, (0, 0, WIDTH, _WRITTEN_HEIGHT), (), ((0, _LABEL, WIDTH, _WRITTEN_HEIGHT),)),
                )
            else:
                yield from ((grid(field, form.width, entry=entry),) for entry in range(field.size))


def _option_blocks(fields: list[Field], layout: int, among_grids: bool) -> Iterator[Block]:
    size = max(field.size for field in fields)
    paired_row = _TIGHT_PAIRED_ROW if size > 6 and len(fields) > 45 else _PAIRED_ROW
    # Sixty rows of up to ten options fit on a side, and nine plain ones are as tall as a grid.
    together = 9 if among_grids and len(fields) < 30 else _OPTIONS_TOGETHER
    rows: list[Slot] = []
    for field in fields:
        row = _option_row(field, size, layout, paired_row)
        if len(rows) == together or (rows and rows[-1].area[3] + row.area[3] > _LABEL + 9.1 * _OPTION_ROW):
            yield tuple(rows)
            rows = []
        rows.append(row.moved(0, rows[-1].area[3] if rows else _LABEL))
    yield tuple(rows)


def _option_row(field: Field, size: int, layout: int, paired_row: float) -> Slot:
    """As wide as one of `size` options."""
    pitch = _OPTION_PITCH if size <= 5 else 4.4
    width = _OPTION_LABEL + 6.4 + (size - 1) * pitch

    def line(symbols: Iterable[str], y: float) -> tuple[Bubble, ...]:
        return tuple(Bubble(s, _OPTION_LABEL + 3.2 + n * pitch, y) for n, s in enumerate(symbols))

    letters = ascii_uppercase[: field.size]
    if field.kind == "one" or layout == FIRST_LAYOUT:
        boxes = () if layout == FIRST_LAYOUT else (_LETTER_BOX,)
        return Slot(field, (0, 0, width, _OPTION_ROW), (line(letters, _OPTION_ROW / 2),), boxes)
    y = (paired_row - _ROW) / 2
    return Slot(field, (0, 0, width, paired_row), (line(letters, y),), noes=line([NO] * field.size, y + _ROW))


def _samples(blocks: list[Block]) -> Slot:
    symbols = sorted({bubble.symbol for block in blocks for slot in block for bubble in slot.bubbles})
    # Even a side with only written parts has some, by which the reader knows that it is in place.
    symbols = symbols or list(digits)
    pitch = min(4, 156 / len(symbols))
    columns = tuple(
        tuple(Bubble(symbol, 22 + pitch * at, y) for y in (256.6, 260.6)) for at, symbol in enumerate(symbols)
    )
    return Slot(Field("", "", "many"), (20, 250, 20 + pitch * len(symbols), HEIGHT), columns)
