from decimal import ROUND_DOWN, ROUND_HALF_UP, Context
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from support.exports import moodle_xml
from support.lms_samples import FIGURE, choice, number, papers, select_all, trap, visible, written
from support.moodle_model import import_moodle

from examsmith.lms.cloze import weights
from examsmith.lms.moodle import moodle_export
from examsmith.marking import mark
from examsmith.model import Picture
from examsmith.rendering.documents import Layout
from examsmith.workers import side_by_side


def only_question(*parts, **fields):
    ((question,),) = import_moodle(moodle_xml(Layout("Quiz"), papers(*parts, **fields))).values()
    return question


def test_each_problem_has_a_category_and_each_essay_another():
    quiz = papers(number(points=2), written(), choice(), count=3)
    categories = import_moodle(moodle_xml(Layout("Quiz 1/2", "Closed *book*."), quiz))
    assert list(categories) == [("Quiz 1/2", "01 pca (3 points)"), ("Quiz 1/2", "01 pca.why (1 point)")]
    clozes, essays = categories.values()
    assert [question.name for question in clozes] == [f"pca, paper 0012{at}" for at in range(3)]
    assert [(question.type, question.mark) for question in clozes] == [("cloze", 3)] * 3
    assert [(question.type, question.mark) for question in essays] == [("essay", 1)] * 3
    assert "The variances are 81 and 9. (b) Say why." in visible(essays[0].text.replace("</p>", "</p> "))
    assert "Names variance." in essays[0].grader_info
    assert "Say why" not in clozes[0].text
    assert all("Closed <em>book</em>." in question.text for question in clozes + essays)


@pytest.mark.parametrize("others", [(), (choice(),)], ids=["numerical", "cloze"])
def test_the_interval_is_the_records_and_each_trap_has_its_own_feedback(others):
    part = number(traps=(trap("sd-share", 0.75), trap("other-end", 0.1)))
    question = only_question(part, *others)
    box = question.boxes[0]
    assert [box.enter(x).fraction for x in (0.8989, 0.899, 0.9, 0.901, 0.9011)] == [0, 1, 1, 1, 0]
    assert visible(box.enter(0.7505).feedback) == "This is what you get by sd-share. Look again."
    assert visible(box.enter(0.1).feedback) == "This is what you get by other-end. Look again."
    assert box.enter(0.5).text == "*"
    assert "Type a decimal with a point" in question.text
    assert question.solution.startswith("<p>Add them.</p>")


def test_a_lopsided_interval_is_kept_and_the_key_is_what_moodle_shows():
    (box,) = only_question(number(value=0.8413, accept=(0.8403, 0.8461))).boxes
    assert box.answers[0].text == "0.8413"
    assert [box.enter(x).fraction for x in (0.8402, 0.8403, 0.8461, 0.8462)] == [0, 1, 1, 0]


def test_traps_that_overlap_give_both_messages():
    (box,) = only_question(number(traps=(trap("first", 0.7515), trap("second", 0.75)))).boxes
    for value in (0.75, 0.7515):
        feedback = box.enter(value).feedback
        assert feedback.index("by first") < feedback.index("by second")


def test_a_gaps_pop_up_needs_no_mathjax():
    part = number(traps=(trap("slip", 0.5, message=r"You took \(\sigma^2 < 1\)."),))
    assert visible(only_question(part, choice()).boxes[0].enter(0.5).feedback).startswith("You took σ² < 1.")


def test_a_count_must_be_exact():
    question = only_question(number(value=3.0, margin=0, unit="count", shown="3"))
    assert [question.boxes[0].enter(x).fraction for x in (3, 3.0001)] == [1, 0]
    assert "whole number" in question.text


def test_a_direction_is_a_gap_a_coordinate_with_a_stated_sign():
    part = number(value=(0.0, -0.6, 0.8), signed=False, traps=(trap("second", (0.0, 0.8, 0.6)),))
    question = only_question(part, number())
    assert [box.weight for box in question.boxes] == [1, 1, 1, 3]
    assert [box.enter(x).fraction for box, x in zip(question.boxes, (0, 0.6, -0.8, 0.9), strict=True)] == [
        1
    ] * 4
    assert "by second" in question.boxes[2].enter(0.6).feedback
    assert question.text.count("first non-zero coordinate is positive") == 1
    assert "1st number: " in question.text and "2nd number: " in question.text


def test_a_trap_with_one_root_of_two_is_known_in_the_box_where_it_is_wrong():
    first, second = only_question(number(value=(2.0, 7.0), traps=(trap("one-root", (7.0,)),))).boxes
    assert "by one-root" in first.enter(7).feedback and second.enter(7).fraction == 1


def test_the_eighth_part_is_not_drawn_as_a_heart():
    text = only_question(*(number(name) for name in "abcdefgh"), statement="Yes (y) or no (n)?").text
    assert all(label in visible(text) and label not in text for label in ("(h)", "(y)", "(n)"))


