"""The four cells of a confusion matrix, and the rates that they give."""

from typing import NamedTuple

from examsmith.authoring import Answer, Exact, Wrong, choice, num, proportion, ratio


class Rate(NamedTuple):
    """The share of one row or column of the matrix that is classified rightly."""

    title: str
    # The names of its two cells.
    right: str
    wrong: str
    # The cases that it divides by.
    group: str


RATES = {
    "sensitivity": Rate("sensitivity", "tp", "fn", "actual positives"),
    "specificity": Rate("specificity", "tn", "fp", "actual negatives"),
    "precision": Rate("precision", "tp", "fp", "predicted positives"),
    "npv": Rate("negative predictive value", "tn", "fn", "predicted negatives"),
}
_TRANSPOSED = dict(zip(RATES, ("precision", "npv", "sensitivity", "specificity"), strict=True))
_OTHER_CLASS = dict(zip(RATES, ("specificity", "sensitivity", "npv", "precision"), strict=True))


class Table(NamedTuple):
    """Counts of cases, or shares of them. A rate that would divide by zero is None."""

    tp: Exact
    fn: Exact
    fp: Exact
    tn: Exact

    @classmethod
    def from_rates(cls, prevalence: Exact, sensitivity: Exact, specificity: Exact) -> "Table":
        """Each cell's share of all the cases."""
        tp, tn = prevalence * sensitivity, (1 - prevalence) * specificity
        return cls(tp, prevalence - tp, 1 - prevalence - tn, tn)

    @property
    def positives(self) -> Exact:
        return self.tp + self.fn

    @property
    def negatives(self) -> Exact:
        return self.fp + self.tn

    @property
    def flagged(self) -> Exact:
        return self.tp + self.fp

    @property
    def cleared(self) -> Exact:
        return self.fn + self.tn

    @property
    def total(self) -> Exact:
        return self.positives + self.negatives

    @property
    def accuracy(self) -> Exact:
        return ratio(self.tp + self.tn, self.total)

    @property
    def balanced_accuracy(self) -> Exact:
        return ratio(self.tp * self.negatives + self.tn * self.positives, 2 * self.positives * self.negatives)

    @property
    def no_information_rate(self) -> Exact:
        return ratio(max(self.positives, self.negatives), self.total)

    @property
    def chance_accuracy(self) -> Exact:
        """Expected if the same numbers of flags were handed out at random."""
        return ratio(self.positives * self.flagged + self.negatives * self.cleared, self.total**2)

    @property
    def kappa(self) -> Exact:
        chance = self.chance_accuracy
        return ratio(self.accuracy - chance, 1 - chance)

    @property
    def is_whole(self) -> bool:
        return all(cell.denominator == 1 for cell in self)

    @property
    def is_lopsided(self) -> bool:
        """Whether the sensitivity changes on transposing, and on taking the other class as positive."""
        return bool(self.fn != self.fp and self.tp * self.fp != self.tn * self.fn)

    def terms(self, name: str) -> tuple[Rate, Exact, Exact]:
        """A rate's definition, with the sizes of its right cell and its wrong one."""
        rate = RATES[name]
        return rate, getattr(self, rate.right), getattr(self, rate.wrong)

    def rate(self, name: str) -> Exact:
        _, right, wrong = self.terms(name)
        return ratio(right, right + wrong)


def rate_answer(table: Table, name: str, *others: Wrong, step: Exact = None) -> Answer:
    """One of RATES from a table of counts, with the mistakes that strike all four."""
    rate, right, wrong = table.terms(name)
    instead = f"instead of the {rate.group} ({num(right + wrong)})"
    crossed, _, across = table.terms(_TRANSPOSED[name])
    return proportion(
        table.rate(name),
        Wrong(
            "transposed",
            ratio(right, right + across),
            f"dividing by the {crossed.group} ({num(right + across)}) {instead}",
        ),
        Wrong(
            "wrong-positive",
            table.rate(_OTHER_CLASS[name]),
            f"taking the other class as positive, which gives the {RATES[_OTHER_CLASS[name]].title}",
        ),
        Wrong(
            "rate-over-n",
            ratio(right, table.total),
            f"dividing by all the cases ({num(table.total)}) {instead}",
        ),
        *others,
        step=step,
        unless=f"there are no {rate.group}",
    )


def accuracy_answer(table: Table, *others: Wrong) -> Answer:
    averaged = "averaging sensitivity and specificity, as if the classes were the same size"
    return proportion(
        table.accuracy, Wrong("balanced-vs-overall", table.balanced_accuracy, averaged), *others
    )


def baseline_answer(table: Table) -> Answer:
    """How the accuracy compares with that of always naming the commoner class."""
    lead = table.tp + table.tn - max(table.positives, table.negatives)
    return choice(
        "above" if lead > 0 else "below" if lead else "equal",
        ("above", "below", "equal"),
        Wrong("no-baseline", "above" if 2 * table.accuracy > 1 else None, "judging the accuracy against 50%"),
    )
