"""Each writer of the desk and the term, cut short at each of its renames and removals."""

import contextlib
import io
import shutil
import threading
from itertools import count
from pathlib import Path

import pytest
from support.desk import ANSWERS, QUIZ, ROSTER, Client, served
from support.kills import killed_at

from examsmith.desk.app import make_app
from examsmith.desk.state import Desk
from examsmith.errors import InputError
from examsmith.term import write_term

MARK = "/quiz/sums/mark/answer"
ADA = {"student": "001", "column": "why.answer"}


def value(reply, name="version"):
    text = reply.json["html"] if reply.is_json else reply.text
    return text.replace(f'name="{name}" value="', f'data-{name}="').split(f'data-{name}="')[1].split('"')[0]


def upload(name, text):
    return {"files": (io.BytesIO(text.encode()), name), "agreed": "yes"}


def rebuild(desk):
    plan = desk.post("/quiz/sums/build", data={"formats": "md", "spares": "1"})
    return desk.post("/quiz/sums/build/confirm", data={"token": value(plan, "token")})


WRITERS = {
    "new quiz": lambda desk: desk.post("/new", data={"title": "Two", "start": "copy:sums"}),
    "quiz": lambda desk: desk.post(
        "/quiz/sums/text", data={"version": value(desk.get("/quiz/sums/text")), "text": QUIZ + "# More\n"}
    ),
    "upload": lambda desk: desk.post("/quiz/sums/build/roster", data=upload("class.csv", ROSTER)),
    "build": rebuild,
    "typed answer": lambda desk: desk.post(
        "/quiz/sums/type",
        data=ADA | {"paper": "001", "text": "2", "version": value(desk.get("/quiz/sums/type"))},
    ),
    "mark": lambda desk: desk.post(
        MARK, data=ADA | {"points": "2", "version": value(desk.get(MARK, query_string=ADA))}
    ),
    "answers": lambda desk: desk.post(
        "/quiz/sums/answers", data=upload("late.csv", ANSWERS.replace("002,6", "002,5"))
    ),
    "term": lambda desk: desk.post("/term", data={"quiz": "sums"}),
}


@contextlib.contextmanager
def failing_at(step, fault):
    """One rename fails, and the tidying up works."""
    calls, rename = count(), Path.replace

    def failing(source, target):
        if next(calls) == step:
            raise fault
        return rename(source, target)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "replace", failing)
        yield


def opened(folder):
    """A desk that has just been started, and has shown its first screens."""
    desk = make_app(Desk(folder)).test_client()
    assert [desk.get(screen).status_code for screen in ("/", "/term")] == [200, 200]
    return desk


def files(folder, pattern="[!.]*"):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob(pattern) if path.is_file()}


def restore(folder, copy):
    shutil.rmtree(folder)
    shutil.copytree(copy, folder)


@pytest.mark.parametrize("writer", WRITERS)
def test_after_a_kill_the_desk_finds_all_old_or_all_new_and_goes_on(folder, graded, tmp_path, writer):
    write, before, copy = WRITERS[writer], files(folder), shutil.copytree(folder, tmp_path / "copy")
    assert write(opened(folder)).status_code == 200
    after = files(folder)
    assert after != before
    # What was dropped in is whole before it is graded.
    received = before | {path: content for path, content in after.items() if "handed-in" in path.parts}
    # The first steps, then every fourth: the later ones of a long write are alike.
    for step in (n for n in count() if n < 3 or n % 4 == 0):
        restore(folder, copy)
        desk, finished = opened(folder), False
        with killed_at(step):
            finished = write(desk)
        desk = opened(folder)
        if files(folder) in (before, received):
            assert write(desk).status_code == 200
        assert files(folder) == after
        assert not files(folder, ".*.old") and not files(folder, ".*.new")
        if finished:
            break
    assert step > 0


@pytest.mark.parametrize("writer", WRITERS)
def test_a_write_that_fails_says_so_and_changes_nothing(folder, graded, writer):
    before, desk = files(folder, "*"), opened(folder)
    for step in (0, 2) if writer in ("build", "answers", "term") else (0,):
        with failing_at(step, OSError(28, "No space left on device")):
            reply = WRITERS[writer](desk)
        assert reply.status_code == 422 and "No space" in reply.json["error"]
        assert files(folder, "*") == before
    assert WRITERS[writer](desk).status_code == 200


@pytest.mark.parametrize("fault", [KeyboardInterrupt(), SystemExit(143), OSError(28, "No space")], ids=repr)
def test_a_term_that_is_interrupted_leaves_the_last_one(graded, tmp_path, fault):
    write_term(graded, output := tmp_path / "term")
    (output / "term.html").write_text("My notes")
    before = files(output, "*")
    for step in (0, 4, 9):
        with failing_at(step, fault), pytest.raises((type(fault), InputError)):
            write_term(graded, output)
        assert files(output, "*") == before


def test_closing_the_desk_waits_for_a_save(folder, monkeypatch):
    """Ctrl-C and SIGTERM reach only the thread that serves, which leaves the server."""
    saving, closing, rename = threading.Event(), [], Path.replace

    def slow(source, target):
        saving.set()
        closing.append(server.desk.job.stop.wait(30))
        return rename(source, target)

    monkeypatch.setattr(Path, "replace", slow)
    with served(folder) as server:
        request = threading.Thread(target=Client(server).edit, args=("text", {"text": QUIZ + "# More\n"}))
        request.start()
        assert saving.wait(30)
    assert closing == [True] and (folder / "sums.toml").read_text().endswith("# More\n")
    request.join()
