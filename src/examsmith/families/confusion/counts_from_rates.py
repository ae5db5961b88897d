"""Rebuilding a confusion matrix from its size, its sensitivity and two more rates."""

import math
from functools import cached_property

from examsmith.authoring import (
    Answer,
    Answers,
    Difficulty,
    Draw,
    Exact,
    Family,
    Fraction,
    Givens,
    Wrong,
    count,
    given,
    listed,
    num,
    number,
    ratio,
    require,
    undefined,
)
from examsmith.families.confusion._caret import printout
from examsmith.families.confusion._settings import TASKS
from examsmith.families.confusion._table import Table, accuracy_answer, rate_answer
from examsmith.families.confusion._traps import BALANCED_VS_OVERALL, RATE_COMPLEMENT

OPTIONAL = ("prevalence", "specificity", "precision", "accuracy")
# Without the prevalence, the class sizes must be solved for.
FORMS = {
    "easy": ("prevalence specificity",),
    "medium": ("prevalence precision", "prevalence accuracy"),
    "hard": ("specificity accuracy", "specificity precision", "precision accuracy"),
}
# The lines of caret's output that show each rate, or all but show it.
CARET_LINES = {
    "prevalence": ("Prevalence", "No Information Rate", "Detection Rate", "Detection Prevalence"),
    "specificity": ("Specificity", "Balanced Accuracy"),
    "precision": ("Pos Pred Value",),
    "accuracy": ("Accuracy", "95% CI"),
}


class Report(Givens):
    total: int = given("The number of cases", at_least=2)
    sensitivity: Fraction = given("The share of positives that are flagged", at_least=0, at_most=1)
    prevalence: Fraction | None = given(
        "The share of cases that are positive", default=None, above=0, below=1
    )
    specificity: Fraction | None = given(
        "The share of negatives cleared", default=None, at_least=0, at_most=1
    )
    precision: Fraction | None = given("The share of flags that are right", default=None, above=0, at_most=1)
    accuracy: Fraction | None = given(
        "The share of cases classified rightly", default=None, at_least=0, at_most=1
    )

    def validate(self) -> None:
        names = listed(["sensitivity", *self.stated])
        require(len(self.stated) >= 2, "two", f"of {listed(OPTIONAL)} are needed")
        require(self.positives is not None, names, "do not fix the sizes of the classes")
        table = self.table
        fits = all(_measure(table, name) == rate for name, rate in self.stated.items())
        require(fits and min(table) >= 0 and 0 < self.positives < self.total, names, "fit no table together")

    @cached_property
    def stated(self) -> dict[str, Fraction]:
        return {name: rate for name in OPTIONAL if (rate := getattr(self, name)) is not None}

    @cached_property
    def lines(self) -> dict[str, tuple[Fraction, Fraction]]:
        """What each stated rate says of the false positives: FP = intercept + slope x actual positives."""
        lines = {}
        if self.specificity is not None:
            lines["specificity"] = (1 - self.specificity) * self.total, self.specificity - 1
        if self.precision is not None:
            lines["precision"] = Fraction(0), self.sensitivity * (1 / self.precision - 1)
        if self.accuracy is not None:
            lines["accuracy"] = (1 - self.accuracy) * self.total, self.sensitivity - 1
        return lines

    @cached_property
    def crossing(self) -> tuple[str, ...]:
        """The rates that the working uses: the first, and one whose line crosses it if that is needed."""
        first, *others = self.lines
        crossers = [name for name in others if self.lines[name][1] != self.lines[first][1]]
        return (first,) if self.prevalence else (first, *crossers[:1])

    @cached_property
    def positives(self) -> Exact:
        if self.prevalence:
            return self.prevalence * self.total
        (start, slope), (other_start, other_slope) = (self.lines[self.crossing[i]] for i in (0, -1))
        return ratio(other_start - start, slope - other_slope)

    @cached_property
    def table(self) -> Table:
        start, slope = self.lines[self.crossing[0]]
        tp, fp = self.sensitivity * self.positives, start + slope * self.positives
        return Table(tp, self.positives - tp, fp, self.total - self.positives - fp)

    @property
    def whole(self) -> bool:
        return all(cell.denominator == 1 for cell in self.table)

    @property
    def suits_caret(self) -> bool:
        """Whether caret would print every stated rate exactly, and the rest as numbers."""
        exact = all(10_000 % rate.denominator == 0 for rate in (self.sensitivity, *self.stated.values()))
        return exact and self.whole and self.total <= 100_000 and 0 < self.table.flagged < self.total

    def caret(self, positive: str, negative: str) -> str:
        hidden = [line for name in OPTIONAL if name not in self.stated for line in CARET_LINES[name]]
        return printout(
            Table(*map(int, self.table)), positive, negative, [*Table._fields, "Neg Pred Value", *hidden]
        )


def _measure(table: Table, name: str) -> Exact:
    if name == "prevalence":
        return ratio(table.positives, table.total)
    return table.accuracy if name == "accuracy" else table.rate(name)


