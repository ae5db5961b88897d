"""A copier's threshold loses light pencil, or makes an erasure solid."""

import pytest
from support.scan_trial import trial
from support.scans import HANDS, NO, Hand, Printed, choice, number, paper, side_reader

from examsmith.sheets.store import RESCAN

PARTS = [number()] * 5 + [choice()] * 10 + [choice(5, many=True)] * 3
NUMBERS = ["-12.75", "19/30", "0.4086"]
LETTERS = "ABCDEAB"
# Out of 255. An erasure of 0.26 is solid at the first, and pencil of 0.38 is white at the last.
DARK, MIDDLING, PALE = 200, 165, 130
LIGHT = Hand("disc", (0.38, 0.38))


@pytest.fixture(scope="module")
def quiz(tmp_path_factory):
    papers = [paper("007", PARTS, "Ada")]
    return Printed.of(papers), side_reader(tmp_path_factory.mktemp("quiz"), papers)


def answered(printed, hand=HANDS["pen"], thorough=True):
    """With q4, q5, q13 to q15, q17 and q18 left blank. Also gives what the others should read as."""
    sheet = printed.sheet(0, hand)
    sheet.thorough = thorough
    texts = {f"q{n}.x": text for n, text in [*enumerate(NUMBERS, 1), *enumerate(LETTERS, 6), (16, "AD")]}
    for part, text in texts.items():
        sheet.answer(part, text)
    return sheet, texts | {"q16.x": "A, D"}


def test_an_erasure_that_comes_out_solid_is_no_answer(quiz):
    printed, read = quiz
    sheet, texts = answered(printed)
    sheet.answer("q4.x", "0.25").rub_out("q4.x", 4, "7", 0.26)
    sheet.answer("q13.x", "A").rub_out("q13.x", 0, "C", 0.26)
    sheet.rub_out("q14.x", 0, "B", 0.26)
    sheet.answer("q17.x", "B").rub_out("q17.x", 0, "E", 0.26)
    sheet.rub_out("q18.x", 0, "A", 0.26)
    doubts = {"q4.x": RESCAN, "q13.x": "two marks", "q14.x": RESCAN, "q17.x": "both a letter and its “no”"}
    assert read(sheet.black_and_white(DARK)) == texts | doubts | {"q5.x": "", "q15.x": "", "q18.x": RESCAN}


@pytest.mark.parametrize("cut", [DARK, MIDDLING, PALE])
def test_options_with_nothing_to_confirm_them_wait_only_in_a_dark_scan(quiz, cut):
    printed, read = quiz
    sheet, texts = answered(printed, thorough=False)
    found = {part: text for part, text in read(sheet.black_and_white(cut)).items() if text}
    assert found == {
        part: RESCAN if cut == DARK and text[0].isalpha() else text for part, text in texts.items()
    }


def test_a_last_digit_or_a_letter_that_is_not_written_waits_where_the_others_are(quiz):
    printed, read = quiz
    sheet, _ = answered(printed)
    sheet.answer("q4.x", "0.25").mark("q4.x", 4, "7", darkness=0.45)
    sheet.mark("q13.x", 0, "B", darkness=0.45)
    found = read(sheet.black_and_white(MIDDLING))
    assert found["q4.x"] == "a last digit with no writing above it"
    assert found["q13.x"] == "a mark with no letter beside it"


def test_light_pencil_is_read_by_the_bolder_print_and_what_may_have_vanished_waits(quiz):
    printed, read = quiz
    sheet, texts = answered(printed, LIGHT)
    sheet.rub_out("q1.x", 1, "8")
    sheet.answer("q4.x", "125").mark("q4.x", 1, ".")
    sheet.write("q5.x", 0, "4")
    sheet.answer("q13.x", "A").mark("q13.x", 0, "D")
    sheet.cross_out("q14.x", 0, "C")
    sheet.answer("q17.x", "B").mark("q17.x", NO, "B")
    sheet.mark("q18.x", 0, "A")
    doubts = {"q4.x": "two marks in a column", "q13.x": "two marks", "q17.x": "both a letter and its “no”"}
    lost = dict.fromkeys(["q5.x", "q14.x", "q15.x", "q18.x"], RESCAN)
    assert read(sheet.black_and_white(PALE)) == texts | doubts | lost


def test_a_few_faded_marks_could_be_erasures_so_the_side_waits(quiz):
    printed, read = quiz
    sheet = printed.sheet(0, LIGHT)
    for part in range(6, 11):
        sheet.answer(f"q{part}.x", "B")
    assert set(read(sheet.black_and_white(PALE)).values()) == {RESCAN}


def test_a_blank_waits_where_the_scan_has_left_little_of_the_other_writing(tmp_path):
    ((*_, outcomes),) = trial(tmp_path, "january", [549])
    assert outcomes["q17.x"] == ("caught", RESCAN)


def test_simulated_light_pencil_is_never_misread(tmp_path):
    pages = list(trial(tmp_path, "tests", range(27, 27 + 4 * 18, 18)))
    assert {(hand, device) for _, hand, device, _ in pages} == {("light pencil", "black and white")}
    outcomes = [outcome for *_, page in pages for outcome, _ in page.values()]
    assert "wrong" not in outcomes and outcomes.count("read") > 0.75 * len(outcomes)
