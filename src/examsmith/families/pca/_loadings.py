"""The givens of pca-loadings: two components' loadings, and what is asked with them."""

import math

from examsmith import authoring as a

CASES = "PQRST"
# How far loadings that were rounded for print may be from unit length and from a right angle.
ROUNDING = 0.03


class Loadings(a.Givens):
    pc1: a.Numbers = a.given("PC1's loadings, all but the last", at_least=-1, at_most=1, size=(1, 5))
    pc2: a.Numbers = a.given("PC2's loadings, all of them", at_least=-1, at_most=1, size=(2, 6))
    eigenvalue: a.Fraction = a.given("The variance of PC1", at_least=1)
    variable: int = a.given("The variable asked about, other than the last", at_least=1)
    observation: a.Numbers = a.given("A case's values: standardized, unless means are set", size="pc2")
    means: a.Numbers | None = a.given("The variables' means", default=None, size="pc2")
    deviations: a.Numbers | None = a.given("Their standard deviations", default=None, above=0, size="pc2")
    scores: a.Matrix = a.given("Each biplot case's PC1 and PC2 scores", size=(2, len(CASES)), columns=2)

    def validate(self) -> None:
        size = len(self.pc2)
        a.require(len(self.pc1) == size - 1, "pc1", f"needs {size - 1} numbers, one fewer than pc2")
        a.require((self.means is None) == (self.deviations is None), "means", "and deviations go together")
        a.require(self.variable < size, "variable", f"must be below {size}: the last loading is not given")
        a.require(a.squares(self.pc1) <= 1, "pc1", "has squares that add to more than 1")
        a.require(abs(a.squares(self.pc2) - 1) <= ROUNDING, "pc2", "must have squares that add to 1")
        overlap = a.dot(self.whole, self.pc2)
        a.require(abs(overlap) <= ROUNDING, "pc1", "cannot be completed so that it is orthogonal to pc2")
        largest = max(1 - a.squares(self.pc1), *(loading**2 for loading in self.pc1))
        a.require(self.eigenvalue * largest <= 1, "eigenvalue", "would give a correlation with PC1 above 1")

    def derive(self) -> None:
        # The dot product of the two components, without the last variable.
        self.partial = a.dot(self.pc1, self.pc2[:-1])
        # PC1's last loading, with the sign that makes the components orthogonal; positive if either does.
        self.last = a.sqrt(1 - a.squares(self.pc1)) * (-1 if self.partial * self.pc2[-1] > 0 else 1)
        # All of PC1's loadings, as they are printed.
        self.whole = (*self.pc1, self.last if isinstance(self.last, a.Fraction) else a.rounded(self.last, 4))
        # Whether the last loading's sign is left to be found from the right angle, which must settle it.
        self.sign_hidden = len(self.pc2) >= 5 and abs(self.partial * self.pc2[-1]) > 0.01

        self.centred = a.differences(self.observation, self.means) if self.means else self.observation
        self.standardized = tuple(map(a.ratio, self.centred, self.deviations or (1,) * len(self.pc2)))

        # Each case's standardized value of the asked variable, as two components estimate it.
        self.fitted = a.times(self.scores, (self.pc1[self.variable - 1], self.pc2[self.variable - 1]))
        # Where each variable's arrow ends, and the case that is nearest to the asked one's.
        self.tips = [(3 * x, 3 * y) for x, y in a.xy(self.whole, self.pc2)]
        gaps = [math.dist(scores, self.tips[self.variable - 1]) for scores in self.scores]
        self.nearest = gaps.index(min(gaps))

    def biplot(self, names: tuple[str, ...], hide_last: bool) -> a.Figure:
        return a.biplot(self.tips[: -1 if hide_last else None], names, self.scores, CASES)
