"""The command: piles, later scans, corrections and bad files."""

import io
import json
import random
import shutil
import struct
import zlib
from pathlib import Path

import numpy as np
import pypdf
import pytest
from PIL import Image, ImageDraw
from support.kills import killed_at
from support.quizzes import CLASS, OWN, SHARE, TOP, csv_rows, snapshot, write
from support.scans import Printed, choice, number, paper, write_record

from examsmith.quiz.record import read_record
from examsmith.scanning.job import scan
from examsmith.sheets.store import Scans

PARTS = [number(), choice()]
PAPERS = [
    paper(id, PARTS, name) for id, name in [("007", "Ada Moss"), ("012", "Bo Lind"), ("345", "Cy Nash")]
]
HEADER = ["id", "name", "q1.x", "q2.x"]


@pytest.fixture(scope="module")
def printed():
    return Printed.of(PAPERS)


@pytest.fixture
def out(run):
    write_record(Path("out"), PAPERS)
    return Path("out")


def filled(printed, index, first, second, id=""):
    sheet = printed.sheet(index).answer("q1.x", first).answer("q2.x", second).answer("id", id)
    return sheet.picture().resize((1275, 1650), Image.Resampling.BOX)


def save(name, first, *rest):
    first.save(name, **({"save_all": True, "append_images": rest} if rest else {}))
    return name


def rows():
    return csv_rows("out/scanned.csv")


def test_from_a_quiz_file_to_grades(run):
    run("build", write("q.toml", TOP, OWN), "--roster", write("c.csv", CLASS), "-f", "sheets", "-o", "out")
    sheets = Printed.in_folder("out")
    (part,) = sheets.sheet(0).parts
    pages = [sheets.sheet(n).answer(part, text).picture() for n, text in enumerate(["1/3", "0.5", "0.3333"])]
    run("scan", "out", save("pile.pdf", *pages))
    assert rows()[0] == csv_rows("out/response-sheet.csv")[0]
    assert [row[2] for row in rows()[1:]] == ["1/3", "0.5", "0.3333"]
    assert "Mean 67%" in run("grade", "out", "out/scanned.csv").stdout


@pytest.mark.parametrize("name", ["pile.pdf", "pile.tif"])
def test_a_pile_in_any_order_with_other_pages_between(run, out, printed, name):
    ada, bo = filled(printed, 0, "-1/2", "B"), filled(printed, 1, "1 2", "E")
    blank, other = Image.new("L", ada.size, 250), Image.new("L", ada.size, 255)
    ImageDraw.Draw(other).text((100, 100), "Question one\n" * 20, 0, font_size=40)
    save(name, bo.rotate(180), blank, other, ada, ada.rotate(1, fillcolor=255))
    before, result = Path(name).read_bytes(), run("scan", out, name)
    assert rows() == [
        HEADER,
        ["007", "Ada Moss", "'-1/2", "B"],
        ["012", "Bo Lind", "?", "E"],
        ["345", "Cy Nash", "", ""],
    ]
    assert "3 sheets in 5 pages (1 blank, 1 seen before" in result.stdout
    assert "012  q1.x: a gap in the number" in result.stdout
    assert f"{name}, page 3." in result.stderr and "No sheet yet for Cy Nash (345)." in result.stderr
    assert Path(name).read_bytes() == before


@pytest.mark.parametrize("form", ["bilevel pdf", "16 bits", "transparent", "palette"])
def test_other_kinds_of_picture(out, printed, form):
    page = filled(printed, 0, "7", "C")
    clear = Image.merge("LA", [Image.new("L", page.size), page.point(lambda level: 255 - level)])
    name, picture = {
        "bilevel pdf": ("a.pdf", page.point(lambda level: 255 * (level > 160), "1")),
        "16 bits": ("a.png", Image.fromarray(np.asarray(page).astype("u2") * 257)),
        "transparent": ("a.png", clear),
        "palette": ("a.png", page.convert("P")),
    }[form]
    steps = []
    scan(out, [save(name, picture)], lambda *step: steps.append(step))
    assert rows()[1][2:] == ["7", "C"] and steps == [(0, 1), (1, 1)]


