import io
from collections import Counter

import pytest
from pypdf import PdfReader
from support.quizzes import snapshot

from examsmith import worksheets
from examsmith.engine import Catalogue, Request
from examsmith.worksheets import write_worksheet


def test_by_default_it_writes_two_pdfs_and_the_key_has_the_seed(run, tmp_path):
    seed = run("worksheet", "-n", 1, "--paper", "a4", "--z-table").stderr.rpartition("seed ")[2].strip(").\n")
    sheet, key = (
        PdfReader(io.BytesIO((tmp_path / name).read_bytes()))
        for name in ("worksheet.pdf", "worksheet-key.pdf")
    )
    assert round(sheet.pages[0].mediabox.width) == 595
    assert "0.9750" in sheet.pages[-1].extract_text()
    assert seed in key.pages[0].extract_text()


@pytest.mark.parametrize("suffix", ["md", "tex", "html"])
def test_the_same_seed_gives_the_same_bytes(tmp_path, suffix):
    def written(folder, seed):
        sheet = write_worksheet(tmp_path / folder / f"w.{suffix}", seed=seed, count=3)
        return sheet.path.read_bytes(), sheet.key_path.read_bytes()

    assert written("a", 1) == written("b", "1") != written("c", 2)


def test_a_mix_is_spread_over_the_topics(tmp_path):
    topics = Catalogue().topics()
    sheet = write_worksheet(tmp_path / "w.md", seed=1, count=len(topics))
    assert Counter(problem.topic for problem in sheet.problems) == Counter(topics)


def test_every_problem_tests_the_trap(tmp_path):
    sheet = write_worksheet(tmp_path / "w.md", seed=1, count=4, trap="sd-share")
    assert all(any(trap.id == "sd-share" for part in p.parts for trap in part.traps) for p in sheet.problems)


def test_requests_are_taken_in_turn(tmp_path):
    names = ["eigenvalue-share", "error-cost"]
    requests = [Request(Catalogue().family(name)) for name in names]
    sheet = write_worksheet(tmp_path / "w.md", count=3, requests=requests)
    assert [problem.family for problem in sheet.problems] == [*names, names[0]]


def test_set_and_parts_reach_the_key(run, tmp_path):
    run(
        "worksheet",
        "eigenvalue-share",
        "-n",
        1,
        "--set",
        "eigenvalues=81,9",
        "--set",
        "k=1",
        "--parts",
        "share",
        "-o",
        "w.md",
    )
    assert "| 1 | 0.9000 | 9/10 | 0.8990 to 0.9010 |" in (tmp_path / "w-key.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("edited", ["w.tex", "w-key.tex"])
def test_an_edited_sheet_or_key_is_set_aside_with_its_partner(run, tmp_path, edited):
    command = ("worksheet", "error-cost", "-n", 1, "-o", "w.tex")
    run(*command)
    run(*command)
    assert list(snapshot(".")) == ["w-key.tex", "w.tex"]
    (tmp_path / edited).write_bytes((tmp_path / edited).read_bytes() + b"% Mine")
    before = snapshot(".")
    assert "replaced-1" in run(*command).stderr
    assert snapshot("replaced-1") == before


def test_a_cache_that_cannot_be_written_stops_nothing_and_loses_nothing(run, monkeypatch, tmp_path):
    monkeypatch.setattr(worksheets, "cached_manifest", lambda path: tmp_path / "w.md" / "manifest")
    (tmp_path / "w.md").write_bytes(b"My notes")
    run("worksheet", "error-cost", "-n", 1, "-o", "w.md")
    assert snapshot("replaced-1") == {"w.md": b"My notes"}


def test_an_earlier_sheets_figures_do_not_linger(tmp_path):
    (tmp_path / "w-figures").mkdir()
    for name in ("99.svg", "logo.svg"):
        (tmp_path / "w-figures" / name).write_bytes(b"")
    write_worksheet(tmp_path / "w.md", ["eigenvalue-share"], count=1)
    assert [path.name for path in (tmp_path / "w-figures").iterdir()] == ["logo.svg"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-o", "w.txt"], ".pdf"),
        (["-n", "201"], "200"),
        (["eigenvalue-shar"], "eigenvalue-share"),
        (["pca", "--set", "k=1"], "exactly one"),
        (["eigenvalue-share", "--set", "eigenvalues=-1,2"], "eigenvalues"),
        (["--templates", "nowhere"], "no such folder"),
    ],
)
def test_bad_input_touches_no_file(run, tmp_path, arguments, message):
    assert message in run("worksheet", *arguments, code=2).stderr
    assert list(tmp_path.iterdir()) == []
