import re

import numpy as np
import pytest
import sympy
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from support.families import assert_case, assert_values, givens, problem, trap_values, values, variants

from examsmith.errors import InputError
from examsmith.marking import mark

FAMILY = "covariance-eigen"
IRREDUCIBLE = "4,1,2;1,3,1;2,1,7"


def assert_agrees_with_numpy(drawn):
    spectrum, vectors = np.linalg.eigh(givens(drawn)["covariance"])
    expected = {"eigenvalues": spectrum[::-1], "share_pc1": spectrum[-1] / spectrum.sum()}
    if np.isclose(spectrum[-1], spectrum[-2]):
        assert "direction_1" not in values(drawn)
    else:
        first = vectors[:, -1]
        expected["direction_1"] = first * np.sign(first[np.abs(first) > 1e-9][0])
    assert_values(drawn, expected)


@pytest.mark.parametrize(
    ("matrix", "expected"),
    [
        ("5,2;2,2", {"eigenvalues": [6, 1], "direction_1": [0.894427191, 0.4472135955]}),
        ("1,0;0,4", {"eigenvalues": [4, 1], "direction_1": [0, 1]}),
        ("2,0,0;0,7,0;0,0,2", {"eigenvalues": [7, 2, 2], "direction_1": [0, 1, 0]}),
        ("1,1,1;1,1,1;1,1,1", {"eigenvalues": [3, 0, 0], "direction_1": [3**-0.5] * 3}),
        ("3,0,0;0,3,0;0,0,3", {"eigenvalues": [3, 3, 3], "share_pc1": 1 / 3}),
        ("1,-2,0;-2,5,0;0,0,2", {"eigenvalues": [3 + 8**0.5, 2, 3 - 8**0.5]}),
    ],
)
def test_known_answers(matrix, expected):
    assert_case(FAMILY, {"covariance": matrix}, expected)


@given(variants(FAMILY))
def test_drawn_variants_agree_with_numpy(drawn):
    assert_agrees_with_numpy(drawn)


@settings(max_examples=15)
@given(arrays(int, (3, 3), elements=st.integers(-4, 4), fill=st.nothing()), st.sampled_from([1, 7, 100]))
def test_any_valid_3x3_agrees_with_numpy(factor, divisor):
    assume(factor.any())
    matrix = [[f"{entry}/{divisor}" for entry in row] for row in factor @ factor.T]
    assert_agrees_with_numpy(problem(FAMILY, pins={"covariance": matrix}, parts=["all"]))


def test_the_solution_works_the_determinant_and_the_direction():
    drawn = problem(FAMILY, pins={"covariance": "12,-2,8;-2,12,-8;8,-8,22"}, parts=["all"])
    text = re.sub(r"\\[()\[\]]", "", " ".join(drawn.solution.split()))
    for working in (
        r"12 \times 22 - (-8) \times (-8) = 200",
        r"(-2) \times 22 - (-8) \times 8 = 20",
        r"(-2) \times (-8) - 12 \times 8 = -80",
        r"12 \times 200 - (-2) \times 20 + 8 \times (-80) = 1800",
        r"v_1 = (-2) \times (-8) - 8 \times (-18) = 160",
        "PC1 lies along (1, -1, 2)",
    ):
        assert working in text


def test_an_irreducible_cubic_has_an_exact_key():
    drawn = problem(FAMILY, pins={"covariance": IRREDUCIBLE}, parts=["all"])
    assert_agrees_with_numpy(drawn)
    assert "numerically" in drawn.statement
    for root in map(sympy.sympify, drawn.parts[0].exact):
        x = root.evalf(50)
        assert abs(x**3 - 14 * x**2 + 55 * x - 65) < 1e-40


def test_tiny_entries_keep_their_direction():
    tiny = [[f"{entry}e-15" for entry in row.split(",")] for row in IRREDUCIBLE.split(";")]
    usual = problem(FAMILY, pins={"covariance": IRREDUCIBLE}, parts=["direction_1", "share_pc1"])
    assert_values(problem(FAMILY, pins={"covariance": tiny}, parts=["all"]), values(usual))


