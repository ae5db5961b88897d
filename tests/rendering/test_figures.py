import io
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree
from PIL import Image
from support.sample_papers import FIGURES

from examsmith.errors import InputError
from examsmith.model import Axis, Figure, Points
from examsmith.rendering.figures import png, pngs, size, svg
from examsmith.rendering.figures.drawing import FONT_SIZE, Box, text_width
from examsmith.rendering.figures.layout import lay_out
from examsmith.rendering.figures.ticks import ticks


@pytest.mark.parametrize("name", FIGURES)
def test_a_figure_has_its_alt_text_and_stays_inside_its_picture(name):
    figure = FIGURES[name]
    assert etree.fromstring(svg(figure)).findtext("{*}title") == figure.alt
    drawing = lay_out(figure)
    points = [point for shape in drawing.lines + drawing.polygons for point in shape.points]
    assert all(0 <= x <= drawing.width and 0 <= y <= drawing.height for x, y in points)


def test_png_is_twice_the_size_on_screen():
    picture = png(FIGURES["scree"])
    assert int.from_bytes(picture[16:20]) == pytest.approx(size(FIGURES["scree"])[0] * 8 / 3, abs=1)


def test_a_figure_is_the_same_picture_alone_and_among_others():
    together = pngs(list(FIGURES.values()))
    assert together == [png(figure) for figure in FIGURES.values()]
    assert all(Image.open(io.BytesIO(picture)).getextrema() == (0, 255) for picture in together)


@pytest.mark.parametrize(
    ("low", "high", "labels"),
    [(0, 1, "0.0 0.2 0.4 0.6 0.8 1.0"), (-2.5, 2.5, "−2 −1 0 1 2"), (0, 42_000, "0 20,000 40,000")],
)
def test_ticks_are_round(low, high, labels):
    assert [label for _, label in ticks(Axis("", low, high), 150)] == labels.split()


@given(st.lists(st.tuples(st.integers(0, 20), st.integers(0, 10)), min_size=2, max_size=7, unique=True))
def test_labels_clear_one_another(points):
    names = tuple(f"P{number}" for number in range(len(points)))
    figure = Figure("", Axis("", 0, 20), Axis("", 0, 10), (Points(tuple(points), labels=names),))
    texts = [text for text in lay_out(figure).texts if text.text in names]
    assert len(texts) == len(names)
    boxes = [Box.around(text.at, text_width(text.text), FONT_SIZE) for text in texts]
    assert not any(one.overlap(other) for one, other in combinations(boxes, 2))


def test_an_axis_of_no_length_is_refused():
    with pytest.raises(InputError, match="no length"):
        svg(Figure("Flat", Axis("", 1, 1), Axis("", 0, 1), ()))


def test_markers_shrink_in_a_panel_but_not_in_a_tall_narrow_plot():
    dots = Points(((1, 1), (2, 9)), legend="Cases")
    plot = Figure("Two cases", Axis("x", 0, 3), Axis("y", 0, 10), (dots,), equal_scales=True)
    assert len({mark[2] for mark in lay_out(plot).marks}) == 1
    assert min(mark[2] for mark in lay_out(Figure("Twice", panels=(plot, plot))).marks) < 1
