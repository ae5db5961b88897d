import io
import math
from itertools import combinations

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.console import Console
from scipy import stats
from scipy.cluster import hierarchy

from examsmith import authoring as a
from examsmith.model.figure import Axis, Curve, ErrorBars, Figure, Guide, Label, Points
from examsmith.rendering.figures import html, size
from examsmith.rendering.figures.characters import in_characters
from examsmith.rendering.figures.drawing import FONT_SIZE, Box, text_width
from examsmith.rendering.figures.layout import lay_out
from examsmith.rendering.prose import narrowed, to_markdown
from examsmith.rendering.terminal import print_markdown

RULES = a.Split("Age", 45, a.Split("Income", 30, 12.5, -8), 17)
PLANE = Axis("Age", 20, 70), Axis("Income", 0, 60)
MERGES = [("A", "D", 1.2), ("B", "E", 2), ("C", "A", 3.1), ("D", "B", 6)]
VALUES = [0.3, -1.2, 2.5, 0.1, -0.4, 0.9, -2.2, 0.5, 1.1, -0.7, 0.2, 4.0]
PATHS = [Curve(((0, start), (5, 0)), label=f"X{n}") for n, start in enumerate([3, 2.95, 2.9, -1])]
DRAWN = {
    "tree": a.tree(RULES),
    "partition": a.partition(RULES, *PLANE),
    "dendrogram": a.dendrogram(MERGES, heights=True, cut=4),
    "correlogram": a.correlogram([0.7**lag for lag in range(1, 21)], 100),
    "residuals": a.residual_plot(range(12), VALUES),
    "qq": a.qq_plot(VALUES),
    "paths": a.plot("Paths", "λ", "Coefficient", Guide(y=0), *PATHS),
    "errors": a.plot("Errors", "Size", "Error", ErrorBars(((1, 5), (2, 4)), (0.5, 0.5))),
}
DRAWN["panels"] = a.panels("Five", list(DRAWN.values())[1:6])


def assert_words_are_inside_and_apart(drawing):
    boxes = []
    for text in drawing.texts:
        if text.upright:
            wide = text_width(text.text)
            left = text.at[0] - {"start": 0, "middle": wide / 2, "end": wide}[text.anchor]
            boxes.append(Box(left, text.at[1] - 0.7 * FONT_SIZE, left + wide, text.at[1] + 1))
    page = Box(0, 0, drawing.width, drawing.height)
    assert all(page.holds(box[:2]) and page.holds(box[2:]) for box in boxes)
    assert not any(one.overlap(other) for one, other in combinations(boxes, 2))


@pytest.mark.parametrize("name", DRAWN)
def test_a_diagram_is_stored_whole_and_can_be_read_on_a_phone_and_in_a_terminal(name):
    figure = msgspec.json.decode(msgspec.json.encode(DRAWN[name]), type=Figure)
    assert figure == DRAWN[name]
    assert_words_are_inside_and_apart(lay_out(figure))
    # A phone 390 px wide leaves about 330 px.
    assert FONT_SIZE * 330 / size(narrowed(figure))[0] >= (10.5 if figure.panels else 12)
    drawn = in_characters(figure, 72)
    assert max(map(len, drawn.split("\n"))) <= 72
    assert all(text.text in drawn for text in lay_out(figure).texts)


leaves = st.sampled_from([1, 12.5, "No claim", 12_000])
trees = st.recursive(
    leaves, lambda branch: st.builds(a.Split, st.sampled_from(["X", "Driver age"]), leaves, branch, branch)
)


@settings(max_examples=40)
@given(trees)
def test_no_tree_has_words_that_collide(root):
    assert_words_are_inside_and_apart(lay_out(a.tree(root)))


def test_yes_is_the_left_branch_in_print_and_the_first_in_a_terminal():
    at = {text.text: text.at[0] for text in lay_out(a.tree(a.Split("Age", 45, "young", "old"))).texts}
    assert max(at["yes"], at["young"]) < at["Age < 45"] < min(at["no"], at["old"])
    assert in_characters(DRAWN["tree"], 80).split("\n") == [
        "Age < 45",
        "├─ yes: Income < 30",
        "│   ├─ yes: 12.5",
        "│   └─ no: −8",
        "└─ no: 17",
    ]


@pytest.mark.parametrize(("sign", "side"), [("<", 32.5), ("≤", 32.5), ("≥", 57.5), (">", 57.5)])
def test_a_partition_puts_each_value_where_its_rules_hold(sign, side):
    figure = a.partition(RULES._replace(sign=sign), *PLANE)
    regions = {layer.text: layer.at for layer in figure.layers if isinstance(layer, Label)}
    assert regions == {"12.5": (side, 15), "−8": (side, 45), "17": (90 - side, 30)}
    with pytest.raises(ValueError, match="outside its region"):
        a.partition(a.Split("Age", 45, a.Split("Age", 50, 1, 2), 3), *PLANE)


def test_a_dendrogram_is_the_one_that_scipy_draws():
    steps = [[0, 3, 1.2, 2], [1, 4, 2, 2], [2, 5, 3.1, 3], [7, 6, 6, 5]]
    theirs = hierarchy.dendrogram(steps, no_plot=True, labels=list("ABCDE"))
    ours = a.dendrogram(MERGES)
    assert list(ours.x.tick_labels) == theirs["ivl"]
    brackets = zip(theirs["icoord"], theirs["dcoord"], strict=True)
    assert {curve.points for curve in ours.layers} == {
        a.xy((x / 10 + 0.5 for x in xs), ys) for xs, ys in brackets
    }
    assert "1.2" not in ours.alt and "A, B, C, D, E" in ours.alt


def test_a_qq_plot_and_a_correlogram_have_the_usual_lines():
    line, points = DRAWN["qq"].layers
    assert [x for x, _ in points.points] == pytest.approx(
        stats.norm.ppf([(rank + 0.5) / 12 for rank in range(12)]), abs=1e-5
    )
    (x1, y1), (x2, y2) = line.points
    assert (y2 - y1) / (x2 - x1) == pytest.approx(stats.iqr(VALUES, scale="normal"), rel=1e-4)
    assert [layer.y for layer in DRAWN["correlogram"].layers[:3]] == [0, -0.2, 0.2]


@given(st.lists(st.integers(-(10**6), 10**6), min_size=1, max_size=6), st.sampled_from([1e-6, 0.01, 1, 7.3]))
def test_a_plots_range_holds_its_points_and_has_a_scale(values, scale):
    points = a.xy(range(len(values)), (value * scale for value in values))
    figure = a.plot("", "x", "y", Points(points))
    assert all(figure.y.low < y < figure.y.high and math.isfinite(y) for _, y in points)
    assert len(lay_out(figure).marks) == len(values)


def test_the_terminal_and_bare_markdown_draw_the_figure():
    prose, figures = "Look.\n\n![x](figure:f)", {"f": DRAWN["residuals"]}
    console = Console(file=io.StringIO(), width=60)
    print_markdown(prose, figures, console=console)
    for shown in (console.file.getvalue(), to_markdown(prose, figures)):
        assert shown.split("Residual")[1].split("Fitted")[0].count("o") == len(VALUES)


def test_panels_on_a_page_are_one_image_to_a_screen_reader():
    shown = html(DRAWN["panels"])
    assert shown.count("<svg") == 5 and shown.count('role="img"') == 1 and 'aria-label="Five"' in shown
