from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import norm

from examsmith import authoring as a
from examsmith.authoring.exact import source
from examsmith.authoring.text import finish
from examsmith.engine.keys import Key
from examsmith.model.precision import shown


@pytest.mark.parametrize(
    ("value", "unit", "text"),
    [
        ("25/32", "proportion", "0.7813"),
        ("-25/32", "plain", "-0.7813"),
        ("1/3000", "plain", "0.000333"),
        ("0.00999", "plain", "0.00999"),
        ("0", "plain", "0"),
        ("130/3", "money", "43.33"),
        ("-0.001", "money", "0.00"),
        ("7", "count", "7"),
    ],
)
def test_shown(value, unit, text):
    assert shown(Fraction(value), unit) == text


@given(st.decimals("0.01", "1e6", places=5))
def test_shown_rounds_as_the_decimal_module_does(value):
    assert shown(Fraction(value)) == str(value.quantize(Decimal("0.0001"), ROUND_HALF_UP))


@pytest.mark.parametrize(
    ("answer", "interval"),
    [
        (a.proportion(Fraction(9, 10)), (0.899, 0.901)),
        (a.proportion(Fraction(1, 50)), (0.0198, 0.0202)),
        (a.number(-2000), (-2002, -1998)),
        (a.number(0), (-0.00005, 0.00005)),
        (a.dollars(3900), (3899.99, 3900.01)),
        (a.count(3), (3, 3)),
        (a.number(1, also=[1.004]), (0.999, 1.004)),
    ],
)
def test_accepted_interval(answer, interval):
    assert Key(answer).target.intervals == (interval,)


@given(st.fractions(-3, 3, max_denominator=97))
def test_a_z_table_reading_is_accepted(z):
    key = Key(a.proportion(a.Phi(z)))
    assert key.target.floats[0] == pytest.approx(norm.cdf(float(z)))
    assert key.accepts([round(norm.cdf(round(float(z), 2)), 4)])


@pytest.mark.parametrize(
    ("answer", "blemished"),
    [
        (a.proportion(Fraction(1, 2), a.Wrong("t", 0.5)), False),
        (a.proportion(Fraction(1, 2), a.Wrong("t", 0.5005)), True),
        (a.proportion(Fraction(1, 10), a.Wrong("t", 0.10101)), True),
        (a.proportion(Fraction(1, 2), a.Wrong("t", 50)), True),
        (a.direction([Fraction(3, 5), Fraction(4, 5)], a.Wrong("t", (-0.6, -0.8))), False),
    ],
)
def test_a_trap_that_would_be_marked_right_is_left_out(answer, blemished):
    key = Key(answer)
    assert (key.live, key.idle, bool(key.blemishes)) == ([], ["t"], blemished)


def test_signs_are_written_as_math_needs_them():
    numbers = f"{a.money(-3900)}, {a.pct(0.8)}, {a.paren(Fraction(1, 3))}"
    expected = r"−$3,900, 80%, (1/3) \(-\$3{,}900, 80\%, (\tfrac{1}{3})\)"
    assert finish(rf"{numbers} \({numbers}\)") == expected


@given(st.fractions(-6, 6, max_denominator=12).filter(bool))
def test_phi_of_a_fraction_is_what_sympy_makes_of_it(z):
    area, expected = a.Phi(z), (1 + sympy.erf(sympy.Rational(z) / sympy.sqrt(2))) / 2
    assert sympy.sympify(source(area)) == expected
    mixed = (1 - area) * Fraction(1, 3) + a.sqrt(2) * area / a.Phi(1)
    assert float(mixed) == pytest.approx(norm.sf(float(z)) / 3 + 2**0.5 * norm.cdf(float(z)) / norm.cdf(1))
    assert (area < Fraction(1, 2)) == (z < 0)


@pytest.mark.parametrize(
    ("wrong", "text"),
    [(14 / 3 * 9 + 1e-14, "42"), (0.1 + 0.2 - 0.3, "0"), (-0.9999999999999999, "-1"), (42.000001, "42.0000")],
)
def test_a_trap_that_is_whole_but_for_float_error_prints_as_whole(wrong, text):
    [(_, place)] = Key(a.number(7, a.Wrong("t", wrong))).live
    assert shown(place.coordinates[0]) == text
