"""Laying a figure out: its frame, axes and legend."""

import math
from functools import lru_cache

from examsmith.errors import InputError, quoted
from examsmith.model import Area, Curve, Figure, Points
from examsmith.rendering.figures.drawing import Box, Drawing, Line, Text, centred_text, text_width
from examsmith.rendering.figures.marks import Plot, corners, draw_sample
from examsmith.rendering.figures.ticks import ticks

_PLOT = (290.0, 150.0)
_EQUAL_SCALES_PLOT = (300.0, 205.0)
_ROW = 14
_Listed = Curve | Points | Area


def _plot_size(figure: Figure) -> tuple[float, float]:
    spans = [abs(axis.high - axis.low) for axis in (figure.x, figure.y)]
    if not all(0 < span < math.inf for span in spans):
        raise InputError(
            f"an axis of the figure {quoted(figure.alt)} has no length: its low and high must differ"
        )
    if not figure.equal_scales:
        return _PLOT
    scale = min(room / span for room, span in zip(_EQUAL_SCALES_PLOT, spans, strict=True))
    return spans[0] * scale, spans[1] * scale


def _entry_width(layer: _Listed) -> float:
    return 32 + 1.05 * text_width(layer.legend)


def _legend_rows(figure: Figure, room: float) -> list[list[_Listed]]:
    rows: list[list[_Listed]] = []
    listed = {layer.legend: layer for layer in figure.layers if isinstance(layer, _Listed) and layer.legend}
    for layer in listed.values():
        if not rows or sum(map(_entry_width, [*rows[-1], layer])) > room:
            rows.append([])
        rows[-1].append(layer)
    return rows


def _draw_legend(drawing: Drawing, rows: list[list[_Listed]], middle: float) -> None:
    for number, row in enumerate(rows):
        wide = sum(map(_entry_width, row)) - 10
        x, y = max(min(middle - wide / 2, drawing.width - wide - 6), 0), 8 + number * _ROW
        for layer in row:
            draw_sample(drawing, layer, (x + 9, y))
            drawing.texts.append(centred_text((x + 22, y), layer.legend, "start"))
            x += _entry_width(layer)


def _draw_axes(plot: Plot, across: list[tuple[float, str]], up: list[tuple[float, str]]) -> None:
    figure, frame, drawing = plot.figure, plot.frame, plot.drawing
    for value, label in across:
        x = plot.at((value, figure.y.low))[0]
        if figure.grid:
            drawing.lines.append(Line([(x, frame.top), (x, frame.bottom)], 0.4, ink=0.18))
        drawing.lines.append(Line([(x, frame.bottom), (x, frame.bottom + 3)], 0.6))
        drawing.texts.append(centred_text((x, frame.bottom + 10), label))
    for value, label in up:
        y = plot.at((figure.x.low, value))[1]
        if figure.grid:
            drawing.lines.append(Line([(frame.left, y), (frame.right, y)], 0.4, ink=0.18))
        drawing.lines.append(Line([(frame.left - 3, y), (frame.left, y)], 0.6))
        drawing.texts.append(centred_text((frame.left - 5, y), label, "end"))
    drawing.lines.append(Line([*corners(frame), corners(frame)[0]], 0.6))
    drawing.texts.append(Text(((frame.left + frame.right) / 2, drawing.height - 5), figure.x.label))
    drawing.texts.append(Text((11, (frame.top + frame.bottom) / 2), figure.y.label, upright=False))


@lru_cache(maxsize=64)
def lay_out(figure: Figure) -> Drawing:
    wide, high = _plot_size(figure)
    high = max(high, 0 if figure.equal_scales else text_width(figure.y.label) - 20)
    across, up = ticks(figure.x, wide), ticks(figure.y, high * 1.2)
    left = 22 + max((text_width(label) for _, label in up), default=0)
    width = left + wide + max([8, *(text_width(label) / 2 + 1 for _, label in across[-1:])])
    legend = _legend_rows(figure, max(width, _PLOT[0]))
    needed = max([text_width(figure.x.label) + left, *(sum(map(_entry_width, row)) for row in legend)])
    left += max(needed - width, 0) / 2
    top = 7 + _ROW * len(legend)
    frame = Box(left, top, left + wide, top + high)
    drawing = Drawing(math.ceil(max(width, needed)), math.ceil(frame.bottom + (33 if across else 20)))
    plot = Plot(figure, frame, drawing)
    _draw_axes(plot, across, up)
    plot.draw_layers()
    _draw_legend(drawing, legend, left + wide / 2)
    drawing.texts = [text for text in drawing.texts if text.text]
    return drawing
