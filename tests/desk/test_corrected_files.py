"""A file of answers that is corrected and dropped in again."""

from support.desk import snapshot

from examsmith import BuildOptions, build_quiz
from examsmith.grading import assess

HEADER = "id,sum.answer,why.answer\n"


def drop(client, rows, values=None, status=200, header=HEADER):
    return client.post("quiz/sums/answers", values, [("answers.csv", header + rows)], status)


def scores(built):
    return [graded.score for graded in assess(built).students]


def test_it_replaces_what_it_said_and_the_earlier_file_is_kept(client, built):
    drop(client, "001,5,1\n002,6,2\n")
    before = snapshot(built)
    drop(client, "001,5,1\n009,6,2\n", status=422)
    assert snapshot(built) == before
    drop(client, "001,5,1\n003,6,2\n")
    assert scores(built) == [2, None, 2]
    assert (built / "handed-in/answers-2.csv").read_text() == f"{HEADER}001,5,1\n002,6,2\n"


def test_the_instructor_says_whether_equal_answers_are_a_correction(visit, client, built):
    drop(client, "002,5,2\n")
    instructor = visit("quiz/sums/answers")
    instructor.drags("answers.csv", f"{HEADER}003,5,2\n")
    instructor.sees("may be those that were graded before for Bo Quill")
    instructor.press("Keep the earlier answers")
    instructor.sees("Answers are in from 2 of 3")
    assert scores(built) == [None, 3, 3]


def test_it_can_be_dropped_in_while_the_kept_answers_are_refused(client, folder):
    quiz, built, header = folder / "sums.toml", folder / "sums", "id,name,paper,sum.answer,why.answer\n"
    build_quiz(quiz, built, BuildOptions(versions=1, formats=["md"]))
    drop(client, "002,Ada Pell,1,5,2\n", header=header)
    build_quiz(quiz, built, BuildOptions(roster=folder / "roster.csv", formats=["md"]))
    assert "but the name is that of Ada Pell" in client.get("quiz/sums/answers").text
    drop(client, "001,Ada Pell,1,5,2\n", header=header)
    assert scores(built) == [3, None, None]
