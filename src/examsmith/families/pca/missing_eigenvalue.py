"""An eigenvalue that is missing from a list, found from what is known of the total variance."""

import math
from itertools import accumulate, pairwise
from typing import Any

from examsmith import authoring as a

CLUES = ("variables", "variances", "share", "missing_share")


class Gap(a.Givens):
    known: a.Numbers = a.given("Every eigenvalue but one", at_least=0, size=(1, 29))
    variables: int | None = a.given("One clue: this many standardized", default=None, at_least=2, at_most=30)
    variances: a.Numbers | None = a.given("Or: their variances", default=None, at_least=0, size=(2, 30))
    share: a.Fraction | None = a.given("Or: the share of the first k", default=None, above=0, at_most=1)
    k: int | None = a.given("The known components that it covers", default=None, place_in="known")
    missing_share: a.Fraction | None = a.given("Or: the missing one's", default=None, at_least=0, below=1)

    def validate(self) -> None:
        clues, size = [name for name in CLUES if getattr(self, name) is not None], len(self.known) + 1
        a.require(len(clues) == 1, a.listed(clues or CLUES), "each fix the total variance: set exactly one")
        a.require(self.k is None or self.share, "k", f"goes with share, not with {clues[0]}")
        variables = len(self.variances) if self.variances else self.variables
        a.require(variables in (None, size), clues[0], f"must cover {size} variables, one more than known")
        a.require(self.total > 0, f"known and {clues[0]}", "leave no variance to share")
        a.require(self.missing >= 0, "known", f"adds to more than the total variance that {clues[0]} gives")
        cause = "is too small: it would make the missing eigenvalue one of those that it covers"
        a.require(not self.share or self.missing <= self.covered[-1], "share", cause)
        # Schur's theorem: the largest j eigenvalues add to at least the largest j variances.
        sums = zip(accumulate(self.ranked), accumulate(sorted(self.variances or ())[::-1]), strict=False)
        cause = "are more unequal than the eigenvalues, which no covariance matrix allows"
        a.require(all(kept >= diagonal for kept, diagonal in sums), "variances", cause)

    def derive(self) -> None:
        self.covered = sorted(self.known, reverse=True)[: self.k or 1]
        if self.share is not None:
            self.total = sum(self.covered) / self.share
        elif self.missing_share is not None:
            self.total = sum(self.known) / (1 - self.missing_share)
        else:
            self.total = a.Fraction(sum(self.variances) if self.variances else len(self.known) + 1)
        self.missing = self.total - sum(self.known)
        self.ranked = sorted((*self.known, self.missing), reverse=True)
        # The missing eigenvalue's rank, from 0.
        self.place = sum(value >= self.missing for value in self.known)
        # The component whose share is asked, from 0: one whose share is not given.
        self.asked = self.place if self.missing_share is None else int(self.place == 0)


def divided(draw: a.Draw, amount: a.Fraction, pieces: int) -> list[a.Fraction]:
    """Descending pieces that are not far from equal."""
    tilt = draw.decimal(0, 1, 0.1) / pieces
    rest = [a.rounded(amount / pieces * (1 + tilt * (pieces - 1 - 2 * j) / 2), 2) for j in range(1, pieces)]
    return [amount - sum(rest), *rest]


