"""A process that dies before any of its statements leaves the history all old or all new."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support.drills import attempt

from examsmith.drill.history import History

TESTS = Path(__file__).parents[1]
# It runs in a process with no threads, which can be forked. A cache of one page makes SQLite write to the
# file long before the commit, as it does in a large import.
DYING = """
import os, shutil, sqlite3, sys
from itertools import count
from pathlib import Path
from support.drills import attempt
from examsmith.drill.history import History
from examsmith.drill.log import Log

def answer(history):
    history.record(attempt("2" + " " * 20_000, 5))

def merge(history):
    history.merge(Log(tuple(attempt("2" + " " * 9000, n).logged() for n in range(5, 9))), {})

def mortal(*arguments, connect=sqlite3.connect, **options):
    database = connect(*arguments, **options)
    database.execute("PRAGMA cache_size = 1")
    database.set_trace_callback(lambda _: next(statements) == step and os._exit(9))
    return database

for step in count():
    folder = shutil.copytree("before", f"killed/{step:03}")
    if not os.fork():
        statements, sqlite3.connect = count(), mortal
        globals()[sys.argv[1]](History(Path(folder, "h")))
        os._exit(0)
    if (code := os.waitstatus_to_exitcode(os.wait()[1])) != 9:
        sys.exit(code)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="it forks")
@pytest.mark.parametrize(("writer", "added"), [("answer", 1), ("merge", 4)])
@pytest.mark.parametrize("start", ["", "history-format-1.sqlite", "history-format-2.sqlite"])
def test_a_killed_write_loses_nothing_and_the_next_goes_on(run, monkeypatch, start, writer, added):
    Path("before").mkdir()
    if start:
        shutil.copy(TESTS / "fixtures" / start, "before/h")
    monkeypatch.setenv("PYTHONPATH", str(TESTS))
    subprocess.run([sys.executable, "-c", DYING, writer], check=True)

    *killed, finished = (History(folder / "h") for folder in sorted(Path("killed").iterdir()))
    before = History(Path("before/h"))
    assert any(history.path.with_name("h-journal").exists() for history in killed)
    assert finished.attempts() == before.attempts() + added
    for history in killed:
        assert (history.log(), history.standings()) == (before.log(), before.standings())
        history.record(attempt("1", 10))
        assert history.attempts() == before.attempts() + 1
