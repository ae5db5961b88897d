"""Two classifiers' counts and the costs of their outcomes, as givens and as drawn."""

import math
from collections.abc import Sequence
from functools import cached_property

from examsmith.authoring import Difficulty, Draw, Fraction, Givens, Wholes, given, ratio, require
from examsmith.families.confusion._table import Table
from examsmith.families.cost._costs import alarm_cost, hit_cost

MODELS = ("model_a", "model_b")
POSITIVES = {"easy": (10, 20, 25), "medium": (20, 25, 40, 50, 60), "hard": (40, 50, 80, 100, 120)}
TOTALS = (50, 80, 100, 200, 250, 400, 500, 800, 1000, 2000)


class Comparison(Givens):
    model_a: Wholes = given("Model A's counts: tp,fn,fp,tn or just fn,fp", at_least=0)
    model_b: Wholes = given("Model B's counts, in either form", at_least=0)
    cost_fn: Fraction = given("The cost of a false negative", at_least=0)
    cost_fp: Fraction = given("The cost of a false positive", at_least=0)
    cost_tp: Fraction = given("The cost of a true positive; a gain is negative", default=Fraction(0))
    cost_tn: Fraction = given("The cost of a true negative; a gain is negative", default=Fraction(0))
    share_pc1: Fraction | None = given(
        "PC1's share of variance, if A uses PC1 and B adds PC2", default=None, above=0, below=1
    )

    def validate(self) -> None:
        for name in MODELS:
            _require_counts(name, getattr(self, name), bool(self.cost_tp or self.cost_tn))

    @cached_property
    def tables(self) -> dict[str, Table]:
        return {"a": _as_table(self.model_a), "b": _as_table(self.model_b)}

    @cached_property
    def complete(self) -> dict[str, bool]:
        return {"a": len(self.model_a) == 4, "b": len(self.model_b) == 4}

    @cached_property
    def prices(self) -> Table:
        return Table(self.cost_tp, self.cost_fn, self.cost_fp, self.cost_tn)


def _require_counts(name: str, counts: Wholes, right_ones_cost: bool) -> None:
    require(len(counts) in (2, 4), name, f"needs tp,fn,fp,tn or just fn,fp: {len(counts)} is neither")
    if len(counts) == 4:
        require(any(counts), name, "has no cases")
    else:
        require(not right_ones_cost, name, "needs all four counts when cost_tp or cost_tn is not zero")


def _as_table(counts: Sequence[int]) -> Table:
    """Right predictions that are not given count as none; they cost nothing."""
    return Table(*counts) if len(counts) == 4 else Table(0, counts[0], counts[1], 0)


def total_cost(table: Table, prices: Table) -> Fraction:
    # Summed as whole numbers, which is several times faster than adding Fractions.
    unit = math.lcm(*(price.denominator for price in prices))
    scaled = (price.numerator * unit // price.denominator for price in prices)
    return Fraction(sum(cases * price for cases, price in zip(table, scaled, strict=True)), unit)


def _extra_alarms(draw: Draw, caught: int, worth: Fraction) -> int:
    """The false positives paid for `caught` fewer misses, when one miss is worth this many of them.

    There is always at least one, or a model would win without any costing. The mix keeps "fewer misses"
    and "higher accuracy" each right about half of the time.
    """
    even, luck = caught * worth, draw.random()
    if luck < 0.12:
        return round(even)
    if luck < 0.26:
        return draw.integer(1, caught - 1)
    if luck < 0.63:
        return draw.integer(caught + 1, math.ceil(even) - 1)
    return math.floor(even) + draw.integer(1, math.ceil(even / 2))


def sample(draw: Draw, difficulty: Difficulty) -> Comparison:
    cost_fp = alarm_cost(draw)
    cost_tp = hit_cost(draw, difficulty, cost_fp)
    cost_fn = draw.given("cost_fn", max(cost_tp + cost_fp * draw.integer(3, 8), 2 * cost_fp))
    worth = min(max(ratio(cost_fn - cost_tp, cost_fp) or Fraction(1), Fraction(1)), Fraction(12))

    positives = draw.choice(POSITIVES[difficulty])
    caught = draw.integer(2, positives // 10 + 2)
    alarms = _extra_alarms(draw, caught, worth)
    fn, fp = caught + draw.integer(1, positives // 3), draw.integer(3, positives // 2)
    total = draw.choice([n for n in TOTALS if n - positives >= max(4 * (fp + alarms), 2 * positives)][:2])
    counts: Wholes = (positives - fn, fn, fp, total - positives - fp)
    right_ones_cost = bool(cost_tp or draw.given("cost_tn"))
    if difficulty == "easy" and draw.shape("errors only", (True, False)) and not right_ones_cost:
        counts = (fn, fp)

    # The second model is tested on the first one's cases.
    source = "model_a" if "model_a" in draw.pinned else "model_b"
    counts = draw.given(source, counts)
    _require_counts(source, counts, right_ones_cost)
    first = _as_table(counts)
    caught = min(caught, first.fn)
    alarms = min(alarms, first.tn) if len(counts) == 4 else alarms
    moved = (first.tp + caught, first.fn - caught, first.fp + alarms, first.tn - alarms)
    pair = [counts, moved if len(counts) == 4 else moved[1:3]]
    if "model_b" in draw.pinned or ("model_a" not in draw.pinned and draw.chance(0.5)):
        pair.reverse()

    if not draw.pinned:
        for table in map(_as_table, pair):
            # With as many errors of each kind, exchanging the costs would do no harm.
            draw.insist(table.fn != table.fp)
            # Gains should not outweigh the errors, or the "costs" would be negative.
            draw.insist(cost_tp >= 0 or total_cost(table, Table(cost_tp, cost_fn, cost_fp, 0)) > 0)

    components = draw.shape("components", (True, False)) and not set(MODELS) <= draw.pinned.keys()
    return Comparison(
        model_a=draw.given("model_a", pair[0]),
        model_b=draw.given("model_b", pair[1]),
        cost_fn=cost_fn,
        cost_fp=cost_fp,
        cost_tp=cost_tp,
        share_pc1=Fraction(draw.integer(82, 98), 100) if components else None,
    )
