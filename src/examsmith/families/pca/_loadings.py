"""The givens of pca-loadings: two components' loadings, and what is asked with them."""

import math
from functools import cached_property

from examsmith.authoring import (
    Arrow,
    Axis,
    Exact,
    Figure,
    Fraction,
    Givens,
    Matrix,
    Numbers,
    Points,
    dec,
    given,
    listed,
    num,
    require,
    rounded,
    sqrt,
)
from examsmith.families.pca._vectors import dot

CASES = "PQRS"
# How far loadings that were rounded for print may be from unit length and from a right angle.
ROUNDING = 0.03
ARROW_SCALE = 2
# With this many variables, the student finds the sign of the missing loading too.
SIGN_HIDDEN_FROM = 5


class Loadings(Givens):
    pc1: Numbers = given("PC1's loadings, all but the last variable's", at_least=-1, at_most=1, size=(1, 5))
    pc2: Numbers = given("PC2's loadings, all of them", at_least=-1, at_most=1, size=(2, 6))
    eigenvalue: Fraction = given("The variance of PC1", at_least=1)
    variable: int = given("The variable asked about, other than the last", at_least=1)
    observation: Numbers = given("A case's values: standardized, unless means are set", size=(2, 6))
    means: Numbers | None = given("The variables' means", default=None, size=(2, 6))
    deviations: Numbers | None = given("Their standard deviations", default=None, above=0, size=(2, 6))
    scores: Matrix = given("The biplot's cases, a row each: PC1 score, PC2 score", size=(2, len(CASES)))

    def validate(self) -> None:
        size = len(self.pc2)
        require(len(self.pc1) == size - 1, "pc1", f"needs {size - 1} numbers, one fewer than pc2")
        for name in ("deviations", "means", "observation"):
            require(
                len(getattr(self, name) or self.pc2) == size, name, f"needs {size} numbers, one a variable"
            )
        require((self.means is None) == (self.deviations is None), "means", "and deviations go together")
        require(len(self.scores[0]) == 2, "scores", "needs two numbers in each row")
        require(self.variable < size, "variable", f"must be below {size}: the last loading is not given")
        require(self.remainder >= 0, "pc1", "has squares that add to more than 1")
        require(abs(dot(self.pc2, self.pc2) - 1) <= ROUNDING, "pc2", "must have squares that add to 1")
        require(abs(self.overlap) <= ROUNDING, "pc1", "cannot be completed so that it is orthogonal to pc2")
        require(self.eigenvalue <= size, "eigenvalue", f"is above the total variance of {size} variables")
        largest = max(self.remainder, *(loading**2 for loading in self.pc1))
        require(self.eigenvalue * largest <= 1, "eigenvalue", "would give a correlation with PC1 above 1")

    @property
    def cases(self) -> str:
        """A letter for each case in the biplot."""
        return CASES[: len(self.scores)]

    @cached_property
    def remainder(self) -> Fraction:
        """The square of the last loading."""
        return Fraction(1 - dot(self.pc1, self.pc1))

    @cached_property
    def partial(self) -> Fraction:
        """The dot product of the two components, without the last variable."""
        return Fraction(dot(self.pc1, self.pc2[:-1]))

    @cached_property
    def last(self) -> Exact:
        """PC1's last loading, with the sign that makes the components orthogonal; positive if either does."""
        return sqrt(self.remainder) * (-1 if self.partial * self.pc2[-1] > 0 else 1)

    @property
    def sign_hidden(self) -> bool:
        """Whether the last loading's sign is left to be found from the right angle, which must settle it."""
        return len(self.pc2) >= SIGN_HIDDEN_FROM and abs(self.partial * self.pc2[-1]) > 0.01

    def last_to(self, places: int) -> Fraction:
        """The last loading: exact if it is rational, and otherwise rounded."""
        return self.last if isinstance(self.last, Fraction) else rounded(self.last, places)

    @cached_property
    def overlap(self) -> Fraction:
        return self.partial + self.last_to(24) * self.pc2[-1]

    @property
    def shared(self) -> Matrix:
        """The covariances that PC1 accounts for, over its variance. Only their signs are used."""
        pc1 = (*self.pc1, self.last_to(4))
        return tuple(tuple(a * b for b in pc1) for a in pc1)

    @cached_property
    def centred(self) -> Numbers:
        means = self.means or (Fraction(0),) * len(self.observation)
        return tuple(value - mean for value, mean in zip(self.observation, means, strict=True))

    @cached_property
    def standardized(self) -> Numbers:
        deviations = self.deviations or (Fraction(1),) * len(self.observation)
        return tuple(value / sd for value, sd in zip(self.centred, deviations, strict=True))

    @cached_property
    def arrow(self) -> tuple[Fraction, Fraction]:
        """The loadings of the variable that is asked about."""
        return self.pc1[self.variable - 1], self.pc2[self.variable - 1]

    @cached_property
    def fitted(self) -> list[Fraction]:
        """Each case's standardized value of that variable, as two components estimate it."""
        return [dot(scores, self.arrow) for scores in self.scores]

    @cached_property
    def distances(self) -> list[float]:
        """From each case to the tip of that variable's arrow, as drawn."""
        return [math.dist(scores, self.tips[self.variable - 1]) for scores in self.scores]

    @cached_property
    def tips(self) -> list[tuple[float, float]]:
        """Where each variable's arrow ends."""
        pairs = zip((*self.pc1, self.last), self.pc2, strict=True)
        return [(ARROW_SCALE * float(a), ARROW_SCALE * float(b)) for a, b in pairs]

    def padded(self, loading: Fraction) -> str:
        """A loading with as many decimals as the others, so that a column lines up."""
        every = (*self.pc1, *self.pc2, loading)
        places = next((n for n in range(2, 9) if all(entry == rounded(entry, n) for entry in every)), None)
        return dec(loading, places) if places else num(loading)

    def biplot(self, names: tuple[str, ...], hide_last: bool) -> Figure:
        tips = self.tips[:-1] if hide_last else self.tips
        points = tuple((float(x), float(y)) for x, y in self.scores)
        # The statement gives the scores, since an arrow would often cross so long a label.
        labels = tuple(self.cases)
        reach = math.ceil(2.5 * max(abs(entry) for point in (*tips, *points) for entry in point)) / 2
        return Figure(
            alt=f"A biplot, with an arrow along each variable's loadings and the points {listed(labels)}.",
            x=Axis("PC1", -reach, reach),
            y=Axis("PC2", -reach, reach),
            layers=(*map(Arrow, tips, names), Points(points, labels=labels)),
            equal_scales=True,
        )
