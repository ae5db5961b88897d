"""Huge numbers and damaged files, sent under caps on time and memory. FUZZ_ROUNDS=1000 searches further."""

import io
import os
import random
import re
import shutil

import pytest
from support.damage import capped, damaged_text
from support.desk import ANSWERS, QUIZ

from examsmith.desk.app import make_app
from examsmith.desk.state import Desk

SEEDS = range(int(os.environ.get("FUZZ_ROUNDS", "8")))
HUGE = ["9" * 8, "9" * 20, "9" * 5000, "-" + "9" * 20, "1e308", "1e999999999", "9^9^9^9", "(" * 5000]
HUGE += ["b = 1 to 1e12 step 1e-9", "a, " * 5000, "<< 9^9^9 >>", "*" * 20_000, "[" * 20_000]
OWN = {"question": "Q", "id": "q", "part.0.kind": "number", "part.0.answer": "2", "action": "save"}
OWN_KEYS = "question vary where choices part.0.answer part.0.points part.0.tolerance"
# By path: a sound request, and the keys that may be given something huge.
FORMS = {
    "build": ({"who": "versions", "versions": "3", "formats": "md"}, "versions spares source"),
    "problem/0": (OWN, OWN_KEYS),
    "problem/2": ({"parts": "cost_a", "action": "save"}, "choices points set.cost_fn set.model_a seed rows"),
    "settings": ({"title": "T"}, "minutes questions instructions cover"),
    "mark/answer": (
        {"student": "001", "column": "why.answer", "points": "1"},
        "points answer comment stands",
    ),
    "/term": ({"quiz": "sums"}, "place.sums"),
}
FILES = {"answers": ANSWERS, "text": QUIZ}


@pytest.fixture
def send(folder, graded, tmp_path):
    """Each request meets the same folder, and gets its status."""
    (folder / "sums.toml").write_text(QUIZ + '[[problem]]\nfamily = "error-cost"\n')
    sound = shutil.copytree(folder, tmp_path / "sound")

    def post(path, values):
        shutil.rmtree(folder)
        desk = make_app(Desk(shutil.copytree(sound, folder))).test_client()
        shown = desk.get(
            f"/quiz/sums/{path if path == 'mark/answer' else 'text'}?student=001&column=why.answer"
        )
        page = shown.json["html"] if shown.is_json else shown.text
        version = re.search('(?:name="version" value|data-version)="([^"]*)"', page)[1]
        with capped():
            reply = desk.post(
                path if path[0] == "/" else f"/quiz/sums/{path}", data=values | {"version": version}
            )
            assert max(reply.status_code, desk.get("/quiz/sums/").status_code) < 500, values
        return reply.status_code

    return post


@pytest.mark.parametrize("path", FORMS)
def test_huge_values(send, path):
    usual, keys = FORMS[path]
    assert send(path, usual) == 200
    for chance in map(random.Random, SEEDS):
        send(path, usual | {chance.choice(keys.split()): chance.choice(HUGE)})


@pytest.mark.parametrize("path", FILES)
def test_damaged_files(send, path):
    def status(content):
        file = io.BytesIO(content), "a.csv"
        return send(path, {"text": content.decode(errors="replace")} if path == "text" else {"files": file})

    assert status(FILES[path].encode()) == 200
    for seed in SEEDS:
        status(damaged_text(FILES[path], seed))
