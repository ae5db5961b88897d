"""The printed sheet and its file of positions."""

import json

import numpy as np
import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from support.scans import Printed, choice, number, paper, vector, written

from examsmith.errors import InputError
from examsmith.model import TrapValue
from examsmith.rendering.documents import Layout
from examsmith.sheets import geometry
from examsmith.sheets.form import WIDTHS, Field, Form, form_for
from examsmith.sheets.printing import render_sheets

MIXED = [number(), vector(), choice(10), choice(4, many=True), written()]


def sides(parts, shared=False):
    return geometry.sides(form_for([paper("1", parts)], shared))


@pytest.mark.parametrize("shared", [False, True])
@pytest.mark.parametrize(
    "parts",
    [
        [number()] * 15,
        [number("-123.4567")] * 15,
        *([choice(size, many)] * 60 for size in (5, 6, 10) for many in (False, True)),
    ],
)
def test_fifteen_numbers_or_sixty_options_fit_on_a_side(parts, shared):
    assert len(sides(parts, shared)) == 1


@given(
    st.lists(
        st.tuples(st.sampled_from(["number", "vector", "one", "many", "written"]), st.integers(2, 10)),
        min_size=1,
        max_size=25,
    ),
    st.sampled_from(WIDTHS),
    st.booleans(),
)
def test_slots_stay_in_the_frame_and_apart(kinds, width, shared):
    fields = (
        Field(f"q{n}", "", kind, 1 if kind == "number" else size) for n, (kind, size) in enumerate(kinds)
    )
    for side in geometry.sides(Form(tuple(fields), width, shared)):
        codes = [(x, y, x + geometry.CODE_SIDE, y + geometry.CODE_SIDE) for x, y in geometry.CODE_PLACES]
        areas = np.array([*codes, side.samples.area, *(slot.area for slot in side.slots)])
        assert (areas >= 0).all() and (areas[:, 2:] <= np.add(geometry.FRAME, 0.01)).all()
        overlap = (areas[:, None, :2] + 0.01 < areas[:, 2:]).all(axis=2)
        assert (overlap & overlap.T).sum() == len(areas)


@pytest.mark.parametrize("size", ["letter", "a4"])
def test_each_listed_position_is_the_centre_of_a_printed_ring(size):
    printed = Printed.of([paper("7", MIXED)], size=size)
    # Only black, since a row may stand on a grey rule.
    ink = 255.0 * (np.asarray(printed.document[0].render(20 * 25.4 / 72, grayscale=True).to_pil()) < 110)
    steps = np.arange(-38, 38) + 0.5
    ring = np.abs(np.hypot(steps[:, None], steps) - 33) < 5
    listed = [b for key in ("bubbles", "id_bubbles", "no_bubbles") for b in printed.sheets[0][key]]
    assert len(listed) == 3 * 8 * 13 + 10 + 4 + 100 + 4
    for bubble in listed:
        x, y = round(bubble["x"] * 20), round(bubble["y"] * 20)
        patch = ink[y - 38 : y + 38, x - 38 : x + 38] * ring
        centre = np.array([(patch * steps).sum(), (patch.T * steps).sum()]) / patch.sum()
        assert patch.sum() > 150_000 and np.abs(centre).max() < 2, bubble


def test_the_sheet_is_the_same_whatever_the_answer_and_wide_enough_for_a_trap():
    trap = TrapValue("t", -12345.678, "", (), "", "")
    papers = [
        paper("1", [number("0.5000"), number("2.0000")], "Ada"),
        paper("2", [replace(number("-7.2500"), traps=(trap,)), number("1.0000")], "Bo"),
    ]
    printed = Printed.of(papers)
    first, second = printed.sheets
    assert [(s["paper"], s["page"]) for s in printed.sheets] == [("1", 1), ("2", 2)]
    assert first["bubbles"] == second["bubbles"]
    for part in ("q1.x", "q2.x"):
        assert {b["column"] for b in first["bubbles"] if b["part"] == part} == set(range(len("-12345.6780")))
    below_names = [np.asarray(page.render(1).to_pil())[70:720] for page in printed.document]
    assert (below_names[0] == below_names[1]).all()


def test_a_key_too_long_for_any_grid_is_refused():
    with pytest.raises(InputError, match=r"'q1\.x' is too long"):
        form_for([paper("1", [number("1" * 30)])], False)


def test_names_and_titles_are_printed_as_typed():
    name, title = 'Sam #1 $5 *b* @c "]', "Quiz #2: 80% & R_1"
    files, notes = render_sheets([paper("0_1", [choice()], name)], Layout(title, ""))
    text = pypdfium2.PdfDocument(files["answer-sheets.pdf"])[0].get_textpage().get_text_range()
    assert name in text and title in text and "0_1" in text and not notes
    assert json.loads(files["answer-sheets.json"])["format"] == 1


@pytest.mark.parametrize(("duplex", "sheets"), [(False, [1, 3]), (True, [2, 6])])
def test_each_paper_can_be_followed_by_its_own_sheet(duplex, sheets):
    papers = [paper("1", [choice()], "Ada"), paper("2", [choice()], "Bo")]
    files, _ = render_sheets(papers, Layout("Quiz", "", duplex=duplex), attached=True)
    texts = [
        p.get_textpage().get_text_range() for p in pypdfium2.PdfDocument(files["papers-with-sheets.pdf"])
    ]
    assert [n for n, text in enumerate(texts) if "Answer sheet" in text] == sheets
    assert "Ada" in texts[sheets[0]] and "Bo" in texts[sheets[1]]
