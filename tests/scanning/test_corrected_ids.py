"""With no roster, a row of scanned.csv stays tied to its sheet when its id is corrected."""

import random
from pathlib import Path

import pytest
from support.grading import graded, save
from support.quizzes import csv_rows, write
from support.scans import Printed, number, paper, write_record, written

from examsmith.grading import assess
from examsmith.scanning.job import scan

TABLE = "out/scanned.csv"


def scan_sheets(*sheets):
    for at, sheet in enumerate(sheets):
        sheet.picture().save(f"{at}.png")
    return scan("out", [f"{at}.png" for at in range(len(sheets))])


def correct(ids):
    save([[ids.get(row[0], row[0]), *row[1:]] for row in csv_rows(TABLE)], TABLE)


def essays():
    """The picture that each student's essay is shown from."""
    return {id: seen["q1.x"].places[0][0] for id, seen in assess("out", TABLE).scanned.items()}


@pytest.fixture
def sheets(run):
    """Three that are bubbled alike. The last has no number, and so has the paper's id."""
    write_record(Path("out"), papers := [paper("1", [written(), number()])])
    printed, wrote = Printed.of(papers), {"201": "trees overfit", "202": "bagging averages", "": "no idea"}
    sheets = [
        printed.sheet(0, rng=random.Random(id)).essay(words).answer("q2.x", "0.5").answer("id", id)
        for id, words in wrote.items()
    ]
    scan_sheets(*sheets)
    return sheets


def test_pictures_and_later_scans_follow_the_corrected_rows(sheets):
    before = essays()
    correct({"202": "203", "1": "202"})
    assert essays() == {"201": before["201"], "203": before["202"], "202": before["1"]}
    table = csv_rows(TABLE)
    assert scan_sheets(*sheets).repeats == 3 and csv_rows(TABLE) == table


@pytest.mark.usefixtures("sheets")
def test_a_mark_stays_with_a_renamed_sheet_and_never_passes_to_another(run):
    write("out/overrides.toml", *(f'points."{id}"."q1.x" = 1\n' for id in ("201", "202", "1")))
    assert [student["score"] for student in graded(run, TABLE).values()] == [2, 2, 2]
    correct({"201": "202", "202": "201", "1": "204"})
    pending = {id: student["pending"] for id, student in graded(run, TABLE).items()}
    assert pending == {"201": ["q1.x"], "202": ["q1.x"], "204": []}


@pytest.mark.usefixtures("sheets")
def test_an_id_that_was_given_up_earlier_brings_no_mark_with_it(run):
    write("out/overrides.toml", 'points."202"."q1.x" = 1\n')
    for ids in ({}, {"202": "203"}, {"1": "202"}):
        correct(ids)
        students = graded(run, TABLE)
    assert students["202"]["pending"] == ["q1.x"]


@pytest.mark.usefixtures("sheets")
def test_a_mark_from_before_rows_named_their_sheets_stands(run):
    write("out/overrides.toml", 'points."202"."q1.x" = 1\n')
    table = csv_rows(TABLE)
    assert table[0][-1] == "scanned_as"
    for rows in ([row[:-1] for row in table], table):
        assert graded(run, save(rows, TABLE))["202"]["score"] == 2


def test_two_essays_under_one_id_are_not_joined(run):
    write_record(Path("out"), papers := [paper("1", [written()])])
    scan_sheets(*(Printed.of(papers).sheet(0).essay("trees").answer("id", id) for id in ("201", "202")))
    correct({"202": "201"})
    assert "201 is repeated" in run("grade", "out", TABLE, code=2).stderr


def test_a_side_with_no_number_is_awaited_and_joins_when_it_is_given_one(run):
    write_record(Path("out"), papers := [paper("1", [number()] * 16)])
    printed = Printed.of(papers)
    scan_sheets(
        printed.sheet(0).answer("q1.x", "0.5").answer("id", "302"), printed.sheet(1).answer("q16.x", "0.5")
    )
    assert "q16.x" in graded(run, TABLE)["302"]["pending"]
    correct({"1": "302"})
    (student,) = graded(run, TABLE).values()
    assert (student["score"], student["pending"]) == (2, [])
