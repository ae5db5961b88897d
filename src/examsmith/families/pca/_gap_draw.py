"""Drawing a list of eigenvalues, the one to leave out, and a clue that agrees with them."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from examsmith.authoring import Difficulty, Draw, Fraction, rounded
from examsmith.families.pca._gap import CLUES, Gap


def _spectrum(draw: Draw, size: int, total: Fraction) -> list[Fraction]:
    """Descending eigenvalues, each a whole percentage of the total."""
    cuts = [0, *sorted(draw.sample(range(2, 99), size - 1)), 100]
    percents = sorted((high - low for low, high in pairwise(cuts)), reverse=True)
    draw.insist(size > 8 or (len(set(percents)) == size and percents[-1] > 1 and percents[0] < 80))
    return [total * percent / 100 for percent in percents]


def _divided(draw: Draw, amount: Fraction, pieces: int) -> list[Fraction]:
    """Descending pieces that are not far from equal."""
    tilt = draw.decimal(0, 1, 0.1) / pieces
    rest = [
        rounded(amount / pieces * (1 + tilt * (Fraction(pieces - 1, 2) - j)), 2) for j in range(1, pieces)
    ]
    return [amount - sum(rest), *rest]


def _eigenvalues(draw: Draw, size: int, k: int, total: Fraction) -> list[Fraction]:
    """All the eigenvalues, to suit a clue that the user has set."""
    if share := draw.given("share"):
        size = min(max(size, math.ceil(k / share) + 1), 30)
        return _divided(draw, share * total, k) + _divided(draw, (1 - share) * total, size - k)
    if variances := draw.given("variances"):
        kept = draw.decimal(0.4, 0.9, 0.1)
        rest = [kept * variance for variance in sorted(variances, reverse=True)[1:]]
        return [Fraction(sum(variances) - sum(rest)), *rest]
    return _spectrum(draw, size, total)


def _clue(draw: Draw, name: str, known: Sequence[Fraction], missing: Fraction, k: int) -> Any:
    size, total = len(known) + 1, sum(known) + missing or Fraction(1)
    if name == "variances":
        # Variances that are pulled part of the way to their mean have a matrix with these eigenvalues.
        mean, pull = total / size, draw.decimal(0.2, 0.6, 0.1)
        variances = [rounded(mean + pull * (value - mean), 1 if total > 7 else 2) for value in known]
        return tuple(draw.shuffled([*variances, total - sum(variances)]))
    part = sum(sorted(known, reverse=True)[:k]) if name == "share" else missing
    return size if name == "variables" else rounded(part / total, 2)


def sample(draw: Draw, difficulty: Difficulty) -> Gap:
    pinned = draw.pinned
    usual = {"easy": CLUES[:2], "medium": CLUES[1:3], "hard": CLUES[2:]}[difficulty]
    clue = next((c for c in CLUES if c in pinned), "share" if "k" in pinned else draw.shape("clue", usual))
    several = clue == "share" and difficulty == "hard" and not pinned
    k = draw.given("k", draw.shape("k", (2, 3)) if several else None)
    if "known" in pinned:
        known = pinned["known"]
        missing = min(known) * draw.decimal(0.1, 0.9, 0.1)
    else:
        size = draw.shape("size", {"easy": (3, 4), "medium": (4, 5), "hard": (5, 6)}[difficulty])
        size = max(draw.given("variables", size), (k or 1) + 1)
        total = size if clue == "variables" else draw.choice((2, 3, 8, 10, 12, 15, 20, 25, 30, 40, 50))
        known = _eigenvalues(draw, size, k or 1, Fraction(total))
        last = len(known) - 1
        missing = known.pop(
            draw.integer(0, 1) if clue == "missing_share" else draw.integer(min(k or 1, last), last)
        )
    return Gap(known=tuple(known), k=k, **{clue: draw.given(clue, _clue(draw, clue, known, missing, k or 1))})
