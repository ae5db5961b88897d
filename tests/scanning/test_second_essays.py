"""Two sheets with one code and the same bubbles, which only their written answers tell apart."""

import json
import random
from pathlib import Path

import pytest
from support.grading import graded
from support.quizzes import csv_rows, write
from support.scan_devices import DEVICES, captured
from support.scans import HANDS, Printed, number, paper, write_record, written

from examsmith.grading import assess, review_queue
from examsmith.scanning.job import scan

FIRST, SECOND = "averaging many trees lowers the variance", "deep trees have little bias and overfit"


def class_of(name):
    papers = [paper("007", [written(), number()], name)]
    write_record(Path("out"), papers)
    return Printed.of(papers)


def scanned(printed, words, device="grey", seed=0):
    sheet = printed.sheet(0, rng=random.Random(words)).essay(words).answer("q2.x", "0.5")
    Path("page").write_bytes(captured(sheet.picture(), random.Random(seed), device))
    return scan("out", ["page"])


@pytest.fixture
def marked(run):
    """Ada's essay is in, and has its point."""
    scanned(printed := class_of("Ada Moss"), FIRST)
    assert review_queue(assess("out", "out/scanned.csv"))[0].reason == "A written answer, not yet marked."
    write("out/overrides.toml", 'points."007"."q1.x" = 1\n')
    assert graded(run, "out/scanned.csv")["007"]["score"] == 2
    return printed


@pytest.mark.parametrize("device", DEVICES)
def test_a_second_scan_of_an_essay_keeps_its_mark(run, marked, device):
    again = scanned(marked, FIRST, device, seed=1)
    assert (again.repeats, again.notices) == (1, [])
    assert graded(run, "out/scanned.csv")["007"]["score"] == 2


def test_another_essay_is_marked_again_and_shown_to_no_student(run, marked):
    (notice,) = scanned(marked, SECOND).notices
    assert notice.kind == "two-sheets" and "disagree on q1.x" in notice.text
    assert graded(run, "out/scanned.csv")["007"]["pending"] == ["q1.x"]
    (listed,) = review_queue(assess("out"))
    assert listed.seen.disputed and len(listed.seen.places) == 2 and "two sheets disagree" in listed.reason
    write("out/overrides.toml", 'points."007"."q1.x" = 0.5\n')
    assert graded(run)["007"]["score"] == 1.5
    assert [scanned(marked, words, seed=2).repeats for words in (SECOND, FIRST)] == [1, 1]
    assert graded(run, "out/scanned.csv")["007"]["score"] == 1.5


def test_an_essay_disagrees_with_an_empty_box(run):
    scanned(printed := class_of("Ada Moss"), "")
    assert [notice.kind for notice in scanned(printed, FIRST).notices] == ["two-sheets"]


@pytest.mark.parametrize(("words", "pending"), [(FIRST, []), (SECOND, ["q1.x"])])
def test_a_lost_picture_is_replaced_only_by_the_same_scan(run, marked, words, pending):
    next(Path("out/scans").glob("*.jpg")).unlink()
    scanned(marked, words)
    assert graded(run, "out/scanned.csv")["007"]["pending"] == pending
    assert assess("out").scanned["007"]["q1.x"].picture().width > 900


def test_the_scraps_of_light_pencil_in_black_and_white_are_the_same_essay(run):
    sheet = class_of("Ada Moss").sheet(0, HANDS["light pencil"]).essay(FIRST).answer("q2.x", "0.5")
    for picture in (sheet.black_and_white(165), sheet.picture()):
        picture.save("page.png")
        last = scan("out", ["page.png"])
    assert (last.notices, [cell.doubt for cell in last.waiting]) == ([], ["a written answer"])


def test_the_essay_on_a_redrawn_problems_new_sheet_is_marked(run, marked):
    papers = [paper("007", [written(), number()], "Ada Moss", statement="Another question.")]
    write_record(Path("out"), papers)
    for name in ("overrides.toml", "scanned.csv"):
        Path("out", name).unlink()
    Printed.of(papers).sheet(0).essay(SECOND).picture().save("page.png")
    scan("out", ["page.png"])
    assert (
        graded(run, "out/scanned.csv")["007"]["marks"]["q1.x"]["review"]
        == "A written answer, not yet marked."
    )


def test_sheets_with_no_number_and_different_essays_are_different_students(run):
    printed = class_of("")
    essays = [" ".join(random.Random(n).sample(FIRST.split() + SECOND.split(), 6)) for n in range(6)]
    for seed, words in enumerate([*essays, essays[0], essays[-1]]):
        scanned(printed, words, seed=seed)
    assert [row[0] for row in csv_rows("out/scanned.csv")[1:]] == [
        "007",
        *(f"007-sheet-{n}" for n in range(2, 7)),
    ]


@pytest.mark.parametrize("crops", [[], [[0, 0, 10, 10]], [[50, 50, 10, 10]], [[0, 0, 500, 300]]])
def test_a_damaged_reading_is_not_taken_for_the_same_essay(run, marked, crops):
    stored = json.loads((path := Path("out/scans/readings.json")).read_bytes())
    stored["sheets"][0]["readings"]["q1.x"]["crops"] = crops
    path.write_text(json.dumps(stored))
    assert [notice.kind for notice in scanned(marked, FIRST, seed=1).notices] == ["two-sheets"]
