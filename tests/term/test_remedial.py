import pytest
from support.quizzes import picture
from support.terms import COST, MATRIX, quiz

from examsmith.engine import Catalogue
from examsmith.term import follow
from examsmith.term.remedial import Remedies

pytestmark = pytest.mark.usefixtures("run")
DOUBLE = """[[problem]]
id = "double"
question = "A plot shows << n >>. ![Plot](plot.png)"
vary = { n = [3, 4, 5] }
[[problem.part]]
id = "twice"
question = "What is twice that?"
answer = "2 * n"
wrong = [{ id = "transposed", answer = "n * n", mistake = "squaring", remedy = "It is << answer >>." }]
"""
FIXED = """[[problem]]
id = "third"
question = "What is a third of 60?"
answer = "20"
wrong = [{ id = "tripled", answer = "180", mistake = "multiplying" }]
"""
ALONE = "id,name\n007,Ada Moss\n"


def sheets(*folders, most=6):
    term = follow(folders)
    remedies = Remedies(term, Catalogue(), most)
    return {s.person.id: paper.problems for s in term.students if (paper := remedies.paper(s))}


def test_each_student_gets_new_problems_on_their_own_mistakes():
    records = [
        quiz("one", {"007": "transposed cost-swap", "012": "cost-swap", "345": ""}),
        quiz("two", {"007": "transposed", "012": "", "345": ""}),
    ]
    found = sheets("one", "two")
    # One that persists comes first and twice, and is the last to be left out.
    assert {who: [p.family for p in problems] for who, problems in found.items()} == {
        "007": ["confusion-matrix", "confusion-matrix", "error-cost"],
        "012": ["error-cost"],
    }
    assert [problem.family for problem in sheets("one", "two", most=1)["007"]] == ["confusion-matrix"]
    first, _, last = found["007"]
    assert first.statement.startswith("**From two, problem 1: ") and "From one, problem 2" in last.statement
    assert "transposed" in [trap.id for trap in first.parts[0].traps]
    met = [problem.givens for record in records for problem in record.papers[0].problems]
    assert not any(problem.givens in met for problem in found["007"])
    assert found == sheets("one", "two")


def test_the_part_that_caught_the_student_is_asked_again():
    parts = '["sensitivity", "specificity", "precision"]'
    quiz("one", {"007": "transposed:precision"}, MATRIX.replace('["sensitivity"]', parts), ALONE)
    assert "precision" in [part.name for part in sheets("one")["007"][0].parts]


def test_an_own_question_gets_the_numbers_that_are_left_and_keeps_its_trap_apart():
    picture("plot.png")
    record = quiz("one", {"007": "transposed"}, DOUBLE, ALONE, spares=1)
    (problem,) = sheets("one")["007"]
    used = {paper.problems[0].givens["n"] for paper in record.papers}
    assert {problem.givens["n"]} == {"3", "4", "5"} - used
    assert problem.parts[0].value == 2 * int(problem.givens["n"]) and problem.pictures
    assert "It is" not in problem.statement


def test_with_no_new_numbers_the_student_corrects_their_own_work():
    quiz("one", {"007": "tripled cost-swap"}, COST + FIXED, ALONE)
    fresh, correction = sheets("one")["007"]
    assert fresh.family == "error-cost"
    assert "From one, problem 2: Tripled." in correction.statement
    assert not any("60" in text or "20" in text for text in correction.printed)
    assert "20" in correction.solution


def test_a_sheet_keeps_large_print():
    quiz("one", {"007": "transposed", "012": "transposed"}, 'large_print = ["007"]\n' + MATRIX)
    term = follow("one")
    papers = filter(None, map(Remedies(term, Catalogue(), 6).paper, term.students))
    assert {paper.id: paper.large_print for paper in papers} == {"007": True, "012": False}
