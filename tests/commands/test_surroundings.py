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
from support.documents import pdf_pages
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


def test_forked_typesetters_and_threads_give_the_same_files(run):
    write("quiz.toml", TOP, '[[problem]]\nfamily = "roc-auc"\n')
    write("roster.csv", "id,name\n", *(f"{n},Łucja {n}\n" for n in range(45)))
    options = ["build", "quiz.toml", "--roster", "roster.csv", "-f", "pdf", "-o"]
    run(*options, "threads", "--jobs", 1)
    # A process of its own has one thread, and so may fork.
    subprocess.run([*COMMAND, *options, "forks", "--jobs", "2"], check=True)
    for name in ("papers.pdf", "keys.pdf", "marking-key.pdf"):
        pages = pdf_pages(Path("forks", name).read_bytes())
        assert pages == pdf_pages(Path("threads", name).read_bytes())
        assert "Łucja 44" in "".join(pages)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
def test_a_killed_typesetter_is_a_message(run):
    script = "import os, examsmith.cli, examsmith.rendering.pdf as pdf\n"
    script += "pdf.compile_pdf = lambda *_, **__: os.kill(os.getpid(), 9)\nexamsmith.cli.main()"
    done = subprocess.run([sys.executable, "-c", script, "worksheet", "error-cost"], capture_output=True)
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1) and b"was killed" in done.stderr
    assert not snapshot(".")


def test_a_worker_of_anothers_pool_can_write_a_pdf(run):
    script = "import examsmith, multiprocessing as m\nif __name__ == '__main__':\n"
    script += "    with m.Pool(1) as pool: pool.apply(examsmith.write_worksheet, ['sheet.pdf'], {'count': 1})"
    subprocess.run([sys.executable, write("theirs.py", script)], check=True)
    assert Path("sheet.pdf").read_bytes().startswith(b"%PDF")
