"""Housekeeping changes no grade. Where new answers may or may not correct earlier ones, `grade` asks."""

import json
from pathlib import Path

import pytest
from support.grading import build, graded, save, scores
from support.quizzes import CLASS, TOP, snapshot, write

QUIZ = (
    TOP
    + '[[problem]]\nid = "half"\nquestion = "1/2?"\nanswer = 0.5\n'
    + '[[problem]]\nid = "sum"\nquestion = "2 + 3?"\nanswer = 5\npoints = 2\n'
    + '[[problem]]\nid = "why"\nquestion = "Why?"\nrubric = ["A reason."]\npoints = 5\n'
)
PARTS = "half.answer,sum.answer,why.answer"
REMARK = 'points."012"."why.answer" = 2\ncomment."012"."why.answer" = "See me, Bo."\n'


def file(name, *rows, ids="id,name"):
    return write(name, "\n".join([f"{ids},{PARTS}", *rows]))


def asked(run, *files):
    before = snapshot("out")
    message = run("grade", "out", *files, code=2).stderr
    assert "--earlier replace" in message and snapshot("out") == before
    return message


def present(run, *arguments):
    """Scores with the comments on the essay."""
    students = graded(run, *arguments).items()
    return {id: (s["score"], s["marks"]["why.answer"]["comment"]) for id, s in students if s["score"]}


@pytest.fixture
def built(run):
    build(run, "--spares", 1, quiz=QUIZ)


@pytest.mark.usefixtures("built")
@pytest.mark.parametrize(
    ("first", "second", "name"),
    [
        ("spare-1,012,0.5,5,", "spare-1,345,0.5,5,", "makeup.csv"),
        ("spare-1,012,0.5,5,", "spare-1,345,0.50,5,", "saved-as.csv"),
    ],
)
@pytest.mark.parametrize(
    ("choice", "grades"),
    [("keep", {"012": (5, "See me, Bo."), "345": (3, None)}), ("replace", {"345": (5, "See me, Bo.")})],
)
def test_equal_answers_under_another_id_are_asked_about_once(run, first, second, name, choice, grades):
    graded(run, file("makeup.csv", first))
    write("out/overrides.toml", REMARK)
    graded(run)
    assert "Cy Nash (345) may be those that were graded before for Bo Lind" in asked(run, file(name, second))
    assert present(run, name, "--earlier", choice) == present(run, name) == present(run) == grades


@pytest.mark.usefixtures("built")
@pytest.mark.parametrize(("choice", "bo"), [("keep", 4), ("replace", None)])
def test_a_reused_file_with_equal_answers_is_asked_about(run, choice, bo):
    graded(run, file("makeup.csv", "012,,0.5,5,1"))
    asked(run, file("makeup.csv", "345,,0.5,5,1"))
    assert scores(run, "makeup.csv", "--earlier", choice) == {"007": None, "012": bo, "345": 4}
    assert Path("out/graded/replaced-1/answers.json").exists() == (bo is None)


@pytest.mark.usefixtures("built")
def test_a_spare_whose_name_and_points_are_corrected_together_counts_for_one_student(run):
    graded(run, file("makeup.csv", "spare-1,012,0.5,5,3"))
    asked(run, file("makeup.csv", "spare-1,345,0.5,5,4"))
    assert scores(run, "makeup.csv", "--earlier", "replace") == {"007": None, "012": None, "345": 7}


@pytest.mark.usefixtures("built")
def test_an_id_that_is_corrected_in_a_copy_of_the_file_is_asked_about(run):
    roster = f"{CLASS}400,Di Vale\n"
    build(run, "--spares", 1, quiz=QUIZ, roster=roster)
    others = "007,,0.5,5,1", "400,,0.5,4,1"
    graded(run, file("a.csv", *others, "012,,7,5,1"))
    asked(run, file("b.csv", *others, "345,,7,5,1"))
    assert scores(run, "b.csv", "--earlier", "replace") == {"007": 4, "012": None, "345": 3, "400": 2}


def test_a_small_file_needs_no_question_where_the_name_shows_whose_the_row_is(run):
    build(run, "--versions", 1, quiz=QUIZ, roster=None)
    graded(run, file("makeup.csv", "17,Bo Lind,1,0.5,5,1", ids="id,name,paper"))
    assert scores(run, file("makeup.csv", "71,Bo Lind,1,0.5,4,2", ids="id,name,paper")) == {"71": 3}


def test_ids_that_are_all_spelt_anew_need_no_question(run):
    build(run, "--versions", 1, quiz=QUIZ, roster=None)
    for prefix in ("", "s"):
        rows = [f"{prefix}{n}0,1,0.5,5,{n}" for n in range(1, 5)]
        assert scores(run, file("a.csv", *rows, ids="id,paper")) == {
            f"{prefix}{n}0": 3 + n for n in range(1, 5)
        }


@pytest.fixture
def retaken(run, built):
    graded(run, file("a.csv", "007,,0.5000,5,", "012,,0.5000,4,", "345,,1,5,"))
    graded(run, file("retake.csv", "012,,0.5,5,5"))


