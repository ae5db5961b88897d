"""An eigenvalue that is missing from a list, found from what is known of the total variance."""

from functools import cached_property
from itertools import accumulate

from examsmith.authoring import (
    Answers,
    Difficulty,
    Draw,
    Family,
    Fraction,
    Givens,
    Numbers,
    Trap,
    Wrong,
    given,
    listed,
    num,
    number,
    pct,
    proportion,
    ratio,
    require,
    rounded,
    written,
)
from examsmith.families.pca._settings import STUDIES

SHARE_MISMATCH = Trap(
    "share-mismatch",
    "Share paired with the wrong variance",
    "dividing a variance by a share that belongs to other components",
    "The total is a variance over its own share, so check that both cover the same components.",
)
CLUES = ("variables", "variances", "share", "missing_share")


class Gap(Givens):
    known: Numbers = given("Every eigenvalue but one", at_least=0, size=(1, 29))
    variables: int | None = given("One clue: the number of standardized variables", default=None)
    variances: Numbers | None = given("Or: the variables' variances", default=None, at_least=0, size=(2, 30))
    share: Fraction | None = given(
        "Or: the share of the first k components", default=None, above=0, at_most=1
    )
    k: int | None = given(
        "How many components that share covers, all of them known", default=None, at_least=1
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
    percents = sorted((cuts[j + 1] - cuts[j] for j in range(size)), reverse=True)
    draw.insist(len(set(percents)) == size and percents[-1] > 1 and percents[0] < 80)
    return [total * percent / 100 for percent in percents]


def sample(draw: Draw, difficulty: Difficulty) -> Gap:
    pinned = draw.pinned
    usual = {"easy": CLUES[:2], "medium": CLUES[1:3], "hard": CLUES[2:]}[difficulty]
    clue = next((c for c in CLUES if c in pinned), "share" if "k" in pinned else draw.shape("clue", usual))
    size = draw.shape("size", {"easy": (3, 4), "medium": (4, 5), "hard": (5, 6)}[difficulty])
    size = len(pinned["variances"]) if "variances" in pinned else draw.given("variables", size)
    size = len(pinned["known"]) + 1 if "known" in pinned else max(size, draw.given("k", 1) + 1)
    require(size <= 30, "k" if clue == "share" else clue, "is too large: the limit is 30 components")
    total = Fraction(size if clue == "variables" else draw.choice((2, 3, 8, 10, 12, 15, 20, 25, 30, 40, 50)))
    k = draw.given("k", draw.shape("k", (2, 3)) if difficulty == "hard" and "share" not in pinned else None)
    k = k if clue == "share" else None
    ranked = _spectrum(draw, size, sum(draw.given("variances", [total])))
    place = draw.integer(0, 1) if clue == "missing_share" else draw.integer(k or 1, size - 1)
    missing = ranked.pop(place)
    if "share" in pinned and "known" not in pinned:
        # The components past the share's k divide what it leaves, in proportion to what was drawn.
        top = k or 1
        left = (1 / pinned["share"] - 1) * sum(ranked[:top]) / (sum(ranked[top:]) + missing)
        ranked[top:] = [rounded(left * value, 2) for value in ranked[top:]]
    known = tuple(draw.given("known", ranked))
    if "known" in pinned:
        missing = size - sum(known) if clue == "variables" else min(known) * draw.decimal(0.1, 0.9, 0.1)
    total = sum(known) + missing or Fraction(1)
    # Variances that are pulled part of the way to their mean always have a matrix with these eigenvalues.
    pull = draw.decimal(0.2, 0.6, 0.1)
    variances = [
        rounded(total / size + pull * (value - total / size), 1 if total > 7 else 2) for value in known
    ]
    clues = {
        "variables": size,
        "variances": tuple(draw.shuffled([*variances, total - sum(variances)])),
        "share": rounded(sum(sorted(known, reverse=True)[: k or 1]) / total, 2),
        "missing_share": rounded(missing / total, 2),
    }
    return Gap(known=known, k=k, **{clue: draw.given(clue, clues[clue])})  # type: ignore[arg-type]


def solve(g: Gap) -> Answers:
    top = sum(g.shown[: g.covered])
    totals = [
        Wrong(
            "divide-by-p",
            None if g.variables else g.size,
            f"taking the total to be {g.size}, the number of variables",
        ),
        Wrong(
            "share-mismatch",
            ratio(g.subtotal, g.share or g.missing_share),
            f"dividing {num(g.subtotal)}, the sum of the known eigenvalues, by "
            f"{pct(g.share or g.missing_share or 0)}",
        ),
    ]
    shown = Wrong(
        "retained-total", g.subtotal, f"taking the known eigenvalues' sum, {num(g.subtotal)}, as the total"
    )
    value = g.ranked[g.asked]
    return {
        "total": number(g.total, *totals, shown, within=(0, None)),
        "missing": number(
            g.missing,
            *(
                Wrong(trap, total - g.subtotal, by)
                for trap, total, by in totals
                if total and total > g.subtotal
            ),
            Wrong("retained-total", g.missing_share and g.missing_share * g.subtotal, shown.by),
            Wrong(
                "single-vs-cumulative",
                g.total - top if g.share else None,
                f"giving all the variance that is left after PC{g.covered}",
            ),
            Wrong(
                "diagonal-eigen",
                sorted(g.variances, reverse=True)[g.place] if g.variances else None,
                "giving the variable's variance that has the same rank",
            ),
            within=(0, None),
            follows=["total"],
        ),
        "proportion": proportion(
            value / g.total,
            Wrong(
                "divide-by-p", value / g.size, f"dividing {num(value)} by {g.size}, the number of variables"
            ),
            Wrong("retained-total", ratio(value, g.subtotal), shown.by),
            follows=["total", "missing"],
        ),
        "explain": written(),
    }


FAMILY = Family(
    name="missing-eigenvalue",
    topic="pca",
    title="A missing eigenvalue",
    givens=Gap,
    sample=sample,
    solve=solve,
    parts=("total", "missing", "proportion", "explain"),
    traps=("divide-by-p", "retained-total", SHARE_MISMATCH, "single-vs-cumulative", "diagonal-eigen"),
    asks={
        "easy": ["total missing", "total missing proportion"],
        "medium": ["total missing proportion", "missing proportion"],
        "hard": ["missing proportion"],
    },
    settings=STUDIES,
)
