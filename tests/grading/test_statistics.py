"""A simulated class with planted mistakes."""

import json
import random
import re
from pathlib import Path

import numpy as np
import pytest
from scipy import stats
from support.grading import build, parts_of, save, sheet
from support.quizzes import TOP

QUIZ = (
    TOP
    + '[[problem]]\nfamily = "error-cost"\nid = "cost"\nparts = ["cost_a", "average_a"]\ntrap = "cost-swap"\n'
    + '[[problem]]\nfamily = "confusion-matrix"\nid = "cm"\nparts = ["sensitivity"]\ntrap = "transposed"\n'
    + '[[problem]]\nfamily = "eigenvalue-share"\nid = "pca"\nparts = ["share"]\ntrap = "sd-share"\n'
)
PLANTED = {"cm": ("transposed", 20), "cost": ("cost-swap", 10), "pca": ("sd-share", 4)}


def test_planted_rates_are_recovered_and_item_statistics_agree_with_scipy(run):
    # Two of the 42 are absent, and count in nothing.
    papers = build(run, "--versions", "42", quiz=QUIZ, roster=None)["papers"][:40]
    chance = random.Random(1)
    fallers = {problem: chance.sample(range(40), count) for problem, (_, count) in PLANTED.items()}
    rows, points = [["id", *parts_of(papers[0])]], []
    for number, paper in enumerate(papers):
        rows.append([paper["id"]])
        points.append([])
        for column, part in parts_of(paper).items():
            problem = column.split(".")[0]
            fell = number in fallers[problem]
            wrong = next(trap["value"] for trap in part["traps"] if trap["id"] == PLANTED[problem][0])
            rows[-1].append(wrong if fell else part["shown"])
            points[-1].append(float(not fell or column == "cost.average_a"))
    printed = json.loads(run("grade", "out", save(rows), "--format", "json").stdout)

    caught = [(trap["id"], trap["fell"], trap["met"]) for trap in printed["traps"] if trap["fell"]]
    assert caught == [(trap, count, 40) for trap, count in PLANTED.values()]
    points = np.array(points)
    totals = points.sum(axis=1)
    for part, own in zip(printed["parts"], points.T, strict=True):
        assert part["difficulty"] == pytest.approx(own.mean())
        expected = pytest.approx(stats.pointbiserialr(own, totals - own).statistic) if own.std() else None
        assert part["discrimination"] == expected

    report = Path("out/graded/report.html").read_text(encoding="utf-8")
    assert re.findall(r'class="rate">(\d+)%', report) == ["50", "25", "10"]
    assert re.findall(r"worksheet --trap ([\w-]+)", report) == [trap for trap, _ in PLANTED.values()]
    bands = [int(count) for count in re.findall(r'"From \d+%: (\d+) student', report)]
    assert bands == np.histogram(totals / 4, bins=10, range=(0, 1))[0].tolist()
    assert f"standard deviation {stats.tstd(totals / 4):.0%}" in report


def test_a_trap_is_met_only_by_those_whose_paper_tests_it(run):
    quiz = TOP + '[[problem]]\nfamily = "confusion-matrix"\nid = "cm"\nparts = ["sensitivity"]\nchoices = 2\n'
    papers = build(run, "--versions", "12", quiz=quiz, roster=None)["papers"]
    parts = [parts_of(paper)["cm.sensitivity"] for paper in papers]
    expected = {}
    for part in parts:
        offered = [option["value"] for option in part["options"] if not option["correct"]]
        for trap in {trap["id"] for trap in part["traps"] if trap["value"] in offered}:
            expected[trap] = expected.get(trap, 0) + 1
    answers = sheet({paper["id"]: {} for paper in papers}, {"cm.sensitivity": "A"})
    printed = json.loads(run("grade", "out", answers, "--format", "json").stdout)
    assert {trap["id"]: trap["met"] for trap in printed["traps"]} == expected
    assert max(expected.values()) < len(papers)


def test_a_small_class_has_no_discrimination(run):
    build(run)
    answers = sheet({"007": {}, "012": {"cm.accuracy": "0.1", "cost.better": "C"}, "345": {}})
    printed = json.loads(run("grade", "out", answers, "--format", "json").stdout)
    assert {part["discrimination"] for part in printed["parts"]} == {None}
    assert printed["parts"][0]["difficulty"] == pytest.approx(2 / 3)
