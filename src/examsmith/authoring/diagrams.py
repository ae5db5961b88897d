"""Figures in a line or two: plots that choose their own axes, and the drawings of a textbook."""

import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from string import ascii_uppercase
from typing import SupportsFloat

from msgspec.structs import replace

from examsmith.authoring.algebra import grouped, transposed
from examsmith.authoring.text import dec, listed, num
from examsmith.model.figure import (
    Arrow,
    Axis,
    Bars,
    Curve,
    ErrorBars,
    Figure,
    Guide,
    Label,
    Layer,
    Marker,
    Point,
    Points,
)

Shown = str | int | float | Fraction
_MARKERS: tuple[Marker, ...] = ("ring", "dot", "triangle", "square")


def shown(value: Shown) -> str:
    return value if isinstance(value, str) else num(Fraction(str(value))).replace("-", "−")


def xy(xs: Iterable[SupportsFloat], ys: Iterable[SupportsFloat]) -> tuple[Point, ...]:
    """A layer's points, to the six digits that keep a record small and the same on every machine."""
    return tuple((float(f"{float(x):.6g}"), float(f"{float(y):.6g}")) for x, y in zip(xs, ys, strict=True))


def by_class(
    points: Sequence[Sequence[SupportsFloat]],
    classes: Sequence[Shown],
    name: str = "P",
    legend: str = "Class",
) -> list[Points]:
    """A layer for each of up to four classes, with its own marker. The points are labelled P1, P2, ..."""
    groups = grouped(range(len(points)), classes)
    if len(groups) > len(_MARKERS):
        raise ValueError(f"there are markers for {len(_MARKERS)} classes, not {len(groups)}")
    layers = []
    for marker, (label, rows) in zip(_MARKERS, groups.items(), strict=False):
        marks, labels = xy(*transposed([points[i] for i in rows])), tuple(f"{name}{i + 1}" for i in rows)
        layers.append(Points(marks, marker, labels, f"{legend} {shown(label)}"))
    return layers


def _reach(layer: Layer) -> Iterator[tuple[float | None, float | None]]:
    match layer:
        case Guide():
            yield layer.x, layer.y
        case Label():
            yield layer.at
        case Arrow():
            yield from (layer.tail, layer.tip)
        case ErrorBars():
            for (x, y), error in zip(layer.points, layer.errors, strict=True):
                yield from ((x, y - error), (x, y + error))
        case Bars():
            for x, y in layer.points:
                yield from ((x - layer.width / 2, 0), (x + layer.width / 2, y))
        case _:
            yield from layer.points


def _round_axis(label: str, values: list[float], *, floored: bool = False) -> Axis:
    """A range a little wider than the values. If `floored`, values that start at zero rest on the frame."""
    low, high = min(values, default=0), max(values, default=1)
    span = high - low or abs(high) or 1
    if 0 < high - low <= 12 and all(value.is_integer() for value in values):
        ticks = tuple(map(float, range(int(low), int(high) + 1)))
        return Axis(label, low if floored and not low else low - 0.5, high + 0.5, ticks)
    power = 10.0 ** math.floor(math.log10(span / 16))
    step = next(multiple * power for multiple in (1, 2, 5, 10) if multiple * power >= span / 16)
    start = 0 if floored and not low else math.floor((low - span / 40) / step) * step
    return Axis(label, round(start, 12), round(math.ceil((high + span / 40) / step) * step, 12))


def plot(
    alt: str, x: str | Axis, y: str | Axis, *layers: Layer, equal_scales: bool = False, grid: bool = False
) -> Figure:
    """The layers on axes that hold them all. An axis is its label, or an `Axis` to set its range."""
    reached = [point for layer in layers for point in _reach(layer)]
    floored = not any(isinstance(layer, Points) for layer in layers)
    across, up = (
        axis
        if isinstance(axis, Axis)
        else _round_axis(axis, [float(v) for p in reached if (v := p[at]) is not None], floored=floored)
        for at, axis in enumerate((x, y))
    )
    return Figure(alt, across, up, layers, equal_scales, grid)


def panels(alt: str, figures: Sequence[Figure], titles: Sequence[str] = ascii_uppercase) -> Figure:
    """Small figures side by side, headed A, B, C, ..."""
    titled = (replace(figure, title=titles[at]) for at, figure in enumerate(figures))
    return Figure(alt, panels=tuple(titled))


