from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from support.families import assert_case, assert_values, givens, problem, trap_values, values, variants

from examsmith.errors import InputError

FAMILY = "eigenvalue-share"
PLACES_RATED = [3.2978, 1.2136, 1.1055, 0.9073, 0.8606, 0.5622, 0.4838, 0.3181, 0.2511]


@pytest.mark.parametrize(
    ("pins", "expected"),
    [
        ({"eigenvalues": "81,9"}, {"share": 0.9}),
        ({"eigenvalues": "18,2", "threshold": "90%"}, {"components": 1}),
        ({"eigenvalues": "12,3"}, {"share": 0.8}),
        ({"eigenvalues": "45,15", "k": 1}, {"cumulative": 0.75}),
        ({"eigenvalues": "1,0,4,4", "k": 3, "threshold": 1}, {"share": 1 / 9, "components": 3}),
        (
            {"eigenvalues": PLACES_RATED, "k": 3, "threshold": 0.8},
            {"share": 0.1228333333, "cumulative": 0.6241, "components": 5},
        ),
    ],
)
def test_known_answers(pins, expected):
    assert_case(FAMILY, pins, expected)


@given(variants(FAMILY))
def test_agrees_with_numpy(drawn):
    g = givens(drawn)
    spectrum = np.linalg.eigvalsh(np.diag(g["eigenvalues"]))[::-1]
    shares, k = spectrum / spectrum.sum(), int(g["k"])
    needed = np.searchsorted(shares.cumsum(), g["threshold"] - 1e-12) + 1
    assert_values(drawn, {"share": shares[k - 1], "cumulative": shares[:k].sum(), "components": needed})


def test_trap_values():
    drawn = problem(FAMILY, pins={"eigenvalues": "16,9,4,1", "k": 2}, parts=["share"])
    assert trap_values(drawn, "share") == pytest.approx(
        {
            "single-vs-cumulative": 25 / 30,
            "squared-eigen": 81 / 354,
            "divide-by-p": 9 / 4,
            "retained-total": 9 / 25,
        }
    ), "sd-share gives 3/10, which is the key here, so it is left out"


def test_one_component_and_the_exact_threshold_both_occur():
    drawn = [problem(FAMILY, str(seed), parts=["all"]) for seed in range(150)]
    needed = Counter(values(one)["components"] for one in drawn)
    assert needed[1] >= 8 and max(needed.values()) < 0.65 * len(drawn)
    assert sum("strict-threshold" in trap_values(one, "components") for one in drawn) >= 15


@pytest.mark.parametrize(
    ("pins", "message"),
    [
        ({"eigenvalues": "4,-1"}, "eigenvalues must be at least 0, not -1"),
        ({"eigenvalues": "0,0"}, "eigenvalues must not be all zero"),
        ({"eigenvalues": "4"}, "eigenvalues needs 2 to 30 numbers"),
        ({"eigenvalues": "4,1", "k": "3"}, "k is past the last"),
        ({"threshold": "80"}, "threshold must be at most 1"),
    ],
)
def test_refusals(pins, message):
    with pytest.raises(InputError, match=message):
        problem(FAMILY, pins=pins)


@given(variants(FAMILY))
def test_a_drawn_threshold_is_round_even_when_it_is_met_exactly(drawn):
    assert round(givens(drawn)["threshold"] * 100) % 5 == 0


def test_a_share_just_under_the_threshold_is_not_printed_as_reaching_it():
    text = repr(problem(FAMILY, pins={"eigenvalues": "89999,10001", "threshold": 0.9}, parts=["components"]))
    assert "89.999%" in text and "90.00%" not in text
