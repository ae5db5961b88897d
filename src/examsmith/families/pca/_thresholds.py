"""Comparing a share of variance with a threshold, in prose."""

from itertools import count

from examsmith.authoring import Fraction, pct, rounded


def pct_beside(share: Fraction, threshold: Fraction) -> str:
    """The share as a percentage, with enough decimals to show on which side of the threshold it lies."""
    gap = share - threshold
    places = next(n for n in count(2) if not gap or (rounded(share, n + 2) - threshold) * gap > 0)
    return pct(share, places)
