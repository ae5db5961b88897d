import numpy as np
import pytest
from hypothesis import given
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from support.families import assert_case, assert_values, givens, problem, trap_values, values, variants

from examsmith.errors import InputError
from examsmith.model import DIFFICULTIES

FAMILY = "knn-vote"
PUBLISHED = {
    "points": [[0, 3, 0], [2, 0, 0], [0, 1, 3], [0, 1, 2], [-1, 0, 1], [1, 1, 1]],
    "labels": [1, 1, 1, 0, 0, 1],
    "query": [0, 0, 0],
    "k": 3,
}
# The last two points are equally far from the query, and differ in class.
TIED = {"points": "1;2;3;-3", "query": 0, "k": 3}


@pytest.mark.parametrize(
    ("pins", "expected"),
    [
        (PUBLISHED, {"probability": 0.6666666667, "predicted": "1", "radius": 2}),
        (PUBLISHED | {"k": 1}, {"probability": 0, "predicted": "0", "radius": 2**0.5}),
        (PUBLISHED | {"k": 6}, {"probability": 2 / 3}),
        (TIED | {"labels": "1,0,0,0"}, {"probability": 1 / 3, "predicted": "0"}),
        ({"points": "2,2;2,2", "labels": "1,1", "query": "2,2"}, {"probability": 1, "radius": 0}),
    ],
)
def test_known_answers(pins, expected):
    assert_case(FAMILY, pins, expected)


def held_out(g):
    x, test_x = np.c_[g["x"]], np.c_[g["test_x"]]
    if set(g["y"]) <= {0, 1}:
        models = {"error_rate": KNeighborsClassifier(int(g["k"])), "single_rate": KNeighborsClassifier(1)}
        return {part: 1 - model.fit(x, g["y"]).score(test_x, g["test_y"]) for part, model in models.items()}
    fitted = KNeighborsRegressor(int(g["k"])).fit(x, g["y"]).predict(test_x)
    return {"prediction": fitted[0], "test_mse": np.mean((fitted - g["test_y"]) ** 2)}


@given(variants(FAMILY))
def test_agrees_with_scikit_learn_and_has_no_tie(drawn):
    g = givens(drawn)
    if "x" in g:
        assert values(drawn) == pytest.approx(held_out(g))
        return
    k, query = int(g["k"]), [g["query"]]
    model = KNeighborsClassifier(k).fit(g["points"], [str(int(label)) for label in g["labels"]])
    (distances,), _ = model.kneighbors(query, k + 1)
    assert distances[-1] > distances[-2]
    chance, predicted = model.predict_proba(query)[0, 1], str(model.predict(query)[0])
    assert_values(drawn, {"radius": distances[-2], "probability": chance, "predicted": predicted})
    assert ("figure:" in drawn.statement) == (len(g["query"]) == 2)


@pytest.mark.parametrize(
    ("pins", "left"),
    [
        (TIED | {"labels": "1,1,0,1"}, {"radius": 3, "predicted": "1"}),
        (TIED | {"labels": "1,0,0,1"}, {"radius": 3}),
        (TIED | {"labels": "1,0,0,1", "k": 2}, {"radius": 2, "probability": 0.5}),
    ],
)
def test_a_tie_removes_only_the_parts_that_it_unsettles(pins, left):
    assert values(problem(FAMILY, pins=pins, parts=["all"])) == left
    with pytest.raises(InputError, match=r"cannot be asked: .*tie"):
        problem(FAMILY, pins=pins, parts=["probability", "predicted"])


def test_trap_values():
    pins = {"points": "1,0;2,2;0,-2;0,3;5,5", "labels": "0,1,1,0,0", "query": "0,0", "k": 3}
    drawn = problem(FAMILY, pins=pins, parts=["all"])
    assert trap_values(drawn, "radius") == {"root-not-taken": 8, "manhattan-distance": 3}
    assert trap_values(drawn, "probability") == pytest.approx(
        {"whole-sample-vote": 0.4, "other-class-share": 1 / 3, "manhattan-distance": 1 / 3}
    )
    assert trap_values(drawn, "predicted") == {"nearest-only": "0", "whole-sample-vote": "0"}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"k": 7}, "k is past the last of the 6 rows of points"),
        ({"query": "1,2"}, "points needs a column for each entry of query: 2, not 3"),
        ({"labels": "0,1"}, "labels needs"),
    ],
)
def test_refusals(change, message):
    with pytest.raises(InputError, match=message):
        problem(FAMILY, pins=PUBLISHED | change)


@pytest.mark.parametrize("k", [3, 5])
def test_filler_probabilities_are_shares_of_k_votes(k):
    keys = set()
    for seed in range(30):
        (part,) = problem(FAMILY, str(seed), pins={"k": k}, parts=["probability"], choices=5).parts
        votes = [option.value * k for option in part.options if not option.trap]
        assert votes == pytest.approx([round(count) for count in votes])
        keys.add(part.value)
    assert keys & {0, 1}


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_each_class_has_enough_points_to_win_the_vote(difficulty):
    for seed in range(40):
        g = givens(problem(FAMILY, str(seed), difficulty=difficulty, parts=["predicted"]))
        assert min(g["labels"].count(0), g["labels"].count(1)) > g["k"] / 2


def test_a_tie_unsettles_only_the_test_case_that_has_it():
    pins = {"x": "1,2,4,8", "y": "10,20,30,50", "test_x": "1,3", "test_y": "12,24", "k": 1}
    assert values(problem(FAMILY, pins=pins, parts=["all"])) == {"prediction": 10}
    assert values(problem(FAMILY, pins=pins | {"k": 2}, parts=["all"])) == {"prediction": 15, "test_mse": 5}
