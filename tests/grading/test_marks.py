"""Verdicts, points, follow-through and overrides."""

from pathlib import Path

import pytest
from support.grading import CONFUSION, COST, RIGHT, WRITTEN, build, graded, outcome, refusal, sheet
from support.quizzes import TOP, csv_rows, write

from examsmith.files.tables import Cell
from examsmith.grading.responses.table import paper_boxes
from examsmith.grading.results import Student, Submission
from examsmith.grading.scoring import score
from examsmith.model import Paper, Part, Problem, TrapValue

SWAPPED = {"cost.cost_a": "2700", "cost.cost_b": "4600", "cost.average_a": "90", "cost.better": "A"}


def test_each_verdict_earns_its_points(run):
    build(run)
    changes = {"cm.sensitivity": "3/7", "cm.accuracy": "0.63", "cost.average_a": "7", "cost.better": ""}
    students = graded(run, sheet({"007": {}, "012": changes, "345": None}))
    assert (students["007"]["score"], students["007"]["max"]) == (6, 6)
    assert [outcome(students["012"], column) for column in RIGHT] == [
        ("trap", "transposed", 0),
        ("imprecise", None, 0.5),
        ("right", None, 1),
        ("right", None, 1),
        ("wrong", None, 0),
        ("blank", None, 0),
    ]
    assert students["345"]["score"] is None
    assert {mark["verdict"] for mark in students["345"]["marks"].values()} == {"blank"}
    assert [row[2:5] for row in csv_rows("out/graded/grades.csv")[1:]] == [
        ["6", "6", "final"],
        ["2.5", "6", "final"],
        ["", "6", "absent"],
    ]


def test_the_quiz_file_sets_the_credit_for_imprecise(run):
    build(run, quiz=TOP + "imprecise_credit = 0.25\n" + CONFUSION + COST)
    assert graded(run, sheet({"007": {"cm.accuracy": "0.63"}}))["007"]["score"] == 5.25


def test_a_named_mistake_is_charged_once(run):
    build(run)
    alone = {"cost.average_a": "90"}
    students = graded(run, sheet({"007": SWAPPED, "012": alone}))
    marks = students["007"]["marks"]
    assert [(marks[c]["trap"], marks[c]["points"], marks[c]["follow_through"]) for c in SWAPPED] == [
        ("cost-swap", 0, False),
        ("cost-swap", 0, False),
        ("cost-swap", 1, True),
        ("cost-swap", 1, True),
    ]
    assert outcome(students["012"], "cost.average_a") == ("trap", "cost-swap", 0)


def test_junk_earns_nothing_and_what_follows_it_is_listed(run):
    build(run)
    junk = {"cost.cost_a": "0", "cost.cost_b": "0", "cost.average_a": "0", "cost.better": "tie"}
    student = graded(run, sheet({"007": junk}))["007"]
    assert student["score"] == 2
    assert [column for column, mark in student["marks"].items() if mark["review"]] == list(junk)[2:]
    assert "2(a), answered '0'" in student["marks"]["cost.average_a"]["review"]


@pytest.mark.parametrize(
    ("answers", "points"),
    [
        ("2 2 2", [0, 1, 1]),
        ("2 1 2", [0, 1, 1]),
        ("1 2 2", [1, 0, 1]),
        ("2 3 3", [0, 0, 1]),
        ("9 9 2", [0, 0, 0]),
    ],
)
def test_follow_through_runs_down_a_chain(answers, points):
    traps = tuple(
        TrapValue(name, value, name, (value, value), name, "") for name, value in (("x", 2.0), ("y", 3.0))
    )
    common = {"kind": "number", "prompt": "", "exact": "1", "value": 1.0, "shown": "1", "accept": (1.0, 1.0)}
    links = {"a": (), "b": ("a",), "c": ("b",)}
    parts = tuple(Part(name=name, follows=follows, traps=traps, **common) for name, follows in links.items())
    problem = Problem(id="p", family="", seed="", difficulty="easy", givens={}, statement="", parts=parts)
    boxes = paper_boxes(Paper("1", "", (problem,)), [Cell(text) for text in answers.split()])
    result = score(Submission(Student("1", ""), "", boxes), dict.fromkeys(boxes, 1.0), 0.5, {}, ())
    assert [mark.points for mark in result.marks.values()] == points


def test_a_written_part_takes_typed_points_and_otherwise_holds_the_grade(run):
    build(run, quiz=TOP + CONFUSION + COST + WRITTEN)
    typed = {"007": {"essay.explain": "1,5"}, "012": {}, "345": {"essay.explain": "3"}}
    answers = sheet(typed, RIGHT | {"essay.explain": ""})
    students = graded(run, answers)
    assert [s["marks"]["essay.explain"]["points"] for s in students.values()] == [1.5, None, None]
    assert [s["pending"] for s in students.values()] == [[], ["essay.explain"], ["essay.explain"]]
    assert [row[-1] for row in csv_rows("out/graded/gradebook.csv")[1:]] == ["7.5"]
    graded(run, answers, "--provisional")
    assert [row[-1] for row in csv_rows("out/graded/gradebook.csv")[1:]] == ["7.5", "6", "6"]


def test_overrides_survive_a_regrade(run):
    build(run)
    text = """drop = ["cm.accuracy"]
points."007"."cost.better" = 0.25
points.12.cost.cost_b = 0.5
answer."012"."cm.sensitivity" = "3/7"
"""
    write("out/overrides.toml", text)
    answers = sheet({"007": {"cm.accuracy": "?"}, "012": {"cm.sensitivity": "7-Mar"}})
    for _ in range(2):
        students = graded(run, answers)
        assert [(s["score"], s["max"]) for s in students.values()] == [(4.25, 5), (3.5, 5), (None, 5)]
        assert outcome(students["012"], "cm.sensitivity") == ("trap", "transposed", 0)
    assert Path("out/overrides.toml").read_text(encoding="utf-8") == text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('drop = ["cm.acuracy"]', "Did you mean 'cm.accuracy'?"),
        (f"drop = {list(RIGHT)}", "every part is dropped"),
        ("pionts = 1", "Did you mean 'points'?"),
        ("points = 1", 'points."ID"."PROBLEM.PART"'),
        ('points.999."cm.accuracy" = 1', "no student has this id"),
        ('points.007."cm.accuracy" = 2', "from 0 to 1"),
        ('points.007."cm.accuracy" = nan', "from 0 to 1"),
        ('points.007."cm.accuracy" = 1\npoints.7."cm.accuracy" = 0', "given twice"),
        ('answer.007."cm.accuracy" = 0.3', "in quotes"),
        ("\ndrop = [", "not valid TOML"),
    ],
)
def test_a_bad_override_is_named(run, text, cause):
    build(run)
    write("out/overrides.toml", text)
    message = refusal(run, sheet({"007": {}}))
    assert "overrides.toml" in message and cause in message
