"""Agglomerative clustering. A cluster is the string of its members' letters, in order."""

from collections.abc import Callable
from itertools import combinations, permutations
from string import ascii_uppercase
from typing import NamedTuple

from examsmith import authoring as a

# A merged cluster's distance from another, from the distances and the sizes of its two halves.
RULES: dict[str, Callable[[a.Fraction, a.Fraction, int, int], a.Fraction]] = {
    "single": lambda first, second, m, n: min(first, second),
    "complete": lambda first, second, m, n: max(first, second),
    "average": lambda first, second, m, n: (m * first + n * second) / (m + n),
    "halfway": lambda first, second, m, n: (first + second) / 2,
}


class Merge(NamedTuple):
    left: str
    right: str
    height: a.Fraction
    # The closest of the other pairs, which the last merge lacks.
    runner_up: a.Fraction | None


class Dissimilarities(a.Givens):
    distances: a.Matrix = a.given(
        "The distance between each pair, in a square", at_least=0, size=(3, 12), must="be symmetric"
    )

    def validate(self) -> None:
        a.require(not any(a.diagonal(self.distances)), "distances", "must have zeros on its diagonal")

    def derive(self) -> None:
        self.names = list(ascii_uppercase[: len(self.distances)])
        pairs = permutations(enumerate(self.names), 2)
        self.gaps = {(one, other): self.distances[i][j] for (i, one), (j, other) in pairs}

    def merges(self, linkage: str) -> list[Merge]:
        """The merges in order. Of pairs that tie, the alphabetically first is taken."""
        gaps, clusters, found = dict(self.gaps), self.names, []
        while len(clusters) > 1:
            (height, left, right), *rest = sorted((gaps[pair], *pair) for pair in combinations(clusters, 2))
            found.append(Merge(left, right, height, rest[0][0] if rest else None))
            united, others = "".join(sorted(left + right)), set(clusters) - {left, right}
            for other in others:
                gap = RULES[linkage](gaps[left, other], gaps[right, other], len(left), len(right))
                gaps[united, other] = gaps[other, united] = gap
            clusters = sorted([united, *others])
        return found

    def heights(self, linkage: str) -> list[a.Fraction]:
        return [merge.height for merge in self.merges(linkage)]

    def has_tie(self, linkage: str) -> bool:
        return any(merge.height == merge.runner_up for merge in self.merges(linkage))

    def between(self, merge: Merge) -> list[a.Fraction]:
        return [self.gaps[one, other] for one in merge.left for other in merge.right]

    def dendrogram(self, linkage: str) -> a.Figure:
        steps = [(merge.left[0], merge.right[0], merge.height) for merge in self.merges(linkage)]
        return a.dendrogram(steps, heights=True, alt=f"The dendrogram of these merges by {linkage} linkage.")
