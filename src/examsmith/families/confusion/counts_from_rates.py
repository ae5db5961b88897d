"""Rebuilding a confusion matrix from its size and three of its rates."""

import math
from functools import cached_property
from itertools import combinations

from examsmith.authoring import (
    Answer,
    Answers,
    Difficulty,
    Draw,
    Family,
    Fraction,
    Givens,
    Wrong,
    count,
    given,
    listed,
    num,
    number,
    require,
    undefined,
)
from examsmith.families.confusion._caret import printout
from examsmith.families.confusion._rebuild import SUMS, before_rounding, measure, rebuild, terms
from examsmith.families.confusion._settings import TASKS
from examsmith.families.confusion._table import Table, accuracy_answer, rate_answer
from examsmith.families.confusion._traps import BALANCED_VS_OVERALL, RATE_COMPLEMENT

# The rates that go with the sensitivity. Without the prevalence, the class sizes must be solved for.
FORMS = {
    "easy": ("prevalence specificity",),
    "medium": ("prevalence precision", "prevalence accuracy"),
    "hard": ("specificity accuracy", "specificity precision", "precision accuracy"),
}
# The lines of caret's output that show each rate, or all but show it.
CARET_LINES = {
    "sensitivity": ("Sensitivity", "Balanced Accuracy", "Detection Rate"),
    "npv": ("Neg Pred Value",),
    "prevalence": ("Prevalence", "No Information Rate", "Detection Rate", "Detection Prevalence"),
    "specificity": ("Specificity", "Balanced Accuracy"),
    "precision": ("Pos Pred Value",),
    "accuracy": ("Accuracy", "95% CI"),
}


class Report(Givens):
    total: int = given("The number of cases", at_least=2)
    sensitivity: Fraction | None = given(
        "The share of positives that are flagged", default=None, at_least=0, at_most=1
    )
    prevalence: Fraction | None = given(
        "The share of cases that are positive", default=None, above=0, below=1
    )
    specificity: Fraction | None = given(
        "The share of negatives cleared", default=None, at_least=0, at_most=1
    )
    precision: Fraction | None = given("The share of flags that are right", default=None, above=0, at_most=1)
    accuracy: Fraction | None = given(
        "The share of cases classified correctly", default=None, at_least=0, at_most=1
    )
    npv: Fraction | None = given(
        "The share of cleared cases that are negative", default=None, at_least=0, at_most=1
    )

    def validate(self) -> None:
        require(len(self.stated) >= 3, "three", f"of {listed(list(SUMS))} are needed")
        table = self.table
        fits = self.is_rounded or all(measure(table, name) == rate for name, rate in self.stated.items())
        advice = ": if they are rounded, set only three" if len(self.stated) > 3 else ""
        possible = min(table) >= 0 and 0 < table.positives < self.total
        require(fits and possible, listed(list(self.stated)), f"fit no table together{advice}")

    @cached_property
    def stated(self) -> dict[str, Fraction]:
        return {name: rate for name in SUMS if (rate := getattr(self, name)) is not None}

    @cached_property
    def solution(self) -> tuple[tuple[str, ...], Table]:
        """The first three rates that fix the cells, and the cells that they give if they are exact."""
        trios = combinations(self.stated, 3)
        tables = ((trio, rebuild(self.total, {name: self.stated[name] for name in trio})) for trio in trios)
        found = [(trio, table) for trio, table in tables if table]
        require(found, listed(list(self.stated)), "do not fix the sizes of the cells")
        return found[0]

    @cached_property
    def table(self) -> Table:
        solved = self.solution[1]
        return (
            solved
            if _is_whole(solved) and len(self.stated) == 3
            else before_rounding(solved, self.stated) or solved
        )

    @cached_property
    def is_rounded(self) -> bool:
        """Whether the rates are those of whole counts, rounded."""
        table = self.table
        inexact = any(measure(table, name) != rate for name, rate in self.stated.items())
        return inexact and before_rounding(table, self.stated) == table

    @property
    def whole(self) -> bool:
        return _is_whole(self.table)

    @property
    def stepwise(self) -> bool:
        """Whether the working can start from the sensitivity, rather than solve four equations at once."""
        used = self.solution[0]
        plain = "prevalence" in used or self.sensitivity not in (0, 1)
        tidy = all(10**6 % cell.denominator == 0 for cell in self.table) and not self.is_rounded
        return plain and tidy and "sensitivity" in used and "npv" not in used

    @property
    def crossing(self) -> list[str]:
        """The rates from which the stepwise working finds the false positives."""
        return [name for name in self.solution[0] if name not in ("sensitivity", "prevalence")]

    def line(self, name: str) -> tuple[Fraction, Fraction]:
        """What a rate says of the false positives: FP = intercept + slope x actual positives."""
        rate, sensitivity = self.stated[name], self.stated["sensitivity"]
        if name == "precision":
            return Fraction(0), sensitivity * (1 / rate - 1)
        return (1 - rate) * self.total, (rate if name == "specificity" else sensitivity) - 1

    def cells(self, name: str) -> tuple[tuple[str, ...], ...]:
        return SUMS[name]

    def terms(self, name: str) -> list[Fraction]:
        return terms(self.table, name)

    @property
    def suits_caret(self) -> bool:
        """Whether caret would print every stated rate exactly, and the rest as numbers."""
        exact = not self.is_rounded and all(10_000 % rate.denominator == 0 for rate in self.stated.values())
        return exact and self.whole and self.total <= 100_000 and 0 < self.table.flagged < self.total

    def caret(self, positive: str, negative: str) -> str:
        hidden = [line for name in SUMS if name not in self.stated for line in CARET_LINES[name]]
        return printout(Table(*map(int, self.table)), positive, negative, [*Table._fields, *hidden])