@pytest.mark.usefixtures("retaken")
@pytest.mark.parametrize("name", ["a.csv", "renamed.csv"])
@pytest.mark.parametrize("half", ["0.5000", "0.5"])
@pytest.mark.parametrize("points", ["", "1"])
def test_a_retake_outlasts_housekeeping_on_the_first_file(run, name, half, points):
    Path("a.csv").unlink()
    for ada in (1, 2):
        rows = f"007,,{half},5,{ada}", f"012,,{half},4,{points}", "345,,1,5,0"
        assert scores(run, file(name, *rows)) == {"007": 3 + ada, "012": 8, "345": 2}


@pytest.mark.usefixtures("built")
def test_a_retake_that_differs_only_in_its_essay_outlasts_a_renaming(run):
    rows = "007,,0.5,5,1", "012,,0.5,5,1"
    graded(run, file("a.csv", *rows))
    graded(run, file("retake.csv", "012,,0.5,5,5"))
    assert scores(run, file("renamed.csv", *rows))["012"] == 8


def test_with_no_roster_an_id_is_one_student_with_or_without_its_zeros(run):
    build(run, "--versions", 1, quiz=QUIZ, roster=None)
    graded(run, file("a.csv", "007,1,0.5,5,1", "12,1,1,5,1", ids="id,paper"))
    assert scores(run, file("b.csv", "7,1,0.5,5,5", ids="id,paper")) == {"007": 8, "12": 3}
    asked(run, file("c.csv", "012,1,0.5,4,5", ids="id,paper"))
    assert scores(run, "c.csv", "--earlier", "replace") == {"007": 8, "012": 6}


@pytest.mark.usefixtures("built")
def test_a_grade_that_goes_is_named_since_a_platform_may_have_it(run):
    graded(run, file("a.csv", "007,,0.5,5,1", "spare-1,012,1,5,1"))
    said = run("grade", "out", file("a.csv", "007,,0.5,5,1", "spare-1,345,1,5,1")).stderr
    assert "no longer a grade for Bo Lind (012)." in said


@pytest.mark.usefixtures("retaken")
@pytest.mark.parametrize(("choice", "score"), [("keep", 8), ("replace", 1)])
def test_a_changed_row_is_asked_about_if_a_retake_came_after_it(run, choice, score):
    changed = file("a.csv", "007,,0.5,5,", "012,,0.5,3,0", "345,,1,5,")
    assert "Bo Lind (012) has changed, but the answers in retake.csv" in asked(run, changed)
    assert scores(run, changed, "--earlier", choice)["012"] == scores(run, changed)["012"] == score


@pytest.mark.usefixtures("built")
def test_points_beside_a_name_do_not_blank_the_answers_on_their_spare(run):
    graded(run, file("a.csv", "007,,0.5,5,", "spare-1,012,0.5,5,"))
    assert "use that row or an override" in asked(run, file("points.csv", "007,,,,4", "012,,,,4"))
    assert scores(run, file("points.csv", "007,,,,4", "spare-1,012,,,4")) == {"007": 7, "012": 7, "345": None}


@pytest.mark.parametrize(
    ("slip", "said"), [("345", "but the name is that of Ada Moss"), ("700", "Is it Ada Moss (007)?")]
)
def test_a_late_roster_shows_up_an_id_that_was_a_slip(run, slip, said):
    build(run, "--versions", 1, quiz=QUIZ, roster=None)
    ids = "id,name,paper"
    graded(run, file("a.csv", f"{slip},Ada Moss,1,0.5,5,1", "012,Bo Lind,1,0.5,4,1", ids=ids))
    build(run, quiz=QUIZ)
    assert said in run("grade", "out", code=2).stderr
    corrected = file("a.csv", "007,Ada Moss,1,0.5,5,1", "012,Bo Lind,1,0.5,4,1", ids=ids)
    assert scores(run, corrected) == {"007": 4, "012": 2, "345": None}


def test_a_gradebook_with_an_id_that_a_late_roster_lacks_says_so(run):
    build(run, "--versions", 1, quiz=QUIZ, roster=None)
    graded(run, save([["id", "paper", *PARTS.split(",")], ["700", "1", "0.5", "5", "1"]]))
    build(run, quiz=QUIZ)
    assert "ids that are not on the roster: 700" in run("grade", "out").stderr


@pytest.mark.usefixtures("built")
def test_a_row_that_was_outranked_under_an_earlier_release_stays_so(run):
    graded(run, file("out/a.csv", "012,,0.5,4,1"))
    graded(run, file("retake.csv", "012,,0.5,5,5"))
    kept = Path("out/graded/answers.json")
    # As 0.4.2 wrote it.
    kept.write_text(json.dumps(json.loads(kept.read_bytes()) | {"outranked": {"80a34bdd4b38f4c9": 1}}))
    assert scores(run, "out/a.csv")["012"] == 8


