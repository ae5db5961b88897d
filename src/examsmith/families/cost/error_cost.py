"""Choosing between two classifiers by the cost of their errors."""

import math
from collections.abc import Sequence
from functools import cached_property

from examsmith.authoring import (
    Answer,
    Answers,
    Difficulty,
    Draw,
    Family,
    Fraction,
    Givens,
    Wholes,
    Wrong,
    choice,
    dollars,
    given,
    ratio,
    require,
    undefined,
    written,
)
from examsmith.families.confusion._settings import TASKS
from examsmith.families.confusion._table import Table, accuracy_answer, rate_answer
from examsmith.families.confusion._traps import BALANCED_VS_OVERALL
from examsmith.families.cost._costs import ERRORS_ONLY, alarm_cost, lower, swapping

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


def _extra_alarms(draw: Draw, caught: int, worth: Fraction) -> int:
    """The false positives paid for `caught` fewer misses, when one miss is worth this many of them.

    The mix keeps "fewer misses" and "higher accuracy" each right about half of the time.
    """
    even, luck = caught * worth, draw.random()
    if luck < 0.12:
        return round(even)
    if luck < 0.26:
        return draw.integer(-2, caught - 1)
    if luck < 0.63:
        return draw.integer(caught + 1, math.ceil(even) - 1)
    return math.floor(even) + draw.integer(1, math.ceil(even / 2))


def sample(draw: Draw, difficulty: Difficulty) -> Comparison:
    cost_fp = alarm_cost(draw)
    # At hard, a true positive has a cost of its own, or earns something.
    multiple = draw.shape("true positive", (1, 2, -1)) if difficulty == "hard" else 0
    cost_tp = draw.given("cost_tp", multiple * cost_fp)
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
    caught, alarms = min(caught, first.fn), max(alarms, -first.fp)
    alarms = min(alarms, first.tn) if len(counts) == 4 else alarms
    moved = (first.tp + caught, first.fn - caught, first.fp + alarms, first.tn - alarms)
    pair = [counts, moved if len(counts) == 4 else moved[1:3]]
    if "model_b" in draw.pinned or ("model_a" not in draw.pinned and draw.chance(0.5)):
        pair.reverse()

    if cost_tp < 0 and not draw.pinned:
        # Gains should not outweigh the errors, or the "costs" would be negative.
        prices = Table(cost_tp, cost_fn, cost_fp, 0)
        draw.insist(all(_cost(_as_table(model), prices) > 0 for model in pair))

    components = draw.shape("components", (True, False)) and not set(MODELS) <= draw.pinned.keys()
    return Comparison(
        model_a=draw.given("model_a", pair[0]),
        model_b=draw.given("model_b", pair[1]),
        cost_fn=cost_fn,
        cost_fp=cost_fp,
        cost_tp=cost_tp,
        share_pc1=Fraction(draw.integer(82, 98), 100) if components else None,
    )


