"""Classifying rows by one cut on one column, and drawing classes that such a cut separates."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from examsmith.authoring import Draw, Fraction, Numbers, Wholes


class Rule(NamedTuple):
    correct: int
    # None when it is best to predict one class for every row.
    cut: Fraction | None
    class_above: int


def tried_cuts(column: Sequence[Fraction | int], labels: Sequence[int]) -> list[tuple[Fraction, int, int]]:
    """A cut in each gap, with how many rows it gets right with class 1 above it, and with class 0 above."""
    tried = []
    for low, high in pairwise(sorted(set(column))):
        correct = sum((value > low) == label for value, label in zip(column, labels, strict=True))
        tried.append((Fraction(low + high, 2), correct, len(labels) - correct))
    return tried


def best_rule(column: Sequence[Fraction | int], labels: Sequence[int]) -> Rule:
    """The one cut on this column that classifies the most rows correctly."""
    rules = [Rule(labels.count(label), None, label) for label in (0, 1)]
    for cut, with_1_above, with_0_above in tried_cuts(column, labels):
        rules += [Rule(with_1_above, cut, 1), Rule(with_0_above, cut, 0)]
    return max(rules, key=lambda rule: rule.correct)


def draw_labels(draw: Draw, signal: Numbers, other: Numbers, flips: int) -> Wholes:
    """Classes of like size, which `signal` separates better than `other`: fully, but for a few flips."""
    size = len(signal)
    # Ranks order the rows as the values do, and compare faster.
    ranks, rival = ([sorted(column).index(z) for z in column] for column in (signal, other))
    for _ in range(8):
        cut, above = size // 2 - draw.integer(0, 2), draw.chance(0.5)
        flipped = draw.sample(range(size), draw.integer(0, flips))
        labels = tuple(int(((rank > cut) == above) != (row in flipped)) for row, rank in enumerate(ranks))
        balanced = abs(2 * sum(labels) - size) <= 2
        if fair := balanced and best_rule(ranks, labels).correct >= best_rule(rival, labels).correct + 2:
            break
    draw.insist(fair)
    return labels
