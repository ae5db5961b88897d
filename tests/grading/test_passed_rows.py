"""Marks follow a typed row whose id is corrected, and a spare that was given to the wrong student."""

from pathlib import Path

import pytest
from support.grading import build, graded, save
from support.quizzes import TOP, write

from examsmith.grading import assess, query, set_override

QUIZ = TOP + '[[problem]]\nid = "why"\nquestion = "Why?"\nrubric = ["A reason."]\npoints = {}\n'


def typed(run, *rows):
    """Each student's points, where they have any."""
    lines = [["id", "name", "paper", "why.answer"], *([*row, "?"] for row in rows)]
    return {id: s["marks"]["why.answer"]["points"] for id, s in graded(run, save(lines)).items()}


def give(id, points):
    results = assess("out")
    (student,) = [one for one in results.present if one.student.id == id]
    set_override(Path("out"), query(results, student, "why.answer"), points=points)


@pytest.fixture
def versions(run):
    build(run, "--versions", "2", quiz=QUIZ.format(5), roster=None)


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
    build(run, "--replace", quiz=QUIZ.format(10), roster=None)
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
    build(run, "--spares", "2", quiz=QUIZ.format(5))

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
