import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pypdf
import pytest
from support.quizzes import CLASS, HARD, OWN, SHARE, TOP, csv_rows, problems, snapshot, write

from examsmith.engine import Catalogue
from examsmith.marking import mark
from examsmith.quiz import drawing
from examsmith.quiz.record import read_record
from examsmith.workers import worker_pool

FIXTURES = Path(__file__).parents[1] / "fixtures"
ODD_CLASS = 'id,name\n007,Zoë O’Neil\n=2+2,=1+1\n9,"#1 $5 {x} 9% & a_b <i> \\input{a} *b* @c"\n'
BUBBLES = TOP + SHARE + 'choices = 5\npoints = 3\n[[problem]]\nid = "own"\nquestion = "?"\n'
BUBBLES += 'options = ["x", "y"]\nanswer = "y"\n'


@pytest.fixture
def build(run):
    def built(*options, quiz=TOP + SHARE + OWN, out="out", code=0):
        return run("build", write("q.toml", quiz), *options, "-o", out, code=code)

    return built


def text(path):
    return Path(path).read_text(encoding="utf-8")


def test_a_default_build_is_one_version_as_pdf(build):
    assert build().stdout == ""
    assert list(snapshot("out"))[1:] == [
        "keys.pdf",
        "papers.pdf",
        "record.json",
        "response-sheet.csv",
        "response-sheet.xlsx",
    ]
    assert csv_rows("out/response-sheet.csv") == [
        ["id", "name", "share.share", "share.cumulative", "own.answer"],
        ["1", "", "", "", ""],
    ]
    record = json.loads(text("out/record.json"))
    assert (record["format"], record["title"], record["papers"][0]["id"]) == (2, "Quiz", "1")


@pytest.mark.parametrize(
    "formats", ["-f md -f moodle", "-f md moodle", "-f MD,moodle", "--format md moodle md"]
)
def test_ways_to_name_several_formats(build, formats):
    build(*formats.split())
    assert {"papers.md", "keys.md", "moodle.xml"} < snapshot("out").keys()
    assert not Path("out/papers.pdf").exists()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("-f pfd", "Did you mean 'pdf'?"),
        ("--versions 0", "from 1 to 10,000"),
        ("--roster absent.csv", "cannot read absent.csv"),
        ("--id-column id", "need --roster"),
        ("--split -f moodle", "--split needs"),
        ("--canvas-versions", "needs -f canvas"),
        ("--templates absent", "no such folder"),
        ("-f zipgrade", "these parts have none: share.share, share.cumulative, own.answer"),
    ],
)
def test_bad_usage_writes_nothing(build, options, cause):
    assert cause in build(*options.split(), code=2).stderr
    assert not Path("out").exists()


def test_papers_are_equally_hard_and_no_two_alike(build):
    build("--versions", 40, "-f", "md", quiz=TOP + HARD)
    record = read_record(Path("out"))
    drawn = [paper.problems[0] for paper in record.papers]
    assert len({str(problem.givens) for problem in drawn}) == 40
    assert len({(len(p.givens["eigenvalues"]), *(part.name for part in p.parts)) for p in drawn}) == 1
    for problem in drawn:
        assert record.main_traps["hard"] in {trap.id for part in problem.parts for trap in part.traps}


def test_a_problem_with_one_variant_says_so_and_cannot_be_redrawn(build):
    pinned = TOP + SHARE + "set = { eigenvalues = [6, 3, 1], k = 2, threshold = 0.8 }\n"
    assert "'share' has too few variants" in build("--versions", 3, "-f", "md", quiz=pinned).stderr
    assert "no variant left" in build("--redraw", "1:share", quiz=pinned, code=2).stderr


def test_students_files_hold_their_own_name_and_no_key_seed_or_trap(build):
    quiz = TOP.replace('"s"', '"sesame"') + SHARE + OWN + 'solution = "Divide by three."\n'
    build("--roster", write("r.csv", CLASS), "--split", "-f", "md,tex,html", quiz=quiz)
    own = sorted(Path("out/student-papers").iterdir())
    assert [path.name for path in own[:3]] == ["007-Ada-Moss.html", "007-Ada-Moss.md", "007-Ada-Moss.tex"]
    trap = read_record(Path("out")).main_traps["share"]
    for path in [*own, *Path("out").glob("papers.*")]:
        assert not any(secret in text(path) for secret in ("sesame", "0.3333", "Divide by three", trap))
    assert ["Bo Lind" in text(path) for path in own] == [False] * 3 + [True] * 3 + [False] * 3
    own_key = text("out/student-keys/012-Bo-Lind-key.md")
    assert "Divide by three." in own_key and "sesame" not in own_key and "sesame" in text("out/keys.md")


