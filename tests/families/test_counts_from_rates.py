import re
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest
from statsmodels.stats.contingency_tables import mcnemar
from support.families import assert_case, assert_values, givens, problem, trap_values, variants

from examsmith.authoring import Confusion, r
from examsmith.errors import InputError

FAMILY = "counts-from-rates"
CELLS = {"tp": 40, "fn": 10, "fp": 60, "tn": 90}
RATES = {"prevalence": 0.25, "specificity": 0.6, "precision": 0.4, "accuracy": 0.65}
EVERY_RATE = RATES | {"sensitivity": 0.8, "npv": 0.9}
# As caret 7.0.1 prints this table, without its trailing spaces.
CARET = """\
Confusion Matrix and Statistics

          Reference
Prediction Faulty Sound
    Faulty     15     1
    Sound       4    18

               Accuracy : 0.8684
                 95% CI : (0.7191, 0.9559)
    No Information Rate : 0.5
    P-Value [Acc > NIR] : 2.128e-06

                  Kappa : 0.7368

 Mcnemar's Test P-Value : 0.3711

            Sensitivity : 0.9474
            Specificity : 0.7895
         Pos Pred Value : 0.8182
         Neg Pred Value : 0.9375
             Prevalence : 0.5000
         Detection Rate : 0.4737
   Detection Prevalence : 0.5789
      Balanced Accuracy : 0.8684

       'Positive' Class : Sound"""


@pytest.mark.parametrize("names", [*combinations(EVERY_RATE, 3), tuple(EVERY_RATE)])
def test_any_three_rates_rebuild_the_table(names):
    assert_case(FAMILY, {"total": 200} | {name: EVERY_RATE[name] for name in names}, CELLS)


@pytest.mark.parametrize("more", [{}, {"precision": 0.8182, "accuracy": 0.8684, "npv": 0.9375}])
def test_rounded_rates_give_the_whole_counts_behind_them(more):
    pins = {"total": 38, "sensitivity": 0.9474, "specificity": 0.7895, "prevalence": 0.5} | more
    assert_case(FAMILY, pins, {"tp": 18, "fn": 1, "fp": 4, "tn": 15})
    assert "The rates are rounded" in problem(FAMILY, pins=pins).statement


def test_untidy_rates_give_expected_counts():
    pins = {"total": 1000, "prevalence": 0.033, "sensitivity": 0.9, "specificity": 0.8}
    assert_case(FAMILY, pins, {"tp": 29.7, "fp": 193.4})


@given(variants(FAMILY))
def test_agrees_with_a_linear_solve(drawn):
    g = givens(drawn)
    # Each rate is one sum of cells over another.
    sums = {
        "sensitivity": ([1, 0, 0, 0], [1, 1, 0, 0]),
        "prevalence": ([1, 1, 0, 0], [1, 1, 1, 1]),
        "specificity": ([0, 0, 0, 1], [0, 0, 1, 1]),
        "precision": ([1, 0, 0, 0], [1, 0, 1, 0]),
        "accuracy": ([1, 0, 0, 1], [1, 1, 1, 1]),
    }
    rows = [np.array(top) - g[name] * np.array(bottom) for name, (top, bottom) in sums.items() if name in g]
    cells = np.linalg.solve([*rows, np.ones(4)], [0, 0, 0, g["total"]])
    assert_values(drawn, dict(zip(CELLS, cells, strict=True)))
    assert cells == pytest.approx(cells.round())


@pytest.mark.parametrize(
    "pins", [{"accuracy": "1/4"}, {"prevalence": "9/10", "precision": "19/20"}, {"total": "137"}]
)
def test_the_rest_is_drawn_to_suit_what_is_set(pins):
    for difficulty in ("easy", "medium", "hard"):
        assert problem(FAMILY, difficulty=difficulty, pins=pins).givens.items() >= pins.items()


@pytest.mark.parametrize(
    ("pins", "empty"),
    [
        ({"precision": 0}, "tp"),
        ({"precision": 0, "sensitivity": 0}, "tp"),
        ({"npv": 1}, "fn"),
        ({"precision": 1, "specificity": 1}, "fp"),
        ({"npv": 0}, "tn"),
    ],
)
def test_a_rate_of_0_or_1_empties_a_cell(pins, empty):
    assert_case(FAMILY, pins, {empty: 0})


