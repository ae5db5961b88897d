"""The gradebook, the report and the feedback."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from lxml import html
from pypdf import PdfReader
from support.documents import pdf_pages
from support.grading import CONFUSION, COST, build, graded, sheet
from support.quizzes import CLASS, TOP, csv_rows, snapshot, write

from examsmith.grading import feedback, grade

AWKWARD = '<script>alert(1)</script> #panic("x") $ *b* \\input{a} ]'


@pytest.mark.parametrize(
    ("roster", "expected"),
    [
        (
            "Student,ID,SIS User ID,SIS Login ID,Section,Old (7)\n    Points Possible,,,,,10\n"
            '"Moss, Ada",501,007,am,S,8\n"Lind, Bo",502,012,bl,S,\n',
            [
                ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Quiz"],
                ["    Points Possible", "", "", "", "", "6"],
                ["Moss, Ada", "501", "007", "am", "S", "6"],
            ],
        ),
        (
            "First name,Surname,ID number,Email address\n"
            "Ada,Moss,007,a@example.edu\nBo,Lind,,b@example.edu\n",
            [
                ["First name", "Surname", "ID number", "Email address", "Quiz"],
                ["Ada", "Moss", "007", "a@example.edu", "6"],
            ],
        ),
        (
            "Last Name\tFirst Name\tUsername\tStudent ID\nMoss\tAda\tam\t007\n",
            [
                ["Last Name", "First Name", "Username", "Student ID", "Quiz"],
                ["Moss", "Ada", "am", "007", "6"],
            ],
        ),
    ],
    ids=["canvas", "moodle", "blackboard"],
)
def test_the_gradebook_has_the_shape_of_the_rosters_platform(run, roster, expected):
    build(run, roster=roster)
    graded(run, sheet({"007": {}}))
    assert csv_rows("out/graded/gradebook.csv") == expected


def test_a_student_who_left_the_roster_stays_out_of_the_gradebook(run):
    build(run)
    build(run, roster="id,name\n007,Ada Moss\n")
    assert list(graded(run, sheet({"007": {}, "012": {}}), "--column", "Quiz 2 (78)")) == ["007", "012"]
    assert csv_rows("out/graded/gradebook.csv") == [["id", "name", "Quiz 2 (78)"], ["007", "Ada Moss", "6"]]


def test_text_stays_text(run):
    build(
        run, quiz=f"title = '={AWKWARD}'\n{CONFUSION}{COST}", roster="id,name\n007,=1+1\n012,<i>Bo</i> #x\n"
    )
    typed = {"007": {"cm.accuracy": AWKWARD}, "012": {"cm.accuracy": "\U0010fffd\u0378 \U00013000"}}
    graded(run, sheet(typed), "--provisional")
    for name in ("grades.csv", "gradebook.csv"):
        cells = [cell for row in csv_rows(f"out/graded/{name}") for cell in row]
        assert "'=1+1" in cells and not [cell for cell in cells if cell.startswith("=")]
    page = html.fromstring(Path("out/graded/report.html").read_text(encoding="utf-8"))
    assert AWKWARD in page.xpath("//td/text()") and "<i>Bo</i> #x (012)" in page.xpath("//th/text()")
    assert page.xpath("//script | //link | //*[@src] | //a[not(starts-with(@href, '#'))]") == []
    assert '#panic("x")' in PdfReader("out/graded/feedback.pdf").pages[0].extract_text()


def test_the_reports_lines_work_as_overrides(run):
    build(run)
    answers = sheet({"007": {"cm.accuracy": "10-Mar", "cost.cost_a": "3000", "cost.average_a": "100"}})
    graded(run, answers)
    page = html.fromstring(Path("out/graded/report.html").read_text(encoding="utf-8"))
    assert page.xpath("//section/@id") == ["traps", "scores", "parts", "review", "students"]
    write("out/overrides.toml", lines := "\n".join(page.xpath("//td[@class='why']/code/text()")))
    student = graded(run, answers)["007"]
    assert (student["score"], student["pending"]) == (3, ["cm.accuracy"])
    assert "10-Mar" not in " ".join(pdf_pages(Path("out/graded/feedback.pdf").read_bytes()))
    write("out/overrides.toml", lines.replace("?/?", "19/30"))
    assert graded(run, answers)["007"]["score"] == 4


def test_an_override_may_give_the_points_as_the_paper_prints_them(run):
    build(run, quiz=TOP + CONFUSION + "points = 1.33333333\n")
    write("out/overrides.toml", 'points."007"."cm.accuracy" = 0.67')
    answers = sheet({"007": {"cm.accuracy": "0.1"}}, {"cm.sensitivity": "0.3", "cm.accuracy": ""})
    assert graded(run, answers)["007"]["score"] == pytest.approx(4 / 3)


@pytest.mark.parametrize("name", ["out/graded/overrides.toml", "out/overrides.toml.txt"])
def test_misplaced_overrides_are_not_passed_over(run, name):
    build(run)
    graded(run, sheet({"007": {}}))
    write(name, 'drop = ["cm.accuracy"]')
    assert "Save it as" in run("grade", "out", "answers.csv", code=2).stderr


def test_a_regrade_keeps_an_edited_result_and_no_other(run):
    build(run)
    graded(run, sheet({"007": {}}))
    graded(run, sheet({"007": {}, "012": {}}))
    assert not Path("out/graded/replaced-1").exists()
    write("out/graded/gradebook.csv", "345,Cy Nash,EX")
    assert "Kept the earlier gradebook.csv" in run("grade", "out", "answers.csv").stderr
    assert snapshot("out/graded/replaced-1") == {"gradebook.csv": b"345,Cy Nash,EX"}


def test_an_empty_sheet_does_not_wipe_a_classs_results(run):
    build(run)
    graded(run, sheet({"007": {}}), "--split")
    assert graded(run, "out/response-sheet.csv")["007"]["score"] == 6
    assert graded(run, sheet({"007": None}))["007"]["score"] == 6
    assert list(snapshot("out/graded/student-feedback")) == ["007-Ada-Moss.pdf"]


def test_a_corrected_name_leaves_no_feedback_under_the_old_one(run):
    build(run)
    graded(run, sheet({"007": {}}), "--split")
    build(run, roster=CLASS.replace("Ada Moss", "Ada Mosse"))
    graded(run, "answers.csv")
    assert list(snapshot("out/graded/student-feedback")) == ["007-Ada-Mosse.pdf"]


@pytest.mark.parametrize("problems_per_pdf", [2, 200])
def test_each_students_feedback_starts_a_sheet_and_is_theirs_alone(run, monkeypatch, problems_per_pdf):
    monkeypatch.setattr(feedback, "_PROBLEMS_PER_PDF", problems_per_pdf)
    build(run)
    graded(run, sheet({"007": {"cost.cost_a": "2700", "cost.average_a": "90"}, "012": {}, "345": {}}))
    pages = [" ".join(page.extract_text().split()) for page in PdfReader("out/graded/feedback.pdf").pages]
    assert [number % 2 for number, text in enumerate(pages) if "Score:" in text] == [0, 0, 0]
    assert all(len(set(re.findall(r"Moss|Lind|Nash", text))) == 1 for text in pages if text)
    ada = " ".join(text for text in pages if "Moss" in text)
    for words in ("Score: 5 of 6", "Your answer: 2700", "Right answer: $3,900.00", "charged once", "Step 1"):
        assert words in ada
    assert "Costs exchanged" in ada and not any("Costs exchanged" in text for text in pages if "Lind" in text)


def test_split_files_never_keep_an_old_mark(run):
    build(run)
    graded(run, sheet({"007": {}, "012": {}}), "--split")
    graded(run, sheet({"007": {"cost.better": "C"}}))
    (path,) = Path("out/graded/student-feedback").iterdir()
    assert path.name == "007-Ada-Moss.pdf"
    assert "Score: 5 of 6" in PdfReader(path).pages[0].extract_text()


def test_no_input_is_ever_written(run):
    build(run)
    answers = sheet({"007": {}}, name="out/grades.csv")
    before = snapshot("out")
    assert "would overwrite" in run("grade", "out", answers, "-o", "out/../out", code=2).stderr
    assert grade("out", answers, "elsewhere").students[0].score == 6
    assert snapshot("out") == before


def test_grading_needs_no_family(run):
    build(run)
    script = "import sys; from examsmith.cli import main; main(standalone_mode=False); print(*sys.modules)"
    command = [sys.executable, "-c", script, "grade", "out", sheet({"007": {}})]
    modules = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout.split()
    assert "examsmith.grading.job" in modules
    assert not {"sympy", "examsmith.engine", "examsmith.families"} & set(modules)


def test_points_stay_on_the_right_after_an_answer_of_any_length(run, program):
    question = "[[problem]]\nid = 'q{}'\nquestion = 'Which?'\noptions = ['{}', 'No']\nanswer = 'A'\n"
    lengths = range(20, 40)
    questions = (question.format(n, "it " * n + "is") + "shuffle = false\n" for n in lengths)
    build(run, quiz=TOP + "".join(questions))
    graded(run, sheet({"007": {}}, {f"q{n}.answer": "A" for n in lengths}))
    text = subprocess.check_output(
        [program("pdftotext"), "-layout", "out/graded/feedback.pdf", "-"], text=True
    )
    assert text.count("Right.") == len(lengths) and not re.search(r"(?m)^ {0,20}1 of 1", text)
