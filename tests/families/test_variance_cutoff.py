import numpy as np
import pytest
from hypothesis import given
from sklearn.decomposition import PCA
from sklearn.metrics import roc_curve
from support.families import assert_case, assert_values, givens, problem, trap_values, values, variants

from examsmith.errors import InputError
from examsmith.marking import mark
from examsmith.model import DIFFICULTIES

FAMILY = "variance-cutoff"
PAIRS = {
    "z1": "-3,-3,-1,-1,1,1,3,3",
    "z2": "-1,1,-1,1,-1,1,-1,1",
    "labels": "0,1,0,1,0,1,0,1",
    "threshold": 0.8,
}


def best_accuracy(column, labels):
    """Each point of the ROC curve is a cut; its mirror image predicts the other way round."""
    fpr, tpr, _ = roc_curve(labels, column, drop_intermediate=False)
    accuracy = np.mean(labels) * tpr + (1 - np.mean(labels)) * (1 - fpr)
    return max(accuracy.max(), 1 - accuracy.min())


def test_known_answers():
    variances = {"eigenvalue_1": 5.714285714, "eigenvalue_2": 1.142857143, "share_pc1": 0.8333333333}
    assert_case(FAMILY, PAIRS, variances | {"components": 1, "accuracy_z1": 0.5, "accuracy_z2": 1})
    assert_case(FAMILY, PAIRS | {"threshold": "5/6"}, {"components": 1})
    constant = {"z1": "1,2,4", "z2": "5,5,5", "labels": "1,0,1", "threshold": 1}
    assert_case(FAMILY, constant, {"eigenvalue_2": 0, "components": 1, "accuracy_z2": 2 / 3})


@given(variants(FAMILY))
def test_agrees_with_scikit_learn(drawn):
    g = givens(drawn)
    fit = PCA().fit(np.transpose([g["z1"], g["z2"]]))
    assert np.abs(fit.components_) == pytest.approx(np.eye(2), abs=1e-9)
    share = fit.explained_variance_ratio_[0]
    expected = {
        "eigenvalue_1": fit.explained_variance_[0],
        "eigenvalue_2": fit.explained_variance_[1],
        "share_pc1": share,
        "components": 1 if share >= g["threshold"] - 1e-12 else 2,
        "accuracy_z1": best_accuracy(g["z1"], g["labels"]),
        "accuracy_z2": best_accuracy(g["z2"], g["labels"]),
    }
    assert_values(drawn, expected)


@given(variants(FAMILY))
def test_the_figure_shows_each_row_with_its_number_and_class(drawn):
    g, (figure,) = givens(drawn), drawn.figures.values()
    plotted = {
        int(label): (*point, layer.legend)
        for layer in figure.layers
        for label, point in zip(layer.labels, layer.points, strict=True)
    }
    rows = zip(g["z1"], g["z2"], (f"Class {label:.0f}" for label in g["labels"]), strict=True)
    assert plotted == dict(enumerate(rows, 1))
    assert figure.layers[0].marker != figure.layers[1].marker


@given(variants(FAMILY))
def test_the_solution_counts_every_cut_unless_the_classes_are_apart(drawn):
    g, steps = givens(drawn), {part.name: part for part in drawn.parts}
    for name in ("z1", "z2"):
        part, distinct = steps[f"accuracy_{name}"], np.unique(g[name])
        lines = [line.replace("−", "-").split("|")[2:-1] for line in part.step.splitlines() if "|" in line]
        if part.value == 1:
            assert not lines
            continue
        cuts = (distinct[1:] + distinct[:-1]) / 2
        counts = [[np.sum((g[name] > cut) == np.equal(g["labels"], c)) for cut in cuts] for c in (1, 0)]
        assert np.array([lines[0], *lines[2:]], float).tolist() == [list(cuts), *counts]


def test_trap_values():
    drawn = problem(FAMILY, pins=PAIRS | {"z2": "1,3,1,3,1,3,1,3", "threshold": 0.85}, parts=["all"])
    assert trap_values(drawn, "eigenvalue_2") == pytest.approx(
        {"divisor-n": 1, "uncentred": 40 / 7, "total-for-average": 8}
    )
    assert trap_values(drawn, "components") == {"stop-short": 1}
    assert trap_values(drawn, "accuracy_z2") == pytest.approx({"share-as-accuracy": 1 / 6})


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_pc1_carries_the_signal_in_a_third_to_a_half(difficulty):
    keys = [values(problem(FAMILY, str(seed), difficulty=difficulty, parts=["all"])) for seed in range(250)]
    assert 1 / 3 <= np.mean([key["accuracy_z1"] > key["accuracy_z2"] for key in keys]) <= 1 / 2
    assert 0.35 <= np.mean([key["components"] == 1 for key in keys]) <= 0.65


@pytest.mark.parametrize(
    "pins",
    [
        {"z1": PAIRS["z1"]},
        {"z2": PAIRS["z2"]},
        {"labels": "0,0,1,0,1"},
        {"z1": "0.12,0.5,0.31,0.77,0.2"},
        {"z2": "103,250,171,98,305,77"},
        {"z1": PAIRS["z1"], "z2": PAIRS["z2"]},
    ],
)
def test_the_rest_is_drawn_to_suit_what_is_set(pins):
    g = givens(problem(FAMILY, pins=pins))
    covariance = np.cov(g["z1"], g["z2"])
    assert covariance[0, 1] == pytest.approx(0, abs=1e-9) and covariance[0, 0] > covariance[1, 1] > 0


@pytest.mark.parametrize(
    ("pins", "message"),
    [
        (
            {"z1": "1,2,6", "z2": "1,2,3"},
            "z1 and z2 must be uncorrelated, but their sample covariance is 5/2",
        ),
        ({"z1": PAIRS["z2"], "z2": PAIRS["z1"]}, "z1 must vary more than z2"),
        ({"z1": "1,2,3", "labels": "0,1,0,1"}, "z1 and labels must be equally long, not 3 and 4"),
        ({"z1": "1,2,3", "z2": "0,1,0,1"}, "z1 and z2 must be equally long, not 3 and 4"),
        ({"z1": "2,2,2"}, "z1 is constant, but must vary"),
        ({"labels": "1,1,1,1"}, "labels must include both classes"),
        ({"labels": "1,2,1,2"}, "labels must be at most 1"),
    ],
)
def test_refusals(pins, message):
    with pytest.raises(InputError, match=message):
        problem(FAMILY, pins=pins)


def test_no_option_is_an_accuracy_below_that_of_guessing():
    for seed in range(10):
        (part,) = problem(FAMILY, str(seed), parts=["accuracy_z2"], choices=5).parts
        assert len(part.options) == 5 and min(option.value for option in part.options) >= 0.5


def test_the_uncentred_value_is_described_by_what_gives_it():
    drawn = problem(FAMILY, pins=PAIRS | {"z2": "1,3,1,3,1,3,1,3"}, parts=["eigenvalue_2", "share_pc1"])
    for part, typed in zip(drawn.parts, ("40/7", "40/80"), strict=True):
        assert "raw values in place of their deviations" in mark(part, typed).message
