"""A page that the copier missed, a wrong sheet, and answers that come in after a mark was given."""

from pathlib import Path

import pytest
from support.grading import build, graded, outcome, parts_of, save
from support.quizzes import CLASS, TOP, csv_rows, write
from support.scans import Printed, number, paper, write_record

SUM = '[[problem]]\nid = "sum"\nquestion = "2 + 3?"\nanswer = 5\npoints = 2\n'
WHY = '[[problem]]\nid = "why"\nquestion = "Why?"\nrubric = ["A reason."]\npoints = 3\n'
HEADER = ["id", "name", "sum.answer", "why.answer"]


def test_the_parts_on_a_missing_page_wait_for_it(run):
    papers = [paper("1", [number()] * 16, "Ada")]
    write_record(Path("out"), papers)

    def scanned(side, part):
        Printed.of(papers).sheet(side).answer(part, "0.5").picture().save("side.jpg")
        run("scan", "out", "side.jpg")
        return graded(run, "out/scanned.csv")["1"]

    ada = scanned(0, "q1.x")
    assert ada["pending"] == ["q16.x"] and "is missing" in ada["marks"]["q16.x"]["review"]
    assert outcome(ada, "q2.x") == ("blank", None, 0)
    assert csv_rows("out/graded/gradebook.csv")[1:] == []
    # The page is given up for lost, and then turns up.
    write("out/overrides.toml", 'points."1"."q16.x" = 0\n')
    assert (ada := graded(run)["1"])["pending"] == [] and ada["score"] == 1
    assert scanned(1, "q16.x")["score"] == 2


@pytest.fixture
def marked(run):
    """Ada has half the points for a wrong sum, and one for her essay."""
    build(run, "--spares", "1", quiz=TOP + SUM + WHY, roster=CLASS)
    write("out/overrides.toml", 'points."007"."sum.answer" = 1\npoints."007"."why.answer" = 1\n')
    assert graded(run, save([HEADER, ["007", "", "1,200.50", "?"]]))["007"]["score"] == 2


@pytest.mark.usefixtures("marked")
def test_a_mark_stays_when_a_spreadsheet_saves_its_answer_again(run):
    ada = graded(run, save([HEADER, ["007", "", "1200.5", "?"]]))["007"]
    assert ada["score"] == 2 and not any(mark["review"] for mark in ada["marks"].values())


@pytest.mark.usefixtures("marked")
def test_a_mark_does_not_pass_to_another_answer(run):
    mark = graded(run, save([HEADER, ["007", "", "5", "?"]], "makeup.csv"))["007"]["marks"]["sum.answer"]
    assert mark["points"] == 2 and "set aside" in mark["review"]


@pytest.mark.usefixtures("marked")
def test_an_essays_mark_does_not_pass_to_the_same_question_on_a_spare(run):
    rows = [HEADER, ["spare-1", "007", "5", "?"], ["007", "", "1,200.50", "?"]]
    assert "repeated" in run("grade", "out", save(rows), code=2).stderr
    ada = graded(run, "answers.csv", "--attempt", "last")["007"]
    assert (ada["score"], ada["pending"]) == (2, ["why.answer"])
    ada = graded(run, "--attempt", "first")["007"]
    assert [mark["points"] for mark in ada["marks"].values()] == [1, 1]


def test_a_students_own_paper_on_a_spares_sheet_is_shown_with_its_keys(run):
    problem = '[[problem]]\nfamily = "confusion-matrix"\nid = "cm"\nparts = "all"\n'
    parts = parts_of(build(run, "--spares", "1", quiz=TOP + problem)["papers"][0])
    keys = [part["shown"] for part in parts.values()]
    marks = graded(run, save([["id", "name", *parts], ["spare-1", "007", *keys]]))["007"]["marks"]
    listed = {column: mark["review"] for column, mark in marks.items() if mark["points"] is None}
    assert len(listed) > len(parts) / 2
    for column, review in listed.items():
        assert "own paper, not spare-1" in review
        assert f"key is {parts[column]['shown']}, and this answer is right" in review
    ada = graded(run, save([["id", "name", "paper", *parts], ["spare-1", "007", "007", *keys]]))["007"]
    assert ada["score"] == ada["max"]


def test_naming_a_spares_student_withdraws_nothing(run):
    build(run, "--spares", "1", quiz=TOP + SUM + WHY)
    for name in ("", "007"):
        rows = [HEADER, ["012", "", "4", "0"], ["spare-1", name, "5", "3"]]
        said = run("grade", "out", save(rows)).stderr
    assert "no longer" not in said and not Path("out/graded/replaced-1").exists()
    assert csv_rows("out/graded/gradebook.csv")[1] == ["007", "Ada Moss", "5"]
