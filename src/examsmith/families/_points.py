"""Distances between observations and plots of them, for the families that work on a table of points."""

import math
from collections.abc import Mapping, Sequence
from typing import Literal

from examsmith import authoring as a

MARKERS: tuple[Literal["dot", "ring", "square", "triangle"], ...] = ("ring", "dot", "triangle", "square")


def squared_distance(first: a.Numbers, second: a.Numbers) -> a.Fraction:
    return a.Fraction(sum((x - y) ** 2 for x, y in zip(first, second, strict=True)))


def on_plane(points: Sequence[Sequence[a.Fraction | float]]) -> tuple[tuple[float, float], ...]:
    return tuple((float(x), float(y)) for x, y in points)


def grouped(points: a.Matrix, groups: a.Wholes, legends: Mapping[int, str]) -> list[a.Points]:
    """A layer for each group that has points, which are labelled P1, P2 and so on."""
    layers = []
    for marker, (group, legend) in zip(MARKERS, legends.items(), strict=False):
        if members := [i for i, own in enumerate(groups) if own == group]:
            labels = tuple(f"P{i + 1}" for i in members)
            layers.append(a.Points(on_plane([points[i] for i in members]), marker, labels, legend))
    return layers


def scatter(alt: str, layers: Sequence[a.Points | a.Curve]) -> a.Figure:
    """The layers on equal scales, so that what looks nearer is nearer."""
    xs, ys = zip(*(point for layer in layers for point in layer.points), strict=True)
    span = max(max(xs) - min(xs), max(ys) - min(ys)) or 1
    margin = 10 ** math.floor(math.log10(span / 2))
    x, y = (a.Axis(name, min(v) - margin, max(v) + margin) for name, v in (("x₁", xs), ("x₂", ys)))
    return a.Figure(alt, x, y, tuple(layers), equal_scales=True, grid=True)
