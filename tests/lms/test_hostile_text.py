"""Whatever an instructor types stays text, and changes no mark."""

import html

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from support.canvas_model import import_canvas
from support.exports import canvas_zip, moodle_xml
from support.lms_samples import choice, number, problem, trap, visible
from support.moodle_model import import_moodle

from examsmith.model import Paper
from examsmith.rendering.documents import Layout
from examsmith.rendering.prose import escape_markdown

PIECES = [
    *"}{#~<>&\\=%\"'/$:*",
    *("]]>", "{1:SA:=x}", "{:NUMERICAL:=1}", "{#1}", "&amp;", "&#125;", "%100%", "<script>", "é中😀", "a b"),
]
hostile = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join)


def quiz_of(text):
    prose = escape_markdown(text)
    parts = (
        number(prompt=prose, traps=(trap("slip", 0.5, message=prose),)),
        choice(texts=(prose, prose), traps=(trap("slip", "A", message=prose),)),
    )
    return [Paper(text, text, (problem(*parts, id=text, statement=prose, solution=prose),))]


@pytest.mark.parametrize("parser", ["new", "old"])
@given(text=hostile)
@example(text="".join(PIECES))
@example(text="a\\")
@example(text="a&")
@example(text="/")
def test_moodle(parser, text):
    data = moodle_xml(Layout(text, escape_markdown(text)), quiz_of(text))
    (((title, _), (question,)),) = import_moodle(data, parser).items()
    numeric, options = question.boxes
    assert visible(title) == text
    assert visible(question.name) == f"{text}, paper {text[:79] + '…' if len(text) > 80 else text}"
    assert visible(question.text).count(text) >= 3 and visible(question.solution).startswith(f"{text} Traps.")
    assert [(visible(a.text), a.fraction) for a in options.answers] == [(f"A. {text}", 0), (f"B. {text}", 1)]
    assert numeric.enter(0.9).fraction == 1
    for feedback in (numeric.enter(0.5).feedback, options.answers[0].feedback):
        assert visible(feedback) == f"{text} Look again."


@given(text=hostile)
@example(text="".join(PIECES))
def test_canvas(text):
    (quiz,) = import_canvas(canvas_zip(Layout(text, escape_markdown(text)), quiz_of(text)))
    numeric, options = quiz.items
    assert quiz.settings["title"] == visible(quiz.settings["description"]) == text
    assert visible(numeric.solution).startswith(f"{text} Traps.")
    assert numeric.title.startswith(text) and numeric.accepts(0.9) and text in visible(numeric.after_wrong)
    assert [(visible(c.text), c.right) for c in options.choices] == [
        (f"A. {text}", False),
        (f"B. {text}", True),
    ]


@pytest.mark.parametrize("text", ["a\x00b\x0b\x1b\uffff&#12;c", "a]]\x01>b", "x" * 5000, "<&" * 500])
def test_control_characters_and_long_names_leave_files_that_import(text):
    quiz = [Paper(text, text, (problem(number(), choice(), id=text, statement=html.escape(text)),))]
    ((question,),) = import_moodle(moodle_xml(Layout(text, text), quiz)).values()
    assert question.mark == 2
    assert len(import_canvas(canvas_zip(Layout(text, text), quiz))[0].items) == 2


def test_two_dollar_signs_do_not_open_math():
    (quiz,) = import_canvas(canvas_zip(Layout("Quiz"), quiz_of("$$ or $$$")))
    assert "$$" not in quiz.items[0].text and "$$ or $$$" in visible(quiz.items[0].text)