def spectrum(draw: a.Draw, size: int, k: int, total: a.Fraction) -> list[a.Fraction]:
    """Descending eigenvalues: whole percentages of the total, unless they must suit a clue that is set."""
    if share := draw.given("share"):
        size = min(max(size, math.ceil(k / share) + 1), 30)
        return divided(draw, share * total, k) + divided(draw, (1 - share) * total, size - k)
    if variances := draw.given("variances"):
        kept = draw.decimal(0.4, 0.9, 0.1)
        rest = [kept * variance for variance in sorted(variances, reverse=True)[1:]]
        return [a.total(variances) - sum(rest), *rest]
    cuts = [0, *sorted(draw.sample(range(2, 99), size - 1)), 100]
    percents = sorted((high - low for low, high in pairwise(cuts)), reverse=True)
    draw.insist(size > 8 or (len(set(percents)) == size and percents[-1] > 1 and percents[0] < 80))
    return [total * percent / 100 for percent in percents]


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Gap:
    usual = draw.shape("clue", {"easy": CLUES[:2], "medium": CLUES[1:3], "hard": CLUES[2:]}[difficulty])
    clue = next((c for c in CLUES if c in draw.pinned), "share" if "k" in draw.pinned else usual)
    several = clue == "share" and difficulty == "hard" and not draw.pinned
    k = draw.given("k", draw.shape("k", (2, 3)) if several else None)
    if known := draw.given("known"):
        missing = min(known) * draw.decimal(0.1, 0.9, 0.1)
    else:
        size = draw.shape("size", {"easy": (3, 4), "medium": (4, 5), "hard": (5, 6)}[difficulty])
        size = max(draw.given("variables", size), (k or 1) + 1)
        total = a.Fraction(size) if clue == "variables" else draw.number("2 3 7 9 12 14 17 23 26 35 48")
        known = spectrum(draw, size, k or 1, total)
        missing = known.pop(draw.integer(*((0, 1) if clue == "missing_share" else (k or 1, len(known) - 1))))
    size, total, pull = len(known) + 1, sum(known) + missing or a.Fraction(1), draw.decimal(0.2, 0.6, 0.1)
    # Variances that are pulled part of the way to their mean have a matrix with these eigenvalues.
    places = 1 if total > 7 else 2
    variances = [a.rounded(pull * value + (1 - pull) * total / size, places) for value in known]
    clues: dict[str, Any] = {
        "variables": size,
        "variances": draw.shuffled([*variances, total - sum(variances)]),
        "share": a.rounded(sum(sorted(known, reverse=True)[: k or 1]) / total, 2),
        "missing_share": a.rounded(missing / total, 2),
    }
    return Gap(known=tuple(known), k=k, **{clue: draw.given(clue, clues[clue])})


FAMILY = a.Family(title="A missing eigenvalue", settings="studies")


@FAMILY.part(exam=False)
def total(g: Gap) -> a.Answer:
    known, size, share = a.total(g.known), len(g.ranked), g.share or g.missing_share or 0
    by_share = f"taking the total to be {a.num(known)}, the sum of the known eigenvalues, over {a.pct(share)}"
    return a.magnitude(
        g.total,
        a.Wrong("divide-by-p", None if g.variables else size, f"taking the total variance to be {size}"),
        a.Wrong("share-mismatch", a.ratio(known, share), by_share),
        a.Wrong("retained-total", known, f"taking the known eigenvalues' sum, {a.num(known)}, as the total"),
    )


@FAMILY.part(follows=["total"])
def missing(g: Gap) -> a.Answer:
    (*totals, short), known = total(g).wrongs, a.total(g.known)
    then, left = f", and then subtracting {a.num(known)}", g.total - sum(g.covered)
    variance = sorted(g.variances, reverse=True)[g.place] if g.variances else None
    return a.number(
        g.missing,
        *(a.Wrong(trap, value - known, by + then) for trap, value, by in totals if value and value > known),
        short._replace(value=g.missing_share and g.missing_share * known),
        a.Wrong("single-vs-cumulative", g.share and left, f"giving all that is left after PC{g.k or 1}"),
        a.Wrong("diagonal-eigen", variance, "giving the variable's variance that has the same rank"),
        # The table is in descending order, so only a value between its neighbours is possible.
        within=((*g.ranked, 0)[g.place + 1], (None, *g.ranked)[g.place]),
    )


@FAMILY.part(follows=["total", "missing"])
def proportion(g: Gap) -> a.Answer:
    value = g.ranked[g.asked]
    wrongs = a.carried(total(g).wrongs, lambda whole: value / whole)
    return a.proportion(value / g.total, *wrongs)
