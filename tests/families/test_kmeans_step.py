from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from scipy.cluster.vq import vq
from scipy.spatial.distance import cdist, pdist
from support.families import assert_case, assert_values, givens, problem, trap_values, values, variants

from examsmith.errors import InputError

FAMILY = "kmeans-step"
PUBLISHED = {"points": [[1, 4], [1, 3], [0, 4], [5, 1], [6, 2], [4, 0]], "clusters": [1, 1, 2, 2, 1, 2]}


@pytest.mark.parametrize(
    ("pins", "expected"),
    [
        (PUBLISHED, {"centroid_1": [2.666666667, 3], "centroid_2": [3, 1.666666667]}),
        (PUBLISHED, {"wcss": 124 / 3, "moved": 2, "next_wcss": 16 / 3}),
        ({"points": "1,3;0,4;6,2;5,2;1,6", "clusters": "1,1,1,2,2"}, {"variation": 232 / 3}),
        ({"points": "1;9", "clusters": "1,2"}, {"centroid_2": [9], "wcss": 0, "moved": 0, "next_wcss": 0}),
        ({"points": "0;1;10;11", "clusters": "1,2,3,1"}, {"moved": 2, "next_wcss": 1}),
    ],
)
def test_known_answers(pins, expected):
    assert_case(FAMILY, pins, expected)


def pairwise_variation(points, labels):
    """Half the variation over ordered pairs is the variation about the centroids."""
    groups = [points[labels == label] for label in np.unique(labels)]
    return sum(pdist(group, "sqeuclidean").sum() / len(group) for group in groups)


@given(variants(FAMILY))
def test_agrees_with_scipy_and_has_no_tie(drawn):
    g = givens(drawn)
    points, labels = np.array(g["points"]), np.array(g["clusters"], int) - 1
    centroids = np.array([points[labels == label].mean(axis=0) for label in np.unique(labels)])
    nearest = np.sort(cdist(points, centroids))
    assert (nearest[:, 1] - nearest[:, 0] > 1e-9).all()
    after, _ = vq(points, centroids)
    expected = {
        "centroid_1": list(centroids[0]),
        "centroid_2": list(centroids[1]),
        "wcss": pairwise_variation(points, labels),
        "variation": 2 * pairwise_variation(points, labels),
        "size_1": (after == 0).sum(),
        "moved": (after != labels).sum(),
        "next_wcss": pairwise_variation(points, after),
    }
    assert_values(drawn, expected)


def test_a_tie_removes_only_the_parts_that_it_unsettles():
    pins = {"points": "0;4;5;7", "clusters": "1,1,2,2"}
    left = values(problem(FAMILY, pins=pins, parts=["all"]))
    assert left == {"centroid_1": (2,), "centroid_2": (6,), "wcss": 10, "variation": 20}
    with pytest.raises(InputError, match="equally near two centroids"):
        problem(FAMILY, pins=pins, parts=["moved"])


def test_trap_values():
    drawn = problem(FAMILY, pins={"points": "0,0;6,0;7,0;9,0", "clusters": "1,1,2,2"}, parts=["all"])
    assert trap_values(drawn, "centroid_1") == {"centroid-sum": (6, 0), "grand-centroid": (5.5, 0)}
    assert trap_values(drawn, "wcss") == {
        "pairwise-variation": 40,
        "unsquared-distances": 8,
        "grand-centroid": 45,
    }
    assert trap_values(drawn, "moved") == {"stayers-counted": 3}
    assert trap_values(drawn, "next_wcss")["stale-centroids"] == 15


@pytest.mark.parametrize(
    ("clusters", "message"),
    [
        ("1,2", "clusters needs a number for each row of points: 6, not 2"),
        ("1,1,1,1,1,1", "two or more"),
        ("1,1,1,3,3,3", "none left empty"),
    ],
)
def test_refusals(clusters, message):
    with pytest.raises(InputError, match=message):
        problem(FAMILY, pins=PUBLISHED | {"clusters": clusters})


def test_no_number_of_moves_is_a_good_guess():
    moves = Counter(values(problem(FAMILY, str(seed), parts=["moved"]))["moved"] for seed in range(80))
    assert set(moves) == {0, 1, 2, 3, 4} and max(moves.values()) < 0.4 * 80