@pytest.mark.usefixtures("built")
@pytest.mark.parametrize(("choice", "cy"), [("keep", 3), ("replace", None)])
@pytest.mark.parametrize(
    ("name", "rows"), [("copy.csv", ["007,,0.5,5,1", "012,,1,5,1"]), ("a.csv", ["007,,1,1,1", "012,,2,2,2"])]
)
def test_a_student_who_is_missing_from_a_copy_or_a_retyped_file_is_asked_about(run, name, rows, choice, cy):
    graded(run, file("a.csv", "007,,0.5,5,1", "012,,1,5,1", "345,,3,5,1"))
    assert "the answers of Cy Nash (345)." in asked(run, file(name, *rows))
    assert scores(run, name, "--earlier", choice)["345"] == scores(run, name)["345"] == cy


@pytest.mark.usefixtures("built")
def test_points_count_from_whichever_copy_they_were_last_changed_in(run):
    graded(run, file("a.csv", "007,,0.5,5,1", "012,,1,5,1"))
    graded(run, file("b.csv", "007,,0.5,5,2", "012,,1,5,1"))
    assert scores(run, "a.csv")["007"] == 5
    assert scores(run, file("a.csv", "007,,0.5,5,3", "012,,1,5,1"))["007"] == scores(run, "b.csv")["007"] == 6


@pytest.mark.usefixtures("built")
@pytest.mark.parametrize("retake", ["012,,0.5,4,", "012,,1,5,"])
@pytest.mark.parametrize("by_override", [True, False])
def test_a_retakes_essay_waits_for_its_own_mark(run, retake, by_override):
    graded(run, file("a.csv", "007,,0.5,5,1", "012,,1,5,"))
    if by_override:
        write("out/overrides.toml", REMARK)
    assert scores(run, *([] if by_override else [file("points.csv", "012,,,,2")]))["012"] == 4
    assert scores(run, file("renamed.csv", "007,,0.5,5,1", "012,,1,5,"))["012"] == 4
    bo = graded(run, file("retake.csv", retake))["012"]
    assert bo["pending"] == ["why.answer"] and not bo["marks"]["why.answer"]["comment"]
    if by_override:
        write("out/overrides.toml", 'points."012"."why.answer" = 5')
    bo = graded(run, *([] if by_override else [file("points.csv", "012,,,,5")]))["012"]
    assert bo["marks"]["why.answer"]["points"] == 5
    if by_override:
        assert graded(run, "retake.csv", "--fresh")["012"]["marks"]["why.answer"]["points"] == 5


@pytest.mark.usefixtures("built")
def test_under_best_a_retake_in_another_file_is_one_more_attempt(run):
    graded(run, file("a.csv", "007,,0.5,5,1", "012,,0.5,5,"), "--attempt", "best")
    graded(run, file("points.csv", "012,,,,5"))
    assert "give --attempt best" in run("grade", "out", file("retake.csv", "012,,1,1,1"), code=2).stderr
    assert scores(run, "retake.csv", "--attempt", "best")["012"] == scores(run, "retake.csv")["012"] == 8
    assert [scores(run, "--attempt", rule)["012"] for rule in ("last", "first")] == [1, 8]
    assert scores(run, file("fix.csv", "007,,1,5,1"), "--earlier", "replace")["007"] == 3


@pytest.fixture
def marked(run, built):
    graded(run, file("a.csv", "007,,0.5,5,", "012,,1,5,", "345,,0.5,5,"))
    write("out/overrides.toml", REMARK)
    graded(run)


@pytest.mark.usefixtures("marked")
@pytest.mark.parametrize("how", [("--fresh",), ("-o", "elsewhere"), ("a.csv", "--attempt", "last")])
def test_a_retake_takes_no_earlier_mark_however_it_is_graded(run, how):
    assert graded(run, file("retake.csv", "012,,0.5,5,"), *how)["012"]["pending"] == ["why.answer"]


@pytest.mark.usefixtures("marked")
def test_a_row_that_is_said_to_be_a_correction_keeps_its_mark(run):
    assert present(run, file("fix.csv", "012,,0.5,5,"), "--earlier", "replace")["012"] == (5, "See me, Bo.")


def test_a_resit_in_which_many_repeat_their_answers_is_no_corrected_copy(run):
    build(run, "--versions", 1, quiz=QUIZ, roster=None)
    same = [f"{id},1,0.5,5,1" for id in (11, 12, 13)]
    graded(run, file("a.csv", *same, "14,1,0.5,5,5", "15,1,1,1,0", ids="id,paper"))
    resit = file("resit.csv", *same, "14,1,1,1,0", "15,1,0.5,5,5", ids="id,paper")
    assert scores(run, resit, "--attempt", "best") == {"11": 4, "12": 4, "13": 4, "14": 8, "15": 8}


@pytest.mark.usefixtures("marked")
@pytest.mark.parametrize("alone", [True, False])
def test_a_retakes_mark_stays_with_it_through_a_fresh_start(run, alone):
    graded(run, file("retake.csv", "012,,0.5,5,"))
    write("out/overrides.toml", 'points."012"."why.answer" = 5')
    assert scores(run)["012"] == 8
    merged = file("all.csv", "007,,0.5,5,", "012,,0.5,5,", "345,,0.5,5,")
    assert scores(run, "retake.csv" if alone else merged, "--fresh")["012"] == 8
    if alone:
        assert graded(run, "a.csv")["012"]["pending"] == ["why.answer"]
