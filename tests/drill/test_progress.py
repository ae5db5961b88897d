"""`progress`: importing, exporting, and where a student stands."""

import json
import shutil
from pathlib import Path
from uuid import uuid4

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from support.damage import capped, damaged_text
from support.drills import attempt
from support.kills import killed_at

from examsmith.drill.history import History
from examsmith.drill.log import Log
from examsmith.drill.transfer import export, import_files
from examsmith.engine import Catalogue
from examsmith.errors import InputError

FIXTURES = Path(__file__).parents[1] / "fixtures"


def report(run, *options, history="h"):
    return json.loads(run("progress", "--history", history, "--format", "json", *options).stdout)


def fill(path, typed, minutes):
    History(Path(path)).merge(Log(tuple(attempt(typed, minute).logged() for minute in minutes)), {})


@pytest.mark.parametrize("through", ["other", "other.json"])
def test_sixteen_answers_and_nine_make_twenty_five_and_a_miss_outlives_a_plain_wrong_answer(run, through):
    fill("h", "2", range(16))
    fill("other", "7", range(20, 29))
    run("progress", "--history", "other", "--export", "other.json")
    for added in ("9 new answers", "0 new answers"):
        result = run("progress", "--history", "h", "--import", through)
        assert added in result.stderr and "25 answers marked" in result.stdout and "1 missed" in result.stdout


@pytest.mark.parametrize("name", ["history-page-format-1.json", "history-page-format-2.json"])
def test_each_format_of_the_pages_export_is_imported_whole(run, name):
    found = report(run, "--import", FIXTURES / name)
    assert (found["attempts"], found["traps"][0]) == (
        3,
        {
            "id": "sd-share",
            "title": "Shares from standard deviations",
            "met": 3,
            "fell": 2,
            "due": "2026-03-02T12:11:00+00:00",
        },
    )
    run("progress", "--history", "h", "--export", "again.json")
    assert report(run, "--import", "again.json", history="second") == found


def test_a_history_of_format_2_is_read(run):
    assert report(run, history=FIXTURES / "history-format-2.sqlite") == report(
        run, history=FIXTURES / "history-format-1.sqlite"
    )


def test_what_release_0_3_0_stored_opens_whole(run):
    """The totals are those that 0.3.0 itself reported for these two files."""
    shutil.copy(FIXTURES / "history-0.3.0.sqlite", "h")
    found = report(run, "--import", FIXTURES / "history-page-0.3.0.json")
    met, fell = (sum(trap[name] for trap in found["traps"]) for name in ("met", "fell"))
    assert (found["attempts"], len(found["traps"]), met, fell) == (43, 78, 96, 9)
    assert found["traps"][1]["due"] == "2027-01-02T18:11:03+00:00"
    answers = History(Path("h")).log().answers
    assert [answer.tested for answer in answers if answer.hinted] == [("cred/second-moment",)]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=40)
@given(st.sampled_from(["format-1-exported", "format-2"]), st.integers(0, 10**9))
def test_a_damaged_progress_file_is_imported_or_refused(tmp_path, name, seed):
    sound = (FIXTURES / f"history-page-{name}.json").read_text(encoding="utf-8")
    (tmp_path / "p.json").write_bytes(damaged_text(sound, seed))
    history = History(tmp_path / uuid4().hex)
    try:
        with capped():
            added = import_files(history, [tmp_path / "p.json"], Catalogue())
    except InputError as error:
        assert "p.json" in str(error) and not history.path.exists()
    else:
        assert history.attempts() == added


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("id,name", "is not an examsmith progress file"),
        ('{"app": "examsmith", "format": 2, "answers": [{"id"', "cut short"),
        ('{"app": "examsmith", "format": 3}', "has format 3"),
        ('{"app": "examsmith", "format": 2, "answers": [{"id": "a", "at": -1}]}', "is damaged"),
    ],
)
def test_a_bad_file_is_neither_imported_nor_written_over(run, text, cause):
    Path("bad.json").write_text(text, encoding="utf-8")
    good = FIXTURES / "history-page-format-1.json"
    for options in (("--import", good, "--import", "bad.json"), ("--export", "bad.json")):
        assert cause in run("progress", "--history", "h", *options, code=2).stderr
    assert (Path("bad.json").read_text(encoding="utf-8"), Path("h").exists()) == (text, False)


def test_an_export_keeps_the_answers_of_the_file_that_it_replaces(run):
    for history, minutes in (("a", range(2)), ("b", range(5, 8))):
        fill(history, "1", minutes)
        run("progress", "--history", history, "--export", "all.json")
    assert report(run, "--import", "all.json")["attempts"] == 5


@pytest.mark.parametrize("step", [0, 1])
def test_an_export_that_is_killed_leaves_the_earlier_file_or_the_whole_new_one(run, step):
    fill("h", "1", range(2))
    export(History(Path("h")), Path("all.json"))
    fill("h", "1", range(5, 8))
    with killed_at(step):
        export(History(Path("h")), Path("all.json"))
    assert report(run, "--import", "all.json", history="second")["attempts"] == (5 if step else 2)


def answered(family, outcomes):
    part = Catalogue().family(family).parts[0]
    logged = (
        replace(attempt(typed, n).logged(), family=family, part=part) for n, typed in enumerate(outcomes)
    )
    History(Path("h")).merge(Log(tuple(logged)), {})


def test_each_area_has_its_weight_and_share_right_and_the_advice_can_be_run(run, blueprint):
    answered("eigenvalue-share", "1111111" + "7")
    answered("error-cost", "1777")
    areas = report(run, "--blueprint", blueprint)["areas"]
    assert [[area[name] for name in ("title", "weight", "right", "answered")] for area in areas] == [
        ["Components", "67%", 7, 8],
        ["Costs", "33%", 1, 4],
    ]
    for options in (["--blueprint", blueprint], []):
        shown = " ".join(run("progress", "--history", "h", *options).stdout.split())
        assert "88% (7 of 8)" in shown and "25% (1 of 4)" in shown and "pass" not in shown
        advice = shown.partition("Drill next: ")[2].partition("examsmith ")[2].split()[:4]
        assert advice == ["drill", "cost", "--history", "h"]
    assert "Question 1 of" in run(*advice, stdin="q\n").stdout
