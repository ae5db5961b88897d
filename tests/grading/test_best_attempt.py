"""Under `--attempt best`, every answer that could decide the grade gets a mark of its own."""

from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support.grading import build, graded, report, save
from support.quizzes import TOP, csv_rows, write

from examsmith.grading import assess, grade, query, review_queue, set_override

SUM = '[[problem]]\nid = "sum"\nquestion = "2 + 3?"\nanswer = 5\npoints = 2\n'
ESSAY = '[[problem]]\nid = "{}"\nquestion = "{}?"\nrubric = ["A reason."]\npoints = 3\n'
QUIZ = TOP + SUM + ESSAY.format("why", "Why") + ESSAY.format("how", "How")
PAPERS, OVERRIDES = ("007", "spare-1", "spare-2"), Path("out/overrides.toml")


def attempts(*sums, how="?"):
    """Ada's answers on her own paper and then on spares, with the essays still to mark."""
    rows = [["007", paper, typed, "?", how] for paper, typed in zip(PAPERS, sums, strict=False)]
    return save([["id", "paper", "sum.answer", "why.answer", "how.answer"], *rows])


def standing(run, *arguments):
    ada = graded(run, *arguments)["007"]
    return ada["score"], ada["pending"]


@pytest.fixture(autouse=True)
def built(run):
    build(run, "--spares", 2, quiz=QUIZ)


@settings(max_examples=25, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.tuples(st.booleans(), st.integers(0, 3), st.integers(0, 3)), min_size=2, max_size=3))
def test_marking_whatever_is_listed_ends_in_the_best_total(earned):
    OVERRIDES.unlink(missing_ok=True)
    file, marked = attempts(*("5" if right else "4" for right, _, _ in earned)), set()
    while waiting := review_queue(results := assess("out", file, attempt="best")):
        for one in waiting:
            assert (one.paper, one.column) not in marked
            marked.add((one.paper, one.column))
            _, why, how = earned[PAPERS.index(one.paper)]
            set_override(Path("out"), one, points=why if one.column == "why.answer" else how)
    assert results.present[0].score == max(2 * right + why + how for right, why, how in earned)


@pytest.mark.parametrize(("second", "best"), [(3, 3), (1, 2)])
def test_the_reports_lines_mark_each_attempt_in_turn(run, second, best):
    def copy_line(points):
        (line,) = report().xpath("//code[@class='copy'][starts-with(., 'points')]/text()")
        with OVERRIDES.open("a") as file:
            file.write(f"{line.removesuffix('0')}{points}\n")

    assert standing(run, attempts("5", "4", how="0"), "--attempt", "best") == (2, ["why.answer"])
    copy_line(0)
    for _ in range(2):
        assert standing(run) == (0, ["why.answer"]) and csv_rows("out/graded/gradebook.csv")[1:] == []
    assert "another attempt, and this one is from answers.csv, row 3" in report().text_content()
    copy_line(second)
    for _ in range(2):
        assert standing(run) == (best, [])


def test_an_attempt_that_can_no_longer_win_is_not_listed(run):
    write(OVERRIDES, 'points."007"."why.answer" = 1')
    assert standing(run, attempts("5", "4", how="0"), "--attempt", "best") == (3, [])


@pytest.mark.parametrize(("attempt", "score"), [("best", 4), ("first", 3), ("last", 4)])
def test_a_spares_id_marks_the_spare_and_the_students_id_their_own_paper(run, attempt, score):
    write(OVERRIDES, 'points."007"."why.answer" = 3\npoints."spare-1"."why.answer" = 2')
    file = attempts("4", "5", how="0")
    for _ in range(2):
        assert standing(run, file, "--attempt", attempt) == (score, [])


@pytest.mark.parametrize(("before", "after"), [("best", "best"), ("first", "last")])
def test_a_copied_line_marks_the_essay_that_was_listed_and_not_one_that_came_since(run, before, after):
    assert standing(run, attempts("4", how="0"), "--attempt", before) == (0, ["why.answer"])
    write(OVERRIDES, 'points."007"."why.answer" = 3')
    assert standing(run, attempts("4", "5", how="0"), "--attempt", after) == (2, ["why.answer"])
    assert standing(run, "--attempt", "first") == (3, [])


def test_an_edited_line_stays_with_its_attempt(run):
    grade("out", attempts("5", "5", how="0"), attempt="best")
    for points in (1, 2):
        write(OVERRIDES, f'points."007"."why.answer" = {points}')
        assert standing(run) == (2, ["why.answer"])
    assert standing(run, "--attempt", "first") == (4, [])


def test_a_cell_may_be_corrected_and_given_points_at_once(run):
    graded(run, attempts("?", how="0"))
    write(OVERRIDES, 'points."007"."sum.answer" = 1')
    assert standing(run, attempts("4", how="0")) == (1, ["why.answer"])


def test_marking_a_second_sitting_keeps_the_firsts_mark(run):
    file = attempts("4", "5", how="0")
    for rule, points in (("first", 3), ("last", 1)):
        set_override(Path("out"), *review_queue(grade("out", file, attempt=rule)), points=points)
    assert [standing(run, "--attempt", rule) for rule in ("first", "last")] == [(3, []), (3, [])]


def test_a_spares_mark_does_not_pass_to_the_students_own_paper(run):
    write(OVERRIDES, 'points."spare-1"."why.answer" = 3')
    assert standing(run, attempts("5", "4", how="0"), "--attempt", "first") == (2, ["why.answer"])


@pytest.fixture
def both_marked(built):
    """Her own paper has 2 points and the spare 3."""
    grade("out", attempts("5", "4", how="0"), attempt="best")
    for points in (0, 3):
        set_override(Path("out"), *review_queue(assess("out")), points=points)


@pytest.mark.usefixtures("both_marked")
def test_changing_one_attempts_mark_leaves_the_others(run):
    results = assess("out")
    set_override(Path("out"), query(results, results.present[0], "why.answer"), points=1)
    assert [standing(run, "--attempt", rule) for rule in ("best", "last", "first")] == [
        (2, []),
        (1, []),
        (2, []),
    ]


@pytest.mark.usefixtures("both_marked")
def test_an_attempts_mark_that_fits_no_answer_is_reported(run):
    assert "fits no answer, and is not applied: 007 (why.answer)" in run("grade", "out", attempts("5")).stderr


@pytest.mark.usefixtures("both_marked")
@pytest.mark.parametrize(("old", "stay"), [("How?", True), ("Why?", False)])
def test_a_rebuild_takes_an_attempts_mark_away_only_with_its_question(run, old, stay):
    before = OVERRIDES.read_text()
    build(run, "--replace", quiz=QUIZ.replace(old, "Whither?"))
    assert " on " in before and OVERRIDES.read_text() == (before if stay else "")
