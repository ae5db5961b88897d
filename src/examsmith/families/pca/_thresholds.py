"""Comparing running shares of the variance with a threshold."""

import itertools
from collections.abc import Sequence

from examsmith.authoring import Answer, Fraction, Wrong, count, pct, rounded


def pct_beside(share: Fraction, threshold: Fraction) -> str:
    """The share as a percentage, with enough decimals to show on which side of the threshold it lies."""
    gap = share - threshold
    places = next(n for n in itertools.count(2) if not gap or (rounded(share, n + 2) - threshold) * gap > 0)
    return pct(share, places)


def components_needed(
    running: Sequence[Fraction], threshold: Fraction, follows: Sequence[str] = ()
) -> Answer:
    """The fewest components whose running share is at least the threshold, with its traps."""
    needed = next(m for m, share in enumerate(running, 1) if share >= threshold)
    wrongs = []
    if running[needed - 1] == threshold and needed < len(running):
        by = f"going on although the running share is exactly {pct(threshold)}"
        wrongs.append(Wrong("strict-threshold", needed + 1, by))
    if needed > 1:
        by = f"stopping at {pct_beside(running[needed - 2], threshold)}, which is under {pct(threshold)}"
        wrongs.append(Wrong("stop-short", needed - 1, by))
    return count(needed, *wrongs, within=(1, len(running)), follows=follows)
