"""Shares of variance from R's summary of a PCA, or from a scree plot."""

import math
from itertools import accumulate
from typing import Any

from examsmith import authoring as a
from examsmith.families.pca._spectrum import THRESHOLDS, Spectrum, cumulative, fewest, share


class Summary(Spectrum, a.Givens):
    sdev: a.Numbers = a.given(
        "The components' standard deviations", at_least=0, size=(2, 30), must="not be 0"
    )
    k: int = a.given("The component asked about", default=1, place_in="sdev")
    scree: int = a.given("1 for a scree plot; 2 for one with no labels", default=0, at_least=0, at_most=2)
    threshold: a.Fraction = a.given("The share of variance to reach", above=0, at_most=1)

    def derive(self) -> None:
        size = len(self.sdev)
        self.ranked = sorted((sd**2 for sd in self.sdev), reverse=True)
        self.shares = [variance / sum(self.ranked) for variance in self.ranked]
        # The variances add to their number, but for the rounding of the standard deviations.
        self.standardized = abs(sum(self.ranked) / size - 1) < 0.0005
        # A plot goes without labels only where no share is near what it is compared with.
        nearest = min(abs(share - self.threshold) for share in self.running)
        is_clear = nearest >= 0.03 and all(abs(share - 1 / size) >= 0.02 for share in self.shares)
        self.printed = not (self.scree == 2 and size <= 10 and is_clear)
        labels_fit = size <= 10 and all(sd == a.rounded(sd, 2) for sd in self.sdev)
        self.plotted = not self.printed or (self.scree > 0 and labels_fit)

    def misreadings(self) -> list[tuple[str, Any, str]]:
        if self.plotted:
            return [("squared-eigen", [height**2 for height in self.ranked], "squaring the plotted heights")]
        return [("sd-share", sorted(self.sdev)[::-1], "using the standard deviations without squaring them")]

    def printout(self, blank: bool) -> str:
        """Enough is blanked out that no answer is a sum or difference of printed proportions."""
        size = len(self.sdev)
        blanks = [(1, j) for j in range(self.k + 1)] + [(2, j) for j in range(size - (self.k < size))]
        return a.r.prcomp_summary(self.sdev, blanks if blank else ())

    def scree_plot(self) -> a.Figure:
        return a.scree_plot(self.ranked, labelled=self.printed)


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Summary:
    size = draw.shape("size", {"easy": (3, 4), "medium": (5, 6), "hard": (6, 7)}[difficulty])
    size = min(max(size, draw.given("k", 1) + 1), 30)
    scree = draw.given("scree", draw.shape("scree", (0, 0, 2) if difficulty == "hard" else (0, 0, 1, 2)))
    # The leading components stand apart from the rest, as at the elbow of a scree plot.
    leading = draw.integer(1, min(size - 1, 4))
    rest = draw.numbers(size - leading, 0.3, (11 + 2 * leading) / 10, 0.1, distinct=size < 12)
    sdev = sorted((*draw.numbers(leading, (10 + leading) / 5, 3.4, 0.1, distinct=True), *rest), reverse=True)
    if difficulty == "hard" and draw.shape("standardized", (True, True, False)):
        sdev = [a.rounded(sd * math.sqrt(size / a.squares(sdev)), 3) for sd in sdev]
    else:
        scale = draw.number("1 1 5 10")
        sdev = [scale * sd for sd in sdev]
    k = draw.given("k", draw.shape("k", (1, 2) if difficulty == "easy" else range(2, min(size - 1, 5))))
    threshold = draw.choice(THRESHOLDS, name="threshold")
    g = Summary(sdev=tuple(draw.given("sdev", sdev)), k=k, scree=scree, threshold=threshold)
    draw.prefer(all(abs(share * size - 1) > 0.02 for share in g.shares))
    # Dividing by the number of standardized variables, not by their rounded total, must give the same count.
    draw.prefer(all(abs(share - threshold) > 0.001 for share in g.running))
    draw.insist(scree < 2 or not g.printed)
    return g


FAMILY = a.Family(title="Reading the output of a PCA", settings="studies")
FAMILY.part(share)
FAMILY.part(cumulative)


@FAMILY.part(area="")
def kaiser(g: Summary) -> a.Answer:
    (trap, misread, by), size = g.misreadings()[0], len(g.sdev)
    right, wrong = (sum(x * size > sum(values) for x in values) for values in (g.ranked, misread))
    above_one = sum(sd > 1 for sd in g.sdev) if g.printed and not g.standardized else None
    at_one = a.Wrong("kaiser-at-one", above_one, "counting the variances above 1")
    return a.count(right, a.Wrong(trap, wrong, by), at_one, within=(min(right, 1), size))


@FAMILY.part
def components(g: Summary) -> a.Answer:
    trap, values, by = g.misreadings()[0]
    wrong = 1 + sum(kept < g.threshold * sum(values) for kept in accumulate(values[:-1]))
    return fewest(g, a.Wrong(trap, wrong if g.printed else None, by))
