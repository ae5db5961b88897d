"""Reports that Moodle 4.5.5 wrote, after invented students sat a quiz restored from `-f mbz`."""

import csv
from pathlib import Path

import pytest

from examsmith.grading import assess
from examsmith.notices import Refused

FOLDER = Path(__file__).parents[1] / "fixtures" / "moodle-4.5"


def moodles_own_grades():
    with (FOLDER / "responses.csv").open(encoding="utf-8-sig", newline="") as file:
        return [(row["Email address"], row["Grade/8.50"]) for row in csv.DictReader(file)]


@pytest.mark.parametrize("report", ["responses.csv", "responses.xlsx"])
@pytest.mark.parametrize("attempt", ["first", "last"])
def test_grade_gives_what_moodle_gave(report, attempt):
    """The answers hold traps with part credit, numbers rounded too far, and tick boxes."""
    grades = dict(moodles_own_grades()[:: -1 if attempt == "first" else 1])
    assert (grades.pop("s4@example.com"), grades.pop("s5@example.com")) == ("Not yet graded", "-")
    gradebook = assess(FOLDER, FOLDER / report, attempt=attempt).gradebook
    rows = list(csv.DictReader(gradebook.csv().decode("utf-8-sig").splitlines()))
    assert {row["Email address"]: f"{float(row['Week 5']):.2f}" for row in rows} == grades


def test_two_attempts_need_a_choice_and_the_first_shows_its_traps():
    with pytest.raises(Refused, match="Ben Okoro"):
        assess(FOLDER, FOLDER / "responses.csv")
    ben = assess(FOLDER, FOLDER / "responses.csv", attempt="first").students[1]
    marks = [ben.marks[column] for column in ("ridge.answer", "method.answer", "plot.faults")]
    assert [(mark.trap, mark.points) for mark in marks] == [
        ("lasso-for-ridge", 0.35),
        ("ridge-unsupervised", 0.25),
        (None, 0),
    ]
