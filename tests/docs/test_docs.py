"""The docs are run: their commands, their Python, their links and the gallery."""

import re
import runpy
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# A block that follows a line ending in `some/file`: is that file's content.
BLOCK = re.compile(r"(?:`([\w./-]+\.\w+)`:\n\n)?^```(\w+)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def commands(script):
    lines = (shlex.split(line, comments=True) for line in script.replace("\\\n", " ").splitlines())
    return [words[1:] for words in lines if words[:1] == ["examsmith"]]


def is_runnable(page):
    blocks = BLOCK.findall(page.read_text("utf-8"))
    return any(kind == "python" or (kind == "sh" and commands(text)) for _, kind, text in blocks)


@pytest.mark.parametrize("page", list(filter(is_runnable, PAGES)), ids=lambda page: page.name)
def test_what_a_page_shows_works(page, run, program, monkeypatch, tmp_path):
    program("pandoc")
    monkeypatch.setenv("EXAMSMITH_HISTORY", str(tmp_path / "history.sqlite"))
    shutil.copytree(ROOT / "examples", "examples")
    variables = {}
    for file, kind, text in BLOCK.findall(page.read_text("utf-8")):
        if file:
            Path(file).parent.mkdir(parents=True, exist_ok=True)
            Path(file).write_text(text, "utf-8")
        elif kind == "python":
            exec(text, variables)
        elif kind == "sh":
            for arguments in commands(text):
                run(*arguments, stdin="")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_gallery_is_current():
    files = runpy.run_path(str(ROOT / "scripts" / "gallery.py"))["gallery"]()
    stale = [
        path.name for path, text in files.items() if not path.exists() or path.read_text("utf-8") != text
    ]
    assert not stale, "run: python scripts/gallery.py"
