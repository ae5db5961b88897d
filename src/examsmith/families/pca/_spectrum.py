"""Shares of variance, for the families that are given every component's variance."""

from functools import cached_property
from itertools import accumulate, count
from typing import Any

from examsmith import authoring as a

THRESHOLDS = [a.Fraction(percent, 100) for percent in (60, 70, 75, 80, 85, 90, 95)]


class Spectrum:
    """What such givens share. They supply `ranked`, the variances from the largest down."""

    k: int
    threshold: a.Fraction
    ranked: Any
    standardized: Any
    # Whether the variances are printed, rather than left to be judged by eye.
    printed: Any

    @cached_property
    def running(self) -> list[a.Fraction]:
        totals = list(accumulate(self.ranked))
        return [kept / totals[-1] for kept in totals]

    def misreadings(self) -> list[tuple[str, Any, str]]:
        """Each trap that takes other numbers for the variances, with those numbers."""
        roots, squares = ([value**power for value in self.ranked] for power in (0.5, 2))
        by_roots = "taking each eigenvalue's square root first"
        return [("sd-share", roots, by_roots), ("squared-eigen", squares, "squaring each eigenvalue first")]

    def kept(self, components: int) -> str:
        """Their running share, with enough decimals to show on which side of the threshold it lies."""
        share = self.running[components - 1]
        gap = share - self.threshold
        places = next(n for n in count(2) if not gap or (a.rounded(share, n + 2) - self.threshold) * gap > 0)
        return a.pct(share, places)


def _share_of(g: Spectrum, among: slice, *wrongs: a.Wrong) -> a.Answer:
    top, total, size = a.total(g.ranked[among]), a.total(g.ranked), len(g.ranked)
    by_count = f"dividing by the {size} variables, not the total variance, {a.num(a.rounded(total))}"
    return a.proportion(
        top / total if g.printed else None,
        *(a.Wrong(trap, sum(values[among]) / sum(values), by) for trap, values, by in g.misreadings()),
        a.Wrong("divide-by-p", None if g.standardized else top / size, by_count),
        *wrongs,
        also=[top / size] if g.standardized else [],
        unless="a plot with no labels cannot be read so finely",
    )


def share(g: Spectrum) -> a.Answer:
    running, of_kept = g.running[g.k - 1], g.ranked[g.k - 1] / sum(g.ranked[: g.k])
    too_many = a.Wrong("single-vs-cumulative", running, f"giving the total up to PC{g.k}, not its own share")
    too_few = a.Wrong("retained-total", of_kept if g.k > 1 else None, f"dividing by the total up to PC{g.k}")
    return _share_of(g, slice(g.k - 1, g.k), too_many, too_few)


def cumulative(g: Spectrum) -> a.Answer:
    own = a.Wrong("single-vs-cumulative", share(g).value, f"giving the share of PC{g.k} alone")
    answer = _share_of(g, slice(g.k), own)
    answer.follows, answer.repeats = ["share"], "share" if g.k == 1 else None
    return answer


def fewest(g: Spectrum, *wrongs: a.Wrong) -> a.Answer:
    """The fewest components whose running share is at least the threshold."""
    m = 1 + sum(share < g.threshold for share in g.running)
    by = f"stopping at {g.kept(m - 1)}, which is under {a.pct(g.threshold)}"
    return a.count(m, *wrongs, a.Wrong("stop-short", m - 1 or None, by), within=(1, len(g.running)))


def components(g: Spectrum) -> a.Answer:
    """`fewest`, for shares that may meet the threshold exactly."""
    further = g.running.index(g.threshold) + 2 if g.threshold in g.running[:-1] else None
    by = f"going on from a share of exactly {a.pct(g.threshold)}"
    return fewest(g, a.Wrong("strict-threshold", further, by))
