"""A figure as data. Text in a figure is plain Unicode, and marks differ by shape, never by colour."""

from typing import Literal

from msgspec import Struct

Point = tuple[float, float]


class Axis(Struct, frozen=True, omit_defaults=True):
    label: str
    low: float
    high: float
    # None chooses round ticks; () draws none.
    ticks: tuple[float, ...] | None = None
    tick_labels: tuple[str, ...] = ()


class Curve(Struct, frozen=True, omit_defaults=True, tag="curve"):
    points: tuple[Point, ...]
    style: Literal["solid", "dashed", "dotted"] = "solid"
    legend: str = ""


class Points(Struct, frozen=True, omit_defaults=True, tag="points"):
    points: tuple[Point, ...]
    marker: Literal["dot", "ring", "square", "triangle", "cross"] = "dot"
    # One for each point, or none. The renderer places them clear of one another.
    labels: tuple[str, ...] = ()
    legend: str = ""


class Bars(Struct, frozen=True, omit_defaults=True, tag="bars"):
    """Bars from zero up to each point."""

    points: tuple[Point, ...]
    width: float = 0.6
    labels: tuple[str, ...] = ()


class Area(Struct, frozen=True, omit_defaults=True, tag="area"):
    """A filled polygon."""

    points: tuple[Point, ...]
    shade: Literal["light", "dark"] = "light"
    legend: str = ""


class Arrow(Struct, frozen=True, omit_defaults=True, tag="arrow"):
    tip: Point
    label: str = ""
    tail: Point = (0.0, 0.0)


class Label(Struct, frozen=True, omit_defaults=True, tag="label"):
    at: Point
    text: str


Layer = Curve | Points | Bars | Area | Arrow | Label


class Figure(Struct, frozen=True, omit_defaults=True):
    """Markdown shows it as `![alt](figure:NAME)`, where NAME is its key in `Problem.figures`."""

    # In a question, enough to answer it without the picture: the terminal shows only this.
    alt: str
    x: Axis
    y: Axis
    layers: tuple[Layer, ...]
    equal_scales: bool = False
    grid: bool = False
