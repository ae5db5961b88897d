"""The merge heights of hierarchical clustering under three linkages."""

import math
from bisect import bisect_left
from functools import cached_property
from string import ascii_uppercase

from examsmith import authoring as a
from examsmith.families.clustering._merging import RULES, Gaps, Merge, dendrogram, gaps_of, merges
from examsmith.families.clustering._settings import SETTINGS

LINKAGES = {"single": "smallest", "complete": "largest", "average": "mean"}


class Dissimilarities(a.Givens):
    distances: a.Matrix = a.given("The distance between each pair, in a square", at_least=0, size=(3, 12))

    def validate(self) -> None:
        rows = self.distances
        a.require(len(rows) == len(rows[0]), "distances", "must be square")
        a.require(
            not any(row[i] for i, row in enumerate(rows)), "distances", "must have zeros on its diagonal"
        )
        a.require(rows == tuple(zip(*rows, strict=True)), "distances", "must be symmetric")

    @property
    def names(self) -> list[str]:
        return list(ascii_uppercase[: len(self.distances)])

    @cached_property
    def gaps(self) -> Gaps:
        return gaps_of(self.distances)

    @cached_property
    def merges(self) -> dict[str, list[Merge]]:
        return {linkage: merges(self.gaps, linkage) for linkage in RULES}

    def heights(self, linkage: str) -> list[a.Fraction]:
        return [merge.height for merge in self.merges[linkage]]

    def has_tie(self, linkage: str) -> bool:
        return any(merge.height == merge.runner_up for merge in self.merges[linkage])

    def between(self, merge: Merge) -> list[a.Fraction]:
        return [self.gaps[min(i, j), max(i, j)] for i in merge.left for j in merge.right]

    def dendrogram(self, linkage: str) -> a.Figure:
        return dendrogram(self.merges[linkage], linkage)


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Dissimilarities:
    size = {"easy": 4, "medium": 5, "hard": 6}[difficulty]
    places = [(draw.integer(0, 7 * size), draw.integer(0, 7 * size)) for _ in range(size)]
    unit = a.Fraction(1, 1 if difficulty == "easy" else draw.shape("unit", (1, 10)))
    # Distances on a map, rounded up: that keeps the triangle inequality.
    rows = [[math.ceil(math.sqrt((x - u) ** 2 + (y - v) ** 2)) for u, v in places] for x, y in places]
    drawn = Dissimilarities(distances=tuple(tuple(unit * entry for entry in row) for row in rows))
    draw.insist(min(drawn.gaps.values()) >= 2 * unit and not any(map(drawn.has_tie, RULES)))
    return drawn


def _misread(heights: list[a.Fraction], entries: list[a.Fraction]) -> list[list[a.Fraction]]:
    """The heights with one after the first swapped for a nearby entry, and still in order."""
    slips = []
    for i, height in enumerate(heights[1:], 1):
        start = max(0, bisect_left(entries, height) - 2)
        slips += [sorted([*heights[:i], entry, *heights[i + 1 :]]) for entry in entries[start : start + 5]]
    return slips


def solve(g: Dissimilarities) -> a.Answers:
    entries = sorted(set(g.gaps.values()))
    # A table with few different distances cannot supply enough options.
    entries += [entries[-1] + (entries[-1] or 1) * a.Fraction(i, 4) for i in range(1, 6 - len(entries))]
    slips = {linkage: _misread(g.heights(linkage), entries) for linkage in LINKAGES}

    def answer(linkage: str) -> a.Answer:
        wrongs = [
            a.Wrong(
                "wrong-linkage", g.heights(other), f"using {other} linkage, which takes the {taken} distance"
            )
            for other, taken in LINKAGES.items()
            if other != linkage
        ]
        if linkage == "average":
            wrongs.append(a.Wrong("average-of-averages", g.heights("halfway")))
        if linkage == "single":
            wrongs.append(a.Wrong("smallest-entries", sorted(g.gaps.values())[: len(g.distances) - 1]))
        # Slips from a rival too, or the key would be the option that the others most resemble.
        rival = "single" if linkage == "complete" else "complete"
        return a.vector(g.heights(linkage), *wrongs, within=(0, None), fillers=slips[linkage] + slips[rival])

    return {linkage: answer(linkage) for linkage in LINKAGES}


FAMILY = a.Family(
    name="linkage",
    topic="clustering",
    title="Hierarchical clustering",
    givens=Dissimilarities,
    sample=sample,
    solve=solve,
    parts=tuple(LINKAGES),
    traps=(
        a.Trap(
            "wrong-linkage",
            "Wrong linkage",
            "measuring between clusters by another linkage",
            "Single takes the smallest distance between members, complete the largest, and average the mean.",
        ),
        a.Trap(
            "average-of-averages",
            "Averages averaged",
            "averaging a merged cluster's two old distances, whatever the sizes of its halves",
            "Every pair of members counts once, so the larger half has more weight.",
        ),
        a.Trap(
            "smallest-entries",
            "Smallest distances listed",
            "listing the smallest distances in the table",
            "A distance between two members of the same cluster merges nothing: skip it.",
        ),
    ),
    asks={
        "easy": ["single complete"],
        "medium": ["single complete", "complete average", "single average"],
        "hard": ["complete average", "single average"],
    },
    settings=SETTINGS,
)
