"""Results that come back from Canvas, Moodle and ZipGrade.

The reports are made from the files that `build` exports, in the layouts that those programs write.
"""

import html
import re
from datetime import datetime
from pathlib import Path

import openpyxl
import pytest
from pypdf import PdfReader
from support.canvas_model import import_canvas
from support.grading import CONFUSION, COST, WRITTEN, build, graded, outcome, parts_of, refusal, save, scores
from support.moodle_model import import_moodle
from support.quizzes import SHARE, TOP, csv_rows, write

from examsmith.lms.tags import problem_code, tag
from examsmith.quiz.record import read_record

VECTOR = '[[problem]]\nfamily = "pca-projection"\nid = "pca"\nparts = ["reconstruction"]\n'
TINY = '[[problem]]\nid = "tiny"\nquestion = "How small?"\nanswer = "0.000123"\n'
CHOICE = '[[problem]]\nfamily = "error-cost"\nid = "cost"\nparts = ["cost_a", "better"]\n'
QUIZ = TOP + SHARE + VECTOR + TINY + CHOICE + WRITTEN
CANVAS_ROSTER = "Student,ID,SIS User ID,SIS Login ID,Section\n" + "".join(
    f'"{name}",{n},{sis},u{n},S\n'
    for name, n, sis in [("Moss, Ada", 501, "007"), ("Lind, Bo", 502, "012"), ("Nash, Cy", 7, "345")]
)
MOODLE_HEADER = ["Last name", "First name", "ID number", "Email address", "State", "Grade/10.00"]


def flat(text):
    return html.unescape(re.sub(r"<[^>]*>", "", text))


def canvas_report(sittings, quiz=0, name="canvas.csv"):
    """Each sitting is (name, id, sis id, attempt, the place in each group of the item drawn, its answers)."""
    groups = import_canvas(Path("out/canvas.zip").read_bytes())[quiz].groups
    items = [item for _, group in groups for item in group]
    header = ["name", "id", "sis_id", "section", "section_id", "section_sis_id", "submitted", "attempt"]
    for number, item in enumerate(items):
        header += [f"{900 + number}: {flat(item.text)}", item.points]
    rows = [[*header, "n correct", "n incorrect", "score"]]
    for student, canvas_id, sis_id, attempt, draw, answer in sittings:
        drawn = [group[draw(n) % len(group)] for n, (_, group) in enumerate(groups)]
        cells = [cell for item in items for cell in (answer(item) if item in drawn else ("", ""))]
        rows.append(
            [student, canvas_id, sis_id, "S", 1, "", "2026-03-10 10:00:00 UTC", attempt, *cells, 0, 0, 0]
        )
    return save(rows, name)


def canvas_key(item, essay_points=2):
    if item.choices:
        return flat(next(choice.text for choice in item.choices if choice.right)), item.points
    if item.listed:
        return item.listed[0][0], item.points
    return ("It shows little.", essay_points) if item.type == "essay_question" else ("", 0)


def test_canvas_items_are_marked_against_their_own_papers(run):
    papers = build(run, "-f", "canvas", quiz=QUIZ, roster=CANVAS_ROSTER)["papers"]
    sittings = [
        ("Ada Moss", 501, "007", 1, lambda group: group + 1, canvas_key),
        ("Cy Nash", 7, "", 1, lambda group: 0, lambda item: canvas_key(item, essay_points=0)),
    ]
    students = graded(run, canvas_report(sittings), "--split")
    assert [(s["score"], s["pending"]) for s in students.values()] == [
        (8, []),
        (None, []),
        (6, ["essay.explain"]),
    ]
    pages = PdfReader("out/graded/student-feedback/007-Moss-Ada.pdf").pages
    text = "".join(page.extract_text() for page in pages)
    assert parts_of(papers[1])["share.share"]["shown"] in text
    assert parts_of(papers[2])["share.cumulative"]["shown"] in text


