"""A damaged file either works or is refused with nothing written. FUZZ_ROUNDS=1000 searches further."""

import os
import shutil
from pathlib import Path

import pytest
from support import grading
from support.damage import damaged_json, damaged_text
from support.quizzes import CLASS, OWN, TOP, csv_rows, problems, snapshot, write

from examsmith import BuildOptions, build_quiz
from examsmith.errors import InputError
from examsmith.grading import assess, grade
from examsmith.grading.report import report_html
from examsmith.quiz.plan import plan_build

SEEDS = range(int(os.environ.get("FUZZ_ROUNDS", "25")))
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section\n    Points Possible,,,,\n"
    '"Moss, Ada",501,007,amoss,A\n"Lind, Bo",502,012,blind,A\n'
)
NAMED_WRONG = 'tolerance = "2%"\npoints = 2\nwrong = [{ id = "half", answer = 0.5, mistake = "halving" }]\n'
OVERRIDES = 'points."007"."cm.accuracy" = 0.5\nanswer."012"."cost.cost_a" = "2700"\ndrop = ["cost.better"]\n'


def outcomes(name, contents, job):
    """What the job gives for each content of the file that it accepts. Each starts from the same folder."""
    clean = snapshot(".")
    refused = 0
    for content in contents:
        Path(name).write_bytes(content)
        before = snapshot(".")
        try:
            yield job()
        except InputError:
            refused += 1
            assert snapshot(".") == before
        shutil.rmtree("made", ignore_errors=True)
    Path(name).write_bytes(clean[name])
    assert 0 < refused < len(SEEDS), "the damage is too slight, or too great, to test anything"


def build(**options):
    return build_quiz("quiz.toml", "made", BuildOptions(formats=["html", "moodle"], **options)).record


@pytest.mark.parametrize("roster", [CLASS, CANVAS], ids=["plain", "canvas"])
def test_a_damaged_roster(run, roster):
    write("quiz.toml", TOP, OWN)
    contents = (damaged_text(roster, seed) for seed in SEEDS)
    for record in outcomes(write("roster.csv", roster), contents, lambda: build(roster="roster.csv")):
        assert len(problems("made")) == len(record.papers) == len(csv_rows("made/response-sheet.csv")) - 1


def test_a_damaged_quiz_file(run):
    quiz = TOP + grading.CONFUSION + OWN + NAMED_WRONG
    contents = (damaged_text(quiz, seed) for seed in SEEDS)
    for record in outcomes(write("quiz.toml", quiz), contents, build):
        assert grade("made", "made/response-sheet.csv").max == sum(
            part.points for problem in record.papers[0].problems for part in problem.parts
        )


@pytest.mark.parametrize("name", ["answers.csv", "out/overrides.toml", "out/record.json"])
def test_damaged_input_to_grading(run, name):
    grading.build(run, roster=CANVAS)
    grading.sheet({"007": {"cm.sensitivity": "3/7"}, "012": {"cost.cost_a": "2700", "cost.better": "A"}})
    write("out/overrides.toml", OVERRIDES)
    good = Path(name).read_bytes().decode()
    damage = damaged_json if name.endswith(".json") else damaged_text
    contents = (damage(good, seed) for seed in SEEDS)
    for results in outcomes(name, contents, lambda: grade("out", "answers.csv", "made")):
        assert all(0 <= student.score <= student.max for student in results.present)


def regrade():
    results = assess("out")
    assert all(0 <= student.score <= student.max for student in results.present)
    return report_html(results)


def redraw():
    options = BuildOptions(formats=["md"], redraw=[("all", "ratio")], replace=True)
    return plan_build("out/quiz.toml", "out", options)


@pytest.mark.parametrize(("name", "job"), [("graded/answers.json", regrade), ("overrides.toml", redraw)])
def test_a_damaged_graded_folder(run, name, job):
    shutil.copytree(Path(__file__).parents[1] / "fixtures" / "record-0.3.0", "out")
    good = Path("out", name).read_bytes().decode()
    damage = damaged_json if name.endswith(".json") else damaged_text
    assert all(outcomes(f"out/{name}", (damage(good, seed) for seed in SEEDS), job))
