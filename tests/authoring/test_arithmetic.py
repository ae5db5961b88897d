"""Sums and rounding that work on whole numbers, against Fraction's and Decimal's own."""

from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from hypothesis import example, given
from hypothesis import strategies as st

from examsmith import authoring as a
from examsmith.model.precision import fixed, places_for

FRACTIONS = st.fractions(-(10**9), 10**9, max_denominator=10**9)
RATIONALS = st.integers(-1000, 1000) | FRACTIONS
FINE = Context(prec=80)


def decimal(value):
    return FINE.divide(value.numerator, value.denominator)


@given(st.lists(st.tuples(RATIONALS, RATIONALS), max_size=6))
def test_sums_are_exact_fractions(pairs):
    left, right = [x for x, _ in pairs], [y for _, y in pairs]
    found = a.total(iter(left)), a.dot(iter(left), iter(right)), a.squares(iter(left))
    assert found == (sum(left), sum(x * y for x, y in pairs), sum(x * x for x in left))
    assert {type(value) for value in found} == {Fraction}


def test_a_float_or_a_surd_stays_one():
    assert repr(a.dot([Fraction(1, 2), 2], [1, 0.25])) == "1.0"
    assert str(a.total([1, a.sqrt(2)])) == "1 + sqrt(2)"


@given(FRACTIONS.filter(bool))
@example(Fraction(1, 10))
@example(Fraction(5, 51))
@example(Fraction(-50, 501))
def test_significant_digits_start_at_the_first_that_is_not_zero(value):
    assert places_for(value, 3) == 2 - decimal(value).adjusted()


@given(FRACTIONS, st.integers(0, 6), st.booleans())
@example(Fraction(-1, 1000), 2, False)
@example(Fraction(-19999, 20), 1, True)
def test_halves_round_away_from_zero(value, places, grouped):
    rounded = decimal(value).quantize(Decimal(10) ** -places, ROUND_HALF_UP, FINE)
    assert fixed(value, places, grouped=grouped) == format(rounded, "z,f" if grouped else "zf")