def sample(draw: Draw, difficulty: Difficulty) -> Report:
    names = [name for name in OPTIONAL if name in draw.pinned]
    require(
        len(names) < 3 or "sensitivity" in draw.pinned,
        "sensitivity",
        "must be set when three other rates are",
    )
    form = draw.shape("form", FORMS[difficulty]).split()
    names += [name for name in form if name not in names][: max(2 - len(names), 0)]
    total = draw.given("total", draw.choice((200, 300, 400, 500, 600, 800, 1000, 1200, 2000)))
    # R takes the first class in the alphabet as positive, which may well be the commoner one.
    common = difficulty != "easy" and draw.shape("positives are common", (True, False, False))
    percent = draw.integer(60, 85, 5) if common else draw.integer(10, 40, 5)
    hits = draw.integer(60, 96, draw.choice((2, 5)))
    if draw.lenient:
        # The rates that are set suit no ordinary model, so try any.
        percent, hits = draw.integer(1, 99), draw.integer(0, 100)
    positives = min(max(round(total * draw.given("prevalence", Fraction(percent, 100))), 1), total - 1)
    negatives = total - positives
    tp = round(positives * draw.given("sensitivity", Fraction(hits, 100)))
    draw.insist(100 * tp % positives == 0 or "sensitivity" in draw.pinned)

    most = negatives if draw.lenient else negatives * 2 // 5 + 1
    alarms = range(negatives // 50 + 1, most + 1, 1 + total // 5000)
    # The numbers of false positives that make every stated rate a multiple of half a per cent.
    tidy = [
        fp
        for fp in alarms
        if ("specificity" not in names or 200 * fp % negatives == 0)
        and ("precision" not in names or 200 * fp % (tp + fp) == 0)
        and ("accuracy" not in names or 200 * (positives - tp + fp) % total == 0)
    ]
    draw.insist(tidy)
    fp = draw.choice(tidy or alarms)
    table = Table(tp, positives - tp, fp, negatives - fp)
    rates = {name: draw.given(name, _measure(table, name)) for name in ("sensitivity", *names)}
    report = Report(total=total, **rates)
    needed = math.lcm(*((cell / total).denominator for cell in report.table))
    if "total" not in draw.pinned and total % needed and needed <= 100_000:
        report = Report(total=needed * math.ceil(total / needed), **rates)
    draw.insist(report.whole and table.fn != table.fp)
    return report


def solve(g: Report) -> Answers:
    table = g.table

    def cases(value: Fraction, *wrongs: Wrong) -> Answer:
        return (count if g.whole else number)(value, *wrongs, within=(0, g.total), follows=["positives"])

    def of_all(rate: Fraction | None) -> Wrong:
        by = f"applying a rate within one class to all {num(g.total)} cases"
        return Wrong("rate-over-n", None if rate is None else rate * g.total, by)

    other_error = "counting the other kind of error"
    answers = {
        "positives": (count if g.whole else number)(
            table.positives,
            Wrong("wrong-positive", table.negatives),
            Wrong("transposed", table.flagged, "counting the predicted positives"),
            within=(0, g.total),
        ),
        "tp": cases(
            table.tp,
            Wrong("wrong-positive", table.tn),
            Wrong("rate-complement", table.fn),
            of_all(g.sensitivity),
        ),
        "fn": cases(
            table.fn,
            Wrong("transposed", table.fp, other_error),
            Wrong("rate-complement", table.tp),
            of_all(1 - g.sensitivity),
        ),
        "fp": cases(
            table.fp,
            Wrong("transposed", table.fn, other_error),
            Wrong("rate-complement", table.tn),
            of_all(None if g.specificity is None else 1 - g.specificity),
            Wrong(
                "fpr-as-fdr",
                g.precision and (1 - g.precision) * table.negatives,
                "applying the share of flags that are false to the actual negatives",
            ),
        ),
        "tn": cases(
            table.tn,
            Wrong("wrong-positive", table.tp),
            Wrong("rate-complement", table.fp),
            of_all(g.specificity),
        ),
        **{name: rate_answer(table, name) for name in ("specificity", "precision", "npv")},
        "accuracy": accuracy_answer(table),
    }
    return answers | {name: undefined("it is one of the givens") for name in g.stated if name in answers}


FAMILY = Family(
    name="counts-from-rates",
    topic="confusion",
    title="From rates back to counts",
    givens=Report,
    sample=sample,
    solve=solve,
    parts=("positives", "tp", "fn", "fp", "tn", "specificity", "precision", "npv", "accuracy"),
    traps=("transposed", "wrong-positive", "rate-over-n", "fpr-as-fdr", RATE_COMPLEMENT, BALANCED_VS_OVERALL),
    asks={
        "easy": ["tp fp precision", "fn tn accuracy", "fn fp npv"],
        "medium": ["tp fp specificity", "fn tn npv", "fn fp accuracy", "tp tn precision"],
        "hard": ["positives fp npv", "positives fn specificity", "tp tn precision", "positives fp accuracy"],
    },
    settings=TASKS,
)
