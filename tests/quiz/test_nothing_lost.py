"""A second run never costs the first run's work, and what belongs to a question goes when it does."""

import re
import tomllib
from pathlib import Path

import openpyxl
import pytest
from support.quizzes import CLASS, OWN, SHARE, TOP, csv_rows, problems, snapshot, write

from examsmith import BuildOptions, InputError
from examsmith.notices import Refused
from examsmith.quiz.build import apply_plan
from examsmith.quiz.plan import plan_build
from examsmith.quiz.record import read_record

SHEET, BOOK = "out/response-sheet.csv", "out/response-sheet.xlsx"
HEADER = "id,name,share.share,share.cumulative,own.answer\n"
SEEDLESS = 'title = "Quiz"\n' + SHARE


@pytest.fixture
def build(run):
    def built(*options, quiz=TOP + SHARE + OWN, roster=CLASS, out="out", code=0):
        who = ["--roster", write("r.csv", roster)] if roster else []
        return run("build", write("q.toml", quiz), *who, "-f", "md", "-o", out, *options, code=code).stderr

    return built


def test_a_copy_of_the_starter_gives_a_retake_other_numbers(run, build):
    run("init")
    for out in ("out", "retake"):
        build(quiz=Path("quiz.toml").read_text(), out=out)
    first, second = problems(), problems("retake")
    assert all(first[paper]["cost"]["givens"] != second[paper]["cost"]["givens"] for paper in first)
    for example in (Path(__file__).parents[2] / "examples").glob("*.toml"):
        assert "seed" not in tomllib.loads(example.read_text("utf-8"))


def test_the_seed_of_an_old_starter_repeats_no_numbers_and_a_chosen_one_does(build):
    comment = "# Whoever has the seed can rebuild every key, so keep this file from students.\r\n"
    chosen = f'seed = "{"9f" * 16}"\n{SEEDLESS}'
    for out in ("out", "retake"):
        build(quiz=comment + chosen, out=out)
        build(quiz=chosen, out=f"chosen-{out}")
    assert problems() != problems("retake")
    assert problems("chosen-out") == problems("chosen-retake")
    # The second is as 0.2.0 left it, with the file's seed in its record.
    for out in ("out", "chosen-out"):
        before = snapshot(out)
        build(quiz=comment + chosen, out=out)
        assert snapshot(out) == before
        assert "`seed` has changed" in build(quiz=comment + chosen.replace("9f", "8e"), out=out, code=2)


def test_the_only_keys_are_not_written_over(build):
    build(quiz=SEEDLESS)
    Path("out/record.json").unlink()
    before = snapshot("out")
    assert "but no record.json" in build(quiz=SEEDLESS, code=2)
    assert snapshot("out") == before
    build("--replace", quiz=SEEDLESS)
    assert snapshot("out")["replaced-1/keys.md"] == before["keys.md"] != snapshot("out")["keys.md"]


def test_of_two_first_builds_at_once_the_second_is_refused(run):
    first, second = (plan_build(write("q.toml", SEEDLESS), "out", BuildOptions(formats=["md"])) for _ in "12")
    assert not Path("out").exists()
    apply_plan(first)
    before = snapshot("out")
    with pytest.raises(InputError, match="another build has written"):
        apply_plan(second)
    assert snapshot("out") == before


def test_a_plan_says_what_would_change_and_names_no_flag(build):
    build()
    write(SHEET, HEADER, "007,Ada Moss,,,1/3\n")
    before = snapshot("out")
    write("q.toml", TOP, SHARE, OWN.replace("third", "half"))
    plan = plan_build("q.toml", "out", BuildOptions(roster=write("r.csv", CLASS, "4,Di Roy\n")))
    assert [(n.kind, n.problem) for n in plan.objections] == [
        ("papers-change", "own"),
        ("work-displaced", ""),
    ]
    assert [(n.kind, n.papers) for n in plan.notices[:-1]] == [("papers-added", ("4",))]
    assert (plan.roster.id_columns, plan.roster.name_columns) == (("id",), ("name",))
    with pytest.raises(Refused) as refusal:
        apply_plan(plan)
    assert not re.search(r"--\w", str(refusal.value)) and snapshot("out") == before


@pytest.mark.parametrize("name", ["response-sheet.csv", "scanned.csv", "Room 4.csv"])
def test_answers_on_a_shared_version_go_with_its_question(build, name):
    build("--versions", 2, roster=None)
    typed = "id,name,paper,share.share,share.cumulative,own.answer\n501,Ada,1,0.1,,0.3\n1,Bo,2,0.2,,0.4\n"
    write(f"out/{name}", typed)
    write("out/seating.csv", "id,seat\n1,4\n")
    assert "1 typed answer(s)" in build("--redraw", "1:share", roster=None, code=2)
    build("--redraw", "1:share", "--replace", roster=None)
    assert csv_rows(f"out/{name}")[1:] == [
        ["501", "Ada", "", "", "0.3", "1"],
        ["1", "Bo", "0.2", "", "0.4", "2"],
    ]
    assert Path("out/replaced-1", name).read_text() == typed


OVERRIDES = """# Marked on Monday.
points."007"."share.share" = 1
points."012"."share.share" = 0.5 # Generous.
points."007"."own.answer" = 0
drop = ["share.cumulative"]
[answer.7]
share.cumulative = "1/2"
[comment."345"]
"share.share" = "Sat the spare."
"""


