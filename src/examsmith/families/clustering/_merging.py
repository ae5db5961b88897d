"""Agglomerative clustering. A cluster is the string of its members' letters, in order."""

from collections.abc import Callable
from itertools import combinations
from string import ascii_uppercase
from typing import NamedTuple

from examsmith import authoring as a

Pair = tuple[str, str]
Gaps = dict[Pair, a.Fraction]
# A merged cluster's distance from another, from the distances and the sizes of its two halves.
Rule = Callable[[a.Fraction, a.Fraction, int, int], a.Fraction]

RULES: dict[str, Rule] = {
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


def _pair(first: str, second: str) -> Pair:
    return min(first, second), max(first, second)


def _united(pair: Pair) -> str:
    return "".join(sorted(pair[0] + pair[1]))


def gaps_of(distances: a.Matrix) -> Gaps:
    pairs = combinations(range(len(distances)), 2)
    return {(ascii_uppercase[i], ascii_uppercase[j]): distances[i][j] for i, j in pairs}


def _merged(gaps: Gaps, pair: Pair, rule: Rule) -> Gaps:
    left, right = pair
    after = {other: gap for other, gap in gaps.items() if left not in other and right not in other}
    for other in sorted({cluster for both in gaps for cluster in both} - {left, right}):
        halves = gaps[_pair(left, other)], gaps[_pair(right, other)]
        after[_pair(_united(pair), other)] = rule(*halves, len(left), len(right))
    return after


def merges(gaps: Gaps, linkage: str) -> list[Merge]:
    """The merges in order. Of pairs that tie, the alphabetically first is taken."""
    found = []
    while gaps:
        pair = min(gaps, key=lambda both: (gaps[both], both))
        runner_up = min((gap for other, gap in gaps.items() if other != pair), default=None)
        found.append(Merge(*pair, gaps[pair], runner_up))
        gaps = _merged(gaps, pair, RULES[linkage])
    return found


def dendrogram(steps: list[Merge], linkage: str) -> a.Figure:
    leaves: dict[str, str] = {}
    for left, right, *_ in steps:
        order = leaves[_united((left, right))] = leaves.get(left, left) + leaves.get(right, right)
    tops = {leaf: (float(place), 0.0) for place, leaf in enumerate(order, 1)}
    brackets = []
    for step in steps:
        start, end, height = tops[step.left], tops[step.right], float(step.height)
        brackets.append(a.Curve((start, (start[0], height), (end[0], height), end)))
        tops[_united((step.left, step.right))] = ((start[0] + end[0]) / 2, height)
    joins = "; ".join(f"{step.left} joins {step.right} at {a.num(a.rounded(step.height))}" for step in steps)
    return a.Figure(
        f"The dendrogram under {linkage} linkage: {joins}.",
        a.Axis("", 0.5, len(order) + 0.5, tuple(range(1, len(order) + 1)), tuple(order)),
        a.Axis("Height", 0, 1.1 * float(steps[-1].height) or 1),
        tuple(brackets),
    )
