"""Shares of variance from the eigenvalues of a covariance matrix."""

import math
from functools import cached_property
from itertools import accumulate, pairwise

from examsmith.authoring import (
    Answers,
    Difficulty,
    Draw,
    Family,
    Fraction,
    Givens,
    Numbers,
    Wrong,
    choice,
    given,
    num,
    proportion,
    ratio,
    require,
    written,
)
from examsmith.families.pca._settings import STUDIES
from examsmith.families.pca._thresholds import components_needed, pct_beside

THRESHOLDS = [Fraction(percent, 100) for percent in (60, 70, 75, 80, 85, 90, 95)]


class Spectrum(Givens):
    eigenvalues: Numbers = given("The components' variances, in any order", at_least=0, size=(2, 30))
    k: int = given("The component asked about", default=1, at_least=1, at_most=30)
    threshold: Fraction = given("The share of variance to reach", above=0, at_most=1)

    def validate(self) -> None:
        require(any(self.eigenvalues), "eigenvalues", "are all zero, so there is no variance to share")
        require(
            self.k <= len(self.eigenvalues), "k", f"is past the last of {len(self.eigenvalues)} components"
        )

    @cached_property
    def ranked(self) -> list[Fraction]:
        return sorted(self.eigenvalues, reverse=True)

    @cached_property
    def running(self) -> list[Fraction]:
        return list(accumulate(self.ranked))

    @property
    def total(self) -> Fraction:
        return self.running[-1]

    def kept(self, components: int) -> str:
        """The share of the first few components, as it is printed beside the threshold."""
        return pct_beside(self.running[components - 1] / self.total, self.threshold)


def sample(draw: Draw, difficulty: Difficulty) -> Spectrum:
    size = draw.shape("size", {"easy": (2, 3, 3), "medium": (4, 5), "hard": (6, 7)}[difficulty])
    size = min(max(size, draw.given("k", 1) + 1), 30)
    threshold = draw.given("threshold", draw.choice(THRESHOLDS))
    # Whole percentages first, so that every share is tidy; then a total to scale them by.
    decay = draw.choice((0.12, 0.25, 0.4, 0.55, 0.7)) if size < 6 else draw.choice((0.45, 0.6, 0.75, 0.85))
    weights = sorted((decay**i * (0.6 + 0.8 * draw.random()) for i in range(size)), reverse=True)
    percents = [
        size - i + int(w / sum(weights) * max(100 - size * (size + 1) // 2, 0)) for i, w in enumerate(weights)
    ]
    percents[0] += max(100 - sum(percents), 0)
    scale = draw.choice(
        (1, 2, 3, 4, 5) if difficulty == "easy" else (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1.5, 2)
    )
    eigenvalues = [Fraction(str(scale)) * percent for percent in percents]
    if difficulty == "hard":
        eigenvalues = draw.shuffled(eigenvalues)
    eigenvalues = draw.given("eigenvalues", eigenvalues)
    running = [total / (sum(eigenvalues) or 1) for total in accumulate(sorted(eigenvalues, reverse=True))]
    if draw.shape("met exactly", (True, False, False, False)) and "threshold" not in draw.pinned:
        # An odd threshold, such as 86%, would announce both that it is met exactly and a running share.
        exact = [share for share in running if share in THRESHOLDS]
        draw.insist(exact)
        threshold = draw.choice(exact or THRESHOLDS)
    elif not draw.pinned:
        draw.insist(threshold not in running)
    draw.insist(threshold <= running[-2] or difficulty == "easy")
    # Keeps "the share of the next component" from being mistaken for a rounding of this one.
    draw.insist(all(a > b for a, b in pairwise(percents)))
    k = 1 if size == 2 else draw.shape("k", (1, 2) if difficulty == "easy" else range(2, min(size, 5)))
    return Spectrum(eigenvalues=tuple(eigenvalues), k=draw.given("k", k), threshold=threshold)


def solve(g: Spectrum) -> Answers:
    size, k = len(g.ranked), g.k
    roots, squares = [math.sqrt(value) for value in g.ranked], [value**2 for value in g.ranked]
    share, cumulative = g.ranked[k - 1] / g.total, g.running[k - 1] / g.total

    def miscounted(among: slice) -> list[Wrong]:
        """The mistakes that strike one share and a running total alike."""
        top = sum(g.ranked[among])
        return [
            Wrong(
                "sd-share", sum(roots[among]) / sum(roots), "taking the square root of each eigenvalue first"
            ),
            Wrong("squared-eigen", sum(squares[among]) / sum(squares), "squaring each eigenvalue first"),
            Wrong(
                "divide-by-p",
                ratio(top, size),
                f"dividing {num(top)} by the {size} variables instead of the total variance, {num(g.total)}",
            ),
        ]

    return {
        "share": proportion(
            share,
            Wrong(
                "single-vs-cumulative", cumulative, f"giving the running total up to PC{k}, not its own share"
            ),
            *miscounted(slice(k - 1, k)),
            Wrong(
                "retained-total",
                g.ranked[k - 1] / g.running[k - 1] if k > 1 else None,
                f"dividing by {num(g.running[k - 1])}, the total up to PC{k}, instead of {num(g.total)}",
            ),
        ),
        "cumulative": proportion(
            cumulative,
            Wrong("single-vs-cumulative", share, f"giving the share of PC{k} alone"),
            *miscounted(slice(k)),
            follows=["share"],
            repeats="share" if k == 1 else None,
        ),
        "components": components_needed([kept / g.total for kept in g.running], g.threshold),
        "meaning": choice(
            "variance",
            ("variance", "accuracy", "information", "response"),
            Wrong("share-as-accuracy", "accuracy", "reading a share of predictor variance as an accuracy"),
            Wrong(
                "share-as-accuracy", "information", "reading predictor variance as information on the class"
            ),
            Wrong("share-as-r2", "response", "reading predictor variance as variance of the outcome"),
        ),
        "explain": written(),
    }


FAMILY = Family(
    name="eigenvalue-share",
    topic="pca",
    title="Shares of variance",
    givens=Spectrum,
    sample=sample,
    solve=solve,
    parts=("share", "cumulative", "components", "meaning", "explain"),
    traps=(
        "sd-share",
        "single-vs-cumulative",
        "stop-short",
        "strict-threshold",
        "squared-eigen",
        "retained-total",
        "divide-by-p",
        "share-as-accuracy",
        "share-as-r2",
    ),
    asks={
        "easy": ["share meaning", "share components", "cumulative components meaning"],
        "medium": [
            "share cumulative components",
            "share components meaning",
            "cumulative components meaning",
        ],
        "hard": ["share cumulative components", "share cumulative components meaning"],
    },
    settings=STUDIES,
)
