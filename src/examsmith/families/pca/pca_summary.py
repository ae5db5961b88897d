"""Shares of variance from R's summary of a PCA, or from a scree plot."""

import math
from functools import cached_property
from itertools import accumulate, pairwise

from examsmith.authoring import (
    Answers,
    Axis,
    Curve,
    Difficulty,
    Draw,
    Family,
    Figure,
    Fraction,
    Givens,
    Numbers,
    Points,
    Trap,
    Wrong,
    count,
    given,
    listed,
    num,
    proportion,
    require,
    rounded,
    written,
)
from examsmith.families.pca._r_output import format_column, print_matrix
from examsmith.families.pca._settings import STUDIES

KAISER_AT_ONE = Trap(
    "kaiser-at-one",
    "Kaiser's rule cut at 1",
    "comparing the variances with 1 when the variables are not standardized",
    "The mean of the components' variances is 1 only for standardized variables, so work it out first.",
)
ROWS = ("Standard deviation", "Proportion of Variance", "Cumulative Proportion")


class Summary(Givens):
    sdev: Numbers = given("The components' standard deviations", at_least=0, size=(2, 30))
    k: int = given("The component asked about", default=1, at_least=1, at_most=30)
    scree: int = given("1 for a scree plot, where its labels fit", default=0, at_least=0, at_most=1)

    def validate(self) -> None:
        require(any(self.sdev), "sdev", "are all zero, so there is no variance to share")
        require(self.k <= len(self.sdev), "k", f"is past the last of {len(self.sdev)} components")

    @cached_property
    def ranked(self) -> list[Fraction]:
        return sorted(self.sdev, reverse=True)

    @cached_property
    def variances(self) -> list[Fraction]:
        return [sd**2 for sd in self.ranked]

    @cached_property
    def total(self) -> Fraction:
        return sum(self.variances, Fraction(0))

    @cached_property
    def standardized(self) -> bool:
        """The variances add to their number, but for the rounding of the standard deviations."""
        return abs(self.total / len(self.sdev) - 1) < 0.0005

    @property
    def plotted(self) -> bool:
        return bool(self.scree) and len(self.sdev) <= 10 and all(sd == rounded(sd, 2) for sd in self.sdev)

    @cached_property
    def columns(self) -> dict[str, list[float]]:
        shares = [variance / self.total for variance in self.variances]
        return {
            f"PC{j}": [float(sd), float(rounded(share, 5)), float(rounded(running, 5))]
            for j, (sd, share, running) in enumerate(
                zip(self.ranked, shares, accumulate(shares), strict=True), 1
            )
        }

    @property
    def printed_in_full(self) -> bool:
        return [Fraction(format_column(column)[0]) for column in self.columns.values()] == self.ranked

    def printout(self, blank: bool) -> str:
        """Enough is blanked out that no answer is a sum or difference of printed proportions."""
        size = len(self.sdev)
        shares = range(size) if self.k == size else range(self.k + 1)
        blanks = [(1, j) for j in shares] + [(2, j) for j in range(size - (self.k < size))]
        return "Importance of components:\n" + print_matrix(ROWS, self.columns, blanks if blank else ())

    def scree_plot(self) -> Figure:
        points = tuple((j, float(variance)) for j, variance in enumerate(self.variances, 1))
        return Figure(
            alt=f"A scree plot. From PC1 on, the components' variances are {listed(self.variances)}.",
            x=Axis("Component", 0.5, len(points) + 0.7, tuple(j for j, _ in points), tuple(self.columns)),
            y=Axis("Variance", 0, 1.15 * points[0][1]),
            layers=(Curve(points), Points(points, labels=tuple(map(num, self.variances)))),
        )


def sample(draw: Draw, difficulty: Difficulty) -> Summary:
    size = draw.shape("size", {"easy": (3,), "medium": (4, 5), "hard": (5, 6)}[difficulty])
    size = min(max(size, draw.given("k", 1) + 1), 30)
    scree = draw.given("scree", draw.shape("scree", (0, 0, 1)) if difficulty != "hard" else 0)
    # The leading components stand apart from the rest, as at the elbow of a scree plot.
    leading = draw.integer(1, min(size - 1, 3))
    tenths = sorted(
        (draw.integer(*((20, 32) if j < leading else (3, 19))) for j in range(size)), reverse=True
    )
    draw.insist(all(a > b for a, b in pairwise(tenths)))
    if difficulty == "hard" and not scree and draw.shape("standardized", (True, True, False)):
        scale = math.sqrt(size / sum(tenth**2 for tenth in tenths))
        sdev = [rounded(scale * tenth, 3) for tenth in tenths]
    else:
        step = Fraction(draw.choice((1, 1, 5, 10)), 10)
        sdev = [step * tenth for tenth in tenths]
    k = draw.shape("k", (1, 2) if difficulty == "easy" else range(2, min(size - 1, 5)))
    g = Summary(sdev=tuple(draw.given("sdev", sdev)), k=draw.given("k", k), scree=scree)
    if "sdev" not in draw.pinned:
        draw.insist(all(abs(variance * size / g.total - 1) > 0.02 for variance in g.variances))
    return g


def solve(g: Summary) -> Answers:
    size, k = len(g.sdev), g.k
    share, cumulative = g.variances[k - 1] / g.total, sum(g.variances[:k]) / g.total
    # The table's standard deviations need squaring, and the plot's variances do not.
    trap, misread, by = (
        ("squared-eigen", [variance**2 for variance in g.variances], "squaring the plotted variances")
        if g.plotted
        else ("sd-share", g.ranked, "using the standard deviations without squaring them")
    )

    def above_mean(values: list[Fraction]) -> int:
        mean = sum(values) / size
        return sum(value > mean for value in values)

    def with_count(variance: Fraction) -> list[Fraction]:
        """Standardized variables let a student divide by their number."""
        return [variance / size] if g.standardized else []

    return {
        "share": proportion(
            share,
            Wrong(trap, misread[k - 1] / sum(misread), by),
            Wrong("single-vs-cumulative", cumulative, f"giving the running total up to PC{k}"),
            also=with_count(share * g.total),
        ),
        "cumulative": proportion(
            cumulative,
            Wrong(trap, sum(misread[:k]) / sum(misread), by),
            Wrong("single-vs-cumulative", share, f"giving the share of PC{k} alone"),
            also=with_count(cumulative * g.total),
            follows=["share"],
            repeats="share" if k == 1 else None,
        ),
        "kaiser": count(
            above_mean(g.variances),
            Wrong(trap, above_mean(misread), by),
            Wrong(
                "kaiser-at-one",
                None if g.standardized else sum(variance > 1 for variance in g.variances),
                "counting the variances above 1",
            ),
            within=(0, size),
        ),
        "explain": written(),
    }


FAMILY = Family(
    name="pca-summary",
    topic="pca",
    title="Reading the output of a PCA",
    givens=Summary,
    sample=sample,
    solve=solve,
    parts=("share", "cumulative", "kaiser", "explain"),
    traps=("sd-share", "single-vs-cumulative", "squared-eigen", KAISER_AT_ONE),
    asks={
        "easy": ["share kaiser", "cumulative kaiser"],
        "medium": ["share cumulative", "share cumulative kaiser", "cumulative kaiser"],
        "hard": ["share cumulative kaiser", "cumulative kaiser"],
    },
    settings=STUDIES,
)
