"""A mark is final only when the answer has one reading, and is this student's."""

import openpyxl
import pytest
from support.grading import CONFUSION, RIGHT, build, graded, outcome, parts_of, save, sheet
from support.quizzes import SHARE, TOP, csv_rows, write

# Model A costs -300, accuracy is 19/30, sensitivity 0.3, and the eigenvalues are 15 and 3.
GAINS = f"""{TOP}[[problem]]
family = "error-cost"
id = "cost"
parts = ["cost_a"]
set = {{ model_a = [3, 7, 4, 16], model_b = [8, 2, 3, 17], cost_fn = 500, cost_fp = 100, cost_tp = -1400 }}
{CONFUSION}[[problem]]
family = "covariance-eigen"
id = "e"
parts = ["eigenvalues"]
set = {{ covariance = [[9, 6], [6, 9]] }}
"""
HEADER = ["id", "cost.cost_a", "cm.accuracy", "cm.sensitivity", "e.eigenvalues"]
# FN is 10 and TN 135. A costs 2200, or 6200 with the costs swapped, and B 3600 or 1200.
COUNTS = f"""{TOP}[[problem]]
family = "counts-from-rates"
id = "c"
parts = ["fn", "tn", "npv"]
set = {{ total = 200, sensitivity = 0.8, prevalence = 0.25, specificity = 0.9 }}
[[problem]]
family = "error-cost"
id = "e"
parts = ["cost_a", "cost_b", "better"]
set = {{ model_a = [8, 2, 12, 8], model_b = [3, 7, 1, 19], cost_fn = 500, cost_fp = 100 }}
"""


def workbook(rows, merged=()):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    book.save("answers.xlsx")
    return "answers.xlsx"


def test_what_a_german_spreadsheet_changed_is_listed(run):
    build(run, quiz=GAINS)
    saved = save([HEADER, ["007", "-300", "633", "300", "-15,3"]], delimiter=";")
    for name in (saved, workbook([HEADER, [7, -300, 633, 300, -15.3]])):
        student = graded(run, name)["007"]
        assert (student["score"], student["pending"]) == (
            1,
            ["cm.accuracy", "cm.sensitivity", "e.eigenvalues"],
        )
    assert graded(run, workbook([HEADER, ["007", "($300)", "633", "0.3", "15, 3"]]))["007"]["pending"] == []


def test_a_formula_is_read_as_typed_and_merged_cells_are_listed(run):
    build(run, quiz=GAINS)
    rows = [["Answers"], HEADER, ["007", -300, "=19/30", 0.3, "15, 3"], ["012", None, "=C3", 0.3, "15, 3"]]
    students = graded(run, workbook(rows, merged=["A1:E1", "B3:B4"]))
    assert outcome(students["007"], "cm.accuracy") == ("right", None, 1)
    assert students["007"]["pending"] == ["cost.cost_a"]
    assert students["012"]["pending"] == ["cost.cost_a", "cm.accuracy"]


def test_work_from_a_wrong_count_is_listed_and_a_guess_after_a_gap_earns_nothing(run):
    build(run, quiz=COUNTS, roster=None)
    header = ["id", "paper", "c.fn", "c.tn", "c.npv", "e.cost_a", "e.cost_b", "e.better"]
    rows = [
        [key, 1, 40, 135, "135/175", 6200, b, "B"] for key, b in [("007", ""), ("012", 77), ("345", 1200)]
    ]
    students = graded(run, save([header, *rows]))
    npv = students["007"]["marks"]["c.npv"]
    assert npv["points"] == 0 and "1(a), answered '40'" in npv["review"]
    better = [student["marks"]["e.better"] for student in students.values()]
    assert [(mark["points"], bool(mark["review"])) for mark in better] == [(0, True), (0, True), (1, False)]


@pytest.mark.parametrize("parts", ['["share"]', '["share", "cumulative"]'])
def test_answers_in_each_others_rows_are_listed(run, parts):
    papers = build(run, quiz=TOP + SHARE.replace('["share", "cumulative"]', parts))["papers"]
    keys = [[part["shown"] for part in parts_of(paper).values()] for paper in papers]
    rows = [["007", *keys[1]], ["012", *keys[0]], ["345", *["0.0001"] * len(keys[0])]]
    students = graded(run, save([["id", *parts_of(papers[0])], *rows]))
    assert "fit the paper of Bo Lind (012)" in students["007"]["marks"]["share.share"]["review"]
    assert "fit the paper of Ada Moss (007)" in students["012"]["marks"]["share.share"]["review"]
    assert csv_rows("out/graded/gradebook.csv")[1:] == [["345", "Cy Nash", "0"]]