def test_canvas_traps_come_back_and_a_blank_is_no_absence(run):
    build(run, "-f", "canvas", quiz=TOP + CONFUSION + COST)
    answers = iter([("", 0), ("0.4286", 0), ("2,700", 0), ("1400", 1), ("90", 0), ("B. Model B", 1)])
    student = graded(run, canvas_report([("Bo Lind", 502, "012", 1, lambda _: 0, lambda _: next(answers))]))[
        "012"
    ]
    assert [outcome(student, column) for column in student["marks"]] == [
        ("blank", None, 0),
        ("trap", "transposed", 0),
        ("trap", "cost-swap", 0),
        ("right", None, 1),
        ("trap", "cost-swap", 1),
        ("right", None, 1),
    ]


def test_a_mistake_does_not_carry_to_another_papers_numbers(run):
    quiz = (
        TOP
        + '[[problem]]\nfamily = "error-cost"\nid = "c"\n'
        + 'parts = ["cost_a", "average_a"]\ntrap = "cost-swap"\n'
    )
    papers = build(run, "-f", "canvas", quiz=quiz)["papers"]
    parts = [parts_of(papers[0])["c.cost_a"], parts_of(papers[1])["c.average_a"]]
    answers = iter([(t["value"], 0) for part in parts for t in part["traps"] if t["id"] == "cost-swap"])
    report = canvas_report([("Ada Moss", 501, "007", 1, lambda group: group, lambda _: next(answers))])
    assert outcome(graded(run, report)["007"], "c.average_a") == ("trap", "cost-swap", 0)


def test_the_instructor_chooses_among_attempts(run):
    build(run, "-f", "canvas", quiz=TOP + SHARE)
    answers = {3: lambda _: ("7777", 0), 1: lambda _: ("8888", 0), 2: canvas_key}
    report = canvas_report(
        [("Ada Moss", 501, "007", n, lambda _: 0, answer) for n, answer in answers.items()]
    )
    assert "is repeated from canvas.csv, row 2. Choose one with --attempt" in refusal(run, report)
    assert graded(run, report, "--attempt", "best")["007"]["score"] == 2
    for choice, typed in [("first", "8888"), ("last", "7777")]:
        graded(run, report, "--attempt", choice)
        assert typed in PdfReader("out/graded/feedback.pdf").pages[0].extract_text()


def test_an_older_download_graded_again_takes_no_attempt_back(run):
    build(run, "-f", "canvas", quiz=TOP + SHARE)
    sittings = [
        ("Ada Moss", 501, "007", n, lambda _: 0, key)
        for n, key in ((1, lambda _: ("7777", 0)), (2, canvas_key))
    ]
    older, newer = canvas_report(sittings[:1], name="older.csv"), canvas_report(sittings, name="newer.csv")
    graded(run, older, "--attempt", "best")
    assert [scores(run, file)["007"] for file in (newer, older, newer, older)] == [2] * 4


def test_an_essay_keeps_the_share_that_canvas_gave_it(run):
    def report(points):
        return canvas_report(
            [("Ada Moss", 501, "007", 1, lambda _: 0, lambda item: canvas_key(item, points))]
        )

    build(run, "-f", "canvas", quiz=TOP + WRITTEN)
    assert scores(run, out_of_two := report(1))["007"] == 1
    build(run, "-f", "canvas", "--replace", quiz=TOP + WRITTEN.replace("points = 2", "points = 10"))
    assert scores(run)["007"] == scores(run, out_of_two)["007"] == 5
    assert scores(run, report(1))["007"] == 1


def test_a_dropped_students_paper_stays_for_those_who_drew_from_it(run):
    build(run, "-f", "canvas", quiz=TOP + SHARE, roster=CANVAS_ROSTER)
    report = canvas_report([("Ada Moss", 501, "007", 1, lambda _: 2, canvas_key)])
    without_cy = "".join(CANVAS_ROSTER.splitlines(keepends=True)[:-1])
    assert build(run, "-f", "canvas", "--replace", quiz=TOP + SHARE, roster=without_cy)["dropped"] == ["345"]
    assert scores(run, report) == {"007": 2, "012": None}


