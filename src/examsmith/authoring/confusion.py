"""The four cells of a confusion matrix, and the rates that they give."""

from fractions import Fraction
from typing import Self

from examsmith.authoring.exact import ratio

Cell = int | Fraction


class Confusion:
    """Counts of cases, or shares of them. A rate that would divide by zero is None."""

    def __init__(self, tp: Cell, fn: Cell, fp: Cell, tn: Cell) -> None:
        self.tp, self.fn, self.fp, self.tn = self.cells = tp, fn, fp, tn
        self.positives, self.negatives, self.flagged, self.cleared = tp + fn, fp + tn, tp + fp, fn + tn
        self.total = total = sum(self.cells)
        self.sensitivity, self.specificity = ratio(tp, self.positives), ratio(tn, self.negatives)
        self.precision, self.npv = ratio(tp, self.flagged), ratio(tn, self.cleared)
        self.accuracy, self.prevalence = ratio(tp + tn, total), ratio(self.positives, total)
        pairs = self.positives * self.negatives
        self.balanced_accuracy = ratio(tp * self.negatives + tn * self.positives, 2 * pairs)
        self.no_information_rate = ratio(max(self.positives, self.negatives), total)
        # The agreement expected if the same number of flags were handed out at random.
        by_chance = self.positives * self.flagged + self.negatives * self.cleared
        self.chance_accuracy = ratio(by_chance, total**2)
        self.kappa = ratio((tp + tn) * total - by_chance, total**2 - by_chance)

    @classmethod
    def from_rates(cls, prevalence: Fraction, sensitivity: Fraction, specificity: Fraction) -> Self:
        """Each cell's share of all the cases."""
        tp, tn = prevalence * sensitivity, (1 - prevalence) * specificity
        return cls(tp, prevalence - tp, 1 - prevalence - tn, tn)
