import json
import os
import time
import tomllib

import pytest
from support.desk import QUIZ, Client, served, snapshot

from examsmith import BuildOptions, build_quiz
from examsmith.grading import assess

MARK, GRADEBOOK = "quiz/sums/mark/answer", "quiz/sums/files/graded/gradebook.csv"


def scores(built):
    return [None if graded.pending else graded.score for graded in assess(built).students]


def queue(client):
    return json.loads(client.get("quiz/sums/mark").text.split("data-answers='")[1].split("'")[0])


def test_the_queue_goes_a_part_at_a_time_and_ends_in_a_gradebook(client, graded):
    assert queue(client) == [["003", "sum.answer"], ["001", "why.answer"], ["002", "why.answer"]]
    unread = client.answer("003", "sum.answer") | {"retyped": "yes"}
    assert client.post(MARK, unread | {"answer": "five?"}, status=422).json["field"] == "answer"
    assert client.post(MARK, unread | {"answer": "10/2"}).json["said"] == "Saved: Cy Rook, 1, 1 of 1."
    client.post(MARK, client.answer("001", "why.answer") | {"points": "4"}, status=422)
    client.post(MARK, client.answer("001", "why.answer") | {"points": "3"})
    client.post(MARK, client.answer("002", "why.answer") | {"points": "0,5"})
    assert queue(client) == []
    client.post("quiz/sums/results")
    assert client.get(GRADEBOOK).body.decode().split()[-5:] == [
        "Pell,4",
        "002,Bo",
        "Quill,0.5",
        "003,Cy",
        "Rook,3",
    ]


def test_a_mark_is_synced_before_the_answer_and_a_failed_write_is_no_save(client, graded, monkeypatch):
    synced, sync = [], os.fsync
    monkeypatch.setattr(os, "fsync", lambda file: (synced.append(os.fstat(file).st_ino), sync(file)))
    client.post(MARK, client.answer("001", "why.answer") | {"points": "2"})
    assert synced == [(graded / "overrides.toml").stat().st_ino, graded.stat().st_ino]
    assert scores(graded)[0] == 3

    def full(file):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    before, shown = snapshot(graded), client.answer("002", "why.answer")
    assert "No space" in client.post(MARK, shown | {"points": "2"}, status=422).text
    assert snapshot(graded) == before and client.answer("002", "why.answer") == shown


def test_a_second_tab_or_an_outside_edit_overwrites_no_mark(client, graded):
    ada, bo = client.answer("001", "why.answer"), client.answer("002", "why.answer")
    undo = client.post(MARK, ada | {"points": "1"}).json["undo"]
    client.post(MARK, ada | {"points": "2"}, status=409)
    with (file := graded / "overrides.toml").open("a") as overrides:
        overrides.write('points."002"."why.answer" = 3  # by hand\n')
    client.post(MARK, bo | {"points": "0"}, status=409)
    assert scores(graded)[:2] == [2, 3]
    client.post(MARK, ada | undo)
    assert file.read_text() == 'points."002"."why.answer" = 3  # by hand\n'


def test_files_from_before_a_change_are_not_handed_over(client, graded):
    client.get(GRADEBOOK)
    client.post(MARK, client.answer("002", "sum.answer") | {"comment": "Add them."})
    client.get(GRADEBOOK, 409)
    # As in a folder that came from a computer whose clock is ahead.
    os.utime(graded / "record.json", (time.time() + 9999,) * 2)
    client.post("quiz/sums/results")
    client.get(GRADEBOOK)
    client.post("quiz/sums/results/drop", {"drop": "why.answer"})
    assert tomllib.loads((graded / "overrides.toml").read_text())["drop"] == ["why.answer"]
    assert scores(graded) == [1, 0, None]
    client.get(GRADEBOOK, 409)


def test_a_typed_cell_overwrites_no_other_and_waits_to_be_marked(client, built):
    version = client.get("quiz/sums/type").value("version")
    cell = {"version": version, "student": "002", "paper": "002", "column": "sum.answer", "was": ""}
    assert client.post("quiz/sums/type", cell | {"text": "=2+3"}).json == {"saved": "=2+3"}
    assert "'=2+3" in (built / "response-sheet.csv").read_text()
    client.post("quiz/sums/type", cell | {"text": "6"}, status=409)
    client.post("quiz/sums/type", cell | {"column": "why.answer", "text": "1", "version": "1"}, status=409)
    client.post("quiz/sums/type", cell | {"column": "why.answer", "text": "2"})
    assert "New answers in response-sheet.csv" in client.get("quiz/sums/answers").text
    client.post("quiz/sums/answers")
    assert scores(built) == [None, 3, None]
    assert "New answers" not in client.get("quiz/sums/answers").text