@pytest.mark.parametrize(
    ("target", "gone"),
    [
        ("7:share", ['"007"."share', "1/2", "[answer"]),
        ("spare-1:share", ["Sat the spare", "[comment"]),
        ("all:share", ['."share', "1/2", "[answer", "Sat the spare", "[comment", "drop"]),
    ],
)
@pytest.mark.parametrize("borrower", ["Cy Nash (345)", "Nash Cy", "C. Nash [345]"])
def test_overrides_go_with_their_question(build, target, gone, borrower):
    build("--spares", 1)
    write(SHEET, HEADER, f"spare-1,{borrower},,,1/3\n")
    write("out/overrides.toml", OVERRIDES)
    assert "override(s)" in build("--redraw", target, code=2)
    build("--redraw", target, "--replace")
    left = [
        line for line in Path("out/overrides.toml").read_text().splitlines() if line not in ("", "drop = []")
    ]
    assert left == [line for line in OVERRIDES.splitlines() if not any(text in line for text in gone)]
    assert Path("out/replaced-1/overrides.toml").read_text() == OVERRIDES


def test_the_workbook_has_text_cells_and_keeps_what_is_typed(build):
    build(roster=CLASS + "=1+1,<b> & Co\n")
    book = openpyxl.load_workbook(BOOK)
    cells = [cell for row in book.active.iter_rows() for cell in row]
    assert {cell.number_format for cell in cells} == {"@"} and "f" not in {cell.data_type for cell in cells}
    assert [cell.value for cell in cells[5:7] + cells[-5:-3]] == ["007", "Ada Moss", "=1+1", "<b> & Co"]
    book.active["C2"], book.active["E2"], book.active["C3"], book.active["D3"] = "0.5", "3/10", 633, "=1/3"
    book.create_sheet("Notes")["A1"] = "Room 4"
    book.save(BOOK)
    assert "xlsx has 1 typed answer(s)" in build("--redraw", "7:share", code=2)
    build("--redraw", "7:share", "--replace")
    book = openpyxl.load_workbook(BOOK)
    assert list(book.active.values)[1:3] == [
        ("007", "Ada Moss", None, None, "3/10"),
        ("012", "Bo Lind", 633, "=1/3", None),
    ]
    assert book["Notes"]["A1"].value == "Room 4"


def test_options_are_remembered_until_they_are_taken_back(build):
    Path("mine").mkdir()
    write("mine/paper.md.j2", "Our letterhead\n")
    roster = "who,ref,Role\nAda,1,Student\nBo,2,Auditor\n"
    options = "--templates mine --no-duplex --id-column ref --name-column who --include auditor"
    build(*options.split(), roster=roster)
    assert "as before" in build(roster=roster + "Cy,3,Auditor\n")
    assert "Our letterhead" in Path("out/papers.md").read_text("utf-8") and list(problems()) == [
        "1",
        "2",
        "3",
    ]
    assert not read_record(Path("out")).remembered.duplex
    Path("mine").rename("moved")
    assert "--no-templates" in build(roster=None, code=2)
    build("--no-templates", roster="id,name\n1,Ada\n")
    assert "Our letterhead" not in Path("out/papers.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Ada Pel\nBo Quill\n", "Bo Quill\nAda Pell\n"),
        ("Ada Pell\nBo Quill\n", "Pell, Ada M.\nQuill, Bo\n"),
        ("Ada Pell\nBo Quill\n", "id,name\n2,Ada Pell\n1,Bo Quill\n"),
        ("id,name,email\n1,Ada Pell,a@x.edu\n", "id,name,email\n1,Adam Roy,a@x.edu\n"),
    ],
)
def test_a_corrected_name_keeps_its_paper_and_answers(build, first, second):
    build(roster=first)
    before = problems()
    write(SHEET, HEADER, "1,,0.5\n")
    build(roster=second)
    assert problems() == before and "Ada" in csv_rows(SHEET)[1][1] and csv_rows(SHEET)[1][2] == "0.5"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("id,name\n1,Ada Pell\n", "id,name\n1,Bo Pell\n"),
        ("id,name\n1,Maria Lopez\n", "id,name\n1,Mario Lopez\n"),
        ("id,name\n1,Ada Pell\n", "id,name\n1,Ada Quill\n"),
        ("id,name\n1,Ada Pell\n", "id,name\n9,Ada Pell\n"),
        ("Ada Pell\n", "Ava Pell\n"),
    ],
)
@pytest.mark.parametrize(("answer", "kept"), [(["--renamed", "1"], "0.5"), (["--replace"], "")])
def test_whether_it_is_the_same_student_is_asked(build, first, second, answer, kept):
    build(roster=first)
    write(SHEET, HEADER, f"1,{first.split(',')[-1].strip()},0.5\n")
    assert "--renamed" in build(roster=second, code=2)
    build(*answer, roster=second)
    assert [row[1:3] for row in csv_rows(SHEET)[1:]] == [[second.split(",")[-1].strip(), kept]]
    assert "same student" not in build(roster=second)


def test_a_rebuild_leaves_other_tables_in_the_folder_alone(build):
    build()
    export = "Student,ID,Quiz 1.2 (78)\nAda Moss,007,8\nBo Lind,012,9\n"
    write("out/export.csv", export)
    build("--replace", roster=CLASS.replace("012,Bo Lind\n", ""))
    assert Path("out/export.csv").read_text("utf-8") == export


def test_answers_under_email_addresses_go_when_their_question_does(build):
    roster = "id,name,email\n007,Ada Moss,am@example.org\n"
    build(roster=roster)
    write("out/form.csv", "Email Address,share.share,share.cumulative,own.answer\nam@example.org,0.5,,1/3\n")
    assert "form.csv has 1 typed answer" in build("--redraw", "007:share", roster=roster, code=2)
    build("--redraw", "007:share", "--replace", roster=roster)
    assert csv_rows("out/form.csv")[1] == ["007", "Ada Moss", "", "", "1/3"]
