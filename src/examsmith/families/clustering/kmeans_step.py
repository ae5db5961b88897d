"""One step of K-means: find the centroids, then reassign the points."""

import math
from itertools import pairwise

from examsmith import authoring as a
from examsmith.families.clustering._assignment import TABLE, Assignment, spread

TIE = "a point is equally near two centroids, so its next cluster is not settled"
CENTROIDS = ["centroid_1", "centroid_2"]
TWO, THREE = ("111222", "112222", "111122"), ("11222333", "11122233", "11112233")


def coordinate(draw: a.Draw, clusters: a.Wholes) -> list[int]:
    """A value for each point, nudged so that every cluster's mean is whole."""
    values = [draw.integer(3, 13) for _ in clusters]
    for cluster in set(clusters):
        total = sum(value for value, own in zip(values, clusters, strict=True) if own == cluster)
        values[clusters.index(cluster)] += -total % clusters.count(cluster)
    return values


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Assignment:
    start = draw.shuffled(map(int, draw.choice(THREE if difficulty == "hard" else TWO)))
    clusters = draw.given("clusters", (start * 7)[: draw.length("points", len(start))])
    points = a.transposed([coordinate(draw, clusters), coordinate(draw, clusters)])
    drawn = Assignment(points=draw.given("points", points), clusters=clusters)
    draw.insist(len(set(drawn.points)) == len(points) and set(drawn.reassigned) == set(clusters))
    # Common counts are thinned out, or they would be good guesses. Three clusters move about one more point.
    moves, size = len(drawn.movers) - (difficulty == "hard"), drawn.reassigned.count(1)
    draw.prefer(draw.chance({0: 0.45, 1: 0.2, 2: 0.2, 3: 0.4}.get(moves, 1)))
    draw.prefer(draw.chance({2: 0.7, 3: 0.3, 4: 0.7}.get(size, 1)))
    return drawn


FAMILY = a.Family(title="A step of K-means", settings="groupings", data=TABLE)


@FAMILY.part(each=[1, 2], exam=False)
def centroid(g: Assignment, cluster: int) -> a.Answer:
    centre = g.centroids[cluster - 1]
    # Places among the points: those of the table itself could be ruled out at a glance.
    amid = [[round(x) for x in a.centroid(pair)] for pair in pairwise(g.points)]
    return a.vector(
        centre,
        a.Wrong("centroid-sum", [g.clusters.count(cluster) * x for x in centre]),
        a.Wrong("grand-centroid", a.centroid(g.points)),
        fillers=[*g.centroids, *amid],
    )


@FAMILY.part(follows=CENTROIDS)
def wcss(g: Assignment) -> a.Answer:
    own = [row[cluster - 1] for row, cluster in zip(g.squares, g.clusters, strict=True)]
    return a.magnitude(
        sum(own),
        a.Wrong("pairwise-variation", 2 * sum(own)),
        a.Wrong("unsquared-distances", sum(map(math.sqrt, own))),
        a.Wrong("grand-centroid", sum(spread(g.points)[1])),
    )


@FAMILY.part(follows=[*CENTROIDS, "wcss"])
def variation(g: Assignment) -> a.Answer:
    sums = {cluster: sum(spread(points)[1]) for cluster, points in g.groups(g.clusters).items()}
    return a.magnitude(
        2 * sum(sums.values()),
        a.Wrong("variation-halved", sum(sums.values())),
        a.Wrong("pairs-undivided", sum(2 * g.clusters.count(cluster) * sums[cluster] for cluster in sums)),
        a.Wrong("grand-centroid", 2 * sum(spread(g.points)[1]), "treating all the points as one cluster"),
    )


@FAMILY.part(when=lambda g: g.settled, unless=TIE, follows=CENTROIDS)
def moved(g: Assignment) -> a.Answer:
    size, count = len(g.points), len(g.movers)
    leavers = len(set(g.movers) & set(g.names(g.clusters, 1)))
    return a.count(
        count,
        a.Wrong("stayers-counted", size - count),
        a.Wrong("one-way-moves", leavers or None, "counting only the points that leave cluster 1"),
        # With two clusters, one point of each must stay.
        within=(0, max(size - len(g.centroids), count, min(size, 4))),
    )


@FAMILY.part(when=lambda g: g.reassigned, unless=TIE, follows=CENTROIDS)
def size_1(g: Assignment) -> a.Answer:
    size, moves = g.reassigned.count(1), list(zip(g.clusters, g.reassigned, strict=True))
    return a.count(
        size,
        a.Wrong("one-way-moves", moves.count((1, 1)), "leaving out the points that join the cluster"),
        a.Wrong("one-way-moves", sum(1 in move for move in moves), "keeping the points that leave it"),
        within=(min(size, 1), max(len(moves) - len(g.centroids) + 1, size)),
    )


@FAMILY.part(when=lambda g: g.reassigned, unless=TIE, exam=False, follows=["moved"])
def next_wcss(g: Assignment) -> a.Answer:
    after = sum(sum(spread(points)[1]) for points in g.groups(g.reassigned).values())
    wrongs = a.Wrong("stale-centroids", sum(map(min, g.squares))), a.Wrong("pairwise-variation", 2 * after)
    return a.magnitude(after, *wrongs, repeats=None if g.movers else "wcss")
