"""A quiz that 0.3.0 printed, and scanned one sheet of."""

import shutil
from pathlib import Path

import pytest
from support.quizzes import csv_rows
from support.scans import Printed

from examsmith.scanning.job import scan
from examsmith.sheets.store import RESCAN

FIXTURE = Path(__file__).parents[1] / "fixtures" / "sheets-0.3.0"


@pytest.fixture
def folder(tmp_path):
    return Path(shutil.copytree(FIXTURE, tmp_path / "quiz"))


def second_sheet():
    printed = Printed.in_folder(FIXTURE)
    return printed.sheet(1).answer("q.number", "-0.25").answer("q.one", "C").answer("q.many", "AB")


@pytest.mark.parametrize("cut", [None, 130])
def test_its_sheets_are_read_and_join_those_that_it_scanned(folder, cut):
    sheet = second_sheet()
    (sheet.black_and_white(cut) if cut else sheet.picture()).save(folder / "page.png")
    (waiting,) = scan(folder, [folder / "page.png"]).waiting
    assert (waiting.student, waiting.part, waiting.doubt) == ("007", "q.one", "two marks")
    assert [row[2:] for row in csv_rows(folder / "scanned.csv")[1:]] == [
        ["1/3", "?", "B, D"],
        ["-0.25", "C", "A, B"],
    ]


def test_its_options_wait_where_a_copier_could_make_an_erasure_solid(folder):
    sheet = second_sheet()
    sheet.rub_out("q.many", 0, "D", 0.26)
    sheet.black_and_white(200).save(folder / "page.png")
    waiting = {
        cell.part: cell.doubt for cell in scan(folder, [folder / "page.png"]).waiting if cell.student == "012"
    }
    assert waiting == {"q.one": RESCAN, "q.many": RESCAN}