def test_a_later_scan_adds_and_keeps_corrections(run, out, printed):
    run("scan", out, save("1.jpg", filled(printed, 0, "1 2", "B")))
    # As a spreadsheet saves it, with a column added and the zeros gone from the ids.
    write("out/scanned.csv", "ID;Name;q1.x;q2.x;note\n12;Bo Lind;;D;typed\n7;Ada Moss;102;;seen\n")
    later = [save("2.jpg", filled(printed, 1, "5", "A")), save("3.jpg", filled(printed, 2, "6", "C"))]
    result = run("scan", out, "1.jpg", *later)
    assert rows()[1:] == [
        ["12", "Bo Lind", "5", "D", "typed"],
        ["7", "Ada Moss", "102", "", "seen"],
        ["345", "Cy Nash", "6", "C", ""],
    ]
    assert "Bo Lind (012), q2.x: kept the typed 'D', where this scan reads 'A'" in result.stderr


def test_a_correction_stays_even_after_a_scan_has_agreed_with_it(out, printed):
    faint = printed.sheet(0).answer("q1.x", "4")
    faint.mark("q2.x", 0, "B", darkness=0.2)
    scan(out, [save("1.jpg", faint.picture())])
    write("out/scanned.csv", Path("out/scanned.csv").read_text().replace("?", "B"))
    scan(out, [save("2.jpg", filled(printed, 0, "4", "B"))])
    scan(out, [save("3.jpg", filled(printed, 0, "4", "C"))])
    assert rows()[1][2:] == ["4", "B"]


def test_two_different_sheets_with_one_code_are_named_and_neither_is_chosen(run, out, printed):
    run("scan", out, save("1.jpg", filled(printed, 0, "1", "B")))
    result = json.loads(
        run("scan", out, save("2.jpg", filled(printed, 0, "2", "B")), "--format", "json").stdout
    )
    assert rows()[1][2:] == ["?", "B"]
    assert (
        "Ada Moss (007) has two different sheets with one code: 1.jpg and 2.jpg"
        in result["notices"][0]["message"]
    )
    assert [(cell["student"], cell["part"]) for cell in result["waiting"]] == [("007", "q1.x")]
    assert Scans(out, {}).answer("007", PAPERS[0], "q2.x").disputed


def test_sheets_of_another_quiz_or_a_redrawn_problem_are_named(run, out, printed):
    run("scan", out, save("ada.jpg", filled(printed, 0, "1", "B")))
    redrawn = [paper("007", PARTS, "Ada Moss", "Another question."), *PAPERS[1:]]
    write_record(out, redrawn)
    assert Scans(out, {}).answer("007", redrawn[0], "q1.x") is None
    before, foreign = snapshot(out), save("other.jpg", filled(Printed.of(PAPERS[1:2], seed="t"), 0, "9", "A"))
    message = run("scan", out, "ada.jpg", foreign, code=2).stderr
    assert "ada.jpg, the sheet of Ada Moss (007), was not read: it was printed for another quiz" in message
    assert "other.jpg is a sheet of another quiz" in message and snapshot(out) == before
    write("out/scanned.csv", "id,name,q1.x,q2.x\n007,Ada Moss,,\n")
    run("scan", out, save("new.jpg", filled(Printed.of(redrawn[:1]), 0, "1", "C")))
    assert rows()[1][2:] == ["1", "C"]


@pytest.mark.parametrize("order", [("old", "new"), ("new", "old")])
def test_a_redraw_costs_a_printed_sheet_only_that_problem(run, order):
    def sheet(name, **answers):
        page = Printed.in_folder("out").sheet(0)
        for problem, text in answers.items():
            page.answer(next(part for part in page.parts if part.startswith(problem)), text)
        save(f"{name}.jpg", page.picture())

    quiz = write("q.toml", TOP, OWN, SHARE.replace(', "cumulative"', ""))
    run("build", quiz, "--roster", write("c.csv", CLASS), "-f", "sheets", "-o", "out")
    sheet("old", own="1/3", share="0.5")
    run("build", quiz, "--redraw", "007:share", "-f", "sheets", "-o", "out")
    sheet("new", share="0.25")
    run("scan", "out", f"{order[0]}.jpg")
    assert rows()[1][2:] == {"old": ["1/3", "?"], "new": ["", "0.25"]}[order[0]]
    assert "different sheets" not in run("scan", "out", f"{order[1]}.jpg").stderr
    assert rows()[1][2:] == ["1/3", "0.25"]


