"""Marks follow a typed row whose id is corrected, and a spare that was given to the wrong student."""

from pathlib import Path

import pytest
from support.grading import ONE_ESSAY, build, graded, save, scores
from support.quizzes import csv_rows, snapshot, write

from examsmith.grading import assess, query, set_override

HEADER = ["id", "name", "paper", "why.answer"]


def typed(run, *rows):
    """Each student's points, where they have any."""
    lines = [HEADER, *([*row, "?"] for row in rows)]
    return {id: s["marks"]["why.answer"]["points"] for id, s in graded(run, save(lines)).items()}


def give(id, points):
    results = assess("out")
    (student,) = [one for one in results.present if one.student.id == id]
    set_override(Path("out"), query(results, student, "why.answer"), points=points)


@pytest.fixture
def versions(run):
    build(run, "--versions", "2", quiz=ONE_ESSAY.format(5), roster=None)


@pytest.mark.usefixtures("versions")
@pytest.mark.parametrize("by_hand", [False, True])
def test_a_mark_follows_its_row_and_not_the_next_holder_of_the_id(run, by_hand):
    typed(run, ("17", "Ada Moss", "1"), ("30", "Cy Rook", "1"))
    write("out/overrides.toml", 'points."17"."why.answer" = 4\n') if by_hand else give("17", 4)
    graded(run)
    rows = [("71", "Ada Moss", "1"), ("30", "Cy Rook", "1"), ("17", "Bo Lind", "1")]
    assert typed(run, *rows) == typed(run, *rows) == {"71": 4, "30": None, "17": None}
    give("17", 1)
    rows[0], rows[2] = ("17", "Ada Moss", "1"), ("72", "Bo Lind", "1")
    assert typed(run, *rows) == {"17": 4, "30": None, "72": 1}
    build(run, "--replace", quiz=ONE_ESSAY.format(10), roster=None)
    assert typed(run, *rows) == {"17": 8, "30": None, "72": 2}
    give("72", 3)
    assert typed(run, *rows) == {"17": 8, "30": None, "72": 3}


@pytest.mark.usefixtures("versions")
def test_another_student_in_the_same_row_takes_no_mark(run):
    typed(run, ("17", "Ada Moss", "1"), ("30", "Cy Rook", "1"))
    give("17", 4)
    marks = typed(run, ("18", "Bo Lind", "1"), ("30", "Cy Rook", "1"), ("17", "Ada Moss", "1"))
    assert marks == {"18": None, "30": None, "17": 4}


def test_the_marks_on_two_spares_are_exchanged_with_them(run):
    build(run, "--spares", "2", quiz=ONE_ESSAY.format(5))

    def sat(first, second):
        marks = typed(run, ("spare-1", first, ""), ("spare-2", second, ""))
        return marks["007"], marks["012"]

    sat("007", "012")
    give("007", 4)
    give("012", 1)
    assert sat("012", "007") == (1, 4)
    give("007", 2)
    assert sat("012", "007") == (2, 4)
    assert sat("007", "012") == (4, 2)


@pytest.mark.usefixtures("versions")
@pytest.mark.parametrize("options", [("--fresh",), ("-o", "elsewhere")])
@pytest.mark.parametrize("regraded", [False, True])
def test_exchanged_ids_stay_so_in_a_run_that_starts_afresh(run, options, regraded):
    typed(run, ("17", "Ada Moss", "1"), ("30", "Cy Rook", "1"))
    give("17", 4)
    give("30", 1)
    rows = [("17", "Cy Rook", "1"), ("30", "Ada Moss", "1")]
    save([HEADER, *([*row, "?"] for row in rows)])
    if regraded:
        graded(run, "answers.csv")
    for _ in range(2):
        run("grade", "out", "answers.csv", *options)
        book = csv_rows("elsewhere/gradebook.csv" if "-o" in options else "out/graded/gradebook.csv")
        assert book[1:] == [["17", "Cy Rook", "1"], ["30", "Ada Moss", "4"]]


@pytest.mark.usefixtures("versions")
def test_a_row_whose_id_and_version_are_corrected_waits_to_be_marked_again(run):
    typed(run, ("17", "Ada Moss", "1"))
    give("17", 4)
    assert typed(run, ("71", "Ada Moss", "2")) == {"71": None}
    assert typed(run, ("17", "Bo Lind", "1"), ("71", "Ada Moss", "2")) == {"17": None, "71": None}


@pytest.mark.usefixtures("versions")
def test_a_mark_whose_row_has_gone_is_named_and_stops_nothing(run):
    typed(run, ("17", "Ada Moss", "1"), ("30", "Cy Rook", "1"))
    give("17", 4)
    assert typed(run, ("30", "Cy Rook", "1")) == {"30": None}
    assert "is not applied: 17 (why.answer)" in run("grade", "out").stderr
    assert typed(run, ("30", "Cy Rook", "1"), ("17", "Ada Moss", "1")) == {"30": None, "17": 4}


@pytest.mark.parametrize(
    ("rows", "holder"),
    [
        # One answer is corrected with the id, and the id's owner is typed in.
        ([("71", "", "1", "2", "9"), ("17", "", "7", "7", "7")], "71"),
        ([("17", "Bo", "7", "7", "7"), ("71", "Ada", "4", "5", "6")], "71"),
        ([("71", "Di", "1", "2", "3")], "71"),
        ([("17", "A. Moss", "1", "2", "9")], "17"),
        ([("17", "Ada", "7", "7", "7")], "17"),
        ([("17", "Bo", "7", "7", "7")], None),
        ([("17", "Bo", "1", "2", "3"), ("71", "Ada", "7", "7", "7")], None),
    ],
)
def test_a_row_is_known_by_its_name_or_its_answers(run, rows, holder):
    sums = "".join(f'[[problem]]\nid = "{id}"\nquestion = "{id}?"\nanswer = 1\n' for id in "abc")
    build(run, "--versions", "1", quiz=ONE_ESSAY.format(5) + sums, roster=None)

    def marked(*rows):
        header = ["id", "name", "a.answer", "b.answer", "c.answer", "paper", "why.answer"]
        lines = [[*row, "1", "?"] for row in (("30", "Cy", "1", "1", "1"), *rows)]
        return [id for id, s in graded(run, save([header, *lines])).items() if not s["pending"]]

    marked(("17", "Ada", "1", "2", "3"))
    give("17", 4)
    assert marked(*rows) == marked(*rows) == [holder] * bool(holder)


@pytest.mark.parametrize("first_in", ["012,,1", "spare-2,012,4"])
def test_a_remembered_rule_does_not_take_a_new_spare_for_a_second_sitting(run, first_in):
    build(run, "--spares", 2, quiz=ONE_ESSAY.format(5))
    known = "id,name,why.answer\n007,,2\nspare-1,007,3\n"
    assert scores(run, write("in.csv", f"{known}{first_in}\n"), "--attempt", "last")["007"] == 3
    before, both = snapshot("out"), write("in.csv", f"{known}012,,1\nspare-2,012,4\n")
    message = run("grade", "out", both, code=2).stderr
    assert "Bo Lind" in message and "Ada" not in message and "give --attempt last" in message
    assert snapshot("out") == before
    assert scores(run, both, "--attempt", "last")["012"] == scores(run, both)["012"] == 4
