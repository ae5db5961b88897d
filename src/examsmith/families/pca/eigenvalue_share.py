"""Shares of variance from the eigenvalues of a covariance matrix."""

from itertools import accumulate, pairwise

from examsmith import authoring as a
from examsmith.families.pca._spectrum import THRESHOLDS, Spectrum, components, cumulative, share


class Eigenvalues(Spectrum, a.Givens):
    eigenvalues: a.Numbers = a.given(
        "The components' variances, in any order", at_least=0, size=(2, 30), must="not be 0"
    )
    k: int = a.given("The component asked about", default=1, place_in="eigenvalues")
    threshold: a.Fraction = a.given("The share of variance to reach", above=0, at_most=1)
    standardized, printed = False, True

    def derive(self) -> None:
        self.ranked = sorted(self.eigenvalues, reverse=True)


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Eigenvalues:
    size = draw.shape("size", {"easy": (2, 3, 3), "medium": (4, 5), "hard": (6, 7)}[difficulty])
    size = min(max(size, draw.given("k", 1) + 1), 30)
    # Whole percentages first, so that every share is tidy; then a total to scale them by.
    decay = draw.choice((0.12, 0.25, 0.4, 0.55, 0.7) if size < 6 else (0.45, 0.6, 0.75, 0.85))
    weights = sorted((decay**i * (0.6 + 0.8 * draw.random()) for i in range(size)), reverse=True)
    spare = max(100 - size * (size + 1) // 2, 0)
    percents = [size - i + int(weight / sum(weights) * spare) for i, weight in enumerate(weights)]
    percents[0] += max(100 - sum(percents), 0)
    # Keeps "the share of the next component" from being mistaken for a rounding of this one.
    draw.insist(all(larger > smaller for larger, smaller in pairwise(percents)))
    scale = draw.number("1 2 3 4 5" if difficulty == "easy" else "0.1 0.2 0.3 0.4 0.5 0.6 0.8 1.5 2")
    drawn = [scale * percent for percent in (draw.shuffled(percents) if difficulty == "hard" else percents)]
    eigenvalues = draw.given("eigenvalues", drawn)
    totals = list(accumulate(sorted(eigenvalues, reverse=True)))
    running = [total / (totals[-1] or 1) for total in totals]
    # An odd threshold, such as 86%, would announce both that it is met exactly and a running share.
    met_exactly = draw.shape("met exactly", (True, False, False, False))
    fitting = [threshold for threshold in THRESHOLDS if (threshold in running) == met_exactly]
    threshold = draw.choice(fitting or THRESHOLDS, name="threshold")
    draw.prefer(fitting)
    draw.insist(threshold <= running[-2] or difficulty == "easy")
    k = 1 if size == 2 else draw.shape("k", (1, 2) if difficulty == "easy" else range(2, min(size, 5)))
    return Eigenvalues(eigenvalues=eigenvalues, k=draw.given("k", k), threshold=threshold)


FAMILY = a.Family(title="Shares of variance", settings="studies")
FAMILY.part(share)
FAMILY.part(cumulative)
FAMILY.part(components)
