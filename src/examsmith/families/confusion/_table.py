"""The rates of a confusion matrix as answers, each with the mistakes that it invites."""

from typing import Any

from examsmith import authoring as a

Cell = int | a.Fraction
CELLS = ("tp", "fn", "fp", "tn")
# Each rate's title, its right cell, its wrong cell, and the cases that it divides by.
RATES = {
    "sensitivity": ("sensitivity", "tp", "fn", "actual positives"),
    "specificity": ("specificity", "tn", "fp", "actual negatives"),
    "precision": ("precision", "tp", "fp", "predicted positives"),
    "npv": ("negative predictive value", "tn", "fn", "predicted negatives"),
}
_TRANSPOSED = dict(zip(RATES, ("precision", "npv", "sensitivity", "specificity"), strict=True))
_OTHER_CLASS = dict(zip(RATES, ("specificity", "sensitivity", "npv", "precision"), strict=True))
_ERRORS = {"fn": "false negatives", "fp": "false positives"}
_TOTALS = (50, 80, 100, 200, 250, 400, 500, 800, 1000, 2000, 2500, 4000, 5000)


class Table(a.Confusion):
    @property
    def is_lopsided(self) -> bool:
        """Otherwise transposing, or taking the other class as positive, would leave the sensitivity alone."""
        return self.fn != self.fp and self.sensitivity != self.specificity

    def terms(self, name: str) -> tuple[Cell, Cell, tuple[str, ...]]:
        """The sizes of a rate's right cell and its wrong one, and its entry in RATES."""
        return getattr(self, RATES[name][1]), getattr(self, RATES[name][2]), RATES[name]


def suits(setting: Any, g: Any) -> bool:
    """Whether positives are rare enough for the story."""
    return bool(100 * g.prevalence <= setting.most_percent)


def round_total(draw: a.Draw, positives: int, least: int = 0) -> int:
    """A number of cases in which this many positives are plausible for the story."""
    least = max(least, 100 * positives / draw.setting.most_percent)
    return draw.choice([total for total in _TOTALS if total >= least][:2])


def rate_answer(table: Table, name: str, *others: a.Wrong, step: a.Fraction | None = None) -> a.Answer:
    """One of RATES from a table of counts, with the mistakes that strike all four."""
    right, wrong, (_, _, error, group) = table.terms(name)
    _, across, (*_, crossed) = table.terms(_TRANSPOSED[name])
    instead, other = f"instead of the {group} ({a.num(right + wrong)})", _OTHER_CLASS[name]
    by_crossed = f"dividing by the {crossed} ({a.num(right + across)}) {instead}"
    by_other = f"taking the other class as positive, which gives the {RATES[other][0]}"
    by_all = f"dividing by all the cases ({a.num(table.total)}) {instead}"
    by_errors = f"giving the share of the {group} that are {_ERRORS[error]}"
    return a.proportion(
        getattr(table, name),
        a.Wrong("transposed", a.ratio(right, right + across), by_crossed),
        a.Wrong("wrong-positive", getattr(table, other), by_other),
        a.Wrong("rate-over-n", a.ratio(right, table.total), by_all),
        *others,
        a.Wrong("rate-complement", a.ratio(wrong, right + wrong), by_errors),
        step=step,
        unless=f"there are no {group}",
    )


def accuracy_answer(table: Table, *others: a.Wrong) -> a.Answer:
    by_average = "averaging sensitivity and specificity, as if the classes were the same size"
    averaged = a.Wrong("balanced-vs-overall", table.balanced_accuracy, by_average)
    errors = a.Wrong("rate-complement", 1 - table.accuracy, "giving the error rate")
    return a.proportion(table.accuracy, averaged, errors, *others)


def baseline_answer(table: Table) -> a.Answer:
    """How the accuracy compares with that of always naming the commoner class."""
    lead = table.accuracy - table.no_information_rate
    naive = a.Wrong("no-baseline", "above" if table.accuracy > 0.5 else None, "judging accuracy against 50%")
    return a.choice("above" if lead > 0 else "below" if lead else "equal", ("above", "below", "equal"), naive)