def test_a_download_with_a_vetoed_variant_holds_back_only_those_who_had_it(run):
    build(run, "-f", "canvas", quiz=TOP + SHARE + TINY)
    drew = [
        ("Ada Moss", 501, "007", 1, lambda _: 0, canvas_key),
        ("Bo Lind", 502, "012", 1, lambda _: 1, canvas_key),
    ]
    report = canvas_report(drew)
    build(run, "-f", "canvas", "--redraw", "012:share", quiz=TOP + SHARE + TINY)
    students = graded(run, report)
    assert [(students[id]["score"], students[id]["pending"]) for id in ("007", "012")] == [
        (3, []),
        (1, ["share.share", "share.cumulative"]),
    ]


def test_versions_with_no_roster_take_their_students_from_the_reports(run):
    build(run, "-f", "canvas", "--canvas-versions", "--versions", "2", quiz=QUIZ, roster=None)
    first = canvas_report([("Ada Moss", 501, "007", 1, lambda _: 0, canvas_key)], 0, "a.csv")
    second = canvas_report([("Bo Lind", 1, "", 1, lambda _: 0, canvas_key)], 1, "b.csv")
    run("grade", "out", first, "--column", "Quiz")
    run("grade", "out", second)
    assert csv_rows("out/graded/gradebook.csv") == [
        ["Student", "ID", "Section", "Quiz"],
        ["    Points Possible", "", "", "8"],
        ["Ada Moss", "501", "S", "8"],
        ["Bo Lind", "1", "S", "8"],
    ]


def test_a_report_of_another_quiz_is_refused(run):
    build(run, "-f", "canvas", quiz=TOP + SHARE)
    report = canvas_report([("Ada Moss", 501, "007", 1, lambda _: 0, canvas_key)])
    build(run, "--replace", quiz='title = "B"\nseed = "t"\n' + SHARE)
    message = refusal(run, report)
    assert "row 1, column I" in message and "from another quiz" in message


def moodle_cells(draw, gap="part {}: {}"):
    """The question and response cells of an attempt that is right throughout."""
    cells = []
    for number, pool in enumerate(import_moodle(Path("out/moodle.xml").read_bytes()).values()):
        question = pool[(draw + number) % len(pool)]
        keys = [flat(next(a.text for a in box.answers if a.fraction)) for box in question.boxes]
        cloze = "; ".join(gap.format(n, key) for n, key in enumerate(keys, 1))
        cells += [flat(question.text), cloze if question.type == "cloze" else "".join(keys) or "An essay."]
    return cells


