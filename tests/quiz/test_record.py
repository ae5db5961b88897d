"""The fixtures stand for the records that instructors already have. Never write them again."""

import json
import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace
from support.quizzes import problems, snapshot, write

from examsmith.grading import assess, read_summary
from examsmith.model import Picture, Step
from examsmith.quiz.record import read_record, record_json

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def released(run):
    shutil.copytree(FIXTURES / "record-0.2.0", "out")
    return read_record(Path("out"))


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_an_old_solution_is_split_with_nothing_lost(release):
    folder = FIXTURES / f"record-{release}"
    stored = problems(folder)
    for paper in read_record(folder).papers:
        for problem in filter(lambda problem: problem.family, paper.problems):
            pieces = [f"**Step {n}: {step.title}.** {step.text}" for n, step in enumerate(problem.steps, 1)]
            pieces += ["**Conclusion and check.**", problem.conclusion]
            working = stored[paper.id][problem.id]["solution"].partition("**Traps.**")[0]
            assert " ".join(pieces).split() == working.split()
            assert problem.tables == (("normal",) if "\\Phi" in working else ())


def test_an_old_own_question_is_one_step(released):
    assert released.papers[0].problems[2].steps == (Step("", "Divide 1 by 3.\n\n**Answer:** 0.3333"),)
    assert (released.roster.platform, released.roster.other_columns) == ("brightspace", None)


def test_an_old_record_regrades_and_rebuilds_with_the_same_papers(run, released):
    # Precision is 19/48 on the first paper and 54/66 on the second.
    Path("out/overrides.toml").unlink()
    answers = "id,confusion.precision,normal.accuracy_z2,own.answer,method.answer\n"
    write("answers.csv", answers, "#0042,19/48,,3,B\n#0107,54/66,,1/3,A\n")

    def scores():
        graded = json.loads(run("grade", "out", "answers.csv", "--format", "json").stdout)
        return [student["score"] for student in graded["students"]]

    before = problems()
    assert scores() == [3, 3]
    run("build", "out/quiz.toml", "--roster", "out/roster.csv", "-f", "md", "-o", "out")
    assert json.loads(Path("out/record.json").read_bytes())["format"] == 2
    for old, new in zip(released.papers, read_record(Path("out")).papers, strict=True):
        assert (old.id, old.problems[:2]) == (new.id, new.problems[:2])
        assert [p.printed for p in old.problems] == [p.printed for p in new.problems]
    assert problems()["#0042"]["normal"].items() >= before["#0042"]["normal"].items()
    assert scores() == [3, 3]


def test_a_picture_is_stored_once_for_all_papers(released):
    pictures = {"plot": Picture("png", 1, 1, b"picture")}
    papers = [replace(p, problems=(replace(p.problems[2], pictures=pictures),)) for p in released.papers]
    record = replace(released, papers=tuple(papers))
    Path("out/record.json").write_bytes(stored := b"".join(record_json(record).done()))
    assert stored.count(b'"png"') == 1
    assert read_record(Path("out")) == record


def test_old_overrides_give_the_grades_that_they_gave(run, released):
    before = Path("out/graded/grades.csv").read_bytes()
    run("grade", "out", "out/answers.csv")
    assert Path("out/graded/grades.csv").read_bytes() == before


def test_a_graded_folder_of_0_3_0_regrades_and_rebuilds_alike(run):
    """It has shared versions, a spare, a redraw, a picture, shuffled options, a makeup and overrides."""
    shutil.copytree(FIXTURES / "record-0.3.0", "out")
    record, summary, before = read_record(Path("out")), read_summary(Path("out")), snapshot("out")
    assert [student.score for student in summary.students] == [4.25, 2.5, 4]

    def check_regrade(*responses):
        run("grade", "out", *responses)
        assert read_summary(Path("out")) == summary
        for name in ("graded/grades.csv", "graded/gradebook.csv", "overrides.toml", "response-sheet.csv"):
            assert Path("out", name).read_bytes() == before[name]

    check_regrade()
    run("build", "out/quiz.toml", "--roster", "out/roster.csv", "-f", "md", "-o", "out")
    assert read_record(Path("out")) == record
    check_regrade("out/response-sheet.csv")
    run("build", "out/quiz.toml", "--spares", 2, "-f", "md", "-o", "out")
    *papers, spare = read_record(Path("out")).papers
    assert tuple(papers) == record.papers and spare.problems[1].givens != record.vetoed[0].givens


@pytest.mark.parametrize(
    ("name", "command"),
    [("record.json", "grade"), ("graded/answers.json", "grade"), ("graded/results.json", "term")],
)
def test_a_file_of_a_later_format_asks_for_an_upgrade_and_is_left(run, name, command):
    shutil.copytree(FIXTURES / "record-0.3.0", "out")
    write(f"out/{name}", '{"format": 9}')
    before = snapshot("out")
    assert "Upgrade examsmith" in run(command, "out", code=2).stderr
    assert snapshot("out") == before


def test_a_kept_answer_that_fits_no_box_is_refused_or_listed(run):
    shutil.copytree(FIXTURES / "record-0.3.0", "out")
    kept = Path("out/graded/answers.json").read_text("utf-8")
    write("out/graded/answers.json", kept.replace('null,0,""]', f'null,{10**18},""]', 1))
    assert "is damaged" in run("grade", "out", code=2).stderr
    write("out/graded/answers.json", kept.replace('null,0,""]', '5,0,""]', 1))
    assert assess("out").students[0].pending == ["confusion.precision"]