def _cost(table: Table, prices: Table) -> Fraction:
    # Summed as whole numbers, which is several times faster than adding Fractions.
    unit = math.lcm(*(price.denominator for price in prices))
    scaled = (price.numerator * unit // price.denominator for price in prices)
    return Fraction(sum(cases * price for cases, price in zip(table, scaled, strict=True)), unit)


def solve(g: Comparison) -> Answers:
    a, b = g.tables.values()
    swapped = swapping(g.cost_fn, g.cost_fp)
    mispriced = [("cost-swap", g.prices._replace(fn=g.cost_fp, fp=g.cost_fn), swapped)]
    if g.cost_tp or g.cost_tn:
        mispriced.append(("errors-only", g.prices._replace(tp=0, tn=0), ERRORS_ONLY.mistake))
    cost_a, cost_b = _cost(a, g.prices), _cost(b, g.prices)
    slips = [(trap, {"a": _cost(a, prices), "b": _cost(b, prices)}, by) for trap, prices, by in mispriced]
    within = (None if min(g.cost_tp, g.cost_tn) < 0 else 0, None)

    answers: dict[str, Answer] = {}
    for model, table, cost in (("a", a, cost_a), ("b", b, cost_b)):
        errors = table.fn + table.fp
        answers[f"cost_{model}"] = dollars(
            cost,
            *(Wrong(trap, costs[model], by) for trap, costs, by in slips),
            Wrong("unweighted-error", errors, "counting the errors without their costs"),
            within=within,
        )
        if not g.complete[model]:
            for part in ("sensitivity", "specificity", "accuracy", "average"):
                answers[f"{part}_{model}"] = undefined(f"model_{model} gives only the errors, fn and fp")
            continue
        for rate in ("sensitivity", "specificity"):
            answers[f"{rate}_{model}"] = rate_answer(table, rate)
        answers[f"accuracy_{model}"] = accuracy_answer(
            table,
            Wrong(
                "share-as-accuracy", g.share_pc1 if model == "a" else None, "giving PC1's share of variance"
            ),
        )
        answers[f"average_{model}"] = dollars(
            cost / table.total,
            Wrong(
                "average-over-errors",
                ratio(cost, errors),
                f"dividing by the number of errors ({errors}) instead of all the cases ({table.total})",
            ),
            *(Wrong(trap, costs[model] / table.total, by) for trap, costs, by in slips),
            within=within,
            follows=[f"cost_{model}"],
        )

    complete = all(g.complete.values())
    accurate = lower(b.accuracy, a.accuracy) if complete else lower(a.fn + a.fp, b.fn + b.fp)
    return answers | {
        "saving": dollars(
            abs(cost_a - cost_b),
            *(Wrong(trap, abs(costs["a"] - costs["b"]), by) for trap, costs, by in slips),
            follows=["cost_a", "cost_b"],
        ),
        "better": choice(
            lower(cost_a, cost_b),
            ("a", "b", "tie"),
            Wrong("accuracy-picks", accurate, "comparing how often the models are wrong, not what it costs"),
            Wrong("misses-pick", lower(a.fn, b.fn), "comparing the false negatives alone"),
            Wrong(
                "share-as-accuracy",
                "a" if g.share_pc1 and 2 * g.share_pc1 > 1 else None,
                "supposing that PC1 is enough because it holds most of the variance",
            ),
            *(Wrong(trap, lower(costs["a"], costs["b"]), by) for trap, costs, by in slips),
            shuffle=False,
            follows=["cost_a", "cost_b"],
        ),
        "evidence": choice(
            "estimate",
            ("estimate", "guarantee", "population", "accuracy"),
            Wrong("validation-as-proof", "guarantee", "expecting a new sample to repeat this one"),
            Wrong("validation-as-proof", "population", "carrying one result over to other populations"),
            Wrong("accuracy-picks", "accuracy", "letting accuracy stand in for cost"),
        ),
        "explain": written(),
    }


FAMILY = Family(
    name="error-cost",
    topic="cost",
    title="Comparing two classifiers",
    givens=Comparison,
    sample=sample,
    solve=solve,
    parts=(
        *("sensitivity_a", "sensitivity_b", "specificity_a", "specificity_b", "accuracy_a", "accuracy_b"),
        *("cost_a", "cost_b", "average_a", "average_b", "better", "saving", "evidence", "explain"),
    ),
    traps=(
        *("cost-swap", "accuracy-picks", "misses-pick", "share-as-accuracy", "unweighted-error"),
        *("average-over-errors", "validation-as-proof", "transposed", "wrong-positive", "rate-over-n"),
        *(BALANCED_VS_OVERALL, ERRORS_ONLY),
    ),
    asks={
        "easy": ["cost_a cost_b better", "cost_a saving evidence", "accuracy_a cost_a cost_b better"],
        "medium": [
            "accuracy_a accuracy_b cost_a better",
            "sensitivity_a sensitivity_b average_b better",
            "specificity_a cost_a average_b better",
            "cost_a cost_b better evidence",
            "accuracy_a average_a saving evidence",
        ],
        "hard": [
            "average_a average_b better",
            "sensitivity_b cost_a better evidence",
            "accuracy_a specificity_b average_a saving",
            "accuracy_b cost_b average_a better",
        ],
    },
    settings=TASKS,
)
