"""With no roster, a row of scanned.csv stays tied to its sheet when its id is corrected."""

import random
import shutil
from pathlib import Path

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support.grading import correct, graded, save
from support.quizzes import csv_rows, write
from support.scans import Printed, number, paper, write_record, written

from examsmith.grading import assess, review_queue, set_override
from examsmith.scanning.job import scan

TABLE = "out/scanned.csv"


def scan_sheets(*sheets):
    for at, sheet in enumerate(sheets):
        sheet.picture().save(f"{at}.png")
    return scan("out", [f"{at}.png" for at in range(len(sheets))])


def remembered():
    """As `grade`, without the time that its feedback takes."""
    (results := assess("out", TABLE)).output.mkdir(exist_ok=True)
    (results.output / "answers.json").write_bytes(msgspec.json.encode(results.kept))
    return results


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
@pytest.mark.parametrize("how", ["typed", "typed after the report", "queue"])
@settings(max_examples=8, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.permutations(["201", "202", "1", "204", "205"]), min_size=1, max_size=3))
def test_marks_and_comments_follow_their_sheets_through_any_corrections(how, renamings):
    shutil.rmtree("out/graded", ignore_errors=True)
    Path("out/overrides.toml").unlink(missing_ok=True)
    rows = csv_rows(TABLE)
    correct({row[0]: row[-1] for row in rows[1:]})
    earned = {"201": 0.25, "202": 0.5, "1": 0.75}
    for one in review_queue(remembered()) if how != "typed" else ():
        if how == "queue":
            set_override(Path("out"), one, points=earned[one.student.id], comment=one.student.id)
    if how != "queue":
        lines = (f'points."{id}"."q1.x" = {n}\ncomment."{id}"."q1.x" = "{id}"\n' for id, n in earned.items())
        write("out/overrides.toml", *lines)
    if how == "typed":
        remembered()
    holders = {sheet: sheet for sheet in earned}
    for ids in renamings:
        correct(dict(zip(holders.values(), ids, strict=False)))
        holders, results = dict(zip(holders, ids, strict=False)), remembered()
        marks = {g.student.id: (g.score, g.marks["q1.x"].comment) for g in results.present}
        assert marks == {id: (1 + earned[sheet], sheet) for sheet, id in holders.items()}
        assert not results.displaces and not any("override" in notice.text for notice in results.notices)


@pytest.mark.usefixtures("sheets")
def test_an_id_that_was_given_up_earlier_brings_no_mark_with_it(run):
    write("out/overrides.toml", 'points."202"."q1.x" = 1\n')
    for ids in ({}, {"202": "203"}, {"1": "202"}):
        correct(ids)
        students = graded(run, TABLE)
    assert (students["202"]["pending"], students["203"]["score"]) == (["q1.x"], 2)
    set_override(Path("out"), review_queue(assess("out"))[-1], points=0)
    assert [assess("out").present[at].score for at in range(3)].count(2) == 1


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


def test_a_sheet_with_no_number_is_named_where_others_have_one(run):
    write_record(Path("out"), papers := [paper(id, [number()]) for id in "123"])
    first, second, third = (Printed.of(papers).sheet(n).answer("q1.x", "0.5") for n in range(3))
    assert not [notice for notice in scan_sheets(first).notices if notice.kind == "no-id"]
    (told,) = [n.text for n in scan_sheets(second.answer("id", "201"), third).notices if n.kind == "no-id"]
    assert told.startswith("1.png") and "id is 3" in told


