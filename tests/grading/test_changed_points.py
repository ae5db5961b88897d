"""Marks that a person gave, when the part's points change afterwards or two of them disagree."""

from pathlib import Path

import pytest
from support.grading import ONE_ESSAY, build, graded, save
from support.quizzes import write


def typed(ada, bo):
    return save([["id", "why.answer"], ["007", ada], ["012", bo]])


def points(run, *arguments):
    students = graded(run, *arguments)
    return [students[id]["marks"]["why.answer"]["points"] for id in ("007", "012")]


def worth(run, new):
    return run(
        "build", write("quiz.toml", ONE_ESSAY.format(new)), "-f", "md", "-o", "out", "--replace"
    ).stderr


@pytest.fixture(autouse=True)
def built(run):
    build(run, quiz=ONE_ESSAY.format(5))


@pytest.mark.parametrize("new", [10, 3, 10 / 3])
def test_an_override_keeps_its_share_of_the_points(run, new):
    before = '# Mine\npoints."007"."why.answer" = 5\npoints."12"."why.answer" = 2  # thin\n'
    write("out/overrides.toml", before)
    assert points(run, typed("?", "?")) == [5, 2]
    assert "Your 2 marks" in worth(run, new)
    assert points(run) == [new, pytest.approx(0.4 * new, abs=1e-4)]
    assert Path("out/replaced-1/overrides.toml").read_text() == before
    assert all(remark in Path("out/overrides.toml").read_text() for remark in ("# Mine", "# thin"))


def test_an_override_that_was_set_aside_stays_so(run):
    write("out/overrides.toml", 'points."007"."why.answer" = 5\n')
    graded(run, typed("?", "0"))
    assert points(run, typed("", "0")) == [None, 0]
    worth(run, 10)
    assert points(run) == [None, 0]


@pytest.mark.parametrize("again", [(), ("answers.csv",)])
def test_points_typed_out_of_another_total_wait_to_be_typed_again(run, again):
    assert points(run, typed("5", "0")) == [5, 0]
    assert "type them again" in worth(run, 10)
    for _ in range(2):
        assert points(run, *again) == [None, 0]
    assert "held 5 when this was out of 5" in graded(run)["007"]["marks"]["why.answer"]["review"]
    assert points(run, typed("10", "0")) == points(run) == [10, 0]


@pytest.mark.parametrize("options", [(), ("--fresh",)])
def test_points_in_the_response_sheet_keep_their_share(run, options):
    sheet = save(
        [["id", "name", "why.answer"], ["007", "", "5"], ["012", "", "1,5"]], "out/response-sheet.csv"
    )
    assert points(run, sheet) == [5, 1.5]
    for new in (10, 20):
        worth(run, new)
    assert points(run, sheet, *options) == [20, 6]


def test_scaled_points_take_no_makeup_back(run):
    points(run, sheet := save([["id", "name", "why.answer"], ["007", "", "1"]], "out/response-sheet.csv"))
    points(run, typed("4 of 5", "0"))
    worth(run, 10)
    assert points(run, sheet) == [8, 0]


def test_marks_outlast_a_spell_of_no_points(run):
    write("out/overrides.toml", 'points."007"."why.answer" = 4\n')
    rows = [["id", "name", "why.answer"], ["007", "", "?"], ["012", "", "3"]]
    assert points(run, sheet := save(rows, "out/response-sheet.csv")) == [4, 3]
    for new, marks in ((0, [0, 0]), (5, [4, 3])):
        worth(run, new)
        assert points(run, sheet) == marks


def test_points_may_say_what_they_are_out_of(run):
    assert points(run, file := typed("8 of 10", "11 out of 10")) == [4, None]
    worth(run, 20)
    assert points(run) == points(run, file) == [16, None]
    assert points(run, typed("3.33 of 3.3333333", "1 of 0")) == [20, None]


def test_points_out_of_a_total_may_be_spaced_in_any_way(run):
    assert points(run, typed("8\u00a0of\u00a010", "1  Out  of 2")) == [4, 2.5]


def test_an_override_that_overrules_typed_points_is_named(run):
    write("out/overrides.toml", 'points."007"."why.answer" = 0\npoints."012"."why.answer" = 2\n')
    assert "not the points in the table, for 007 (why.answer)." in run("grade", "out", typed("4", "2")).stderr
    assert points(run) == [0, 2]
