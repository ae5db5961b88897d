"""The givens of missing-eigenvalue, and how they are drawn."""

import math
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any

from examsmith.authoring import Difficulty, Draw, Fraction, Givens, Numbers, given, listed, require, rounded

CLUES = ("variables", "variances", "share", "missing_share")


class Gap(Givens):
    known: Numbers = given("Every eigenvalue but one", at_least=0, size=(1, 29))
    variables: int | None = given(
        "One clue: the number of standardized variables", default=None, at_least=2, at_most=30
    )
    variances: Numbers | None = given("Or: the variables' variances", default=None, at_least=0, size=(2, 30))
    share: Fraction | None = given(
        "Or: the share of the first k components", default=None, above=0, at_most=1
    )
    k: int | None = given(
        "How many components that share covers, all of them known", default=None, at_least=1, at_most=29
    )
    missing_share: Fraction | None = given("Or: the missing one's share", default=None, at_least=0, below=1)

    def validate(self) -> None:
        clues = [name for name in CLUES if getattr(self, name) is not None]
        require(len(clues) == 1, listed(clues or CLUES), "each fix the total variance: set exactly one")
        require(self.k is None or self.share, "k", f"goes with share, not with {clues[0]}")
        require(self.covered < self.size, "k", f"is past the last of {len(self.known)} known eigenvalues")
        variables = len(self.variances) if self.variances else self.variables
        wanted = f"must cover {self.size} variables, one more than the eigenvalues in known"
        require(variables in (None, self.size), clues[0], wanted)
        require(self.total > 0, f"known and {clues[0]}", "leave no variance to share")
        require(self.missing >= 0, "known", f"adds to more than the total variance that {clues[0]} gives")
        if self.share:
            cause = "is too small: it would make the missing eigenvalue one of those that it covers"
            require(self.missing <= self.shown[self.covered - 1], "share", cause)
        if self.variances:
            # Schur's theorem: the largest j eigenvalues add to at least the largest j variances.
            sums = zip(accumulate(self.ranked), accumulate(sorted(self.variances)[::-1]), strict=True)
            cause = "are more unequal than the eigenvalues, which no covariance matrix allows"
            require(all(kept >= diagonal for kept, diagonal in sums), "variances", cause)

    @property
    def clue(self) -> str:
        return next(name for name in CLUES if getattr(self, name) is not None)

    @property
    def size(self) -> int:
        return len(self.known) + 1

    @property
    def covered(self) -> int:
        return self.k or 1

    @cached_property
    def shown(self) -> list[Fraction]:
        return sorted(self.known, reverse=True)

    @cached_property
    def subtotal(self) -> Fraction:
        return sum(self.known, Fraction(0))

    @cached_property
    def total(self) -> Fraction:
        if self.share is not None:
            return sum(self.shown[: self.covered]) / self.share
        if self.missing_share is not None:
            return self.subtotal / (1 - self.missing_share)
        return Fraction(sum(self.variances) if self.variances else self.size)

    @cached_property
    def missing(self) -> Fraction:
        return self.total - self.subtotal

    @cached_property
    def place(self) -> int:
        """The missing eigenvalue's rank, from 0."""
        return sum(value >= self.missing for value in self.known)

    @cached_property
    def ranked(self) -> list[Fraction]:
        return sorted((*self.known, self.missing), reverse=True)

    @property
    def asked(self) -> int:
        """The component whose share is asked, from 0: one whose share is not given."""
        return self.place if self.missing_share is None else int(self.place == 0)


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
