"""One step of K-means: find the centroids, then reassign the points."""

import math
from collections.abc import Sequence
from functools import cached_property
from itertools import combinations, pairwise

from examsmith import authoring as a
from examsmith.families._points import MARKERS, grouped, on_plane, scatter, squared_distance
from examsmith.families.clustering._kmeans_traps import TRAPS
from examsmith.families.clustering._settings import SETTINGS


def mean(points: Sequence[a.Numbers]) -> a.Numbers:
    return tuple(a.Fraction(sum(column), len(points)) for column in zip(*points, strict=True))


def _nearest(distances: Sequence[a.Fraction]) -> list[int]:
    least = min(distances)
    return [cluster for cluster, distance in enumerate(distances, 1) if distance == least]


class Assignment(a.Givens):
    points: a.Matrix = a.given("The observations, a row each", size=(2, 40))
    clusters: a.Wholes = a.given("Each point's cluster: 1, 2, ...", at_least=1, at_most=8, size=(2, 40))

    def validate(self) -> None:
        a.require(len(self.clusters) == len(self.points), "clusters", "needs an entry for each row of points")
        a.require(
            1 < max(self.clusters) == len(set(self.clusters)),
            "clusters",
            "must use two or more clusters, numbered from 1 with none left empty",
        )

    def groups(self, clusters: Sequence[int]) -> dict[int, list[a.Numbers]]:
        """The members of each cluster that has any."""
        pairs = list(zip(self.points, clusters, strict=True))
        return {
            cluster: [point for point, own in pairs if own == cluster] for cluster in sorted(set(clusters))
        }

    @staticmethod
    def names(clusters: Sequence[int], cluster: int) -> list[str]:
        return [f"P{i}" for i, own in enumerate(clusters, 1) if own == cluster]

    @staticmethod
    def spread(points: Sequence[a.Numbers]) -> tuple[a.Numbers, list[a.Fraction]]:
        """The centroid, and each point's squared distance from it."""
        centroid = mean(points)
        return centroid, [squared_distance(point, centroid) for point in points]

    @cached_property
    def centroids(self) -> list[a.Numbers]:
        return [mean(members) for members in self.groups(self.clusters).values()]

    @cached_property
    def squares(self) -> list[list[a.Fraction]]:
        return [[squared_distance(point, centroid) for centroid in self.centroids] for point in self.points]

    @cached_property
    def nearest(self) -> list[list[int]]:
        """Each point's nearest centroid, or all of those that tie."""
        return [_nearest(row) for row in self.squares]

    @property
    def reassigned(self) -> list[int] | None:
        return None if any(len(tied) > 1 for tied in self.nearest) else [tied[0] for tied in self.nearest]

    @property
    def movers(self) -> list[str] | None:
        """The points that change cluster; None if one is as near another centroid as its own."""
        pairs = list(zip(self.clusters, self.nearest, strict=True))
        if any(own in tied and len(tied) > 1 for own, tied in pairs):
            return None
        return [f"P{i}" for i, (own, tied) in enumerate(pairs, 1) if own not in tied]

    @property
    def plottable(self) -> bool:
        return len(self.points[0]) == 2 and len(self.centroids) <= len(MARKERS)

    def plot(self, with_centroids: bool = False) -> a.Figure:
        legends = {cluster: f"Cluster {cluster}" for cluster in self.groups(self.clusters)}
        layers = grouped(self.points, self.clusters, legends)
        if not with_centroids:
            return scatter("The points of the table, marked by their present cluster.", layers)
        names = tuple(f"C{cluster}" for cluster in legends)
        centroids = a.Points(on_plane(self.centroids), "cross", names, "Centroid")
        return scatter("The points in their starting clusters, with the centroids.", [*layers, centroids])


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Assignment:
    size, count = {"easy": (5, 2), "medium": (draw.shape("size", (6, 7)), 2), "hard": (7, 3)}[difficulty]
    size = len(draw.given("points") or draw.given("clusters") or range(size))
    count = min(count, size)
    clusters = draw.given("clusters", draw.shuffled(i % count + 1 for i in range(size)))
    centres = {cluster: (draw.integer(2, 10), draw.integer(2, 10)) for cluster in sorted(set(clusters))}
    # Some points start in the wrong cluster.
    homes = [centres[draw.choice(clusters) if draw.chance(0.5) else own] for own in clusters]
    points = [[x + draw.integer(-2, 2) for x in home] for home in homes]
    for cluster in centres:
        # Nudge one member, so that the centroid is whole.
        members = [point for point, own in zip(points, clusters, strict=False) if own == cluster]
        for axis in (0, 1):
            members[0][axis] += -sum(point[axis] for point in members) % len(members)
    drawn = Assignment(points=draw.given("points", points), clusters=clusters)
    draw.insist(len(set(drawn.points)) == size)
    draw.insist(all(squared_distance(*pair) >= 5 for pair in combinations(drawn.centroids, 2)))
    draw.insist(len(set(drawn.reassigned or ())) == len(centres))
    draw.insist(drawn.movers or (difficulty != "hard" and draw.chance(0.1)))
    return drawn


def solve(g: Assignment) -> a.Answers:
    size, groups = len(g.points), g.groups(g.clusters)
    own = [row[cluster - 1] for row, cluster in zip(g.squares, g.clusters, strict=True)]
    grand, about_grand = g.spread(g.points)
    after = g.reassigned and sum(sum(g.spread(members)[1]) for members in g.groups(g.reassigned).values())
    tie = "a point is equally near two centroids, so its next cluster is not settled"
    # Places among the points: those of the table itself could be ruled out at a glance.
    amid = [[round(x) for x in mean(pair)] for pair in pairwise(g.points)]

    def centroid(cluster: int) -> a.Answer:
        centre, members = g.centroids[cluster - 1], len(groups[cluster])
        return a.vector(
            centre,
            a.Wrong("centroid-sum", [members * x for x in centre]),
            a.Wrong("grand-centroid", grand),
            fillers=[*g.centroids, *amid],
        )

    return {
        "centroid_1": centroid(1),
        "centroid_2": centroid(2),
        "wcss": a.number(
            sum(own),
            a.Wrong("pairwise-variation", 2 * sum(own)),
            a.Wrong("unsquared-distances", sum(map(math.sqrt, own))),
            a.Wrong("grand-centroid", sum(about_grand)),
            within=(0, None),
            follows=["centroid_1", "centroid_2"],
        ),
        "moved": a.count(
            None if g.movers is None else len(g.movers),
            a.Wrong("stayers-counted", size - len(g.movers or ())),
            within=(0, size),
            follows=["centroid_1", "centroid_2"],
            unless=tie,
        ),
        "next_wcss": a.number(
            after,
            a.Wrong("stale-centroids", sum(map(min, g.squares))),
            a.Wrong("pairwise-variation", after and 2 * after),
            within=(0, None),
            follows=["moved"],
            repeats=None if g.movers else "wcss",
            unless=tie,
        ),
    }


FAMILY = a.Family(
    name="kmeans-step",
    topic="clustering",
    title="A step of K-means",
    givens=Assignment,
    sample=sample,
    solve=solve,
    parts=("centroid_1", "centroid_2", "wcss", "moved", "next_wcss"),
    traps=TRAPS,
    asks={
        "easy": ["centroid_1 centroid_2 wcss", "centroid_1 centroid_2 moved"],
        "medium": ["centroid_1 wcss moved", "centroid_2 wcss moved", "centroid_1 moved next_wcss"],
        "hard": ["wcss moved next_wcss", "moved next_wcss"],
    },
    settings=SETTINGS,
)
