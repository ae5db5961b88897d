"""Points in clusters, and where a step of K-means sends them."""

from collections.abc import Sequence

from examsmith import authoring as a

TABLE = a.Data(givens="points", names="variables", columns=(2, 3), neutral={"cases": "cases"})


def spread(points: Sequence[a.Numbers]) -> tuple[a.Numbers, list[a.Fraction]]:
    """The centroid, and each point's squared distance from it."""
    centroid = a.centroid(points)
    return centroid, [a.squared_distance(point, centroid) for point in points]


class Assignment(a.Givens):
    points: a.Matrix = a.given("The observations, a row each", size=(2, 40))
    clusters: a.Wholes = a.given("Each point's cluster: 1, 2, ...", at_least=1, at_most=8, size="points")
    spread = staticmethod(spread)

    def validate(self) -> None:
        numbered = 1 < max(self.clusters) == len(set(self.clusters))
        a.require(numbered, "clusters", "must use two or more clusters, numbered from 1 with none left empty")

    def derive(self) -> None:
        self.centroids = [a.centroid(members) for members in self.groups(self.clusters).values()]
        self.squares = [[a.squared_distance(point, mean) for mean in self.centroids] for point in self.points]
        # Each point's nearest centroid, or all of those that tie.
        self.nearest = [[n for n, gap in enumerate(row, 1) if gap == min(row)] for row in self.squares]
        choices = list(zip(self.clusters, self.nearest, strict=True))
        self.movers = [f"P{i}" for i, (own, nearest) in enumerate(choices, 1) if own not in nearest]
        # Whether every point is sure either to stay or to leave.
        self.settled = not any(own in nearest and len(nearest) > 1 for own, nearest in choices)
        # Each point's next cluster; empty if a tie leaves one in doubt.
        self.reassigned = [] if any(tied[1:] for tied in self.nearest) else [tied[0] for tied in self.nearest]

    @property
    def plottable(self) -> bool:
        """On equal scales, without which what looks nearer need not be nearer."""
        spans = [max(column) - min(column) for column in a.transposed(self.points)]
        return len(spans) == 2 and max(spans) <= 5 * min(spans) and len(self.centroids) <= 4

    def groups(self, clusters: Sequence[int]) -> dict[int, list[a.Numbers]]:
        return a.grouped(self.points, clusters)

    @staticmethod
    def names(clusters: Sequence[int], cluster: int) -> tuple[str, ...]:
        return tuple(f"P{i}" for i, own in enumerate(clusters, 1) if own == cluster)

    def plot(self, axes: Sequence[str], with_centroids: bool = False) -> a.Figure:
        layers = a.by_class(self.points, self.clusters, legend="Cluster")
        if with_centroids:
            names = tuple(f"C{n}" for n in self.groups(self.clusters))
            layers.append(a.Points(a.xy(*a.transposed(self.centroids)), "cross", names, "Centroid"))
        alt = f"The points in their starting clusters{', with the centroids' * with_centroids}."
        return a.plot(alt, axes[0], axes[1], *layers, equal_scales=True, grid=True)