def moodle_header(cells, words=("Question", "Response"), start=MOODLE_HEADER):
    return [*start, *(f"{word} {n + 1}" for n in range(len(cells) // 2) for word in words)]


def test_moodle_responses(run):
    build(run, "-f", "moodle", quiz=QUIZ)
    cells = moodle_cells(1)
    rows = [
        [*moodle_header(cells), "Question 6", "Response 6"],
        ["Moss", "Ada", "007", "a@example.edu", "Finished", "6", *cells, "How was it?", "Fine"],
        ["Lind", "Bo", "012", "b@example.edu", "In progress", "-", *cells],
        ["Nash", "Cy", "345", "c@example.edu", "-", "-", *["-"] * len(cells)],
    ]
    students = graded(run, save(rows))
    assert [(s["score"], s["pending"]) for s in students.values()] == [
        (6, ["essay.explain"]),
        (None, []),
        (None, []),
    ]
    write("out/overrides.toml", 'points."007"."essay.explain" = 1.5')
    notes = run("grade", "out", save(rows)).stderr
    assert "'How was it?' matches no part" in notes and "Bo Lind (012) is in progress" in notes
    assert csv_rows("out/graded/gradebook.csv")[1][-1] == "7.5"


def test_moodle_in_french(run):
    build(run, "-f", "moodle", "--versions", "3", quiz=TOP + SHARE + VECTOR, roster=None)
    cells = moodle_cells(2, "partie {} : {}")
    start = ["Nom de famille", "Prénom", "Adresse de courriel", "État"]
    rows = [
        moodle_header(cells, ("Question", "Réponse"), start),
        ["Moss", "Ada", "a@example.edu", "Terminée", *cells],
    ]
    graded(run, save(rows))
    assert csv_rows("out/graded/gradebook.csv")[1:] == [["Ada", "Moss", "a@example.edu", "3"]]


@pytest.mark.parametrize(
    ("headings", "kept", "cause"),
    [
        (["Response 1"], [1], "tick both"),
        (["Question 1", "Right answer 1"], [0, 1], "no response follows"),
        (["Question 1", "Response 1"], [0, 0], "no response follows"),
    ],
)
def test_a_moodle_report_with_the_wrong_columns_is_refused(run, headings, kept, cause):
    build(run, "-f", "moodle", quiz=TOP + SHARE)
    cells = moodle_cells(0)
    row = ["Moss", "Ada", "007", "", "Finished", "2", *(cells[n] for n in kept)]
    assert cause in refusal(run, save([MOODLE_HEADER + headings, row]))


def zipgrade_export(scans, headings=("Stu{}", "PriKey{}")):
    """Each scan is (id, key version, the key version whose letters the student filled in)."""
    keys = {"": []}
    for letter, _, right, _ in csv_rows(next(Path("out").glob("zipgrade*.csv")))[1:]:
        keys.setdefault(letter, []).append(right)
    numbered = [heading.format(n + 1) for n in range(len(keys["A"])) for heading in headings]
    rows = [["QuizName", "FirstName", "LastName", "StudentID", "CustomID", "Key Version", *numbered]]
    for student, letter, filled in scans:
        pairs = zip(keys[filled], keys.get(letter) or keys["A"], strict=True)
        rows.append(["Quiz", "", "", student, "", letter, *(cell for pair in pairs for cell in pair)])
    return rows


BUBBLES = TOP + SHARE + "choices = 5\n" + CHOICE + "choices = 5\n"


@pytest.mark.parametrize("headings", [("Stu{}", "PriKey{}"), ("#{} Student Response", "#{} Primary Answer")])
def test_zipgrade_scans(run, headings):
    build(run, "-f", "zipgrade", quiz=BUBBLES)
    rows = zipgrade_export([("7", "A", "A"), ("12", "", "B"), ("0", "C", "C")], headings)
    rows[1][6] = "BD"
    students = graded(run, save(rows))
    assert [(s["score"], s["pending"]) for s in students.values()] == [(3, ["share.share"]), (4, []), (4, [])]


def test_zipgrade_scans_of_shared_versions(run):
    build(run, "-f", "zipgrade", "--versions", "2", quiz=BUBBLES, roster=None)
    assert "row 2: 55 filled in no key version" in refusal(run, save(zipgrade_export([("55", "", "B")])))
    students = graded(run, save(zipgrade_export([("55", "B", "B"), ("1", "B", "B")])))
    assert {key: student["score"] for key, student in students.items()} == {"55": 4, "1": 4}


def test_a_doubtful_scan_is_refused(run):
    build(run, "-f", "zipgrade", quiz=BUBBLES)
    assert "the key version of Bo Lind" in refusal(run, save(zipgrade_export([("7", "B", "B")])))
    assert "no paper of this quiz has the key version 'Z'" in refusal(
        run, save(zipgrade_export([("7", "Z", "B")]))
    )
    rows = zipgrade_export([("7", "A", "A")])
    rows[1][7::2] = "FFFF"
    assert "another quiz" in refusal(run, save(rows))


def test_a_roster_of_names_alone_is_matched_by_name(run):
    build(run, "-f", "canvas", quiz=TOP + SHARE, roster="Ada Moss\nBo Lind\n")
    report = canvas_report([("Bo Lind", 1, "", 1, lambda _: 0, canvas_key)])
    assert [student["score"] for student in graded(run, report).values()] == [None, 2]


def test_an_id_under_a_strangers_name_is_pointed_out(run):
    build(run, "-f", "canvas", quiz=TOP + SHARE)
    report = canvas_report([("Di Park", 501, "007", 1, lambda _: 0, canvas_key)])
    assert "'Di Park' has the id of Ada Moss (007)" in run("grade", "out", report).stderr


def test_a_vector_earns_by_its_coordinates_and_is_named_as_a_whole(run):
    # PC1 is (1, 1)/√2, so (12, 20) comes back as (11, 21), or as (1, 1) without the mean.
    givens = "set = { covariance = [[9, 6], [6, 9]], observation = [12, 20], mean = [10, 20] }\n"
    build(run, "-f", "moodle", "--versions", "1", quiz=TOP + VECTOR + givens, roster=None)
    question = moodle_cells(0)[0]
    typed = {"a": (11, 21), "b": (11, 5), "c": (1, 1), "d": (11, ""), "e": (11, "?")}
    rows = [
        ["L", "F", key, "", "", "", question, f"part 1: {x}; part 2: {y}"] for key, (x, y) in typed.items()
    ]
    students = graded(run, save([moodle_header([0, 0]), *rows]))
    assert [outcome(student, "pca.reconstruction") for student in students.values()] == [
        ("right", None, 1),
        ("wrong", None, 0.5),
        ("trap", "no-mean-back", 0),
        ("wrong", None, 0.5),
        ("unreadable", None, None),
    ]
    write("out/overrides.toml", 'answer.e."pca.reconstruction" = "(11, 21)"')
    assert graded(run, "answers.csv")["e"]["score"] == 1


def test_moodle_in_french_grades_no_unfinished_attempt_and_no_column_of_right_answers(run):
    build(run, "-f", "moodle", quiz=TOP + SHARE)
    cells, start = moodle_cells(0), ["Nom de famille", "Prénom", "État", "Note/2,00"]
    rows = [["Moss", "Ada", "Terminée", "2,00", *cells], ["Lind", "Bo", "En cours", "-", *cells]]
    keys = moodle_header(cells, ("Question", "Réponse correcte"), start)
    assert "no response follows" in refusal(run, save([keys, *rows]))
    header = moodle_header(cells, ("Question", "Réponse"), start)
    assert scores(run, save([header, *rows])) == {"007": 2, "012": None, "345": None}


@pytest.mark.parametrize(("attempt", "score"), [("first", 2), ("last", 0)])
def test_moodles_attempts_are_ordered_by_their_times(run, attempt, score):
    build(run, "-f", "moodle", quiz=TOP + SHARE)
    cells = moodle_cells(0)
    rows = [
        moodle_header(cells, start=["ID number", "Status", "Started", "Completed"]),
        [
            "007",
            "Finished",
            "2 January 2027  1:05 PM",
            "2 January 2027  1:09 PM",
            cells[0],
            "part 1: 77; part 2: 88",
        ],
        ["007", "Finished", "2 January 2027  11:30 AM", "2 January 2027  11:40 AM", *cells],
    ]
    assert scores(run, save(rows), "--attempt", attempt)["007"] == scores(run)["007"] == score
    workbook = openpyxl.Workbook()
    workbook.active.append(rows[0])
    for row in rows[1:]:
        times = (datetime.strptime(time, "%d %B %Y  %I:%M %p") for time in row[2:4])
        workbook.active.append([*row[:2], *times, *row[4:]])
    workbook.save("saved.xlsx")
    assert scores(run, "saved.xlsx", "--attempt", attempt, "--fresh")["007"] == score


def test_zipgrades_numbered_versions(run):
    build(run, "-f", "zipgrade", "--versions", "2", quiz=BUBBLES, roster=None)
    rows = zipgrade_export([("55", "B", "B"), ("56", "A", "A")])
    rows[1][5], rows[2][5] = "2", "1"
    students = graded(run, save(rows))
    assert [(s["version"], s["score"]) for s in students.values()] == [("2", 4), ("1", 4)]


def new_quizzes_report(answer, undrawn=("", "", "")):
    """Ada draws the first item of each group. `answer` gives an item's response and points."""
    groups = import_canvas(Path("out/canvas.zip").read_bytes())[0].groups
    header = [
        "Name",
        "ID",
        "SISID",
        "SectionIDs",
        "SectionNames",
        "SectionSISIDs",
        "Submitted",
        "ElapsedTime",
        "Attempt",
    ]
    row = ["Ada Moss", 501, "007", 1, "S", "", "2027-01-02 10:00:00 UTC", "25:23:18", 1]
    for _, group in groups:
        for item in group:
            header += ["ItemID", "ItemType", flat(item.text), "EarnedPoints", "Status"]
            row += [len(header), "numeric", *((*answer(item), "Graded") if item is group[0] else undrawn)]
    return [
        [*header, "NumberOfCorrect", "NumberOfIncorrect", "NoResponse", "PointsPossible", "OverallScore"],
        row,
    ]


@pytest.mark.parametrize("undrawn", [("", "", ""), ("", "0.0", "Graded")])
def test_new_quizzes_student_analysis(run, undrawn):
    build(run, "-f", "canvas", quiz=QUIZ, roster=CANVAS_ROSTER)
    student = graded(run, save(new_quizzes_report(canvas_key, undrawn)))["007"]
    assert (student["score"], student["pending"]) == (8, [])


def test_what_a_new_quizzes_report_leaves_in_doubt_is_not_marked(run):
    build(run, "-f", "canvas", quiz=TOP + SHARE, roster=CANVAS_ROSTER)
    header, row = new_quizzes_report(lambda item: ("7777", item.points))
    other = ["Bo Lind", 502, "012", *row[3:9], 999, *row[10:]]
    assert "different items under this one question" in refusal(run, save([header, row, other]))
    assert graded(run, save([header, row]))["007"]["pending"] == ["share.share", "share.cumulative"]


def test_a_sum_that_moodles_workbook_holds_as_a_formula_is_marked(run):
    build(run, "-f", "moodle", quiz=TOP + COST.replace(', "cost_b", "average_a", "better"', ""))
    book, cells = openpyxl.Workbook(), moodle_cells(0)
    book.active.append(moodle_header(cells, start=["ID number"]))
    book.active.append(["007", cells[0], "=1200+2700"])
    book.save("responses.xlsx")
    assert scores(run, "responses.xlsx")["007"] == 1


def test_several_ticks_come_back_from_a_platform(run):
    ticks = (
        '[[problem]]\nid = "t"\nquestion = "Which?"\noptions = ["One", "Two", "Six"]\nanswer = ["A", "C"]\n'
    )
    build(run, quiz=TOP + ticks)
    question = tag(problem_code(read_record(Path("out")).papers[0].problems[0]))
    typed = {"007": "A. One\n; C. Six", "012": "C. Six,A. One", "345": "A. One"}
    rows = [
        ["ID number", "Question 1", "Response 1"],
        *([key, question, text] for key, text in typed.items()),
    ]
    assert scores(run, save(rows)) == {"007": 1, "012": 1, "345": 0}


def test_a_vector_with_a_box_left_empty_earns_no_follow_through(run):
    givens = "set = { covariance = [[9, 6], [6, 9]], observation = [12, 20], mean = [10, 20] }\n"
    quiz = TOP + VECTOR.replace('"reconstruction"', '"reconstruction", "residual"') + givens
    build(run, "-f", "moodle", "--versions", "1", quiz=quiz, roster=None)
    # Without the mean, (12, 20) comes back as (1, 1), which leaves (11, 19).
    response = "part 1: 1; part 2: 1; part 3: 11; part 4: "
    question = moodle_cells(0)[0]
    rows = [["L", "F", key, "", "", "", question, response + last] for key, last in (("a", "19"), ("b", ""))]
    students = graded(run, save([moodle_header([0, 0]), *rows]))
    assert [student["marks"]["pca.residual"]["points"] for student in students.values()] == [1, 0]
