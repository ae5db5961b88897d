import re

import numpy as np
import pytest
from hypothesis import given
from support.families import assert_case, givens, problem, trap_values, values, variants

from examsmith.errors import InputError

FAMILY = "pca-summary"
US_ARRESTS = [1.5748783, 0.9948694, 0.5971291, 0.4164494]


@pytest.mark.parametrize(
    ("pins", "expected"),
    [
        ({"sdev": US_ARRESTS, "k": 2}, {"share": 0.2474412778, "cumulative": 0.8675016854, "kaiser": 1}),
        ({"sdev": "2,2,2"}, {"share": 1 / 3, "kaiser": 0}),
        ({"sdev": "0,3,1", "k": 3, "scree": 1}, {"share": 0, "cumulative": 1}),
    ],
)
def test_known_answers(pins, expected):
    assert_case(FAMILY, pins, expected)


@given(variants(FAMILY))
def test_the_key_follows_from_the_printed_numbers(drawn):
    if rows := re.findall(r"Standard deviation(.*)", drawn.statement):
        variances = np.array(" ".join(rows).split(), float) ** 2
    else:
        (figure,) = drawn.figures.values()
        variances = np.array([height for _, height in figure.layers[1].points])
        assert figure.grid or np.array(figure.layers[1].labels, float) == pytest.approx(variances)
    shares, g = variances / variances.sum(), givens(drawn)
    k, needed = int(g["k"]), 1 + np.sum(shares.cumsum() < g["threshold"] - 1e-12)
    expected = {"kaiser": (variances > variances.mean()).sum(), "components": needed}
    if g["scree"] < 2:
        expected |= {"share": shares[k - 1], "cumulative": shares[:k].sum()}
    assert values(drawn) == pytest.approx(expected)


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_the_count_survives_reading_a_bare_scree_plot_by_eye(difficulty):
    for seed in range(15):
        drawn = problem(FAMILY, str(seed), difficulty=difficulty, pins={"scree": 2}, parts=["components"])
        (figure,) = drawn.figures.values()
        heights, threshold = np.array(figure.layers[1].points)[:, 1], givens(drawn)["threshold"]
        assert not figure.layers[1].labels
        for error in (-0.025, 0.025):
            assert 1 + np.sum(heights.cumsum() + error < threshold) == drawn.parts[0].value


# Each is what R 4.6 prints for these standard deviations.
PRINTOUTS = {
    ",".join(map(str, US_ARRESTS)): """
                          PC1    PC2     PC3     PC4
Standard deviation     1.5749 0.9949 0.59713 0.41645
Proportion of Variance 0.6201 0.2474 0.08914 0.04336
Cumulative Proportion  0.6201 0.8675 0.95664 1.00000
""",
    "3,1,0": """
                       PC1 PC2 PC3
Standard deviation     3.0 1.0   0
Proportion of Variance 0.9 0.1   0
Cumulative Proportion  0.9 1.0   1
""",
    "1200,45.5,30,12,8,5,3,2,1.5,0.02": """
                             PC1      PC2      PC3     PC4   PC5   PC6   PC7
Standard deviation     1200.0000 45.50000 30.00000 12.0000 8e+00 5e+00 3e+00
Proportion of Variance    0.9978  0.00143  0.00062  0.0001 4e-05 2e-05 1e-05
Cumulative Proportion     0.9978  0.99920  0.99983  0.9999 1e+00 1e+00 1e+00
                       PC8 PC9 PC10
Standard deviation       2 1.5 0.02
Proportion of Variance   0 0.0 0.00
Cumulative Proportion    1 1.0 1.00
""",
}


@pytest.mark.parametrize("sdev", PRINTOUTS)
def test_laid_out_as_r_prints_it(sdev):
    assert f"Importance of components:{PRINTOUTS[sdev]}```" in problem(FAMILY, pins={"sdev": sdev}).solution


def test_blanks_hide_the_answers_and_digits_that_r_drops_are_given():
    statement = problem(FAMILY, pins={"sdev": US_ARRESTS, "k": 2}).statement
    assert "Proportion of Variance ______ ______ _______ 0.04336" in statement
    assert "Cumulative Proportion  ______ ______ _______ 1.00000" in statement
    assert "1.5748783" in statement and "scale. = TRUE" in statement


def test_the_share_of_pc1_is_not_asked_twice():
    for seed in range(12):
        asked = {part.name for part in problem(FAMILY, str(seed), pins={"sdev": "5,3,2"}).parts}
        assert not {"share", "cumulative"} <= asked


def test_trap_values():
    table = problem(FAMILY, pins={"sdev": "5,3,2", "k": 2}, parts=["all"])
    assert trap_values(table, "share") == pytest.approx(
        {"sd-share": 0.3, "single-vs-cumulative": 34 / 38, "divide-by-p": 3, "retained-total": 9 / 34}
    )
    assert trap_values(table, "kaiser") == {"kaiser-at-one": 3}
    plot = problem(FAMILY, pins={"sdev": "5,3,2", "scree": 1}, parts=["all"])
    assert trap_values(plot, "share") == pytest.approx({"squared-eigen": 625 / 722, "divide-by-p": 25 / 3})


@pytest.mark.parametrize(
    ("pins", "message"),
    [
        ({"sdev": "0,0"}, "sdev must not be all zero"),
        ({"sdev": "2,-1"}, "sdev must be at least 0"),
        ({"sdev": "2,1", "k": 3}, "k is past the last"),
    ],
)
def test_refusals(pins, message):
    with pytest.raises(InputError, match=message):
        problem(FAMILY, pins=pins)