def test_sheets_still_read_after_a_late_student_has_widened_the_grids(out, printed):
    write_record(out, [*PAPERS, paper("9", [number("-12345.6789"), choice(6)], "Di")])
    scan(out, [save("a.jpg", filled(printed, 0, "8", "D"))])
    assert rows()[1][2:] == ["8", "D"]


def test_a_sheet_with_most_of_it_covered_is_named(run, out, printed):
    page = filled(printed, 0, "1", "B")
    page.paste(255, (0, 380, 1275, 1450))
    assert (
        "a.jpg, the sheet of Ada Moss (007), cannot be read"
        in run("scan", out, save("a.jpg", page), code=2).stderr
    )


def test_a_missing_side_is_named(run):
    papers = [paper("1", [number()] * 16, "Ada")]
    write_record(Path("out"), papers)
    result = run("scan", "out", save("a.jpg", Printed.of(papers).sheet(1).answer("q16.x", "3").picture()))
    assert rows()[1][2:] == [""] * 15 + ["3"] and "Ada (1) has no page yet with q1.x" in result.stderr


def test_a_student_who_sat_a_spare_is_not_missing(run):
    run(
        "build",
        write("q.toml", TOP, OWN),
        "--roster",
        write("c.csv", CLASS),
        "--spares",
        "1",
        "-f",
        "sheets",
        "-o",
        "out",
    )
    save("spare.jpg", Printed.in_folder("out").sheet(3).answer("own.answer", "1/3").picture())
    said = run("scan", "out", "spare.jpg").stderr
    assert "Bo Lind (012)" in said and "No name is typed yet for spare-1." in said
    for name in ("12", "bo lind", "Lind Bo", "Bo Lind 012", "Bo Lind (012)", "Lind, B.; <12>"):
        write("out/scanned.csv", f'id,name,own.answer\nspare-1,"{name}",1/3\n')
        assert "No sheet yet for Ada Moss (007), Cy Nash (345).\n" in run("scan", "out", "spare.jpg").stderr


def test_students_who_share_a_version_each_get_a_row(run):
    papers = [paper("1", PARTS), paper("2", PARTS)]
    write_record(Path("out"), papers)
    printed = Printed.of(papers)
    run("scan", "out", save("a.jpg", filled(printed, 0, "1", "A")))
    assert rows() == [[*HEADER, "scanned_as"], ["1", "", "1", "A", "1"], ["2", "", "", "", ""]]
    pages = [filled(printed, *own) for own in [(0, "2", "B", "0417"), (1, "3", "C", "55"), (0, "4", "D")]]
    assert (
        "b.tif, page 3 is one of several different sheets" in run("scan", "out", save("b.tif", *pages)).stderr
    )
    assert [row[:1] + row[2:] for row in rows() if row[2]] == [
        ["id", "q1.x", "q2.x", "scanned_as", "paper"],
        ["1", "1", "A", "1", "1"],
        ["0417", "2", "B", "0417", "1"],
        ["55", "3", "C", "55", "2"],
        ["1-sheet-2", "4", "D", "1-sheet-2", "1"],
    ]
    write("out/scanned.csv", Path("out/scanned.csv").read_text().replace("1-sheet-2", "88"))
    corrected = rows()
    run("scan", "out", "b.tif")
    assert rows() == corrected
    assert "Graded 4 of 4" in run("grade", "out", "out/scanned.csv").stdout


def test_a_picture_shows_that_answer_of_that_student(out, printed):
    scan(out, [save("a.tif", filled(printed, 0, "1", "A"), filled(printed, 1, "2", "E"))])
    scans = Scans(out, {})
    for own, letter, place in [(PAPERS[0], "A", 0.4), (PAPERS[1], "E", 0.92)]:
        seen = scans.answer(own.id, own, "q2.x")
        picture = Image.open(io.BytesIO(seen.picture().data))
        darkest = np.asarray(picture.resize((25, 1), Image.Resampling.BOX)).argmin() / 25
        assert seen.text == letter and picture.height < 45 and darkest == pytest.approx(place, abs=0.06)
    assert scans.answer("345", PAPERS[2], "q2.x") is None


