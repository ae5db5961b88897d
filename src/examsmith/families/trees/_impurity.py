"""A classification tree's split, and the three measures of its impurity."""

import math
from collections.abc import Callable
from typing import Any

from examsmith import authoring as a

Measure = Callable[[a.Wholes], Any]


class Children(a.Givens):
    left: a.Wholes = a.given("The left child's class counts", at_least=0, size=(2, 10), must="not be 0")
    right: a.Wholes = a.given("The right child's class counts", at_least=0, size="left", must="not be 0")

    def derive(self) -> None:
        self.parent = tuple(map(sum, zip(self.left, self.right, strict=True)))
        # The range of the Gini index and of the error rate.
        self.possible = 0, 1 - a.Fraction(1, len(self.left))

    @staticmethod
    def gini(counts: a.Wholes) -> a.Fraction:
        return 1 - a.Fraction(sum(count**2 for count in counts), sum(counts) ** 2)

    @staticmethod
    def entropy(counts: a.Wholes, log: Callable[[Any], Any] = math.log) -> Any:
        shares = [a.Fraction(count, sum(counts)) for count in counts if count]
        return sum(share * log(1 / share) for share in shares)

    @staticmethod
    def error(counts: a.Wholes) -> a.Fraction:
        return 1 - a.Fraction(max(counts), sum(counts))

    def weighted(self, measure: Measure) -> Any:
        total = sum(self.parent)
        return sum(a.Fraction(sum(child), total) * measure(child) for child in (self.left, self.right))

    def unweighted(self, measure: Measure) -> Any:
        return (measure(self.left) + measure(self.right)) / 2