def residual_plot(
    fitted: Sequence[SupportsFloat],
    residuals: Sequence[SupportsFloat],
    *,
    labels: Sequence[str] = (),
    x: str = "Fitted value",
    y: str = "Residual",
    alt: str = "",
) -> Figure:
    points = Points(xy(fitted, residuals), "ring", tuple(labels))
    reach = max(abs(residual) for _, residual in points.points)
    alt = alt or f"A plot of {len(residuals)} cases: {y.lower()} against {x.lower()}."
    return plot(alt, x, _round_axis(y, [-1.05 * reach, 1.05 * reach]), Guide(y=0), points)


def qq_plot(values: Sequence[SupportsFloat], *, y: str = "Standardized residual", alt: str = "") -> Figure:
    """Against normal quantiles, with the line through the quartiles, as R's qqnorm and qqline draw them."""
    from statistics import NormalDist, quantiles

    ordered, normal = sorted(map(float, values)), NormalDist()
    n = len(ordered)
    offset = 3 / 8 if n <= 10 else 1 / 2
    scores = [normal.inv_cdf((rank - offset) / (n + 1 - 2 * offset)) for rank in range(1, n + 1)]
    alt = alt or f"A normal Q-Q plot of {n} values."
    figure = plot(alt, "Normal quantile", y, Points(xy(scores, ordered), "ring"))
    first, _, third = quantiles(ordered, method="inclusive")
    slope, ends = (third - first) / (2 * normal.inv_cdf(0.75)), (figure.x.low, figure.x.high)
    line = Curve(xy(ends, ((first + third) / 2 + slope * end for end in ends)), "dashed")
    return replace(figure, layers=(line, *figure.layers))


def correlogram(
    values: Sequence[SupportsFloat], n: int | None = None, *, y: str = "Autocorrelation", alt: str = ""
) -> Figure:
    """Autocorrelations from lag 1. With the series' length `n`, dashed bands stand at ±2/√n."""
    spikes = Bars(xy(range(1, len(values) + 1), values), width=0)
    bands = [round(sign * 2 / math.sqrt(n), 6) for sign in (-1, 1)] if n else []
    # One scale, whatever the values, so that panels can be compared.
    low = -1 if min([*bands, *(value for _, value in spikes.points)]) < -0.47 else -0.5
    alt = alt or f"A correlogram for lags 1 to {len(values)}."
    guides = [Guide(y=0, style="solid"), *(Guide(y=band) for band in bands)]
    return plot(alt, "Lag", Axis(y, low, 1), *guides, spikes)


def scree_plot(variances: Sequence[Fraction], *, labelled: bool = True) -> Figure:
    """With each variance written by its point, or else as proportions on a grid, to be judged by eye."""
    ranked, places = sorted(variances, reverse=True), tuple(range(1, len(variances) + 1))
    heights = ranked if labelled else [Fraction(variance) / sum(ranked) for variance in ranked]
    texts, points = [num(y) if labelled else dec(y, 3) for y in heights], xy(places, heights)
    x = Axis("Component", 0.5, places[-1] + 0.7, places, tuple(f"PC{j}" for j in places))
    top = 1.15 * points[0][1]
    fine = tuple(n / 20 for n in range(0, int(20 * min(top, 1)) + 1, 1 if top < 0.6 else 2))
    y = Axis("Variance", 0, top) if labelled else Axis("Proportion of variance", 0, top, fine)
    layers = Curve(points), Points(points, labels=tuple(texts) if labelled else ())
    return plot(f"A scree plot, with heights {listed(texts)}.", x, y, *layers, grid=not labelled)


def biplot(
    tips: Sequence[Point],
    names: Sequence[str],
    scores: Sequence[Sequence[SupportsFloat]],
    cases: Sequence[str],
) -> Figure:
    """An arrow to each variable's tip, and a point at each case's first two scores."""
    points, labels = xy(*transposed(scores)), tuple(cases[: len(scores)])
    reach = math.ceil(2.5 * max(abs(entry) for point in (*tips, *points) for entry in point)) / 2
    x, y = (Axis(name, -reach, reach) for name in ("PC1", "PC2"))
    alt = f"A biplot, with an arrow along each variable's loadings and the points {listed(labels)}."
    return plot(alt, x, y, *map(Arrow, tips, names), Points(points, labels=labels), equal_scales=True)
