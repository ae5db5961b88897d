"""A quiz that was printed as versions, and is given its roster after the marking."""

import random
from pathlib import Path

import pytest
from support.grading import ONE_ESSAY, build, correct, graded, save
from support.quizzes import csv_rows, write
from support.scans import Printed

from examsmith.grading import assess, review_queue, set_override
from examsmith.scanning.job import scan

TABLE = "out/scanned.csv"
ROSTER = "id,name\n0201,Ada Moss\n0202,Bo Lind\n0203,Cy Rook\n0204,Di Vale\n"


def scanned(printed, version, id):
    printed.sheet(version - 1, rng=random.Random(id)).essay("trees").answer("id", id).picture().save("a.png")
    return scan("out", ["a.png"])


def mark(points):
    for one in review_queue(assess("out")):
        set_override(Path("out"), one, points=points[one.student.id])


def scores(run, *files):
    return {id: s["score"] for id, s in graded(run, *files).items() if s["score"] is not None}


def enrol(run, *options, roster=ROSTER, points=5):
    build(run, *options, quiz=ONE_ESSAY.format(points), roster=roster)


@pytest.fixture
def printed(run):
    """One student left out their zero, and one's id was corrected after the marking."""
    run("build", write("quiz.toml", ONE_ESSAY.format(5)), "--versions", "2", "-f", "sheets", "-o", "out")
    printed = Printed.in_folder("out")
    for version, id in ((1, "0201"), (2, "202"), (1, "0230")):
        scanned(printed, version, id)
    graded(run, TABLE)
    mark({"0201": 5, "202": 4, "0230": 3})
    correct({"0230": "0203"})
    graded(run, TABLE)
    return printed


@pytest.mark.parametrize("options", [(), ("--versions", "2"), ("--replace",)])
def test_marks_stay_with_their_sheets_and_a_late_sheet_adds_to_them(run, printed, options):
    enrol(run, *options)
    earned = {"0201": 5, "0202": 4, "0203": 3}
    assert scores(run) == scores(run, TABLE) == earned
    assert [notice.text for notice in scanned(printed, 1, "0201").notices] == [
        "No sheet yet for Di Vale (0204)."
    ]
    scanned(printed, 2, "0240")
    correct({"0240": "0204"})
    assert graded(run, TABLE)["0204"]["pending"] == ["why.answer"]
    mark({"0204": 2})
    assert scores(run) == earned | {"0204": 2}
    assert all(seen["why.answer"].places for seen in assess("out").scanned.values())


@pytest.mark.usefixtures("printed")
def test_a_later_change_of_points_removes_no_version_that_was_sat(run):
    enrol(run)
    enrol(run, "--replace", points=10)
    assert scores(run, TABLE) == {"0201": 10, "0202": 8, "0203": 6}


@pytest.mark.usefixtures("printed")
def test_a_student_whom_the_roster_lacks_keeps_their_marks(run):
    enrol(run, roster="Student,ID,SIS User ID\nAda Moss,1001,0201\nBo Lind,1002,0202\n")
    assert "0203 is not in the gradebook" in run("grade", "out").stderr
    assert sorted(scores(run).values()) == [3, 4, 5]
    assert [row[-1] for row in csv_rows("out/graded/gradebook.csv")[2:]] == ["5", "4"]


@pytest.mark.usefixtures("printed")
def test_a_version_that_is_printed_again_with_no_grid_joins_no_earlier_sheet(run):
    enrol(run, "-f", "sheets")
    for id, words in (("0204", "trees"), ("0205", "bagging")):
        Printed.in_folder("out").sheet(0).essay(words).picture().save("a.png")
        assert "no-id" in [notice.kind for notice in scan("out", ["a.png"]).notices]
        correct({"1": id, "1-sheet-2": id})
    assert [row[-1] for row in csv_rows(TABLE) if row[0] in ("0204", "0205")] == ["1", "1-sheet-2"]


@pytest.mark.usefixtures("printed")
def test_answers_that_are_typed_later_must_say_their_paper(run):
    enrol(run)
    rows = [["id", "why.answer", "paper"], ["0204", "2", ""]]
    assert "say which paper Di Vale (0204) had" in run("grade", "out", save(rows), code=2).stderr
    for paper in ("2", "0204"):
        graded(run, save([rows[0], ["0204", "2", paper]]))
        assert assess("out").students[-1].paper.id == paper


def test_so_must_they_where_the_rosters_ids_have_taken_the_versions_over(run):
    build(run, "--versions", "2", quiz=ONE_ESSAY.format(5), roster=None)
    header = ["id", "why.answer", "paper"]
    graded(run, save([header, ["001", "4", "2"]], "first.csv"))
    enrol(run, roster="id,name\n001,Ada Moss\n002,Bo Lind\n003,Cy Rook\n")
    assert list(scores(run, "first.csv").values()) == [4]
    assert "say which paper Cy Rook" in run("grade", "out", save([header, ["003", "2", ""]]), code=2).stderr
    assert list(scores(run, save([header, ["003", "2", "1"]])).values()) == [4, 2]
