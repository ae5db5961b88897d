"""Rebuilding a confusion matrix from its size and three of its rates."""

import math

from examsmith.authoring import (
    Answer,
    Answers,
    Difficulty,
    Draw,
    Family,
    Fraction,
    Wrong,
    count,
    num,
    number,
    undefined,
)
from examsmith.families.confusion._rebuild import SUMS, measure
from examsmith.families.confusion._report import Report
from examsmith.families.confusion._settings import TASKS
from examsmith.families.confusion._table import RATES, Table, accuracy_answer, rate_answer
from examsmith.families.confusion._traps import BALANCED_VS_OVERALL, RATE_COMPLEMENT

# The rates that go with the sensitivity. Without the prevalence, the class sizes must be solved for.
FORMS = {
    "easy": ("prevalence specificity",),
    "medium": ("prevalence precision", "prevalence accuracy"),
    "hard": ("specificity accuracy", "specificity precision", "precision accuracy"),
}


def _emptied(draw: Draw) -> list[str]:
    """For each rate that is set to 0 or 1, the cell that it leaves with no cases."""
    rates = [(rate, draw.given(name)) for name, rate in RATES.items()]
    return [rate.wrong if value else rate.right for rate, value in rates if value in (0, 1)]


def _rates_to_state(draw: Draw, difficulty: Difficulty, empty: list[str]) -> list[str]:
    """Those that are set, and enough others to fix the cells."""
    names = [name for name in SUMS if name in draw.pinned]
    form = ["sensitivity", *draw.shape("form", FORMS[difficulty]).split(), "prevalence", "accuracy"]
    # A second rate with an empty cell in it would only say again that the cell is empty.
    idle = [name for name, rate in RATES.items() if rate.right in empty or rate.wrong in empty]
    others = [name for name in dict.fromkeys(form) if name not in names + idle]
    repeated = len(empty) - len(set(empty))
    return names + others[: max(3 + repeated - len(names), 0)]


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
    empty = _emptied(draw)
    names = _rates_to_state(draw, difficulty, empty)
    total = draw.given("total", draw.choice((200, 300, 400, 500, 600, 800, 1000, 1200, 2000)))
    # R takes the first class in the alphabet as positive, which may well be the commoner one.
    common = difficulty != "easy" and draw.shape("positives are common", (True, False, False))
    percent = draw.integer(60, 85, 5) if common else draw.integer(10, 40, 5)
    hits = draw.integer(60, 96, draw.choice((2, 5)))
    if draw.lenient:
        # The rates that are set suit no ordinary model, so try any.
        percent, hits = draw.integer(1, 99), draw.integer(1, 100)
    positives = min(max(round(total * draw.given("prevalence", Fraction(percent, 100))), 1), total - 1)
    hits = 0 if "tp" in empty else 100 if "fn" in empty else hits
    tp = round(positives * draw.given("sensitivity", Fraction(hits, 100)))
    draw.insist(100 * tp % positives == 0 or "sensitivity" in draw.pinned)
    if "fp" in empty or "tn" in empty:
        fp = 0 if "fp" in empty else total - positives
    else:
        fp = _false_positives(draw, names, tp, positives, total)
    table = Table(tp, positives - tp, fp, total - positives - fp)
    rates = {name: draw.given(name, measure(table, name)) for name in names}
    report = Report(total=total, **rates)
    needed = math.lcm(*((cell / total).denominator for cell in report.solution[1]))
    if "total" not in draw.pinned and total % needed and needed <= 100_000:
        report = Report(total=needed * math.ceil(total / needed), **rates)
    draw.insist(report.solution[1].is_whole and table.is_lopsided)
    draw.insist(all(1000 % rate.denominator == 0 for name, rate in rates.items() if name not in draw.pinned))
    return report


def solve(g: Report) -> Answers:
    table, amount = g.table, count if g.table.is_whole else number

    def cases(value: Fraction, *wrongs: Wrong) -> Answer:
        return amount(value, *wrongs, within=(0, g.total), follows=["positives"])

    def of_all(rate: Fraction | None, *, missed: bool = False) -> Wrong:
        by = f"applying a rate within one class to all {num(g.total)} cases"
        return Wrong("rate-over-n", None if rate is None else (1 - rate if missed else rate) * g.total, by)

    other_error = "counting the other kind of error"
    answers = {
        "positives": amount(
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
                None if g.precision is None else (1 - g.precision) * table.negatives,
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
