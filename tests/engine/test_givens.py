from fractions import Fraction

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from examsmith import authoring as a
from examsmith.errors import InputError


class Sample(a.Givens):
    x: Fraction = a.given("A number", default=0)
    n: int = a.given("A count", default=0, at_least=0)
    row: a.Numbers = a.given("A list", default=(1,), size=(1, 3))
    table: a.Matrix | None = a.given("A matrix", default=None)


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("0.64", "16/25"),
        (0.64, "16/25"),
        ("80%", "4/5"),
        (" 80 % ", "4/5"),
        ("4/5", "4/5"),
        ("−.5", "-1/2"),
        ("2.5E-3", "1/400"),
        ("$3,900", "3900"),
        ("1e12", "1000000000000"),
    ],
)
def test_numbers_are_read_exactly(typed, value):
    assert Sample(x=typed).as_text()["x"] == value


@pytest.mark.parametrize("typed", ["9,6;6,9", " 9, 6 ; 6, 9", "[[9, 6], [6, 9]]", [[9, 6], ["6", 9.0]]])
def test_matrices(typed):
    assert Sample(table=typed).table == ((9, 6), (6, 9))


@pytest.mark.parametrize(
    ("pins", "message"),
    [
        ({"x": "1e999999999"}, "x is out of range"),
        ({"x": "1.1e12"}, "x is too large"),
        ({"x": "1e-19"}, "x is too fine"),
        ({"x": "1/0"}, "x needs a number"),
        ({"x": "0,5"}, "x needs a number"),
        ({"x": "nan"}, "x needs a number"),
        ({"x": True}, "x needs a number"),
        ({"x": "9" * 10_000}, "x needs a number"),
        ({"x": "1" + " " * 500 + "2"}, "x needs a number"),
        ({"n": "2.5"}, "n must be a whole number, not 2.5"),
        ({"n": -1}, "n must be at least 0"),
        ({"row": "1,2,3,4"}, "row needs 1 to 3 numbers, not 4"),
        ({"row": "1,,2"}, "row needs a number"),
        ({"row": {"1": 2}}, "row needs a number"),
        ({"table": "1,2;3"}, "table has rows of unequal length"),
    ],
)
def test_refusals_name_the_given_and_the_cause(pins, message):
    with pytest.raises(InputError, match=message):
        Sample(**pins)


@settings(max_examples=400)
@given(st.sampled_from(list(Sample.declared)), st.text("0123456789.,;/%eE-+−$ [](x٣", max_size=12))
@example("x", "1e-60")
def test_any_text_is_refused_or_read_back_the_same(name, text):
    try:
        read = Sample(**{name: text})
    except InputError as error:
        assert str(error).startswith(name)
    else:
        assert Sample(**read.as_text()) == read
