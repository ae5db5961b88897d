"""Choosing between two classifiers by the cost of their errors."""

from examsmith.authoring import Answer, Answers, Family, Wrong, choice, dollars, ratio, undefined, written
from examsmith.families.confusion._settings import TASKS
from examsmith.families.confusion._table import accuracy_answer, rate_answer
from examsmith.families.confusion._traps import BALANCED_VS_OVERALL
from examsmith.families.cost._comparison import Comparison, sample, total_cost
from examsmith.families.cost._costs import ERRORS_ONLY, lower, swapping


def solve(g: Comparison) -> Answers:
    a, b = g.tables.values()
    swapped = swapping(g.cost_fn, g.cost_fp)
    mispriced = [("cost-swap", g.prices._replace(fn=g.cost_fp, fp=g.cost_fn), swapped)]
    if g.cost_tp or g.cost_tn:
        mispriced.append(("errors-only", g.prices._replace(tp=0, tn=0), ERRORS_ONLY.mistake))
    cost_a, cost_b = total_cost(a, g.prices), total_cost(b, g.prices)
    slips = [
        (trap, {"a": total_cost(a, prices), "b": total_cost(b, prices)}, by) for trap, prices, by in mispriced
    ]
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
            Wrong("accuracy-picks", accurate, "comparing how often the models err, not what it costs"),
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
