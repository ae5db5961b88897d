import pytest
from support.canvas_model import import_canvas
from support.exports import canvas_zip, moodle_xml
from support.lms_samples import choice, number, papers, problem, visible, written
from support.moodle_model import import_moodle

from examsmith.lms.tags import TagIndex, has_tag, problem_code, reported_option
from examsmith.rendering.documents import Layout

QUIZ = papers(number(), written(), number("loading", (0.6, 0.8)), choice(), count=3)
INDEX = TagIndex(QUIZ)
CODE = problem_code(QUIZ[1].problems[0])


def asked(text):
    found = INDEX.find(text)
    return found.paper.id, [(blank.part.name, blank.coordinate) for blank in found.blanks]


def test_a_moodle_question_is_found_from_the_start_of_its_visible_text():
    clozes, essays = import_moodle(moodle_xml(Layout("Quiz"), QUIZ)).values()
    gaps = [("share", None), ("loading", 0), ("loading", 1), ("which", None)]
    assert [asked(visible(cloze.text)[:30]) for cloze in clozes] == [(paper.id, gaps) for paper in QUIZ]
    assert asked(visible(essays[2].text)[:30]) == ("00122", [("why", None)])


def test_a_canvas_item_is_found_from_the_start_of_its_visible_text():
    (quiz,) = import_canvas(canvas_zip(Layout("Quiz"), QUIZ))
    blanks = [("share", None), ("why", None), ("loading", 0), ("loading", 1), ("which", None)]
    found = [asked(f"4711: {visible(items[1].text)[:30]}") for _, items in quiz.groups]
    assert found == [("00121", [blank]) for blank in blanks]


def test_students_see_no_id_name_or_seed():
    (quiz,) = import_canvas(canvas_zip(Layout("Quiz"), QUIZ))
    questions = [
        question for pool in import_moodle(moodle_xml(Layout("Quiz"), QUIZ)).values() for question in pool
    ]
    for text in [item.text for item in quiz.items + questions]:
        assert not any(private in text for private in ("0012", "Student", "secret"))


def test_the_code_is_fixed_for_good_and_does_not_depend_on_the_key():
    # Results are read long after an export, perhaps by a later release.
    assert problem_code(problem(number())) == problem_code(problem(number(value=0.1))) == "W7DESF4D6N"


def test_a_tag_survives_a_change_of_case_and_a_wrapped_line():
    assert asked(f"[REF\n{CODE.lower()}-3v2]The variances") == ("00121", [("loading", 1)])


@pytest.mark.parametrize(
    "tag", ["[ref AAAAAAAAAA]", f"[ref {CODE}-9]", f"[ref {CODE}-0]", f"[ref {CODE}-3V3]"]
)
def test_a_tag_of_another_quiz_is_not_found(tag):
    assert has_tag(tag) and INDEX.find(tag) is None


@pytest.mark.parametrize(
    ("cell", "answers"),
    [
        ("part 1: 0.9; part 2: -0,6; part 3: ; part 4: B. Up; down", ["0.9", "-0,6", "", "B. Up; down"]),
        ("Teil 1: 0.9; Teil 2: 1; Teil 3: 2; Teil 4: A. Left", ["0.9", "1", "2", "A. Left"]),
        ("partie 1\xa0: 0.9; partie 2 : 1; partie 3 : 2; partie 4 : ", ["0.9", "1", "2", ""]),
        ("part 1: 1; part 2: 2; part 3: 3; part 4: A. x; step 1: y", ["1", "2", "3", "A. x; step 1: y"]),
        ("-", ["", "", "", ""]),
    ],
)
def test_a_cloze_response_is_split_into_its_gaps(cell, answers):
    assert INDEX.find(f"[ref {CODE}]").answers(cell) == answers


@pytest.mark.parametrize(
    ("reported", "label"), [("B. Right", "B"), (" a.", "A"), ("Right", None), ("E. x", None)]
)
def test_an_option_is_known_by_its_letter(reported, label):
    option = reported_option(choice(), reported)
    assert (option and option.label) == label