def test_a_signed_vector_keeps_its_sign():
    question = only_question(number(value=(-1.0, 2.0)))
    assert [box.answers[0].text for box in question.boxes] == ["-1", "2"]
    assert "non-zero" not in question.text


@pytest.mark.parametrize("others", [(), (number(),)], ids=["multichoice", "cloze"])
def test_options_keep_their_letters_math_and_feedback(others):
    part = choice(texts=(r"\(\bar{x} < 3\)", r"\(\{a\}\)"), traps=(trap("wrong-tail", "A"),))
    wrong, right = only_question(part, *others).boxes[0].answers
    assert (wrong.text, wrong.fraction) == (r"A. \(\bar{x} &lt; 3\)", 0)
    assert (right.text, right.fraction, right.feedback) == (r"B. \(\{a\}\)", 1, "")
    assert "by wrong-tail" in wrong.feedback


@pytest.mark.parametrize("others", [(), (number(),)], ids=["multichoice", "cloze"])
def test_each_field_carries_the_figures_that_it_shows(others):
    shown = "![A rising line.](figure:f)"
    question = only_question(choice(texts=(shown, "None")), *others, solution=shown, figures={"f": FIGURE})
    assert 'alt="A rising line."' in question.solution
    assert "<img" in (question.text if others else question.boxes[0].answers[0].text)


@pytest.mark.parametrize(
    ("points", "expected"),
    [([2, 4], [2, 4]), ([2 / 3] * 3, [1, 1, 1]), ([0.5, 0.5, 1], [1, 1, 2]), ([0, 0], [1, 1])],
)
def test_weights(points, expected):
    assert weights(points) == expected


@given(st.lists(st.fractions(1, 20, max_denominator=12), min_size=2, max_size=8))
def test_weights_keep_the_proportion_of_the_points(points):
    whole = weights([float(share) for share in points])
    assert len({weight / share for weight, share in zip(whole, points, strict=True)}) == 1


@pytest.mark.parametrize(("others", "share"), [((), 0.3333333), ((number(),), 1)], ids=["alone", "cloze"])
def test_select_all_has_tick_boxes_and_a_wrong_tick_forfeits_the_mark(others, share):
    question = only_question(select_all(), *others)
    assert question.boxes[0].several and "Select all that apply" in question.text
    assert [answer.fraction for answer in question.boxes[0].answers] == pytest.approx(
        [share, -1, share, share]
    )


def test_an_instructors_picture_travels_as_it_is():
    pictures = {"p": Picture("jpeg", 400, 200, b"\xff\xd8 a photograph")}
    question = only_question(number(), statement="![A <plot>](picture:p)", pictures=pictures)
    assert '.jpg" alt="A &lt;plot&gt;" width="400"' in question.text


@pytest.mark.parametrize(("credit", "kind"), [(0.25, "numerical"), (0.35, "cloze"), (0.375, "cloze")])
def test_a_trap_earns_its_credit_even_where_moodle_has_no_such_share(credit, kind):
    traps = (trap("near", 0.6655), replace(trap("kind", 0.66667), credit=credit))
    question = only_question(number(traps=traps))
    assert question.type == kind
    assert [question.boxes[0].enter(x).fraction for x in (0.665, 0.666, 0.67, 0.68)] == [0, credit, credit, 0]
    wrong, _ = only_question(choice(traps=(replace(trap("kind", "A"), credit=credit),))).boxes[0].answers
    assert wrong.fraction == credit


def test_a_key_rounded_too_far_earns_what_grade_gives():
    data = moodle_xml(Layout("Quiz"), papers(number(value=0.63667)), imprecise_credit=0.4)
    ((question,),) = import_moodle(data).values()
    assert [question.boxes[0].enter(x).fraction for x in (0.637, 0.64, 0.63, 0.6, 0.635)] == [
        1,
        0.4,
        0.4,
        0,
        0,
    ]


@given(st.decimals("0.01", "9999", places=5), st.sampled_from([-1, 1]), st.sampled_from(["plain", "money"]))
def test_moodle_and_the_marker_agree_on_every_shortening(size, sign, unit):
    value = sign * size
    part = number(value=float(value), margin=0.01 if unit == "money" else float(size) / 1000, unit=unit)
    (box,) = only_question(part).boxes
    for figures, way in product(range(1, 7), (ROUND_HALF_UP, ROUND_DOWN)):
        typed = f"{Context(figures, way).normalize(value):f}"
        share = {"right": 1, "imprecise": 0.5}.get(mark(part, typed).verdict, 0)
        assert box.enter(float(typed)).fraction == share, typed


def test_categories_that_are_shared_out_make_the_same_file():
    quiz = papers(number(), written("why"), written("how"), count=2)
    alone = moodle_xml(Layout("Quiz"), quiz)
    assert list(side_by_side([moodle_export(Layout("Quiz"), quiz, {})])) == [alone]
