import numpy as np
import pytest
from hypothesis import given
from scipy.stats import entropy
from sklearn.tree import DecisionTreeClassifier
from support.families import assert_case, assert_values, givens, problem, trap_values, values
from support.trees import asking

from examsmith.errors import InputError
from examsmith.model import DIFFICULTIES

FAMILY = "tree-split"
PUBLISHED = {"left": [12, 8], "right": [18, 62]}


@pytest.mark.parametrize(
    ("pins", "expected"),
    [
        (PUBLISHED, {"gini": 0.375, "entropy": 0.561133406, "error": 0.26, "gini_gain": 0.045}),
        ({"left": "5,0", "right": "0,7"}, {"gini": 0, "entropy": 0, "error": 0, "gini_gain": 70 / 144}),
        ({"left": "1,1,1,1", "right": "2,2,2,2"}, {"gini": 0.75, "entropy": np.log(4), "gini_gain": 0}),
        ({"left": "3,1,0,0"}, {"gini_left": 0.375}),
    ],
)
def test_known_answers(pins, expected):
    assert_case(FAMILY, pins, expected)


@given(asking(FAMILY, "gini all"))
def test_agrees_with_a_scikit_learn_stump(drawn):
    g = givens(drawn)
    counts, classes = np.array(g["left"] + g["right"], int), len(g["left"])
    side, label = np.repeat(np.divmod(np.arange(2 * classes), classes), counts, axis=1)
    gini, bits = (DecisionTreeClassifier(criterion=c).fit(side[:, None], label) for c in ("gini", "entropy"))
    weights = gini.tree_.n_node_samples[1:] / len(side)
    expected = {
        "gini_left": gini.tree_.impurity[1],
        "gini": weights @ gini.tree_.impurity[1:],
        "entropy": weights @ bits.tree_.impurity[1:] * np.log(2),
        "error": 1 - gini.score(side[:, None], label),
        "gini_gain": gini.tree_.compute_feature_importances(normalize=False)[0],
    }
    assert_values(drawn, expected)


def test_trap_values():
    drawn = problem(FAMILY, pins=PUBLISHED, parts=["all"])
    assert trap_values(drawn, "gini") == pytest.approx(
        {"unweighted-children": 0.414375, "parent-impurity": 0.42, "purity": 0.625, "one-class-gini": 0.1875}
    )
    assert trap_values(drawn, "entropy")["log-base"] == pytest.approx(0.561133406 / np.log(2))
    assert trap_values(drawn, "error")["unweighted-children"] == pytest.approx(0.3125)


@pytest.mark.parametrize(
    ("pins", "message"),
    [
        ({"left": "1,2", "right": "1,2,3"}, "left and right must be equally long, not 2 and 3"),
        ({"left": "0,0"}, "left must not be all zero"),
    ],
)
def test_refusals(pins, message):
    with pytest.raises(InputError, match=message):
        problem(FAMILY, pins=pins)


@pytest.mark.parametrize("difficulty", ["easy", "hard"])
def test_no_option_is_more_impure_than_an_even_mix(difficulty):
    for seed in range(8):
        drawn = problem(FAMILY, str(seed), difficulty=difficulty, parts=["gini", "all"], choices=5)
        classes = len(givens(drawn)["left"])
        for part in drawn.parts:
            ceiling = np.log(classes) if part.name == "entropy" else 1 - 1 / classes
            assert len(part.options) == 5 and part.options[-1].value <= ceiling + 1e-9


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_ignoring_the_weights_is_wrong_in_every_part_about_the_split(difficulty):
    for seed in range(40):
        drawn = problem(FAMILY, str(seed), difficulty=difficulty)
        for part in {"gini", "entropy", "error", "gini_gain"} & values(drawn).keys():
            assert "unweighted-children" in trap_values(drawn, part)


def test_two_published_splits():
    pins = {"parent": [30, 70], "first": [12, 8], "second": [8, 2]}
    assert_case(FAMILY, pins, {"better": "second_both", "best_gini": 0.82 * 4 / 9})


@given(asking(FAMILY, "better best_gini best_entropy"))
def test_two_splits_compared(drawn):
    g = givens(drawn)
    tables = np.array([[left, np.subtract(g["parent"], left)] for left in (g["first"], g["second"])])
    weights = tables.sum(axis=2) / sum(g["parent"])
    assert (tables[..., 0] != tables[..., 1]).all()
    shares = tables / tables.sum(axis=2, keepdims=True)
    gini = (weights * (shares * (1 - shares)).sum(axis=2)).sum(axis=1)
    errors = (tables.sum(axis=2) - tables.max(axis=2)).sum(axis=1)
    entropies = (weights * entropy(tables, axis=2)).sum(axis=1)
    assert_values(drawn, {"best_gini": gini.min(), "best_entropy": entropies.min()})
    best, text = gini.argmin(), drawn.parts[0].right_option.text
    assert {-1: "fewer errors", 0: "are equal", 1: "more errors"}[
        np.sign(errors[best] - errors[1 - best])
    ] in text
    assert errors[0] == errors[1] or text.startswith(f"Split {best + 1} ")
