import json
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from support.drills import attempt

from examsmith.drill.history import History
from examsmith.errors import InputError

FIXTURE = Path(__file__).parents[1] / "fixtures" / "history-format-1.sqlite"


def execute(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute(statement)


@pytest.fixture
def history(tmp_path):
    history = History(tmp_path / "new folder" / "h ?#.sqlite")
    history.record(attempt("2"))
    return history


def test_a_history_of_format_1_is_still_read_and_added_to(run):
    shutil.copy(FIXTURE, "h")
    report = json.loads(run("progress", "--history", "h", "--format", "json").stdout)
    assert report["attempts"] == 3
    assert report["traps"][0] == {
        "id": "sd-share",
        "title": "Shares from standard deviations",
        "met": 3,
        "fell": 2,
        "due": "2026-03-02T12:11:00+00:00",
    }
    History(Path("h")).record(attempt("1"))
    assert "4 answers marked" in run("progress", "--history", "h").stdout


def test_reading_a_missing_history_creates_nothing(run, tmp_path):
    report = run("progress", "--history", "a/h", "--format", "json").stdout
    assert json.loads(report) == {"attempts": 0, "traps": []}
    assert not list(tmp_path.iterdir())


def spoil_text(path):
    path.write_bytes(b"id,name\n")


def spoil_other_database(path):
    path.unlink()
    execute(path, "CREATE TABLE attempts (x)")


@pytest.mark.parametrize("command", ["drill", "progress"])
@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (spoil_text, "is not an examsmith history"),
        (spoil_other_database, "is not an examsmith history"),
        (lambda path: execute(path, "PRAGMA user_version = 2"), "has format 2"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "malformed"),
        (lambda path: execute(path, "UPDATE traps SET card = '{}'"), "is damaged"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_and_left_untouched(run, history, command, spoil, cause):
    spoil(history.path)
    before = history.path.read_bytes()
    assert cause in run(command, "--history", history.path, code=2, stdin="1\n").stderr
    assert history.path.read_bytes() == before
    assert list(history.path.parent.iterdir()) == [history.path]


def test_drills_at_once_lose_nothing(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda minute: History(tmp_path / "h").record(attempt("2", minute)), range(40)))
    history = History(tmp_path / "h")
    assert (history.attempts(), history.standings()["two"].fell) == (40, 40)


def test_a_full_disk_is_reported_and_keeps_what_was_marked(history, monkeypatch):
    connect = sqlite3.connect

    def on_a_full_disk(*arguments, **options):
        database = connect(*arguments, **options)
        database.execute("PRAGMA max_page_count = 1")
        return database

    monkeypatch.setattr(sqlite3, "connect", on_a_full_disk)
    with pytest.raises(InputError, match=r"cannot save to the history .* full"):
        history.record(attempt("2" + " " * 9000))
    assert (history.attempts(), history.standings()["two"].met) == (1, 1)


def test_a_read_only_history_is_refused_in_plain_words(history, monkeypatch):
    connect = sqlite3.connect
    monkeypatch.setattr(
        sqlite3,
        "connect",
        lambda path, *_, **options: connect(f"{path.as_uri()}?mode=ro", uri=True, **options),
    )
    with pytest.raises(InputError, match=r"is read-only\. Name another file with --history"):
        history.prepare()


def test_choosing_and_recording_never_read_the_attempts(history, monkeypatch):
    """So their time does not grow with the history."""
    connect, tables_read = sqlite3.connect, set()

    def note(action, table, *_):
        if action == sqlite3.SQLITE_READ:
            tables_read.add(table)
        return sqlite3.SQLITE_OK

    def watched(*arguments, **options):
        database = connect(*arguments, **options)
        database.set_authorizer(note)
        return database

    monkeypatch.setattr(sqlite3, "connect", watched)
    history.prepare()
    history.record(attempt("1", 5))
    history.standings()
    assert tables_read == {"traps"}