def test_students_who_share_a_version_get_rows_of_their_own(client, folder):
    build_quiz(folder / "sums.toml", folder / "sums", BuildOptions(versions=2, formats=["md"]))
    version = {"version": client.get("quiz/sums/type").value("version")}
    for student, answer in (("a7", "5"), ("b8", "6")):
        row = version | {"student": student, "paper": "2"}
        client.post("quiz/sums/type/student", row | {"student_name": student.upper()})
        client.post("quiz/sums/type", row | {"column": "sum.answer", "text": answer})
    client.post("quiz/sums/type/student", row, status=422)
    client.post("quiz/sums/answers")
    marked = [(g.student.name, g.version, g.score) for g in assess(folder / "sums").students]
    assert marked == [("A7", "2", 1), ("B8", "2", 0)]


def test_answers_replace_earlier_ones_only_when_that_is_agreed(client, graded):
    before, makeup = snapshot(graded), [("makeup.csv", "id,sum.answer,why.answer\n003,5,3\n")]
    assert "earlier ones of Cy Rook" in client.post("quiz/sums/answers", files=makeup).text
    client.post("quiz/sums/answers", files=[("other.csv", "id,x.y\n001,1\n")], status=422)
    assert snapshot(graded) == before
    client.post("quiz/sums/answers", {"agreed": "yes"}, makeup)
    assert scores(graded)[2] == 4


def test_an_empty_sheet_leaves_the_screens_working(client, built):
    client.post("quiz/sums/answers", files=[("blank.csv", (built / "response-sheet.csv").read_bytes())])
    assert "hold no answers" in client.get("quiz/sums/answers").text
    assert "No answers yet" in client.get("quiz/sums/results").text


def test_the_term_is_followed_from_marks_that_are_up_to_date(client, graded):
    client.post(MARK, client.answer("001", "why.answer") | {"points": "3"})
    assert "Open its Results" in client.post("term", {"quiz": "sums"}, status=422).text
    client.post("quiz/sums/results")
    client.post("term", {"quiz": "sums"})
    assert "term/files/term.html" in client.get("term").text
    assert "Multiplied" in client.get("term/files/term.html").text


def test_a_built_folder_can_be_opened_by_itself(graded, folder):
    with served(graded) as server:
        client = Client(server)
        assert "/quiz/.here/answers" in client.get("").text
        assert "3 answers need you" in client.get("quiz/.here/answers").text
        assert "papers.md" in client.get("quiz/.here/build").text
    assert (folder / "sums.toml").read_text() == QUIZ


def test_a_spare_goes_to_the_student_who_sat_it_with_the_marks_given_so_far(client, folder):
    options = BuildOptions(roster=folder / "roster.csv", formats=["md"], spares=1)
    build_quiz(folder / "sums.toml", built := folder / "sums", options)
    (built / "scanned.csv").write_text("id,name,sum.answer,why.answer\n001,Ada Pell,6,1\nspare-1,,5,?\n")
    client.post("quiz/sums/answers")
    assert "Who sat spare-1?" in client.get("quiz/sums/answers").text
    client.post(MARK, client.answer("spare-1", "why.answer") | {"points": "2"})
    assert "Answers are in from 1 of 3 students" in client.get("quiz/sums/answers").text
    spare = {"spare": "spare-1", "agreed": "yes"}
    client.post("quiz/sums/spare", spare | {"student": "004"}, status=409)
    # The first choice is a slip.
    for student in ("002", "003"):
        client.post("quiz/sums/spare", spare | {"student": student})
    assert "Cy Rook sat spare-1" in client.get("quiz/sums/answers").text
    assert client.get(GRADEBOOK).body.decode().splitlines()[1:] == ["001,Ada Pell,1", "003,Cy Rook,3"]


def test_two_spares_that_went_to_each_others_students_can_be_exchanged(client, folder):
    options = BuildOptions(roster=folder / "roster.csv", formats=["md"], spares=2)
    build_quiz(folder / "sums.toml", built := folder / "sums", options)
    (built / "scanned.csv").write_text("id,name,sum.answer,why.answer\nspare-1,001,5,3\nspare-2,002,6,1\n")
    client.post("quiz/sums/answers")
    client.post("quiz/sums/spare/no-one", {"spare": "spare-1", "agreed": "yes"})
    for spare, student in (("spare-2", "001"), ("spare-1", "002")):
        client.post("quiz/sums/spare", {"spare": spare, "student": student, "agreed": "yes"})
    assert client.get(GRADEBOOK).body.decode().splitlines()[1:] == ["001,Ada Pell,1", "002,Bo Quill,4"]