def test_names_print_as_typed_on_sheets_of_their_own_and_are_no_formulas(build):
    build("--roster", write("r.csv", ODD_CLASS))
    pages = [page.extract_text() for page in pypdf.PdfReader("out/papers.pdf").pages]
    names = [row[1] for row in csv_rows("r.csv")[1:]]
    assert [name in page for name, page in zip(names, pages[::2], strict=True)] == [True] * 3
    assert csv_rows("out/response-sheet.csv")[2][:2] == ["'=2+2", "'=1+1"]
    before = snapshot("out")["response-sheet.csv"]
    build("--roster", "r.csv", "--spares", 1, "-f", "md")
    assert snapshot("out")["response-sheet.csv"] == before + b"spare-1,,,,\r\n"


def test_canvas_gets_one_quiz_or_one_for_each_version(build):
    def quizzes(*options):
        build("--versions", 3, "-f", "canvas", *options)
        with zipfile.ZipFile("out/canvas.zip") as package:
            return package.read("imsmanifest.xml").count(b'type="imsqti_xmlv1p2"')

    assert (quizzes(), quizzes("--canvas-versions")) == (1, 3)


def test_spares_stay_out_of_a_random_draw(build):
    build("--versions", 2, "-f", "moodle,canvas")
    build("--versions", 2, "-f", "moodle,canvas", "--spares", 1, out="spared")
    for name in ("moodle.xml", "canvas.zip"):
        assert snapshot("spared")[name] == snapshot("out")[name]


def test_zipgrade_keys_match_the_papers_and_keep_their_letters(build):
    build("--versions", 2, "-f", "zipgrade", quiz=BUBBLES)
    build("--versions", 3, "-f", "md", quiz=BUBBLES)
    assert "key version C" in text("out/papers.md") and text("out/papers.md").count("Bubble row 3.") == 3
    build("-f", "zipgrade", quiz=BUBBLES)
    record = read_record(Path("out"))
    assert record.key_letters == {"1": "A", "2": "B", "3": "C"}
    header, *rows = csv_rows("out/zipgrade-key.csv")
    assert header[0] == "Key Letter" and rows[5] == ["B", "3", "B", "1"] and len(rows) == 9
    for letter, number, response, points in rows:
        parts = [part for problem in record.papers["ABC".index(letter)].problems for part in problem.parts]
        part = parts[int(number) - 1]
        assert (mark(part, response).verdict, part.points) == ("right", float(points))
    assert "takes 52 papers, not 53" in build("--versions", 53, quiz=BUBBLES, code=2).stderr
    assert "no longer show a key letter" in build("--replace", "-f", "md").stderr
    assert "Bubble row" not in text("out/papers.md") and not Path("out/zipgrade-key.csv").exists()


def test_another_process_and_any_hash_seed_give_the_same_bytes(build, monkeypatch):
    def all_elsewhere(tasks, here, there, helpers):
        with worker_pool(1) as pool:
            return list(pool.map(there, tasks))

    monkeypatch.setattr(drawing, "_DRAWS_A_PROCESS", 1)
    monkeypatch.setattr("examsmith.workers.can_fork", lambda: False)
    monkeypatch.setattr(drawing, "share_out", all_elsewhere)
    options = ["--versions", "2", "-f", "md,canvas"]
    every = (f'[[problem]]\nfamily = "{name}"\n' for name in Catalogue().names())
    build(*options, "--jobs", 2, quiz=TOP + HARD + "choices = 5\n" + "".join(every))
    command = [sys.executable, "-m", "examsmith", "build", "q.toml", *options, "--jobs", "1", "-o", "alone"]
    subprocess.run(command, check=True, env=os.environ | {"PYTHONHASHSEED": "7"})
    assert snapshot("alone") == snapshot("out")


