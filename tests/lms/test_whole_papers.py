"""What a printed paper has around its problems reaches each platform."""

import pytest
from msgspec.structs import replace
from support.canvas_model import import_canvas
from support.exports import canvas_zip, moodle_backup, moodle_xml
from support.lms_samples import number, papers, visible, written
from support.moodle_backup import Backup
from support.moodle_model import import_moodle

from examsmith.model import Picture
from examsmith.rendering.documents import Layout

# The 97.5th percentile of t with 10 degrees of freedom, and the normal area below 1.96.
T_ENTRY, NORMAL_ENTRY = "<td>2.2281</td>", "<td>0.9750</td>"


def from_xml(layout, quiz):
    return [question.text for pool in import_moodle(moodle_xml(layout, quiz)).values() for question in pool]


def from_backup(layout, quiz):
    return [question.text for _, pool in Backup(moodle_backup(layout, quiz)).slots() for question in pool]


def from_canvas(layout, quiz):
    (imported,) = import_canvas(canvas_zip(layout, quiz))
    return [imported.settings["description"] or "", *(item.text for item in imported.items)]


everywhere = pytest.mark.parametrize("texts", [from_xml, from_backup, from_canvas])


@everywhere
def test_a_problems_table_comes_with_it_unless_the_quiz_says_no(texts):
    quiz = papers(number(), tables=("t",))
    whole = "".join(texts(Layout("Quiz"), quiz))
    assert T_ENTRY in whole and NORMAL_ENTRY not in whole
    assert T_ENTRY not in "".join(texts(Layout("Quiz", z_table=False), quiz))


@pytest.mark.parametrize("texts", [from_xml, from_backup])
def test_in_moodle_it_is_under_every_variant(texts):
    quiz = [*papers(number(), tables=("t",)), *papers(number())]
    assert all(T_ENTRY in text for text in texts(Layout("Quiz"), quiz))


@everywhere
def test_the_cover_instructions_and_formula_sheet_come_first(texts):
    pictures = {"p": Picture("jpeg", 400, 200, b"\xff\xd8 a photograph")}
    layout = Layout("Quiz", "![Logo](picture:p)", cover="No phones.", appendix=r"\(s^2\)", pictures=pictures)
    first, question = texts(replace(layout, tables=("normal",)), papers(number()))
    assert all(piece in first for piece in ("No phones.", '.jpg" alt="Logo"', r"\(s^2\)", NORMAL_ENTRY))
    assert "<img" not in question


@everywhere
def test_an_instructors_part_that_is_drawn_apart_keeps_the_givens_of_earlier_parts(texts):
    quiz = papers(number(prompt="Let n be 12."), written(prompt="Is n large?"), topic="own")
    essay = visible(texts(Layout("Quiz"), quiz)[-1])
    assert essay.index("Let n be 12.") < essay.index("Is n large?")
