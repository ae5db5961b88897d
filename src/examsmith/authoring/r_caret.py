"""A two-class table as R prints it with caret's confusionMatrix(), with chosen entries left blank."""

from collections.abc import Collection

from examsmith.authoring.confusion import Confusion
from examsmith.authoring.r_numbers import BLANK, number, numbers, p_values
from examsmith.authoring.tabulated import Phi, f_cdf, f_quantile

_CELLS = ("tp", "fn", "fp", "tn")
_BY_CLASS = ["Sensitivity", "Specificity", "Pos Pred Value", "Neg Pred Value", "Prevalence"]
_BY_CLASS += ["Detection Rate", "Detection Prevalence", "Balanced Accuracy"]


def _lower_limit(right: int, wrong: int) -> float:
    """Of the exact (Clopper-Pearson) 95% interval."""
    return right and right / (right + (wrong + 1) * f_quantile(0.975, 2 * wrong + 2, 2 * right))


def _short(*values: float) -> str:
    return ", ".join(number(round(float(value), 4)) for value in values)


def confusion_matrix(t: Confusion, positive: str, negative: str, blanks: Collection[str] = ()) -> str:
    """`blanks` holds names of cells (tp) and labels of lines (Kappa). No row or column may be empty."""
    tp, fn, fp, tn = (BLANK if name in blanks else str(getattr(t, name)) for name in _CELLS)
    # The classes come in alphabetical order, as a factor's levels do, with the predictions in the rows.
    order = 1 if positive < negative else -1
    labels = [positive, negative][::order]
    widths = [max(map(len, (label, tp, fn, fp, tn))) for label in labels]
    stubs = ["Prediction", *(label.ljust(max(map(len, labels))).rjust(10) for label in labels)]
    rows = zip(stubs, [labels, *[[tp, fp][::order], [fn, tn][::order]][::order]], strict=True)
    lines = ["Confusion Matrix and Statistics", "", " " * 10 + "Reference"]
    lines += [" ".join([stub, *map(str.rjust, row, widths)]) for stub, row in rows]

    right, wrong, rate = int(t.tp + t.tn), int(t.fn + t.fp), float(t.no_information_rate)
    beats = f_cdf(rate / (1 - rate) * (wrong + 1) / right, 2 * right, 2 * wrong + 2) if right else 1
    mcnemar = 2 * Phi(-max(abs(int(t.fn - t.fp)) - 1, 0) / wrong**0.5) if wrong else None
    beats, mcnemar = p_values([beats, mcnemar])
    limits = () if "95% CI" in blanks else (_lower_limit(right, wrong), 1 - _lower_limit(wrong, right))
    overall = {"Accuracy": _short(t.accuracy), "95% CI": f"({_short(*limits)})"}
    overall |= {"No Information Rate": _short(rate), "P-Value [Acc > NIR]": beats}
    shares = t.prevalence, t.tp / t.total, t.flagged / t.total, t.balanced_accuracy
    rates = numbers([t.sensitivity, t.specificity, t.precision, t.npv, *shares])
    tests = {"Kappa": _short(t.kappa)}, {"Mcnemar's Test P-Value": mcnemar}
    for block in (overall, *tests, dict(zip(_BY_CLASS, rates, strict=True)), {"'Positive' Class": positive}):
        lines += ["", *(f"{name:>23} : {BLANK if name in blanks else block[name]}" for name in block)]
    return "\n".join(lines)
