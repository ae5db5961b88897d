"""A two-class table as R prints it with caret's confusionMatrix(), with chosen entries left blank."""

import math
import sys
from collections.abc import Collection, Sequence

from examsmith.families.confusion._table import Table

BLANK = "____"
_DIGITS = 4


def _upper_tail(successes: int, trials: int, chance: float) -> float:
    """The binomial probability of at least this many successes."""
    if successes <= 0:
        return 1.0
    if successes < trials * chance:
        # Terms are summed away from the peak, where they shrink.
        return 1 - _upper_tail(trials - successes + 1, trials, 1 - chance)
    ways = math.lgamma(trials + 1) - math.lgamma(successes + 1) - math.lgamma(trials - successes + 1)
    term = math.exp(ways + successes * math.log(chance) + (trials - successes) * math.log1p(-chance))
    total, odds = 0.0, chance / (1 - chance)
    while term > total * 1e-12:
        total += term
        term *= odds * (trials - successes) / (successes + 1)
        successes += 1
    return total


def _lower_limit(successes: int, trials: int) -> float:
    """The lower end of the exact (Clopper-Pearson) 95% interval."""
    low, high = 0.0, successes / trials
    while high - low > 1e-9:
        middle = (low + high) / 2
        low, high = (middle, high) if _upper_tail(successes, trials, middle) < 0.025 else (low, middle)
    return low


def _mcnemar(table: Table) -> float | None:
    """The p-value with a continuity correction, which R skips when the two errors are equally many."""
    errors, gap = table.fn + table.fp, max(abs(table.fn - table.fp) - 1, 0)
    return math.erfc(gap / math.sqrt(2 * errors)) if errors else None


def _together(values: Sequence[float]) -> list[str]:
    """R's format(): the fewest digits, common to all, that show each value to four significant ones."""
    split = [f"{abs(value):.{_DIGITS - 1}e}".split("e") for value in values]
    digits = [len(mantissa.rstrip("0")) - 2 for mantissa, _ in split]
    places = max(0, *(kept - int(power) for kept, (_, power) in zip(digits, split, strict=True)))
    plain, scientific = [f"{v:.{places}f}" for v in values], [f"{v:.{max(digits)}e}" for v in values]
    return plain if len(plain[0]) <= len(scientific[0]) else scientific


def _p_values(values: Sequence[float | None]) -> list[str]:
    """R's format.pval(): ordinary values share a format, small ones another, and tiny ones are a bound."""
    texts: dict[float | None, str] = {}
    for low, high in ((1e-4, 2.0), (sys.float_info.epsilon, 1e-4)):
        if group := [value for value in values if value is not None and low <= value < high]:
            texts.update(zip(group, _together(group), strict=True))
    width = max(map(len, texts.values()), default=9)
    bound = "<2e-16" if width <= 6 else "< 2e-16" if width < 8 else "< 2.2e-16"
    return ["NA" if value is None else texts.get(value, bound) for value in values]


def _short(value: float) -> str:
    return _together([round(float(value), _DIGITS)])[0]


def _statistics(table: Table, positive: str) -> list[tuple[str, str]]:
    right, total = table.tp + table.tn, table.total
    limits = _lower_limit(right, total), 1 - _lower_limit(total - right, total)
    beats, mcnemar = _p_values([_upper_tail(right, total, float(table.no_information_rate)), _mcnemar(table)])
    by_class = {
        "Sensitivity": table.rate("sensitivity"),
        "Specificity": table.rate("specificity"),
        "Pos Pred Value": table.rate("precision"),
        "Neg Pred Value": table.rate("npv"),
        "Prevalence": table.positives / total,
        "Detection Rate": table.tp / total,
        "Detection Prevalence": table.flagged / total,
        "Balanced Accuracy": table.balanced_accuracy,
    }
    gap = ("", "")
    return [
        *(gap, ("Accuracy", _short(table.accuracy)), ("95% CI", f"({', '.join(map(_short, limits))})")),
        *(("No Information Rate", _short(table.no_information_rate)), ("P-Value [Acc > NIR]", beats)),
        *(gap, ("Kappa", _short(table.kappa)), gap, ("Mcnemar's Test P-Value", mcnemar), gap),
        *zip(by_class, _together([float(value) for value in by_class.values()]), strict=True),
        *(gap, ("'Positive' Class", positive)),
    ]


def printout(table: Table, positive: str, negative: str, blanks: Collection[str] = ()) -> str:
    """`blanks` holds names of cells (tp) and labels of lines (Kappa). No row or column may be empty."""
    cells = {name: BLANK if name in blanks else str(count) for name, count in table._asdict().items()}
    # The classes come in alphabetical order, as a factor's levels do, with the predictions in the rows.
    order = 1 if positive < negative else -1
    labels = [positive, negative][::order]
    rows = [labels, *[[cells["tp"], cells["fp"]][::order], [cells["fn"], cells["tn"]][::order]][::order]]
    widths = [max(len(label), *map(len, cells.values())) for label in labels]
    stubs = ["Prediction", *(label.ljust(max(map(len, labels))).rjust(10) for label in labels)]
    lines = ["Confusion Matrix and Statistics", "", " " * 10 + "Reference"]
    for stub, row in zip(stubs, rows, strict=True):
        lines.append(" ".join([stub, *map(str.rjust, row, widths)]))
    for label, value in _statistics(table, positive):
        lines.append(f"{label:>23} : {BLANK if label in blanks else value}" if label else "")
    return "\n".join(lines)