@pytest.mark.parametrize("at_once", [4000, 10], ids=["formats together", "formats in turn"])
def test_a_large_class_on_two_cores_gets_the_same_bytes(build, at_once):
    varying = "[[problem]]\nid = '{}'\nquestion = 'Take << a >>.'\nanswer = 'a/7'\n"
    varying += "vary.a = {{ from = 1, to = 999 }}\n"
    formats = "md,moodle,mbz,canvas"
    build("--versions", 100, "-f", formats, "--jobs", 1, quiz=TOP + "".join(map(varying.format, "abcd")))
    # A process of its own has one thread, and so may fork.
    program = "from examsmith.quiz import outputs; from unittest.mock import patch; "
    program += f"patch.object(outputs, '_PROBLEMS_AT_ONCE', {at_once}).start(); "
    program += "import runpy; runpy.run_module('examsmith', run_name='__main__')"
    command = f"build q.toml --versions 100 -f {formats} --jobs 2 -o both"
    subprocess.run([sys.executable, "-c", program, *command.split()], check=True)
    assert snapshot("both") == snapshot("out")


def test_a_quiz_file_runs_code_only_from_its_own_folder_or_one_that_the_user_names(run):
    run("new", "my-family", "-o", "elsewhere")
    shutil.copytree("elsewhere", "course/own")

    def build(folder, *options, code=0):
        quiz = write("course/q.toml", TOP, f'families = "{folder}"\n[[problem]]\nfamily = "my-family"\n')
        shutil.rmtree("out", ignore_errors=True)
        return run("build", quiz, "-f", "md", "-o", "out", *options, code=code).stderr

    build("own")
    assert "add --families" in build("../elsewhere", code=2)
    build("../elsewhere", "--families", "elsewhere")
    try:
        Path("course/link").symlink_to(Path("elsewhere").resolve(), target_is_directory=True)
        Path("course/own/my_family.py").unlink()
        Path("course/own/my_family.py").symlink_to(Path("elsewhere/my_family.py").resolve())
    except OSError:
        pytest.skip("this account may not make symbolic links")
    assert "add --families" in build("link", code=2)
    assert "add --families" in build("own", code=2)


def test_a_record_of_the_first_release_still_opens_marks_and_takes_a_late_student(run):
    """Never write this fixture again: it stands for the records that instructors already have."""
    shutil.copytree(FIXTURES / "record-0.1.0", "out")
    record, before = read_record(Path("out")), problems()
    assert record.roster.aliases("0042") == {"ID": "71", "SIS User ID": "0042", "SIS Login ID": "ndarcy"}
    share = record.papers[0].problems[0].parts[0]
    # Eigenvalues 81 and 9: 81/90 of the variance, and 9/12 of the standard deviations.
    assert (mark(share, "0.9").verdict, mark(share, "3/4").trap) == ("right", "sd-share")
    run("build", "out/quiz.toml", "--spares", 2, "-f", "md,moodle", "-o", "out")
    assert list(problems()) == ["0042", "0107", "spare-1", "spare-2"]
    assert list(before) == list(problems())[:3]
    for old, new in zip(record.papers, read_record(Path("out")).papers, strict=False):
        assert [(p.printed, p.steps, p.parts[0].accept) for p in old.problems] == [
            (p.printed, p.steps, p.parts[0].accept) for p in new.problems
        ]


@pytest.mark.parametrize(("family", "noted"), [("error-cost", False), ("roc-auc", True)])
def test_a_written_part_that_a_family_lacks_is_not_dropped_in_silence(run, family, noted):
    quiz = write("quiz.toml", TOP, f'[[problem]]\nfamily = "{family}"\nexplain = true\n')
    assert ("has no written part" in run("build", quiz, "-f", "md", "-o", "out").stderr) == noted


def test_one_student_past_the_limit_is_refused(run):
    roster = write("class.csv", "id,name\n", *(f"{n},Student {n}\n" for n in range(10_001)))
    refusal = run("build", write("quiz.toml", TOP, OWN), "--roster", roster, "-o", "out", code=2)
    assert "has 10,001 students" in refusal.stderr
