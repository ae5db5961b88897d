"""The page's script against the table of marking cases, and against Python's parser."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.marking_cases import CASES, case_id, disagreements, problem_of, typed_answers

from examsmith.drill.page import MARKING_SCRIPTS, source
from examsmith.drill.page_data import RULES, part_data
from examsmith.marking import read_number, read_vector


@pytest.fixture(scope="module")
def script(browser):
    """Runs a function of the page's script on each of a list of texts."""
    page = browser.new_page()
    page.add_script_tag(content=f"const RULES = {json.dumps(RULES)};\n{source(MARKING_SCRIPTS, 'js')}")
    return lambda function, texts: json.loads(
        page.evaluate(f"JSON.stringify({json.dumps(list(texts))}.map({function}))")
    )


@pytest.mark.parametrize("case", CASES, ids=case_id)
def test_the_table_of_cases(script, case):
    problem = problem_of(case)
    part = json.dumps(part_data(problem.parts[0], problem))
    marks = script(f"(typed) => mark({part}, typed)", case["answers"])
    outcomes = [(m["verdict"], list(dict.fromkeys(trap["id"] for trap in m["traps"]))) for m in marks]
    assert disagreements(case, outcomes) == {}


def as_in_script(readings):
    return [
        {"value": pytest.approx(r.value, rel=1e-9), "bare": r.bare, "lastPlace": r.last_place}
        for r in readings
    ]


@settings(max_examples=25)
@given(st.lists(typed_answers, min_size=60, max_size=60), st.lists(st.text(), max_size=5))
def test_both_parsers_read_alike(script, likely, unlikely):
    texts = likely + unlikely
    for typed, (number, vectors) in zip(
        texts, script("(t) => [readNumber(t), readVector(t)]", texts), strict=True
    ):
        assert number == as_in_script(read_number(typed)), typed
        assert vectors == [[as_in_script(c) for c in vector] for vector in read_vector(typed)], typed