def test_each_id_that_two_sheets_give_is_asked_about(run):
    write_record(Path("out"), papers := [paper(id, [number()]) for id in "12"])

    def pair(id):
        answers = enumerate(("0.5", "0.7"))
        scan_sheets(*(Printed.of(papers).sheet(n).answer("q1.x", x).answer("id", id) for n, x in answers))
        return run("grade", "out", TABLE, code=2).stderr

    assert "Two students may have given one id" in pair("201")
    assert "one student's attempts: 201" in run("grade", "out", TABLE, "--attempt", "best").stderr
    assert graded(run, TABLE)["201"]["score"] == 1
    assert "202 is repeated" in (refusal := pair("202")) and "201" not in refusal
    *rows, last = csv_rows(TABLE)
    save([*rows, ["203", *last[1:]]], TABLE)
    assert {id: s["score"] for id, s in graded(run, TABLE).items()} == {"201": 1, "202": 1, "203": 0}


def test_a_sheet_with_an_id_that_was_corrected_away_has_a_row_of_its_own(run, sheets):
    for one in review_queue(remembered()):
        set_override(Path("out"), one, points=0.5)
    correct({"202": "203"})
    late = Printed.of([paper("1", [written(), number()])]).sheet(0).essay("pruning helps")
    before = essays()
    for _ in range(2):
        scan_sheets(late.answer("q2.x", "0.7").answer("id", "202"), *sheets)
        students = graded(run, TABLE)
        assert (students["203"]["score"], students["202"]["pending"], len(students)) == (1.5, ["q1.x"], 4)
    assert essays()["203"] == before["203"] != essays()["202"]


@settings(max_examples=6, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.permutations(range(4)), st.sampled_from([("301", "301"), ("302", "301")]))
def test_sides_that_give_anothers_id_are_kept_apart_in_any_order(run, order, bubbled):
    shutil.rmtree("out", ignore_errors=True)
    write_record(Path("out"), papers := [paper("1", [number()] * 16)])
    printed, sides = Printed.of(papers), [(0, "301", "0.5"), (1, "301", "0.5")]
    sides += [(side, id, "0.7") for side, id in enumerate(bubbled)]
    sheets = [printed.sheet(n).answer(f"q{1 + 15 * n}.x", x).answer("id", id) for n, id, x in sides]
    scan_sheets(*(sheets[at] for at in order))
    assert "Two students may have given one id" in run("grade", "out", TABLE, code=2).stderr
    save([["302", *row[1:]] if "0.7" in row else row for row in csv_rows(TABLE)], TABLE)
    assert {id: (s["score"], s["pending"]) for id, s in graded(run, TABLE).items()} == {
        "301": (2, []),
        "302": (0, []),
    }
    assert not scan_sheets(*sheets).notices


@pytest.mark.usefixtures("sheets")
def test_a_mark_whose_sheet_has_gone_is_named_and_stops_nothing(run):
    (one,) = [one for one in review_queue(remembered()) if one.student.id == "201"]
    set_override(Path("out"), one, points=1)
    save([row for row in csv_rows(TABLE) if row[0] != "201"], TABLE)
    assert "is not applied: 201 (q1.x)" in run("grade", "out", TABLE).stderr


def test_the_zeros_of_a_bubbled_id_outlast_a_spreadsheet(run):
    write_record(Path("out"), papers := [paper("1", [number()])])
    scan_sheets(Printed.of(papers).sheet(0).answer("q1.x", "0.5").answer("id", "00417"))
    save([[cell.removeprefix("00") for cell in row] for row in csv_rows(TABLE)], TABLE)
    assert list(graded(run, TABLE)) == ["00417"]


def test_two_students_sides_with_no_number_are_not_joined(run):
    write_record(Path("out"), papers := [paper("1", [number()] * 16)])
    printed, sides = Printed.of(papers), [(0, "302"), (1, ""), (0, ""), (1, "304")]
    scan_sheets(
        *(
            printed.sheet(n).answer(f"q{1 + 15 * n}.x", f"0.{at + 4}").answer("id", id)
            for at, (n, id) in enumerate(sides)
        )
    )
    correct({"1": "302", "1-sheet-2": "304"})
    assert {id: (s["score"], s["pending"]) for id, s in graded(run, TABLE).items()} == {
        "302": (1, []),
        "304": (0, []),
    }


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
