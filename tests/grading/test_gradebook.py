"""The gradebook has its platform's shape, and changes no other grade there."""

import json
from pathlib import Path

import pytest
from support.grading import CONFUSION, COST, build, graded, sheet
from support.quizzes import csv_rows, write

CANVAS = 'Student,ID,SIS User ID,SIS Login ID,Section,{} (78)\n"Moss, Ada",501,007,am,S,18\n'
BRIGHTSPACE = (
    "OrgDefinedId,Username,Last Name,First Name,{} Points Grade <Numeric MaxPoints:9>,End-of-Line Indicator\n"
    "#007,#am,Moss,Ada,8,#\n#012,#bl,Lind,Bo,,#\n"
)
BLACKBOARD = "Last Name\tFirst Name\tUsername\tStudent ID\t{} [Total Pts: 10] |66\nMoss\tAda\tam\t007\t8\n"


def heading(run, *options):
    graded(run, sheet({"007": {}}), *options)
    return next(text for text in csv_rows("out/graded/gradebook.csv")[0] if text.startswith(("Quiz", "Old")))


def test_brightspace_gets_ids_and_points_alone(run):
    build(run, roster=BRIGHTSPACE.format("Old"))
    graded(run, sheet({"007": {}}))
    assert csv_rows("out/graded/gradebook.csv") == [
        ["OrgDefinedId", "Username", "Quiz Points Grade", "End-of-Line Indicator"],
        ["#007", "#am", "6", "#"],
    ]


@pytest.mark.parametrize(
    ("roster", "named", "filled"),
    [
        (CANVAS, "Quiz (78)", "Quiz (78)"),
        (BRIGHTSPACE, "Quiz", "Quiz Points Grade"),
        (BLACKBOARD, "Quiz", "Quiz [Total Pts: 10] |66"),
    ],
    ids=["canvas", "brightspace", "blackboard"],
)
def test_an_existing_column_is_filled_only_when_named(run, roster, named, filled):
    build(run, roster=roster.format("Quiz"))
    assert heading(run).startswith("Quiz (examsmith ")
    assert heading(run, "--column", named) == heading(run) == filled


def test_a_retake_with_the_same_title_does_not_fill_the_first_trys_column(run):
    build(run, roster=CANVAS.format("Old"))
    assert heading(run) == "Quiz"
    Path("out").rename("first")
    first = Path("first/graded/results.json")
    first.write_text(json.dumps(json.loads(first.read_text("utf-8")) | {"quiz": "another seed's"}))
    build(run, roster=CANVAS.format("Old"))
    assert heading(run).startswith("Quiz (examsmith ")


def test_the_column_that_an_import_made_is_filled_again(run):
    build(run, roster=CANVAS.format("Old"))
    assert heading(run) == "Quiz"
    build(run, roster=CANVAS.format("Quiz"))
    assert heading(run) == "Quiz"


def test_a_record_that_does_not_know_the_columns_gets_a_new_one(run):
    record = build(run, roster=CANVAS.format("Old"))
    del record["roster"]["other_columns"]
    write(Path("out/record.json"), json.dumps(record))
    assert heading(run).startswith("Quiz (examsmith ")


def test_a_retake_is_known_where_results_go_to_folders_of_their_own(run):
    for folder, seed in (("out", "first"), ("retake", "second")):
        build(
            run,
            quiz=f'title = "Quiz"\nseed = "{seed}"\n{CONFUSION}{COST}',
            roster=CANVAS.format("Old"),
            folder=folder,
        )
        run("grade", folder, sheet({"007": {}}), "-o", f"marks/term 1/{seed}")
    first, second = (csv_rows(f"marks/term 1/{seed}/gradebook.csv")[0][-1] for seed in ("first", "second"))
    assert first == "Quiz" and second.startswith("Quiz (examsmith ")