def test_a_paper_that_comes_in_after_its_students_spare_is_asked_about(client, folder):
    options = BuildOptions(roster=folder / "roster.csv", formats=["md"], spares=2)
    build_quiz(folder / "sums.toml", built := folder / "sums", options)
    rows = "id,name,sum.answer,why.answer\n001,,6,0\nspare-1,001,5,3\nspare-2,002,6,1\n"
    (built / "scanned.csv").write_text(rows)
    client.post("quiz/sums/answers", {"attempt": "last"})
    (built / "scanned.csv").write_text(f"{rows}002,,5,2\n")
    assert "The spare may be someone else" in client.post("quiz/sums/answers").text
    assert "Bo Quill sat spare-2" in client.get("quiz/sums/answers").text
    client.post("quiz/sums/spare", {"spare": "spare-2", "student": "003"})
    assert scores(built) == [4, 3, 1]


@pytest.mark.parametrize(("attempt", "grade"), [("first", "001,Ada Pell,1"), ("last", "001,Ada Pell,4")])
def test_a_student_who_has_sat_their_own_paper_can_sit_a_spare_too(client, folder, attempt, grade):
    options = BuildOptions(roster=folder / "roster.csv", formats=["md"], spares=1)
    build_quiz(folder / "sums.toml", built := folder / "sums", options)
    (built / "scanned.csv").write_text("id,name,sum.answer,why.answer\nspare-1,,5,3\n001,Ada Pell,6,1\n")
    client.post("quiz/sums/answers")
    spare = {"spare": "spare-1", "student": "001", "agreed": "yes"}
    assert "Count the spare in their place" in client.post("quiz/sums/spare", spare).text
    # As after Cancel.
    assert "Who sat spare-1?" in client.get("quiz/sums/answers").text
    client.post("quiz/sums/spare", spare | {"attempt": attempt})
    assert client.get(GRADEBOOK).body.decode().splitlines()[1:] == [grade]
    page = client.get("quiz/sums/answers").text
    assert "already down" in client.post("quiz/sums/spare", spare, status=422).text
    assert "Ada Pell sat spare-1" in page and ("their other paper counts" in page) == (attempt == "first")
    assert '<option value="best">' in client.get("quiz/sums/results").text
    client.post("quiz/sums/results", {"attempt": "best"})
    assert client.get(GRADEBOOK).body.decode().splitlines()[1:] == ["001,Ada Pell,4"]


def test_a_mark_that_stands_still_follows_a_corrected_key(client, folder):
    def build(key):
        first = '[[problem.part]]\nquestion = "2 + 3?"\nanswer = 5\n'
        second = f'[[problem.part]]\nquestion = "Twice that?"\nanswer = {key}\nfollows = "a"\n'
        (folder / "sums.toml").write_text(
            f'title = "T"\n[[problem]]\nid = "q"\nquestion = "Add."\n{first}{second}'
        )
        options = BuildOptions(roster=folder / "roster.csv", formats=["md"])
        build_quiz(folder / "sums.toml", folder / "sums", options)

    build(key=11)
    client.post("quiz/sums/answers", files=[("a.csv", "id,q.a,q.b\n001,4,10\n")])
    assert queue(client) == [["001", "q.b"]]
    client.post(MARK, client.answer("001", "q.b") | {"points": "0", "stands": "yes"})
    assert queue(client) == [] and scores(folder / "sums")[0] == 0
    build(key=10)
    assert scores(folder / "sums")[0] == 1


def test_the_terms_order_outlasts_a_rebuild_and_can_be_changed(client, folder, graded):
    (folder / "early.toml").write_text(QUIZ.replace("Sums", "Early"))
    os.utime(folder / "early.toml", (1, 1))
    build_quiz(
        folder / "early.toml", folder / "early", BuildOptions(roster=folder / "roster.csv", formats=["md"])
    )
    client.post("quiz/early/answers", files=[("a.csv", (graded / "first.csv").read_bytes())])
    for places, heading in (
        ({}, "Early to Sums"),
        ({"place.sums": "1", "place.early": "2"}, "Sums to Early"),
    ):
        client.post("term", {"quiz": ["sums", "early"]} | places)
        assert heading in client.get("term/files/term.html").text
