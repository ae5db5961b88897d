"""The givens of missing-eigenvalue: the known eigenvalues, and one clue to their total."""

from functools import cached_property
from itertools import accumulate

from examsmith.authoring import Fraction, Givens, Numbers, given, listed, require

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