def test_a_precision_of_0_means_that_every_flag_is_false():
    pins = {"total": 200, "prevalence": 0.25, "specificity": 0.6, "precision": 0}
    assert_case(FAMILY, pins, {"tp": 0, "fn": 50, "fp": 60, "tn": 90})
    assert trap_values(problem(FAMILY, pins=pins, parts=["fp"]), "fp")["fpr-as-fdr"] == 150


def test_trap_values():
    drawn = problem(FAMILY, pins={"total": 200, "sensitivity": 0.8} | RATES, parts=["fp"])
    assert (
        trap_values(drawn, "fp").items()
        >= {"transposed": 10, "rate-complement": 90, "rate-over-n": 80}.items()
    )


def test_the_printout_is_carets():
    assert r.confusion_matrix(Confusion(18, 1, 4, 15), "Sound", "Faulty") == CARET
    assert "Kappa : -0.255\n" in r.confusion_matrix(Confusion(5, 8, 3, 1), "Diabetic", "Healthy")


@given(st.tuples(*[st.integers(1, 60)] * 4).filter(lambda cells: cells[1] != cells[2]))
def test_the_printouts_tests_agree_with_scipy(cells):
    tp, fn, fp, tn = cells
    lines = dict(re.findall(r" *(.+) : (.+)", r.confusion_matrix(Confusion(*cells), "A", "B")))
    total = sum(cells)
    limits = [float(limit) for limit in lines["95% CI"].strip("()").split(",")]
    assert limits == pytest.approx(list(binomtest(tp + tn, total).proportion_ci()), abs=5.1e-5)
    beats = binomtest(tp + tn, total, max(tp + fn, fp + tn) / total, "greater")
    for label, test in (
        ("P-Value [Acc > NIR]", beats),
        ("Mcnemar's Test P-Value", mcnemar([[tp, fn], [fp, tn]], False)),
    ):
        assert float(lines[label].strip("< ")) == pytest.approx(test.pvalue, rel=1e-3, abs=3e-16)


def test_carets_output_leaves_every_answer_blank():
    statements = [problem(FAMILY, str(seed), difficulty="hard").statement for seed in range(30)]
    printouts = [text for text in statements if "```" in text]
    assert 5 < len(printouts) < 25
    for text in printouts:
        assert len(re.findall(r"____ +____\n", text)) == 2
        assert all(f"{label} : ____" in text for label in ("  Prevalence", "Rate", "Neg Pred Value"))


@pytest.mark.parametrize(
    ("pins", "message"),
    [
        ({"sensitivity": 0.8, "specificity": 0.8, "accuracy": 0.8}, "do not fix the sizes"),
        ({"sensitivity": 0.8, "specificity": 0.7, "accuracy": 0.9}, "fit no table"),
        (RATES | {"sensitivity": 0.9}, "fit no table"),
    ],
)
def test_refusals(pins, message):
    with pytest.raises(InputError, match=message):
        problem(FAMILY, pins=pins)


def test_the_class_sizes_are_worked_in_full():
    pins = {"total": 300, "sensitivity": 0.9, "precision": 0.8, "accuracy": 0.87}
    solution = problem(FAMILY, pins=pins, parts=["positives"]).solution
    for line in (
        r"\text{TP} = 0.8(\text{TP} + \text{FP})",
        r"0.8 \times \text{FP} = 0.2 \times \text{TP}",
        r"(1 - 0.87) \times 300 = 39",
        "0.325P = 39",
    ):
        assert line in solution


def test_each_rate_follows_the_counts_that_it_is_worked_from():
    pins = {"total": 200, "sensitivity": 0.8, "prevalence": 0.25, "specificity": 0.9}
    _, tn, npv = problem(FAMILY, pins=pins, parts=["fn", "tn", "npv"]).parts
    _, fp, precision = problem(FAMILY, pins=pins, parts=["tp", "fp", "precision"]).parts
    assert {"fn", "tn"} <= set(npv.follows) and {"tp", "fp"} <= set(precision.follows)
    assert "fn" not in tn.follows and "tp" not in fp.follows, "the specificity alone splits the negatives"
