"""The keys by which an instructor chooses variants, points, credit and pages."""

import json
import shutil
from pathlib import Path

import pytest
from support.quizzes import CLASS, OWN, SHARE, TOP, picture, problems, write

from examsmith.quiz.record import read_record

BLUEPRINT = 'questions = 4\n[[area]]\ntopics = ["eigenvalue-share", "confusion-matrix"]\nweight = 1\n'


@pytest.fixture
def build(run):
    def built(quiz, *options, code=0):
        files = write("q.toml", TOP, quiz), "--roster", write("r.csv", CLASS)
        return run("build", *files, "-f", "md", "-o", "out", *options, code=code).stderr

    return built


def parts():
    return read_record(Path("out")).papers[0].parts


def paper():
    return Path("out/papers.md").read_text("utf-8")


def test_a_seed_pins_the_variant_that_show_printed(run, build):
    shown = json.loads(run("show", "error-cost", "--seed", 7, "--choices", 5, "--format", "json").stdout)
    quiz = '[[problem]]\nfamily = "error-cost"\nseed = 7\nchoices = 5\n'
    assert "too few" not in build(quiz)
    build(quiz, "--spares", 1)
    for pinned in problems().values():
        assert [pinned["error-cost"][key] for key in ("statement", "parts")] == [
            shown["statement"],
            shown["parts"],
        ]
    assert "its `seed` makes it the same" in build(quiz, "--redraw", "all:1", code=2)


def test_a_list_of_points_says_how_many_parts_the_family_chooses(run, build):
    quiz = '[[problem]]\nfamily = "eigenvalue-share"\n'
    for points, explain in (([5], ""), ([1, 2, 3, 4], ""), ([1, 2], "explain = true\n")):
        build(f"{quiz}points = {points}\n{explain}", "--replace", "--versions", 1)
        assert [part.points for part in parts()] == points
        assert (parts()[-1].kind == "written") == bool(explain)
        shutil.rmtree("out")
    shown = json.loads(run("show", "eigenvalue-share", "--seed", 7, "--format", "json").stdout)
    points = [2] * (len(shown["parts"]) + 1)
    build(f'{quiz}seed = "7"\npoints = {points}\n')
    assert [part.points for part in parts()] == points
    assert {part["prompt"] for part in shown["parts"]} < {part.prompt for part in parts()}
    assert all(own["eigenvalue-share"]["givens"] == shown["givens"] for own in problems().values())


def test_points_follow_the_parts_as_they_are_listed_and_redraw_nothing(build):
    quiz = SHARE.replace('"share", "cumulative"', '"cumulative", "share"')
    build(quiz + "points = [3, 1.5]\n")
    assert {part.name: part.points for part in parts()} == {"cumulative": 3, "share": 1.5}
    before = problems()["007"]["share"]["statement"]
    build(quiz + 'title = "Our heading"\n', "--replace")
    assert [part.points for part in parts()] == [1, 1] and "Our heading" in paper()
    assert problems()["007"]["share"]["statement"] == before


def test_credit_for_a_trap_is_added_after_the_papers_have_gone_out(build):
    quiz = SHARE + 'trap = "sd-share"\n'
    build(quiz)
    before = paper()
    for text, credit in [
        ("credit = { sd-share = 0.5 }\n" + quiz, 0.5),
        (quiz + "credit.sd-share = 1\n", 1),
        (quiz, 0),
    ]:
        assert "`credit` was" in build(text)
        assert {trap.credit for part in parts() for trap in part.traps if trap.id == "sd-share"} == {credit}
    assert not any(trap.credit for part in parts() for trap in part.traps) and paper() == before
    assert "cost-swap, which no paper tests" in build(quiz + "credit.cost-swap = 0.5\n")


def test_a_cover_and_an_appendix_are_part_of_the_paper_and_its_setting_is_not(build):
    picture("crest.png")
    front = 'cover = "![Crest](crest.png) No phones."\nappendix = "Formulas."\nminutes = 1\n'
    assert "and `minutes` allows 1" in build(front + SHARE + OWN)
    assert paper().count("No phones.") == paper().count("Formulas.") == 3
    build(front + 'layout = "compact"\nlarge_print = [12, "Nash, Cy"]\n' + SHARE + OWN + "new_page = true\n")
    assert [paper.large_print for paper in read_record(Path("out")).papers] == [False, True, True]
    assert "`appendix` was" in build(front.replace("Formulas", "More") + SHARE + OWN, code=2)


def test_a_blueprint_is_planned_once(build, monkeypatch):
    write("mock.toml", BLUEPRINT)
    quiz = 'blueprint = "mock.toml"\n' + OWN
    assert "allow" in build(quiz)
    before = problems()
    assert list(before["007"]) == ["q1", "q2", "q3", "q4", "own"]
    assert [len(part.options) for part in parts()] == [5, 5, 5, 5, 0]
    monkeypatch.delattr("examsmith.quiz.blueprints.plan_mock")
    build(quiz, "--spares", 1)
    assert problems().items() > before.items()


@pytest.mark.parametrize(
    ("quiz", "cause"),
    [
        (SHARE + "points = [1, 2, 3]\n", "key `points`: it has 3 numbers for 2 parts: share, cumulative"),
        (SHARE + "credit = { sd-shar = 0.5 }\n", "('share'), key `credit`: unknown trap 'sd-shar'"),
        (SHARE + "credit = { sd-share = 50 }\n", "('share'), key `credit`"),
        ('large_print = ["013"]\n' + OWN, "key `large_print`: '013' is no student on the roster"),
        ('layout = "compat"\n' + OWN, "Did you mean 'compact'?"),
        ('blueprint = "../mock.toml"\n', "key `blueprint`: '../mock.toml' is outside"),
        (SHARE + 'data = "../cars.csv"\n', "key `data`: '../cars.csv' is outside"),
        (
            SHARE + 'data = "r.csv"\ncolumns = ["id"]\n',
            "key `data`: eigenvalue-share: with these parts and settings, its numbers cannot come",
        ),
        (SHARE + 'columns = ["id"]\n', "it is for a problem that has `data`"),
        (SHARE + 'names = { nonsense = "x" }\n', "key `names`"),
    ],
)
def test_a_fault_is_named_and_nothing_is_written(build, quiz, cause):
    assert cause in build(quiz, code=2)
    assert not Path("out").exists()
