"""Rebuilding a confusion matrix from its size and three of its rates."""

import math

from examsmith import authoring as a
from examsmith.families.confusion._report import SUMS, Report
from examsmith.families.confusion._table import CELLS, Table, accuracy_answer, rate_answer

# The rates that go with the sensitivity. Without the prevalence, the class sizes must be solved for.
STATED = {
    "easy": ("prevalence specificity",),
    "medium": ("prevalence precision", "prevalence accuracy"),
    "hard": ("specificity accuracy", "specificity precision", "precision accuracy"),
}


def tidy_table(draw: a.Draw, difficulty: a.Difficulty, names: list[str]) -> Table:
    """Counts for which each named rate is a multiple of half a per cent."""
    total = draw.choice((200, 300, 400, 500, 600, 800, 1000))
    percent = draw.integer(5, draw.setting.most_percent, draw.choice((1, 5, 5)))
    # R takes the first class in the alphabet as positive, which may well be the commoner one.
    common = difficulty != "easy" and draw.shape("positives are common", (True, False, False))
    positives = total * (100 - percent if common else percent) // 100
    tp = draw.choice([positives * hits // 100 for hits in range(60, 97) if positives * hits % 100 == 0])
    negatives, fn = total - positives, positives - tp
    alarms = list(range(negatives // 50 + 1, negatives * 2 // 5))
    for name in {"specificity", "precision", "accuracy"}.intersection(names):
        extra = fn if name == "accuracy" else 0
        sizes = {"specificity": negatives, "accuracy": total}
        alarms = [fp for fp in alarms if 200 * (fp + extra) % sizes.get(name, tp + fp) == 0]
    fp = draw.choice(alarms)
    return Table(tp, fn, fp, negatives - fp)


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Report:
    rates = {name: draw.pinned[name] for name in SUMS if name in draw.pinned}
    names, wanted, total = ["sensitivity", *draw.shape("form", STATED[difficulty]).split()], 3, 1000
    if len(rates) < wanted:
        table = tidy_table(draw, difficulty, names)
        draw.prefer(table.is_lopsided)
        drawn, total = {name: getattr(table, name) for name in names}, int(table.total)
        if draw.lenient:
            # The set rates suit no ordinary model. Two of them may say only that one cell is empty.
            drawn = {name: draw.decimal(0.05, 0.95, 0.05) for name in draw.shuffled(SUMS)}
            wanted += len(rates) == 2 and draw.chance(0.2)
        rates |= [(name, rate) for name, rate in drawn.items() if name not in rates][: wanted - len(rates)]
    report = Report(total=draw.given("total", total), **rates)
    if report.is_whole or "total" in draw.pinned:
        return report
    needed = math.lcm(*(a.ratio(cell, total).denominator for cell in report.table.cells))
    return Report(total=needed * math.ceil(total / needed), **rates) if needed <= 100_000 else report


FAMILY = a.Family(title="From rates back to counts", settings="tasks")


@FAMILY.part(names=["positives", *CELLS])
def cases(g: Report, name: str) -> a.Answer:
    t, of_positives = g.table, name in ("tp", "fn")
    # The count that each mistake gives in place of each one asked for.
    mistaken = {
        "wrong-positive": {"positives": t.negatives, "tp": t.tn, "tn": t.tp},
        "transposed": {"positives": t.flagged, "fn": t.fp, "fp": t.fn},
        "rate-complement": {"tp": t.fn, "fn": t.tp, "fp": t.tn, "tn": t.fp},
    }
    wrongs = [a.Wrong(trap, counts.get(name)) for trap, counts in mistaken.items()]
    if name in CELLS and (rate := g.sensitivity if of_positives else g.specificity) is not None:
        of_all = g.total * (rate if name in ("tp", "tn") else 1 - rate)
        wrongs.append(a.Wrong("rate-over-n", of_all, "applying one class's rate to every case"))
    if name == "fp" and g.precision is not None:
        by = "applying the share of flags that are false to the actual negatives"
        wrongs.append(a.Wrong("fpr-as-fdr", (1 - g.precision) * t.negatives, by))
    # With the specificity, the negatives are split without the cells of the positives.
    chain = ["positives", *(CELLS if of_positives or g.specificity is None else ("fp", "tn"))]
    amount = a.count if g.is_whole else a.number
    return amount(getattr(t, name), *wrongs, within=(0, g.total), follows=chain[: chain.index(name)])


@FAMILY.part(names=["specificity", "precision", "npv", "accuracy"])
def measure(g: Report, name: str) -> a.Answer:
    if name in g.stated:
        return a.undefined("it is one of the givens")
    answer = accuracy_answer(g.table) if name == "accuracy" else rate_answer(g.table, name)
    answer.follows = SUMS[name][1]
    return answer
