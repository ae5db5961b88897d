"""What is read from marks, and what is left to a person."""

import random
from collections import Counter

import pytest
from PIL import ImageDraw, ImageFilter
from support.scan_trial import trial
from support.scans import MM, NO, Hand, Printed, choice, number, paper, side_reader, vector, written

PARTS = [number()] * 10 + [vector(), vector(), *[choice()] * 5, choice(10), *[choice(5, many=True)] * 2]


@pytest.fixture(scope="module")
def quiz(tmp_path_factory):
    folder, papers = tmp_path_factory.mktemp("quiz"), [paper("007", [*PARTS, written(), written()], "Ada")]
    return Printed.of(papers), side_reader(folder, papers)


def test_simulated_classes_are_never_misread(tmp_path):
    outcomes = [found for *_, page in trial(tmp_path, "tests", range(18)) for found in page.values()]
    counts = Counter(outcome for outcome, _ in outcomes)
    assert [found for found in outcomes if found[0] == "wrong"] == []
    assert counts["read"] > 400 and counts["caught"] > 10 and counts["left"] <= 0.01 * counts["read"]


def test_thin_lines_of_light_pencil_are_seen_through_blur(quiz):
    printed, read = quiz
    sheet = printed.sheet(1, Hand("disc", (0.38, 0.38), (0.3, 0.3)))
    sheet.answer("q13.x", "B").answer("q14.x", "A").answer("q18.x", "J").answer("q20.x", "DE")
    sheet.cross_out("q15.x", 0, "C")
    sheet.cross_out("q19.x", 0, "B")
    sheet.thorough = True
    sheet.write("q16.x", 0, "A")
    found = read(sheet.picture().filter(ImageFilter.GaussianBlur(2.6)))
    assert [found[f"q{n}.x"] for n in (13, 17, 20)] == ["B", "", "D, E"]
    assert found["q15.x"] == found["q19.x"] == "a crossed-out mark"
    assert found["q16.x"] == "writing beside an empty row"


def test_each_kind_of_answer_and_each_doubt(quiz):
    printed, read = quiz
    sheet = printed.sheet(0, rng=random.Random(1))
    sheet.answer("q1.x", "-12.3456").answer("q2.x", "19/30").rub_out("q2.x", 1, "8")
    sheet.answer("q3.x", "12").mark("q3.x", 1, "7")
    sheet.answer("q4.x", "1 2").answer("q5.x", "1.2.3").answer("q6.x", "25", start=2)
    sheet.write("q7.x", 0, "4")
    sheet.answer("q8.x", "0.2").write("q8.x", 3, "5")
    sheet.answer("q9.x", "31").mark("q9.x", 2, "4", darkness=0.2)
    sheet.answer("q11.x", "1.5").answer("q11.x", "-2", start=8).answer("q12.x", "3", start=8)
    numbers, sheet = read(sheet.picture()), printed.sheet(1)
    sheet.answer("q13.x", "BD").cross_out("q14.x", 0, "C")
    sheet.mark("q15.x", 0, "A", darkness=0.2)
    sheet.mark("q16.x", 0, "A", "tick")
    sheet.answer("q18.x", "J").answer("q19.x", "ACE").answer("q20.x", "B").rub_out("q20.x", 0, "D")
    assert list((numbers | read(sheet.picture())).values())[:20] == [
        "-12.3456",
        "19/30",
        "two marks in a column",
        "a gap in the number",
        "marks that do not make a number",
        "a gap in the number",
        "writing above an empty grid",
        "writing above an empty column",
        "a faint mark",
        "",
        "(1.5, -2)",
        "a gap in the list",
        "two marks",
        "a crossed-out mark",
        "a faint mark",
        "a tick or stroke among filled bubbles",
        "",
        "J",
        "A, C, E",
        "B",
    ]


def test_a_written_part_waits_only_if_its_box_has_writing(quiz):
    printed, read = quiz
    sheet = printed.sheet(1)
    sheet.line([(40, 145), (60, 149)])
    found = read(sheet.picture())
    assert (found["q21.x"], found["q22.x"]) == ("a written answer", "")


def test_a_covered_digit_is_not_taken_for_a_shorter_number(quiz):
    printed, read = quiz
    sheet = printed.sheet(0).answer("q1.x", "123", write=False).answer("q2.x", "45")
    picture, (x, y) = sheet.picture(), sheet.parts["q1.x"][2]["3"]
    ImageDraw.Draw(picture).circle((x * MM, y * MM), 2.3 * MM, 255)
    found = read(picture)
    assert (found["q1.x"], found["q2.x"]) == ("part of it is hidden or out of place", "45")


def test_the_same_symbol_in_every_column_is_still_a_mark(quiz):
    printed, read = quiz
    sheet = printed.sheet(0)
    for part in range(1, 11):
        sheet.answer(f"q{part}.x", "1" * 8)
    assert Counter(read(sheet.picture()).values()) == {"11111111": 10, "": 2}
    sheet = printed.sheet(1)
    for part in range(13, 21):
        sheet.answer(f"q{part}.x", "A")
    assert Counter(read(sheet.picture()).values()) == {"A": 8, "": 2}


@pytest.mark.parametrize("radius", [2.4, 2.9])
def test_a_circled_option_is_no_blank(quiz, radius):
    printed, read = quiz
    sheet = printed.sheet(1).answer("q13.x", "A")
    picture = sheet.picture()
    for part in ("q15.x", "q18.x"):
        x, y = sheet.parts[part][0]["C"]
        ImageDraw.Draw(picture).circle((x * MM, y * MM), radius * MM, None, 30, 3)
    found = read(picture)
    assert [found[f"q{n}.x"] for n in (13, 14, 16, 17)] == ["A", "", "", ""]
    assert found["q15.x"] and found["q18.x"] and "C" not in (found["q15.x"], found["q18.x"])


def test_letter_boxes_and_no_bubbles_can_raise_a_doubt_but_are_not_needed(quiz):
    printed, read = quiz
    sheet = printed.sheet(1).answer("q13.x", "B").answer("q19.x", "AC")
    sheet.thorough = True
    sheet.answer("q14.x", "C").write("q15.x", 0, "D")
    sheet.answer("q20.x", "BE").rub_out("q20.x", NO, "E")
    found = read(sheet.picture())
    assert [found[f"q{n}.x"] for n in (13, 14, 15, 19, 20)] == [
        "B",
        "C",
        "writing beside an empty row",
        "A, C",
        "B, E",
    ]
    sheet = printed.sheet(1).answer("q19.x", "AC")
    sheet.mark("q19.x", NO, "C")
    sheet.mark("q20.x", NO, "A")
    found = read(sheet.picture())
    assert (found["q19.x"], found["q20.x"]) == ("both a letter and its “no”", "no letter is chosen")
