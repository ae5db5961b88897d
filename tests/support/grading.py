"""A small quiz whose keys are known by hand, and ways to answer and grade it."""

import csv
import json
from pathlib import Path

from lxml import html
from support.quizzes import CLASS, TOP, csv_rows, snapshot, write

from examsmith.files.writing import write_files

# Sensitivity 3/10 (3/7 transposed), accuracy 19/30.
CONFUSION = """[[problem]]
family = "confusion-matrix"
id = "cm"
parts = ["sensitivity", "accuracy"]
set = { tp = 3, fn = 7, fp = 4, tn = 16 }
"""
# Model A costs 7 x 500 + 4 x 100 = 3900, or 130 a case, and B 1 x 500 + 9 x 100 = 1400.
# With the costs swapped they cost 2700 (90 a case) and 4600, and A looks the better.
COST = """[[problem]]
family = "error-cost"
id = "cost"
parts = ["cost_a", "cost_b", "average_a", "better"]
set = { model_a = [3, 7, 4, 16], model_b = [9, 1, 9, 11], cost_fn = 500, cost_fp = 100 }
"""
WRITTEN = '[[problem]]\nfamily = "error-cost"\nid = "essay"\nparts = ["explain"]\npoints = 2\n'
# To be formatted with its points.
ONE_ESSAY = TOP + '[[problem]]\nid = "why"\nquestion = "Why?"\nrubric = ["A reason."]\npoints = {}\n'
RIGHT = {
    "cm.sensitivity": "0.3",
    "cm.accuracy": "19/30",
    "cost.cost_a": "3900",
    "cost.cost_b": "1400",
    "cost.average_a": "130",
    "cost.better": "B",
}
_BUILT = {}


def build(run, *options, quiz=TOP + CONFUSION + COST, roster=CLASS, folder="out"):
    """The record of this build. Many tests want the same one, so its files are kept and copied."""
    key, fresh = (options, quiz, roster), not Path(folder).exists()
    if fresh and key in _BUILT:
        write_files({Path(folder, name): content for name, content in _BUILT[key].items()})
    else:
        who = ("--roster", write("roster.csv", roster)) if roster else ()
        run("build", write("quiz.toml", quiz), *who, "-f", "md", "-o", folder, *options)
        if fresh:
            _BUILT[key] = snapshot(folder)
    return json.loads(Path(folder, "record.json").read_bytes())


def save(rows, name="answers.csv", delimiter=","):
    with Path(name).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(rows)
    return name


def correct(ids, table="out/scanned.csv"):
    """Gives rows other ids, as an instructor does in a spreadsheet."""
    save([[ids.get(row[0], row[0]), *row[1:]] for row in csv_rows(table)], table)


def sheet(students, right=RIGHT, name="answers.csv"):
    """A response sheet. Each student's answers are right but for those given; None leaves a row empty."""
    rows = [
        [student, "", *("" if changes is None else changes.get(column, key) for column, key in right.items())]
        for student, changes in students.items()
    ]
    return save([["id", "name", *right], *rows], name)


def graded(run, *arguments):
    """What `grade` prints for each student, by id."""
    printed = json.loads(run("grade", "out", *arguments, "--format", "json").stdout)
    return {student["id"]: student for student in printed["students"]}


def refusal(run, *arguments):
    """The message of a run that must fail and write nothing."""
    message = run("grade", "out", *arguments, code=2).stderr
    assert not Path("out/graded").exists()
    return message


def scores(run, *arguments):
    return {key: student["score"] for key, student in graded(run, *arguments).items()}


def report():
    return html.fromstring(Path("out/graded/report.html").read_text(encoding="utf-8"))


def outcome(student, column):
    mark = student["marks"][column]
    return mark["verdict"], mark["trap"], mark["points"]


def parts_of(paper):
    return {f"{p['id']}.{part['name']}": part for p in paper["problems"] for part in p["parts"]}