@pytest.mark.parametrize("matrix", ["2,0;0,2", "2,-1,-1;-1,2,-1;-1,-1,2"])
def test_a_repeated_largest_eigenvalue_has_no_direction(matrix):
    with pytest.raises(InputError, match="the largest eigenvalue is repeated"):
        problem(FAMILY, pins={"covariance": matrix}, parts=["direction_1"])


def test_trap_values():
    drawn = problem(FAMILY, pins={"covariance": "5,2;2,2"}, parts=["all"])
    assert trap_values(drawn, "eigenvalues") == {"diagonal-eigen": (5, 2)}
    assert trap_values(drawn, "direction_1") == {"unnormalized": (2, 1), "diagonal-eigen": (1, 0)}


@pytest.mark.parametrize(
    ("typed", "right"),
    [
        ("(0.8944, 0.4472)", True),
        ("(-0.8944, -0.4472)", True),
        ("(2/sqrt(5), 1/sqrt(5))", True),
        ("(0.8944, -0.4472)", False),
    ],
)
def test_a_direction_is_right_up_to_sign(typed, right):
    (part,) = problem(FAMILY, pins={"covariance": "5,2;2,2"}, parts=["direction_1"]).parts
    assert (mark(part, typed).verdict == "right") == right


@pytest.mark.parametrize(
    ("matrix", "message"),
    [
        ("2,1;0,2", "not symmetric"),
        ("1,-0.9,-0.9;-0.9,1,-0.9;-0.9,-0.9,1", "not positive semi-definite"),
        ("1,0,0;0,1,0", "must be square"),
    ],
)
def test_refusals(matrix, message):
    with pytest.raises(InputError, match=message):
        problem(FAMILY, pins={"covariance": matrix})


@pytest.mark.parametrize("pins", [{}, {"covariance": "9,-4;-4,3"}])
def test_measures_that_move_together_have_no_negative_covariance(pins):
    for seed in range(30):
        drawn = problem(FAMILY, str(seed), difficulty="hard", pins=pins)
        if np.min(givens(drawn)["covariance"]) < 0:
            assert not drawn.statement.startswith(("A college", "A crop", "A health"))


@pytest.mark.parametrize(("matrix", "trace"), [("13,9;9,37", 50), ("6,-4,2;-4,13,-2;2,-2,10", 29)])
def test_the_trace_does_not_pick_out_the_right_option(matrix, trace):
    (part,) = problem(FAMILY, pins={"covariance": matrix}, parts=["eigenvalues"], choices=5).parts
    assert [sum(option.value) for option in part.options] == [trace] * 5


@pytest.mark.parametrize("covariance", ["23,15,8;15,23,8;8,8,10", IRREDUCIBLE])
def test_the_vector_that_elimination_reaches_is_known_to_be_unnormalized(covariance):
    drawn = problem(FAMILY, pins={"covariance": covariance}, parts=["direction_1"])
    first = np.linalg.eigh(givens(drawn)["covariance"])[1][:, -1]
    typed = ", ".join(f"{entry:.4f}" for entry in first / max(first, key=abs))
    assert mark(drawn.parts[0], typed).trap == "unnormalized"


@pytest.mark.parametrize(
    ("matrix", "working", "direction"),
    [
        ("19,24,0;24,33,0;0,0,15", r"makes \(v_3 = 0\)", "(3, 4, 0)"),
        ("5,0,2;0,9,0;2,0,2", r"Only \(v_2\) is left free", "(0, 1, 0)"),
    ],
)
def test_an_uncorrelated_variable_needs_no_cross_product(matrix, working, direction):
    solution = problem(FAMILY, pins={"covariance": matrix}, parts=["direction_1"]).solution
    assert working in solution and direction in solution and "cross product" not in solution


@pytest.mark.parametrize("difficulty", ["medium", "hard"])
def test_a_drawn_pc1_is_never_one_variable_alone(difficulty):
    for seed in range(100):
        _, vectors = np.linalg.eigh(givens(problem(FAMILY, str(seed), difficulty=difficulty))["covariance"])
        assert np.abs(vectors[:, -1]).max() < 0.999
