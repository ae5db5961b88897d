"""What scanning and grading keep, damaged: exit 0 or 2 within the caps. FUZZ_ROUNDS=1000 searches further."""

import json
import os
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from support.damage import capped, damaged_json, damaged_text
from support.quizzes import snapshot
from support.scans import Printed

from examsmith.cli import main

SEEDS = range(int(os.environ.get("FUZZ_ROUNDS", "12")))
FIXTURES = Path(__file__).parents[1] / "fixtures"
SCAN, GRADE = "scan out page.png", "grade out out/scanned.csv"


@pytest.mark.parametrize(("field", "value"), [("score", 1e308), ("met", ["no-such-trap"])])
def test_results_that_contradict_themselves_are_damaged(run, field, value):
    path = shutil.copytree(FIXTURES / "record-0.3.0", Path("out")) / "graded/results.json"
    summary = json.loads(path.read_bytes())
    summary["students"][0][field] = value
    path.write_text(json.dumps(summary))
    assert "results.json is damaged" in run("term", "out", "-o", "term", code=2).output


@pytest.mark.parametrize(
    ("fixture", "name", "command"),
    [
        ("sheets-0.3.0", "scanned.csv", SCAN),
        ("sheets-0.3.0", "scanned.csv", GRADE),
        ("sheets-0.3.0", "scans/readings.json", SCAN),
        ("sheets-0.3.0", "scans/readings.json", GRADE),
        ("record-0.3.0", "graded/results.json", "term out -n 1 -o out/term"),
    ],
)
def test_it_is_used_or_refused_with_nothing_written(run, fixture, name, command):
    if command == SCAN:
        sheet = Printed.in_folder(FIXTURES / fixture).sheet(1).answer("q.one", "C")
        sheet.picture().reduce(2).save("page.png")

    def exit_code(content):
        shutil.rmtree("out", ignore_errors=True)
        shutil.copytree(FIXTURES / fixture, "out")
        Path("out", name).write_bytes(content)
        before = snapshot("out")
        with capped():
            result = CliRunner().invoke(main, command, catch_exceptions=False)
        assert result.exit_code == 0 or (result.exit_code, snapshot("out")) == (2, before), content
        return result.exit_code

    sound = (FIXTURES / fixture / name).read_bytes()
    damage = damaged_json if name.endswith(".json") else damaged_text
    assert exit_code(sound) == 0
    assert 2 in {exit_code(damage(sound.decode(), seed)) for seed in SEEDS}
