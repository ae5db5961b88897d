"""Choosing between two classifiers by the cost of their errors."""

import dataclasses
import math
from operator import mul, sub

from examsmith import authoring as a
from examsmith.families.confusion._table import Cell, Table, accuracy_answer, rate_answer, round_total
from examsmith.families.cost._costs import draw_costs, from_rounded, lower, swapping

POSITIVES = {"easy": (10, 20, 25), "medium": (20, 25, 40, 50, 60), "hard": (40, 50, 80, 100, 120)}
ERRORS_ALONE = "that model gives only the errors, fn and fp"


def as_table(name: str, counts: a.Wholes, right_ones_cost: object) -> Table:
    """Right predictions that are not given count as none; they cost nothing."""
    a.require(len(counts) in (2, 4), name, f"needs tp,fn,fp,tn or just fn,fp: {len(counts)} is neither")
    a.require(len(counts) == 2 or any(counts), name, "has no cases")
    a.require(len(counts) == 4 or not right_ones_cost, name, "needs all four counts for cost_tp or cost_tn")
    return Table(*counts) if len(counts) == 4 else Table(0, counts[0], counts[1], 0)


class Comparison(a.Givens):
    model_a: a.Wholes = a.given("Model A's counts: tp,fn,fp,tn or just fn,fp", at_least=0)
    model_b: a.Wholes = a.given("Model B's counts, in either form", at_least=0)
    cost_fn: a.Fraction = a.given("The cost of a false negative", at_least=0)
    cost_fp: a.Fraction = a.given("The cost of a false positive", at_least=0)
    cost_tp: a.Fraction = a.given("The cost of a true positive; a gain is negative", default=a.Fraction(0))
    cost_tn: a.Fraction = a.given("The cost of a true negative; a gain is negative", default=a.Fraction(0))

    def validate(self) -> None:
        _ = self.tables  # Making them checks the counts.

    def derive(self) -> None:
        right_ones_cost = self.cost_tp or self.cost_tn
        self.tables = {m: as_table(f"model_{m}", getattr(self, f"model_{m}"), right_ones_cost) for m in "ab"}
        self.complete = {"a": len(self.model_a) == 4, "b": len(self.model_b) == 4}
        costs = self.cost_tp, self.cost_fn, self.cost_fp, self.cost_tn
        # Whole dollars as ints, which are several times quicker.
        self.prices = [cost.numerator if cost.denominator == 1 else cost for cost in costs]
        tp, fn, fp, tn = self.prices
        # Each way to misprice the counts: its trap, both models' totals, and its words.
        self.slips = [("cost-swap", self.totals(tp, fp, fn, tn), swapping(self.cost_fn, self.cost_fp))]
        if right_ones_cost:
            self.slips.append(("errors-only", self.totals(0, fn, fp, 0), ""))

    def totals(self, *prices: Cell) -> dict[str, Cell]:
        """At these prices, or else the true ones."""
        return {m: sum(map(mul, table.cells, prices or self.prices)) for m, table in self.tables.items()}

    def share_slips(self, part: str) -> list[a.Wrong]:
        return []


