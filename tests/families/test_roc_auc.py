from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from sklearn import metrics
from support.families import assert_case, assert_values, givens, problem, trap_values, variants

from examsmith.engine.own_words import OwnData
from examsmith.errors import InputError
from examsmith.model import Curve

FAMILY = "roc-auc"
TIED = {"labels": "1,1,0,1,0,0,0", "scores": "9,7,7,4,3,2,1", "cutoff": 7}


@pytest.mark.parametrize(
    ("pins", "expected"),
    [
        ({"labels": "0,0,1,1", "scores": "0.1,0.4,0.35,0.8"}, {"auc": 0.75}),
        (TIED, {"auc": 10.5 / 12, "tpr": 2 / 3, "fpr": 0.25, "move": "up"}),
        ({"labels": "0,1,1", "scores": "2,2,2", "cutoff": 3}, {"auc": 0.5, "tpr": 0, "move": "up-right"}),
        ({"labels": "0,1", "scores": "-1,-2", "cutoff": -5}, {"auc": 0, "fpr": 1}),
    ],
)
def test_known_answers(pins, expected):
    assert_case(FAMILY, pins, expected)


@given(variants(FAMILY))
def test_keys_and_plot_agree_with_scikit_learn(drawn):
    g = givens(drawn)
    fpr, tpr, cutoffs = metrics.roc_curve(g["labels"], g["scores"], drop_intermediate=False)
    at = np.flatnonzero(cutoffs >= g["cutoff"])[-1]
    move = "-".join(way for way, rate in (("up", tpr), ("right", fpr)) if rate[at + 1] > rate[at])
    assert_values(drawn, {"auc": metrics.auc(fpr, tpr), "tpr": tpr[at], "fpr": fpr[at], "move": move})
    (figure,) = drawn.figures.values()
    curve = [layer for layer in figure.layers if isinstance(layer, Curve)][-1]
    assert np.array(curve.points) == pytest.approx(np.column_stack([fpr, tpr]), abs=1e-6)
    assert "figure:" in drawn.solution and "figure:" not in drawn.statement


def test_trap_values():
    drawn = problem(FAMILY, pins=TIED, parts=["all"])
    assert trap_values(drawn, "fpr") == pytest.approx(
        {"roc-axes": 0.75, "fpr-as-fdr": 1 / 3, "strict-cutoff": 0, "axes-swapped": 2 / 3}
    )
    assert trap_values(drawn, "auc") == pytest.approx({"auc-ties": 10 / 12, "wrong-positive": 1.5 / 12})


@pytest.mark.parametrize(
    ("pins", "message"),
    [
        ({"labels": "0,1,1", "scores": "1,2"}, "labels and scores must be equally long, not 3 and 2"),
        ({"labels": "0,1", "scores": "1,2,3"}, "labels and scores must be equally long, not 2 and 3"),
        ({"labels": "1,1,1"}, "labels must include both classes"),
        ({"labels": "1,2"}, "labels must be at most 1"),
    ],
)
def test_refusals(pins, message):
    with pytest.raises(InputError, match=message):
        problem(FAMILY, pins=pins)


def test_exchanged_axes_are_a_known_mistake():
    drawn = problem(FAMILY, pins=TIED, parts=["all"])
    swapped = [trap_values(drawn, part)["axes-swapped"] for part in ("tpr", "fpr", "move")]
    assert swapped == [0.25, pytest.approx(2 / 3), "right"]


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_fillers_are_values_that_the_sample_could_give(difficulty):
    for seed in range(15):
        # One part at a time: asked together, parts lend each other options to mask a shared value.
        for name in ("tpr", "fpr", "auc"):
            drawn = problem(FAMILY, str(seed), difficulty=difficulty, parts=[name], choices=5)
            ones, zeros = (givens(drawn)["labels"].count(label) for label in (1, 0))
            divisor = {"tpr": ones, "fpr": zeros, "auc": 2 * ones * zeros}[name]
            counts = [option.value * divisor for option in drawn.parts[0].options if not option.trap]
            assert counts == pytest.approx(np.round(counts))


@pytest.mark.parametrize(("positive", "negative"), [(1, 0), ("Yes", "no"), ("Fraud", "Genuine")])
def test_own_scores_and_labels(positive, negative):
    rows = [(Fraction(n * n, 1000), positive if n % 3 == 0 or n > 22 else negative) for n in range(30)]
    labelled = {float(score): label == positive for score, label in rows}
    drawn = problem(FAMILY, data=OwnData(["risk", "outcome"], rows, size=24), parts=["auc"])
    scores = givens(drawn)["scores"]
    assert_values(drawn, {"auc": metrics.roc_auc_score([labelled[score] for score in scores], scores)})
    assert "“risk”" in drawn.statement and "“outcome”" in drawn.statement


def test_own_labels_of_one_class_are_refused():
    with pytest.raises(InputError, match="must hold two classes"):
        problem(FAMILY, data=OwnData(["risk", "outcome"], [(Fraction(n), "No") for n in range(20)]))
