"""Signals, closed pipes, full disks and odd locales, in a real process where only that shows them."""

import errno
import os
import signal
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import pytest
from support.quizzes import OWN, TOP, snapshot, write

COMMAND = [sys.executable, "-m", "examsmith"]
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals, pipes and locales")

# A command that is killed with a file half written, while a worker is busy and another task waits for it.
ENDLESS = """
import time
from pathlib import Path

from examsmith.cli import main
from examsmith.files.writing import write_files
from examsmith.interrupts import as_task
from examsmith.quiz import starter
from examsmith.workers import worker_pool

def work():
    Path("busy").touch()
    time.sleep(120)

def content():
    yield b"half"
    with worker_pool(1) as pool:
        list(pool.map(as_task, [work, work]))

if __name__ == "__main__":
    starter.write_starter = lambda path: write_files({path: content()})
    main(["init", "out/quiz.toml"])
"""


@posix
@pytest.mark.parametrize(("number", "code"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_a_signal_stops_the_workers_and_leaves_no_file(run, number, code):
    script = write("endless.py", "import signal\nsignal.signal(2, signal.default_int_handler)\n", ENDLESS)
    with subprocess.Popen([sys.executable, script], stderr=subprocess.PIPE) as process:
        while not Path("busy").exists() and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(number)
        # Workers share this pipe, so it ends only when they have.
        _, said = process.communicate(timeout=60)
    assert (process.returncode, said.strip()) == (code, b"Interrupted." if code == 130 else b"")
    assert not Path("out").exists()


def into_a_closed_pipe(*arguments):
    reader, writer = os.pipe()
    os.close(reader)
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    with os.fdopen(writer) as pipe:
        return subprocess.run([*COMMAND, *arguments], stdout=pipe, stderr=subprocess.PIPE, env=buffered)


@posix
@pytest.mark.parametrize("arguments", [["list"], ["show", "error-cost"]])
def test_a_closed_pipe_is_quiet_and_is_not_a_fault(arguments):
    done = into_a_closed_pipe(*arguments)
    assert (done.returncode, done.stderr) == (141, b"")


@posix
def test_a_closed_pipe_does_not_lose_the_report(run):
    done = into_a_closed_pipe("check", "error-cost", "--variants", "20", "-o", "report.html")
    assert done.stderr == b"Wrote report.html\n"


@posix
def test_an_ascii_locale_gives_the_same_files(run):
    arguments = ["worksheet", "roc-auc", "-n", "1", "--seed", "été", "--title", "Révision", "-o"]
    run(*arguments, "here/é.md")
    subprocess.run([*COMMAND, *arguments, "there/é.md"], env=os.environ | ASCII_LOCALE, check=True)
    assert snapshot("there") == snapshot("here")


@posix
def test_an_ascii_locale_finds_a_folder_that_the_quiz_names(run):
    run("new", "mine", "-o", "modèles")
    write("quiz.toml", TOP, 'families = "modèles"\n[[problem]]\nfamily = "mine"\n')
    command = [*COMMAND, "build", "quiz.toml", "-f", "md", "-o", "out"]
    assert subprocess.run(command, env=os.environ | ASCII_LOCALE).returncode == 0


@pytest.mark.parametrize("command", ["worksheet", "drill"])
@pytest.mark.parametrize("option", ["--seed", "--title"])
def test_a_byte_that_is_not_text_is_refused(run, command, option):
    refusal = run(command, option, "a\udcff", "-o", "page.html", code=2).stderr
    assert option in refusal and "not UTF-8" in refusal
    assert not snapshot(".")


def test_a_full_temporary_folder_is_a_message(run, program, monkeypatch):
    def full():
        raise OSError(errno.ENOSPC, "No space left on device")

    program("pandoc")
    monkeypatch.setattr(tempfile, "TemporaryDirectory", full)
    refusal = run("worksheet", "error-cost", "-n", "1", "-o", "sheet.docx", code=2).stderr
    assert "temporary file: No space left" in refusal
    assert not snapshot(".")


def test_an_empty_folder_of_templates_is_named(run):
    Path("mine").mkdir()
    refusal = run("worksheet", "error-cost", "-n", "1", "--templates", "mine", "-o", "sheet.md", code=2)
    assert "mine is empty" in refusal.stderr


def test_word_puts_no_bullet_before_an_options_letter(run, program):
    program("pandoc")
    quiz = write("quiz.toml", TOP, OWN.replace('"1/3"', '"A"\noptions = ["Ridge", "Lasso"]'))
    run("build", quiz, "-f", "docx", "-o", "out")
    with zipfile.ZipFile("out/papers.docx") as document:
        body = document.read("word/document.xml").decode()
    assert "Lasso" in body and "<w:numPr>" not in body and ":::" not in body