def _noise(format, pages=1):
    picture, data = Image.frombytes("L", (200, 200), random.Random(0).randbytes(40_000)), io.BytesIO()
    picture.save(
        data, format, **({"save_all": True, "append_images": [picture] * (pages - 1)} if pages > 1 else {})
    )
    return data.getvalue()


def _pdf(pages, password=None):
    writer, data = pypdf.PdfWriter(), io.BytesIO()
    for _ in range(pages):
        writer.add_blank_page(100, 100)
    if password:
        writer.encrypt(password)
    writer.write(data)
    return data.getvalue()


def _vast_png(side):
    header, small = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 0), _noise("PNG")
    return small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:]


BAD = {
    "empty.pdf": (lambda: b"", "is damaged, or is not a PDF"),
    "words.png": (lambda: b"id,name\n", "is damaged, or is not a PDF"),
    "cut.pdf": (lambda: _noise("PDF")[:9000], "is damaged"),
    "cut.jpg": (lambda: _noise("JPEG")[:9000], "is damaged"),
    "cut.png": (lambda: _noise("PNG")[:9000], "is damaged"),
    "cut.tif": (lambda: _noise("TIFF", 3)[:60_000], "is damaged"),
    "locked.pdf": (lambda: _pdf(1, "secret"), "is encrypted"),
    "long.pdf": (lambda: _pdf(5001), "the limit is 5,000 pages"),
    "large.png": (lambda: _vast_png(10_000), "the limit is 80 megapixels"),
    "vast.png": (lambda: _vast_png(100_000), "the limit is 80 megapixels"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_file_is_refused_by_name_and_nothing_is_written(run, out, printed, name):
    content, cause = BAD[name]
    Path(name).write_bytes(content())
    before = snapshot(out)
    message = run("scan", out, name, save("good.jpg", filled(printed, 0, "1", "A")), code=2).stderr
    assert name in message and cause in message and snapshot(out) == before


def test_a_missing_file_and_damaged_stores_are_refused(run, out, printed):
    assert "cannot read none.pdf" in run("scan", out, "none.pdf", code=2).stderr
    run("scan", out, save("a.jpg", filled(printed, 0, "1", "A")))
    write("out/scanned.csv", "007,Ada Moss,1,A\n")
    assert "scanned.csv has no row with `id`" in run("scan", out, "a.jpg", code=2).stderr
    write("out/scans/readings.json", "{")
    assert "readings.json is damaged" in run("scan", out, "a.jpg", code=2).stderr


def test_a_scan_killed_at_any_step_loses_no_correction_and_the_next_finishes_it(run, out, printed):
    scan(out, [save("ada.jpg", filled(printed, 0, "1 2", "B"))])
    write("out/scanned.csv", "id,name,q1.x,q2.x\n007,Ada Moss,102,B\n012,Bo Lind,,\n")
    shutil.copytree(out, "before")
    save("bo.jpg", filled(printed, 1, "7", "C"))
    for step in range(9):
        shutil.rmtree(out)
        shutil.copytree("before", out)
        with killed_at(step):
            scan(out, ["bo.jpg"])
        scan(out, ["bo.jpg"])
        assert rows()[1:] == [["007", "Ada Moss", "102", "B"], ["012", "Bo Lind", "7", "C"]]


def test_a_scan_does_not_pass_to_the_next_student_with_that_id(run):
    def sit(student):
        roster = write("c.csv", f"id,name\n007,{student}\n")
        run("build", write("q.toml", TOP, OWN), "--roster", roster, "-f", "sheets", "--replace", "-o", "out")
        record = read_record(Path("out"))
        assert Scans(Path("out"), record.reassigned).answer("007", record.papers[0], "own.answer") is None
        run(
            "scan",
            "out",
            save("sheet.jpg", Printed.in_folder("out").sheet(0).answer("own.answer", "1/3").picture()),
        )
        assert rows()[1] == ["007", student, "1/3"]

    sit("Ada Moss")
    sit("Eve Kerr")