def _is_whole(table: Table) -> bool:
    return all(cell.denominator == 1 for cell in table)


def _false_positives(draw: Draw, names: list[str], tp: int, positives: int, total: int) -> int:
    negatives = total - positives
    if "specificity" in draw.pinned:
        return int(negatives * (1 - draw.pinned["specificity"]))
    most = negatives if draw.lenient else negatives * 2 // 5 + 1
    step = max(negatives // 200, 1) if total > 5000 else 1
    alarms = range(step * (negatives // (50 * step) + 1), most + 1, step)
    # The numbers of false positives that make every stated rate a multiple of half a per cent.
    tidy = [
        fp
        for fp in alarms
        if ("specificity" not in names or 200 * fp % negatives == 0)
        and ("precision" not in names or 200 * fp % (tp + fp) == 0)
        and ("accuracy" not in names or 200 * (positives - tp + fp) % total == 0)
    ]
    draw.insist(tidy)
    return draw.choice(tidy or alarms)


def sample(draw: Draw, difficulty: Difficulty) -> Report:
    names = [name for name in SUMS if name in draw.pinned]
    form = ["sensitivity", *draw.shape("form", FORMS[difficulty]).split()]
    names += [name for name in form if name not in names][: max(3 - len(names), 0)]
    total = draw.given("total", draw.choice((200, 300, 400, 500, 600, 800, 1000, 1200, 2000)))
    # R takes the first class in the alphabet as positive, which may well be the commoner one.
    common = difficulty != "easy" and draw.shape("positives are common", (True, False, False))
    percent = draw.integer(60, 85, 5) if common else draw.integer(10, 40, 5)
    hits = draw.integer(60, 96, draw.choice((2, 5)))
    if draw.lenient:
        # The rates that are set suit no ordinary model, so try any.
        percent, hits = draw.integer(1, 99), draw.integer(1, 100)
    positives = min(max(round(total * draw.given("prevalence", Fraction(percent, 100))), 1), total - 1)
    tp = round(positives * draw.given("sensitivity", Fraction(hits, 100)))
    draw.insist(100 * tp % positives == 0 or "sensitivity" in draw.pinned)
    fp = _false_positives(draw, names, tp, positives, total)
    table = Table(tp, positives - tp, fp, total - positives - fp)
    rates = {name: draw.given(name, measure(table, name)) for name in names}
    report = Report(total=total, **rates)
    needed = math.lcm(*((cell / total).denominator for cell in report.solution[1]))
    if "total" not in draw.pinned and total % needed and needed <= 100_000:
        report = Report(total=needed * math.ceil(total / needed), **rates)
    draw.insist(_is_whole(report.solution[1]) and table.fn != table.fp)
    draw.insist(all(1000 % rate.denominator == 0 for name, rate in rates.items() if name not in draw.pinned))
    return report


def solve(g: Report) -> Answers:
    table = g.table

    def cases(value: Fraction, *wrongs: Wrong) -> Answer:
        return (count if g.whole else number)(value, *wrongs, within=(0, g.total), follows=["positives"])

    def of_all(rate: Fraction | None, *, missed: bool = False) -> Wrong:
        by = f"applying a rate within one class to all {num(g.total)} cases"
        return Wrong("rate-over-n", None if rate is None else (1 - rate if missed else rate) * g.total, by)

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
            of_all(g.sensitivity, missed=True),
        ),
        "fp": cases(
            table.fp,
            Wrong("transposed", table.fn, other_error),
            Wrong("rate-complement", table.tn),
            of_all(g.specificity, missed=True),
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
