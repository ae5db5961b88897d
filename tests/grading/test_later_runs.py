"""A second run never costs the first its work, and work stays with the question that it was for."""

from pathlib import Path

import pytest
from support.grading import CONFUSION, COST, RIGHT, WRITTEN, build, graded, parts_of, save, scores, sheet
from support.quizzes import SHARE, TOP, csv_rows, write

SLIP = {"cost.better": "C"}


@pytest.mark.parametrize("name", ["makeup.csv", "answers.csv"])
def test_a_makeup_adds_to_the_class(run, name):
    build(run)
    graded(run, sheet({"007": {}, "012": {}}), "--column", "Week 2")
    assert scores(run, sheet({"345": SLIP}, name=name)) == {"007": 6, "012": 6, "345": 5}
    assert scores(run) == {"007": 6, "012": 6, "345": 5}
    assert [row[-1] for row in csv_rows("out/graded/gradebook.csv")] == ["Week 2", "6", "6", "5"]
    assert scores(run, name, "--fresh") == {"007": None, "012": None, "345": 5}
    assert csv_rows("out/graded/replaced-1/grades.csv")[1][2] == "6"


def test_a_corrected_id_leaves_no_grade_under_the_wrong_one(run):
    build(run)
    graded(run, sheet({"007": {}, "012": SLIP}))
    assert scores(run, sheet({"007": {}, "345": SLIP})) == {"007": 6, "012": None, "345": 5}


def test_a_resit_outlasts_a_regrade_of_the_class(run):
    build(run)
    graded(run, sheet({"007": SLIP, "012": SLIP}))
    assert (
        "replace the earlier ones of Bo Lind" in run("grade", "out", sheet({"012": {}}, name="b.csv")).stderr
    )
    assert scores(run, sheet({"007": {}, "012": SLIP})) == {"007": 6, "012": 6, "345": None}


def test_files_that_fill_different_parts_of_a_paper_are_joined(run):
    build(run, quiz=TOP + CONFUSION + COST + WRITTEN)
    graded(run, sheet({"007": {}}, RIGHT | {"essay.explain": "?"}))
    points = sheet({"007": {}}, dict.fromkeys(RIGHT, "") | {"essay.explain": "1.5"}, "points.csv")
    assert scores(run, points)["007"] == scores(run, "answers.csv", points, "--fresh")["007"] == 7.5


def test_grades_whose_answers_were_not_kept_are_not_blanked(run):
    build(run)
    graded(run, sheet({"007": {}}))
    Path("out/graded/answers.json").unlink()
    makeup = sheet({"012": {}}, name="makeup.csv")
    assert "has grades for 007" in run("grade", "out", makeup, code=2).stderr
    assert scores(run, "answers.csv", makeup) == {"007": 6, "012": 6, "345": None}


def keyed(paper):
    return {column: part["shown"] for column, part in parts_of(paper).items()}


@pytest.mark.parametrize("again", [["answers.csv"], []], ids=["the old file", "the kept answers"])
def test_answers_to_a_redrawn_problem_never_meet_its_new_key(run, again):
    quiz = TOP + SHARE + CONFUSION
    right = keyed(build(run, quiz=quiz)["papers"][0])
    graded(run, sheet({"007": {}}, right))
    new = keyed(build(run, "--redraw", "007:share", "--replace", quiz=quiz)["papers"][0])
    for _ in range(2):
        student = graded(run, *again)["007"]
        assert (student["score"], student["pending"]) == (2, ["share.share", "share.cumulative"])
    assert scores(run, sheet({"007": {}}, new))["007"] == 4


def test_an_ungraded_copy_from_before_a_redraw_is_listed(run):
    right = keyed(build(run, "--versions", "2", quiz=TOP + SHARE, roster=None)["papers"][0])
    build(run, "--redraw", "1:share", quiz=TOP + SHARE, roster=None)
    student = graded(run, save([["id", "paper", *right], ["501", "1", *right.values()]]))["501"]
    assert student["pending"] == list(right)


def test_an_override_does_not_follow_a_student_to_another_paper(run):
    papers = build(run, "--spares", "1", quiz=TOP + SHARE)["papers"]
    write("out/overrides.toml", 'points.007."share.share" = 0.25')
    assert scores(run, sheet({"007": {}}, keyed(papers[0])))["007"] == 1.25
    spare = keyed(papers[-1])
    resit = save([["id", "name", *spare], ["spare-1", "007", *spare.values()]], "resit.csv")
    for _ in range(2):
        student = graded(run, resit)["007"]
        assert student["score"] == 2 and "set aside" in student["marks"]["share.share"]["review"]
    write("out/overrides.toml", 'points.007."share.share" = 0.5')
    assert scores(run)["007"] == 1.5


def test_kept_answers_do_not_pass_to_whoever_gets_the_id(run):
    build(run)
    graded(run, sheet({"007": {}, "012": {}}))
    build(run, "--replace", roster="id,name\n007,Xu Yi\n012,Bo Lind\n345,Cy Nash\n")
    assert scores(run) == {"007": None, "012": 6, "345": None}


def test_a_spare_that_was_marked_before_it_had_a_name_keeps_its_marks(run):
    build(run, "--spares", 1)
    write("out/overrides.toml", 'points."spare-1"."cm.accuracy" = 0.5')
    for name, student in (("", "spare-1"), ("Bo Lind", "012")):
        file = save([["id", "name", *RIGHT], ["spare-1", name, *RIGHT.values()]])
        assert graded(run, file)[student]["score"] == 5.5


def test_confirming_an_answer_takes_it_off_the_list_and_leaves_its_mark_to_the_key(run):
    build(run)
    answers = sheet({"007": {"cost.cost_a": "3800", "cost.average_a": "126.67"}})
    assert graded(run, answers)["007"]["marks"]["cost.average_a"]["review"]
    write("out/overrides.toml", 'answer."007"."cost.average_a" = "126.67"')
    mark = graded(run)["007"]["marks"]["cost.average_a"]
    assert (mark["review"], mark["points"], mark["overridden"]) == (None, 0, False)