class OnComponents(Comparison):
    share_pc1: a.Fraction = a.given("The share of variance of PC1, which A uses alone", above=0, below=1)

    def share_slips(self, part: str) -> list[a.Wrong]:
        if part == "accuracy_a":
            return [a.Wrong("share-as-accuracy", self.share_pc1, "giving PC1's share of variance")]
        enough = "supposing that PC1 is enough because it holds most of the variance"
        return [a.Wrong("share-as-accuracy", "a", enough)] * (part == "better" and self.share_pc1 > 0.5)


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Comparison:
    cost_fp, cost_tp = draw_costs(draw, difficulty)
    cost_fn = draw.given("cost_fn", cost_tp + cost_fp * draw.integer(3, 8))
    positives = draw.choice(POSITIVES[difficulty])
    # One model pays for fewer misses with more alarms, so that neither misses nor accuracy is a shortcut.
    caught = draw.integer(2, positives // 10 + 2)
    even = math.ceil(caught * min(max(a.ratio(cost_fn - cost_tp, cost_fp) or 1, 1), 12))
    spans = [(even, even), (1, caught - 1), *3 * [(caught + 1, even - 1), (even + 1, even + even // 2)]]
    alarms = draw.integer(*draw.choice(spans))
    fn, fp = caught + draw.integer(1, positives // 3), draw.integer(3, 2 * positives)
    total = round_total(draw, positives, positives + 3 * (fp + alarms))
    right_ones_cost = cost_tp or draw.given("cost_tn")
    brief = difficulty == "easy" and draw.shape("errors only", (True, False)) and not right_ones_cost
    # The second model is tested on the first one's cases.
    first, second = sorted(draw.shuffled(("model_a", "model_b")), key=lambda name: name not in draw.pinned)
    counts = draw.given(first, (fn, fp) if brief else (positives - fn, fn, fp, total - positives - fp))
    t = as_table(first, counts, right_ones_cost)
    caught, alarms = min(caught, int(t.fn)), min(alarms, int(t.tn)) if len(counts) == 4 else alarms
    moved = (t.tp + caught, t.fn - caught, t.fp + alarms, t.tn - alarms)
    models = {first: counts, second: draw.given(second, moved if len(counts) == 4 else moved[1:3])}
    g = Comparison(**models, cost_fn=cost_fn, cost_fp=cost_fp, cost_tp=cost_tp)
    # Exchanging the costs must do harm, and gains must not outweigh the errors.
    draw.prefer(all(t.fn != t.fp and g.totals()[m] > 0 for m, t in g.tables.items()))
    return g


def on_components(draw: a.Draw, difficulty: a.Difficulty) -> OnComponents:
    drawn = dataclasses.asdict(sample(draw, difficulty))
    return OnComponents(**drawn, share_pc1=draw.decimal(0.82, 0.98, 0.01))


FAMILY = a.Family(title="Comparing two classifiers", settings="confusion/tasks")


@FAMILY.part(names=["sensitivity_a", "sensitivity_b", "specificity_a", "specificity_b"], unless=ERRORS_ALONE)
def rate(g: Comparison, part: str) -> a.Answer | None:
    name, m = part.split("_")
    return rate_answer(g.tables[m], name) if g.complete[m] else None


@FAMILY.part(each="ab", unless=ERRORS_ALONE)
def accuracy(g: Comparison, m: str) -> a.Answer | None:
    return accuracy_answer(g.tables[m], *g.share_slips(f"accuracy_{m}")) if g.complete[m] else None


@FAMILY.part(each="ab")
def cost(g: Comparison, m: str) -> a.Answer:
    slips = [a.Wrong(trap, totals[m], by) for trap, totals, by in g.slips]
    errors = a.Wrong("unweighted-error", g.tables[m].fn + g.tables[m].fp, "only counting the errors")
    return a.dollars(g.totals()[m], *slips, errors, within=(None if min(g.prices) < 0 else 0, None))


@FAMILY.part(each="ab", unless=ERRORS_ALONE)
def average(g: Comparison, m: str) -> a.Answer | None:
    if not g.complete[m]:
        return None
    t, total = g.tables[m], g.totals()[m]
    by_errors = f"dividing by the number of errors ({t.fn + t.fp}) instead of all the cases ({t.total})"
    by_shares = from_rounded([a.ratio(cases, t.total) for cases in t.cells], g.prices)
    p, found, cleared = (round(float(rate or 0), 4) for rate in (t.prevalence, t.sensitivity, t.specificity))
    by_rates = p * found, p * (1 - found), (1 - p) * (1 - cleared), (1 - p) * cleared
    return a.dollars(
        a.ratio(total, t.total),
        a.Wrong("average-over-errors", a.ratio(total, t.fn + t.fp), by_errors),
        a.Wrong("total-for-average", total),
        *(a.Wrong(trap, a.ratio(totals[m], t.total), by) for trap, totals, by in g.slips),
        within=(None if min(g.prices) < 0 else 0, None),
        also=[*by_shares, round(sum(map(mul, by_rates, g.prices)), 2)],
        follows=[f"cost_{m}"],
    )


@FAMILY.part(follows=["cost_a", "cost_b"])
def better(g: Comparison) -> a.Answer:
    s, t = g.tables.values()
    accurate = lower(t.accuracy, s.accuracy) if all(g.complete.values()) else lower(s.fn + s.fp, t.fn + t.fp)
    return a.choice(
        lower(*g.totals().values()),
        ("a", "b", "tie"),
        a.Wrong("accuracy-picks", accurate, "comparing how often the models err, not what it costs"),
        a.Wrong("misses-pick", lower(s.fn, t.fn), "comparing the false negatives alone"),
        *g.share_slips("better"),
        *(a.Wrong(trap, lower(*totals.values()), by) for trap, totals, by in g.slips),
        shuffle=False,
    )


@FAMILY.part(follows=["cost_a", "cost_b"])
def saving(g: Comparison) -> a.Answer:
    slips = [a.Wrong(trap, abs(sub(*totals.values())), by) for trap, totals, by in g.slips]
    return a.dollars(abs(sub(*g.totals().values())), *slips)


# Principal components belong to a later chapter.
FAMILY.retell(
    on_components,
    asks=["cost_a cost_b better", "accuracy_a cost_a cost_b better", "accuracy_a average_b better evidence"],
    chapter=12,
)
