"""Ids that students bubbled, corrected at the desk."""

from pathlib import Path

import pytest
from support.quizzes import csv_rows
from support.scans import Printed

from examsmith import BuildOptions, build_quiz
from examsmith.grading import assess
from examsmith.scanning.job import scan


@pytest.fixture
def pile(folder, tmp_path):
    """The second student bubbles the first one's id, and the third bubbles none."""
    build_quiz(folder / "sums.toml", folder / "sums", BuildOptions(versions=3, formats=["sheets"]))
    printed, files = Printed.in_folder(folder / "sums"), [tmp_path / f"{n}.png" for n in range(3)]
    for n, (id, answer) in enumerate((("201", "5"), ("201", "6"), ("", "5"))):
        printed.sheet(n).answer("id", id).answer("sum.answer", answer).picture().save(files[n])
    return files


def test_sheets_with_a_repeated_id_or_none_are_given_theirs(visit, folder, pile):
    instructor = visit("quiz/sums/answers")
    instructor.drops(*pile)
    instructor.sees("Two students may have given one id")
    instructor.press("Look at the sheets")
    instructor.sees("It has no student number.")
    instructor.page.wait_for_function("[...document.images].every((one) => one.naturalWidth)")
    for field, id in (("#id-0", "203"), ("#id-2", "202")):
        instructor.page.fill(field, id)
    instructor.press("Save")
    instructor.press("Mark them")
    instructor.sees("Answers are in from 3 of 3 students")
    marked = {g.student.id: (g.version, g.score) for g in assess(folder / "sums").students}
    assert marked == {"201": ("1", 1), "202": ("2", 0), "203": ("3", 1)}


def test_an_id_is_saved_as_text_and_over_no_other_change(client, folder, pile):
    table = Path(scan(folder / "sums", pile).table)
    assert "1 paper needs a student" in client.get("quiz/sums/answers").text
    version, before = client.get("quiz/sums/ids").value("version"), table.read_bytes()
    form = {"version": version, "id-0": "=1+2", "id-1": "201", "id-2": "201"}
    assert client.post("quiz/sums/ids", form | {"id-2": ""}, status=422).json["field"] == "id-2"
    assert table.read_bytes() == before
    client.post("quiz/sums/ids", form)
    client.post("quiz/sums/ids", form | {"id-0": "9"}, status=409)
    assert sorted(row[0] for row in csv_rows(table)[1:] if row[-1]) == ["'=1+2", "201", "201"]
    client.get("quiz/sums/ids/readings.json", 404)
    table.write_text(table.read_text().replace("id,", "Student ID,", 1))
    assert "New answers in scanned.csv" in client.get("quiz/sums/answers").text


def test_typed_rows_are_given_their_ids_and_versions_after_a_class_list_is_added(client, folder):
    quiz, built = folder / "sums.toml", folder / "sums"
    build_quiz(quiz, built, BuildOptions(versions=2, formats=["md"]))
    (built / "response-sheet.csv").write_text("id,name,sum.answer,why.answer\n1,Ada Pell,5,?\n2,,,\n")
    client.post("quiz/sums/answers")
    client.post("quiz/sums/mark/answer", client.answer("1", "why.answer") | {"points": "2"})
    (folder / "roster.csv").write_text("id,name\n501,Ada Pell\n502,Bo Quill\n503,Cy Rook\n")
    build_quiz(quiz, built, BuildOptions(roster=folder / "roster.csv", formats=["md"]))
    cell = {"version": client.get("quiz/sums/type").value("version"), "student": "502", "paper": "502"}
    client.post("quiz/sums/type", cell | {"column": "sum.answer", "was": "", "text": "5"})
    assert "say which paper Bo Quill" in client.post("quiz/sums/answers", status=422).text
    form = {"version": client.get("quiz/sums/ids").value("version"), "id-0": "501", "id-1": "502"}
    client.post("quiz/sums/ids", form | {"id-1": "501", "paper-1": "1"}, status=422)
    client.post("quiz/sums/ids", form | {"paper-1": "7"}, status=409)
    client.post("quiz/sums/ids", form | {"paper-1": "2"})
    client.post("quiz/sums/answers")
    assert [(g.student.id, g.paper.id, g.score) for g in assess(built).present] == [
        ("501", "1", 3),
        ("502", "2", 1),
    ]
    # The second row was Cy's all along, and Bo's is typed afterwards.
    form = {"version": client.get("quiz/sums/ids").value("version"), "id-0": "501", "id-1": "503"}
    client.post("quiz/sums/ids", form)
    client.post("quiz/sums/type/student", cell | {"paper": "1"})
    client.post("quiz/sums/type", cell | {"paper": "1", "column": "sum.answer", "was": "", "text": "6"})
    client.post("quiz/sums/answers", {"agreed": "yes"})
    assert [g.score for g in assess(built).present] == [3, 0, 1]
