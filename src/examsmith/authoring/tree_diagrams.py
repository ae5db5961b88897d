"""Drawings of trees: dendrograms, decision trees and the regions that they make."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from examsmith.authoring.diagrams import Shown, shown, xy
from examsmith.model.figure import (
    HIDDEN,
    Axis,
    Curve,
    Figure,
    Guide,
    Label,
    Layer,
    Node,
    Point,
)


def dendrogram(
    merges: Iterable[tuple[str, str, Fraction | float]],
    *,
    heights: bool = False,
    cut: Fraction | float | None = None,
    alt: str = "",
) -> Figure:
    """Each merge names any one leaf of the cluster to draw on the left, one of the right, and the height."""
    steps = list(merges)
    clusters: dict[str, tuple[str, ...]] = {}
    for left, right, _ in steps:
        order = clusters.get(left, (left,)) + clusters.get(right, (right,))
        clusters |= dict.fromkeys(order, order)
    if len(order) != len(clusters) or len(order) != len(steps) + 1:
        raise ValueError("a dendrogram's merges must each join two clusters, and end with one")
    tops = {leaf: (float(place), 0.0) for place, leaf in enumerate(order, 1)}
    layers: list[Layer] = [] if cut is None else [Guide(y=float(cut))]
    for left, right, height in steps:
        start, end, level = tops[left], tops[right], float(height)
        top = (start[0] + end[0]) / 2, level
        layers.append(Curve((start, (start[0], level), (end[0], level), end)))
        if heights:
            layers.append(Label(top, shown(round(level, 2))))
        tops |= {leaf: top for leaf, at in tops.items() if at in (start, end)}
    leaves = Axis("", 0.4, len(order) + 0.6, tuple(range(1, len(order) + 1)), order, hidden=True)
    tallest = max(float(height) for *_, height in steps)
    up = Axis("Height", 0, (1.12 if heights else 1.04) * tallest or 1)
    alt = alt or f"A dendrogram with the leaves {', '.join(sorted(order))}."
    return Figure(alt, leaves, up, tuple(layers), grid=not heights)


class Split(NamedTuple):
    """A tree's node. A case goes to `yes`, on the left, if "variable sign cut" holds. A leaf is a value."""

    variable: str
    cut: Shown
    yes: "Split | Shown"
    no: "Split | Shown"
    sign: str = "<"


def _node(branch: Split | Shown) -> Node:
    if not isinstance(branch, Split):
        return Node(shown(branch))
    return Node(f"{branch.variable} {branch.sign} {shown(branch.cut)}", (_node(branch.yes), _node(branch.no)))


def _in_words(node: Node) -> str:
    if not node.branches:
        return node.text
    return "(if {} then {}, otherwise {})".format(node.text, *map(_in_words, node.branches))


def tree(root: Split | Shown, *, alt: str = "") -> Figure:
    node = _node(root)
    return Figure(alt or f"A decision tree: {_in_words(node)}.", HIDDEN, HIDDEN, tree=node)


def partition(root: Split | Shown, x: Axis, y: Axis, *layers: Layer, alt: str = "") -> Figure:
    """The regions of a tree whose variables are the axes' labels, with a tick at each cut."""
    drawn: list[Layer] = []
    cuts: dict[str, set[float]] = {x.label: set(), y.label: set()}

    def divide(branch: Split | Shown, ranges: dict[str, Point]) -> None:
        across, up = ranges[x.label], ranges[y.label]
        if not isinstance(branch, Split):
            drawn.append(Label((sum(across) / 2, sum(up) / 2), shown(branch)))
            return
        (low, high), cut = ranges[branch.variable], float(branch.cut)
        if not low < cut < high:
            raise ValueError(f"the cut {branch.variable} {branch.sign} {cut:g} lies outside its region")
        cuts[branch.variable].add(cut)
        drawn.append(Curve(xy((cut, cut), up) if branch.variable == x.label else xy(across, (cut, cut))))
        below, above = (branch.yes, branch.no) if branch.sign in "<≤" else (branch.no, branch.yes)
        divide(below, ranges | {branch.variable: (low, cut)})
        divide(above, ranges | {branch.variable: (cut, high)})

    def ticked(axis: Axis) -> Axis:
        ticks = tuple(sorted(cuts[axis.label]))
        labels = tuple(shown(Fraction(str(tick))) for tick in ticks)
        return replace(axis, ticks=ticks, tick_labels=labels) if axis.ticks is None else axis

    divide(root, {axis.label: (float(axis.low), float(axis.high)) for axis in (x, y)})
    alt = alt or f"The plane of {x.label} and {y.label}, divided into rectangles."
    return Figure(alt, ticked(x), ticked(y), (*drawn, *layers))
