import io
import zipfile
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.canvas_model import import_canvas
from support.exports import canvas_zip
from support.lms_samples import FIGURE, choice, number, papers, problem, select_all, trap, written

from examsmith.errors import InputError
from examsmith.lms.tags import TagIndex
from examsmith.model import Paper
from examsmith.rendering.documents import Layout

PARTS = (number(points=2), number("loading", (-0.6, 0.8), signed=False), choice(), written())


def only_item(part, **fields):
    (quiz,) = import_canvas(canvas_zip(Layout("Quiz"), papers(part, **fields)))
    (item,) = quiz.items
    return item


def test_one_quiz_draws_a_self_contained_item_for_each_blank():
    (quiz,) = import_canvas(canvas_zip(Layout("Quiz", "Closed *book*."), papers(*PARTS, count=3)))
    assert [(worth, len(items)) for worth, items in quiz.groups] == [
        (2, 3),
        (0.5, 3),
        (0.5, 3),
        (1, 3),
        (1, 3),
    ]
    assert [items[2].title for _, items in quiz.groups] == [
        f"pca.{name}, paper 00122"
        for name in ("share", "loading coordinate 1", "loading coordinate 2", "which", "why")
    ]
    assert all("81 and 9" in item.text and "Use the numbers in this" in item.text for item in quiz.items)
    first, second, essay = (quiz.groups[at][1][0] for at in (1, 2, 4))
    assert first.accepts(0.6) and second.accepts(-0.8) and "first non-zero coordinate" in second.text
    assert "only the 2nd number" in second.text
    assert essay.type == "essay_question" and "Variances add." in essay.solution
    assert quiz.settings["description"] == "<p>Closed <em>book</em>.</p>"
    assert (quiz.settings["points_possible"], quiz.settings["available"]) == ("5", "false")


def test_one_quiz_a_version_repeats_the_statement_and_names_no_student():
    quizzes = import_canvas(canvas_zip(Layout("Quiz"), papers(*PARTS, count=2), one_quiz_a_version=True))
    assert [quiz.settings["title"] for quiz in quizzes] == ["Quiz (version 1)", "Quiz (version 2)"]
    assert [item.points for item in quizzes[1].items] == [2, 0.5, 0.5, 1, 1]
    assert all(item.title.endswith("paper 00121") and "81 and 9" in item.text for item in quizzes[1].items)
    assert quizzes[1].settings["only_visible_to_overrides"] == "true"


def test_every_draw_has_the_same_total_even_if_vectors_differ_in_length():
    vectors = [(1.0, 2.0), (1.0, 2.0, 3.0, 4.0)]
    quiz = [Paper(str(len(value)), "", (problem(number(value=value, points=2)),)) for value in vectors]
    (imported,) = import_canvas(canvas_zip(Layout("Quiz"), quiz))
    assert [worth for worth, _ in imported.groups] == [0.5] * 4
    assert {item.points for item in imported.items} == {0.5}


def test_a_trap_earns_nothing_and_is_described_after_a_wrong_answer():
    item = only_item(number(traps=(trap("sd-share", 0.75),)))
    assert item.listed == [(Decimal("0.9"), Decimal("0.001"))]
    assert "by sd-share" in item.after_wrong
    assert "Type a decimal with a point" in item.text


def test_a_choice_has_its_own_feedback():
    wrong, right = only_item(choice(traps=(trap("swapped", "A"),))).choices
    assert (wrong.text, wrong.right, right.text, right.right) == ("A. Left", False, "B. Right", True)
    assert "by swapped" in wrong.feedback and not right.feedback


def test_a_key_too_small_for_four_decimals_is_entered_scaled():
    item = only_item(number(value=0.00123, margin=0.0000123))
    assert "Multiply your answer by 1,000" in item.text
    assert [item.accepts(x) for x in (1.23, 1.2423, 1.25, 0.00123)] == [True, True, False, False]


def test_a_huge_key_is_written_in_full():
    ((exact, margin),) = only_item(number(value=2e15, margin=2e12)).listed
    assert (str(exact), str(margin)) == ("2000000000000000", "2000000000000")


def test_a_key_of_zero_is_not_scaled():
    item = only_item(number(value=0.0, margin=0.00005))
    assert item.accepts(0) and "Multiply" not in item.text


def test_widening_never_takes_in_a_trap():
    part = number(value=0.01235, margin=0.00011, traps=(trap("near", 0.0125, 0.00001),))
    item = only_item(part)
    assert item.accepts(12.35) and not item.accepts(12.5)


@given(
    st.floats(1, 10), st.integers(-9, 7), st.sampled_from([-1, 1]), st.floats(0.001, 0.01), st.floats(1, 3)
)
def test_canvas_takes_all_that_the_record_accepts_and_little_more(size, exponent, sign, share, lopsided):
    value = sign * size * 10.0**exponent
    low, high = value - abs(value) * share, value + abs(value) * share * lopsided
    part = number(value=value, accept=(low, high))
    item = only_item(part)
    scale = 10 ** TagIndex(papers(part)).find(item.text).blanks[0].power
    assert (f"by {scale:,} before" in item.text) == (scale > 1)
    width, ((exact, margin),) = (high - low) * scale, item.listed
    assert -1e-6 * width <= low * scale - float(exact - margin) <= 0.0002 + 1e-6 * width
    assert -1e-6 * width <= float(exact + margin) - high * scale <= 0.0002 + 1e-6 * width
    assert 2 * margin <= 2.5 * width


def test_display_math_is_written_so_that_canvas_loads_mathjax():
    item = only_item(number(), statement=r"Let \[x < 1.\]")
    assert r"\(\displaystyle x &lt; 1.\)" in item.text and r"\[" not in item.text


def test_a_figure_is_packed_once_and_only_if_shown():
    figures = {"f": FIGURE, "unused": FIGURE.__class__("Other", FIGURE.x, FIGURE.y, ())}
    data = canvas_zip(Layout("Quiz"), papers(*PARTS, count=2, statement="![Line](figure:f)", figures=figures))
    assert all("<img" in item.text for item in import_canvas(data)[0].items)
    assert sum(name.endswith(".png") for name in zipfile.ZipFile(io.BytesIO(data)).namelist()) == 1


def test_packages_share_no_ident_unless_they_are_the_same():
    packages = [
        canvas_zip(Layout("Quiz"), papers(number())),
        canvas_zip(Layout("Quiz"), papers(number()), one_quiz_a_version=True),
        canvas_zip(Layout("Retake"), papers(number())),
        canvas_zip(Layout("Quiz"), papers(number(value=0.8))),
    ]
    assert len({import_canvas(data)[0].items[0].ident for data in packages}) == 4
    assert canvas_zip(Layout("Quiz"), papers(number())) == packages[0]
    entries = zipfile.ZipFile(io.BytesIO(packages[0])).infolist()
    assert {entry.date_time for entry in entries} == {(1980, 1, 1, 0, 0, 0)}


@pytest.mark.parametrize("one_quiz_a_version", [False, True])
def test_a_text_that_canvas_would_discard_is_refused(one_quiz_a_version):
    with pytest.raises(InputError, match=r"problem 'pca' of paper '00120' is 2\d,\d+ characters"):
        canvas_zip(Layout("Quiz"), papers(*PARTS, statement="word " * 4100), one_quiz_a_version)


def test_select_all_is_a_multiple_answers_question():
    item = only_item(select_all())
    assert item.type == "multiple_answers_question"
    assert [option.right for option in item.choices] == [True, False, True, True]
