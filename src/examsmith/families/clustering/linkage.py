"""The merge heights of hierarchical clustering under three linkages."""

import math
from bisect import bisect_left

from examsmith import authoring as a
from examsmith.families.clustering import _coordinates
from examsmith.families.clustering._merging import RULES, Dissimilarities


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Dissimilarities:
    size = {"easy": 4, "medium": 5, "hard": 6}[difficulty]
    places = [(draw.integer(0, 7 * size), draw.integer(0, 7 * size)) for _ in range(size)]
    unit = a.Fraction(1, 1 if difficulty == "easy" else draw.shape("unit", (1, 10)))
    rows = [[a.Fraction(math.ceil(math.dist(one, other))) for other in places] for one in places]
    # Each mean is nudged to a whole number, so that its decimals do not single it out among the options.
    for merge in Dissimilarities(distances=a.transposed(rows)).merges("average"):
        pairs = [(ord(one) - ord("A"), ord(other) - ord("A")) for one in merge.left for other in merge.right]
        spare = -sum(rows[i][j] for i, j in pairs) % len(pairs)
        for i, j in draw.sample(pairs, int(spare)):
            rows[i][j] = rows[j][i] = rows[i][j] + 1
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


FAMILY = a.Family(title="Hierarchical clustering", settings="groupings", forms=[_coordinates.FORM])


def merge_heights(g: Dissimilarities, linkage: str, rival: str, *own: a.Wrong) -> a.Answer:
    entries = sorted(set(g.gaps.values()))
    # A table with few different distances cannot supply enough options.
    entries += [entries[-1] + (entries[-1] or 1) * a.Fraction(i, 4) for i in range(1, 6 - len(entries))]
    wrongs = _coordinates.other_linkages(linkage, g.heights)
    # Slips from a rival too, or the key would be the option that the others most resemble.
    slips = _misread(g.heights(linkage), entries) + _misread(g.heights(rival), entries)
    return a.vector(g.heights(linkage), *wrongs, *own, within=(0, None), fillers=slips)


@FAMILY.part
def single(g: Dissimilarities) -> a.Answer:
    smallest = sorted(gap for (one, other), gap in g.gaps.items() if one < other)[: len(g.distances) - 1]
    return merge_heights(g, "single", "complete", a.Wrong("smallest-entries", smallest))


@FAMILY.part
def complete(g: Dissimilarities) -> a.Answer:
    return merge_heights(g, "complete", "single")


@FAMILY.part
def average(g: Dissimilarities) -> a.Answer:
    return merge_heights(g, "average", "halfway", a.Wrong("average-of-averages", g.heights("halfway")))