def test_thirds_given_as_printed_make_a_whole(run):
    build(run, quiz=TOP + CONFUSION.replace('"accuracy"', '"accuracy", "precision"') + "points = 10\n")
    typed = dict.fromkeys(("cm.sensitivity", "cm.accuracy", "cm.precision"), "?")
    write("out/overrides.toml", *(f'points.007."{column}" = 3.3333\n' for column in typed))
    assert graded(run, sheet({"007": {}}, typed))["007"]["score"] == 10


@pytest.mark.parametrize("name", ["Ada Moss (007)", "007 Ada", "Moss, Ada", "7"])
def test_a_spare_goes_to_the_student_however_they_are_named(run, name):
    build(run, "--spares", "1")
    students = graded(run, save([["id", "name", *RIGHT], ["spare-1", name, *RIGHT.values()]]))
    assert [student["score"] for student in students.values()] == [6, None, None]


def test_a_form_finds_students_by_email_address(run):
    build(run, roster="First Name,Last Name,SID,Email\nAda,Moss,417,a@example.edu\n")
    rows = [["Timestamp", "Email Address", *RIGHT], ["1/2/2027 10:00:00", "A@example.edu", *RIGHT.values()]]
    assert graded(run, save(rows))["417"]["score"] == 6


TICKS = f"""{TOP}[[problem]]
id = "plot"
question = "Which faults does it show?"
options = ["Curvature", "Growing spread", "An outlier", "A cycle"]
answer = ["A", "B"]
wrong = [{{ id = "far-point", answer = "C", mistake = "taking a far point for an outlier", credit = 0.5 }}]
"""


def test_a_ticked_trap_earns_its_credit_only_if_nothing_else_is_wrong(run):
    build(run, quiz=TICKS, roster=None)
    ticks = {"AB": 1, "ABC": 0.5, "A": 0, "C": 0, "AC": 0, "ABCD": 0}
    students = graded(run, save([["id", "paper", "plot.answer"], *([key, 1, key] for key in ticks)]))
    assert {key: student["score"] for key, student in students.items()} == ticks
    assert outcome(students["C"], "plot.answer") == ("trap", "far-point", 0)


def test_zipgrades_key_has_every_right_option(run):
    build(run, "-f", "zipgrade", quiz=TICKS, roster=None)
    assert csv_rows("out/zipgrade-key.csv")[1] == ["A", "1", "AB", "1"]
    # The second was marked by a key with the first letter alone.
    rows = [["StudentID", "Stu1", "PriKey1"], [1, "AB", "AB"], [2, "AB", "A"], [3, "A", "AB"]]
    assert [student["score"] for student in graded(run, save(rows)).values()] == [1, 1, 0]


@pytest.mark.parametrize(("points", "best"), [(1, 6), (0, 5)])
def test_the_best_attempt_waits_for_an_answer_that_may_decide_it(run, points, best):
    build(run)
    attempts = [RIGHT | {"cost.better": ""}, RIGHT | {"cm.sensitivity": "10-Mar"}]
    file = save([["id", *RIGHT], *(["007", *answers.values()] for answers in attempts)])
    assert graded(run, file, "--attempt", "best")["007"]["pending"] == ["cm.sensitivity"]
    write("out/overrides.toml", f'points."007"."cm.sensitivity" = {points}')
    for _ in range(2):
        student = graded(run)["007"]
        assert (student["score"], student["pending"]) == (best, [])


def test_an_override_reaches_the_best_attempt_past_a_doubt_in_a_worse_one(run):
    build(run)
    attempts = [RIGHT | {"cm.sensitivity": "10-Mar", "cost.better": ""}, RIGHT]
    write("out/overrides.toml", 'points."007"."cm.sensitivity" = 0')
    file = save([["id", *RIGHT], *(["007", *answers.values()] for answers in attempts)])
    assert graded(run, file, "--attempt", "best")["007"]["score"] == 5


def test_an_unused_spare_is_passed_over_in_silence(run):
    build(run, "--spares", 1)
    assert "spare" not in run("grade", "out", sheet({"007": {}, "spare-1": None})).stderr
