"""The usual measures of a classifier, from its confusion matrix."""

from functools import cached_property

from examsmith.authoring import (
    Answer,
    Answers,
    Difficulty,
    Draw,
    Family,
    Fraction,
    Givens,
    Trap,
    Wrong,
    choice,
    given,
    number,
    proportion,
    ratio,
    require,
    rounded,
    undefined,
    written,
)
from examsmith.families.confusion._settings import TASKS
from examsmith.families.confusion._table import Table, accuracy_answer, baseline_answer, rate_answer
from examsmith.families.confusion._traps import BALANCED_VS_OVERALL

HALF = Fraction(1, 2)
EVEN_CHANCE = Trap(
    "even-chance",
    "Chance taken as one half",
    "supposing that a rule with no information is right half of the time",
    "How often a guess is right depends on the class sizes and on how often it names each.",
)
# The number of cases, and the numbers of positives that suit it.
SIZES = {
    "easy": ((50, (10, 15, 20)), (80, (16, 20, 30)), (100, (20, 25, 30, 40))),
    "medium": ((200, (25, 40, 50, 60, 80)), (250, (40, 50, 75, 100)), (400, (50, 80, 100, 120, 150))),
    "hard": ((500, (40, 50, 80, 100, 125)), (1000, (50, 80, 100, 150, 200)), (2000, (100, 160, 200, 250))),
}


class Counts(Givens):
    tp: int = given("True positives: positives predicted positive", at_least=0)
    fn: int = given("False negatives: positives predicted negative", at_least=0)
    fp: int = given("False positives: negatives predicted positive", at_least=0)
    tn: int = given("True negatives: negatives predicted negative", at_least=0)

    def validate(self) -> None:
        require(self.table.total, "tp, fn, fp and tn", "are all zero, so there are no cases")

    @cached_property
    def table(self) -> Table:
        return Table(self.tp, self.fn, self.fp, self.tn)


def sample(draw: Draw, difficulty: Difficulty) -> Counts:
    total, sizes = draw.shape("size", SIZES[difficulty])
    positives = draw.choice(sizes)
    negatives = total - positives
    # Half of the models miss most positives, and about half lose to always predicting the negative class.
    low, high = (0.25, 0.48) if draw.chance(0.5) else (0.55, 0.92)
    tp = draw.integer(round(low * positives), int(high * positives))
    fewer, more = (max(tp // 5, 1), tp - 1), (tp + 1, min(2 * tp, max(negatives // 3, tp + 2)))
    fp = tp if draw.chance(0.1) else draw.integer(*draw.choice((fewer, more)))
    drawn = Counts(tp=tp, fn=positives - tp, fp=fp, tn=max(negatives - fp, 0))
    draw.insist(drawn.table.is_lopsided and 2 * fp < negatives)
    return drawn


def _kappa(table: Table) -> Answer:
    accuracy, chance = table.accuracy, rounded(table.chance_accuracy)
    return number(
        table.kappa,
        Wrong("no-baseline", accuracy, "giving the accuracy with no allowance for chance"),
        Wrong("even-chance", 2 * accuracy - 1, "taking the accuracy expected by chance to be 0.5"),
        within=(-1, 1),
        also=[ratio(rounded(accuracy) - chance, 1 - chance)],
        follows=["accuracy"],
        unless="every case and every prediction is of one class",
    )


def _classes(table: Table) -> Answer:
    if not (table.positives and table.negatives and table.accuracy > HALF):
        return undefined("it needs cases of both classes and an accuracy above one half")
    return choice(
        "negative" if table.tp <= table.fn else "positive" if table.tn <= table.fp else "both",
        ("both", "positive", "negative"),
        Wrong("accuracy-hides-minority", "both", "taking the overall accuracy to hold within each class"),
    )


def solve(g: Counts) -> Answers:
    table = g.table
    return {
        "accuracy": accuracy_answer(table),
        "sensitivity": rate_answer(table, "sensitivity"),
        "specificity": rate_answer(table, "specificity"),
        "precision": rate_answer(
            table,
            "precision",
            Wrong("fpr-as-fdr", table.rate("specificity"), "subtracting the false positive rate from 1"),
        ),
        "npv": rate_answer(table, "npv"),
        "f1": proportion(
            ratio(2 * g.tp, table.positives + table.flagged),
            Wrong(
                "f1-arithmetic",
                ratio(g.tp * (table.positives + table.flagged), 2 * table.positives * table.flagged),
            ),
            Wrong("wrong-positive", ratio(2 * g.tn, table.negatives + table.cleared)),
            follows=["sensitivity", "precision"],
            unless="no case is positive or predicted positive",
        ),
        "balanced_accuracy": proportion(
            table.balanced_accuracy,
            Wrong("balanced-vs-overall", table.accuracy, "giving the overall accuracy"),
            Wrong(
                "transposed",
                Table(g.tp, g.fp, g.fn, g.tn).balanced_accuracy,
                "averaging the two predictive values instead of sensitivity and specificity",
            ),
            follows=["sensitivity", "specificity"],
            unless="one class has no cases",
        ),
        "kappa": _kappa(table),
        "no_information_rate": proportion(
            table.no_information_rate,
            Wrong(
                "transposed",
                ratio(max(table.flagged, table.cleared), table.total),
                "taking the larger predicted total instead of the larger actual one",
            ),
            Wrong("even-chance", HALF, "tossing a coin instead of always naming the commoner class"),
        ),
        "baseline": baseline_answer(table),
        "classes": _classes(table),
        "explain": written(),
    }


FAMILY = Family(
    name="confusion-matrix",
    topic="confusion",
    title="Reading a confusion matrix",
    givens=Counts,
    sample=sample,
    solve=solve,
    parts=(
        *("accuracy", "sensitivity", "specificity", "precision", "npv", "f1", "balanced_accuracy", "kappa"),
        *("no_information_rate", "baseline", "classes", "explain"),
    ),
    traps=(
        *("transposed", "wrong-positive", "rate-over-n", "fpr-as-fdr", "f1-arithmetic", "no-baseline"),
        *("accuracy-hides-minority", BALANCED_VS_OVERALL, EVEN_CHANCE),
    ),
    asks={
        "easy": [
            "accuracy sensitivity specificity",
            "accuracy sensitivity precision",
            "accuracy precision classes",
            "sensitivity specificity baseline",
        ],
        "medium": [
            "accuracy sensitivity specificity precision",
            "sensitivity precision f1",
            "specificity precision npv baseline",
            "accuracy precision no_information_rate classes",
            "sensitivity npv balanced_accuracy",
        ],
        "hard": [
            "precision f1 kappa",
            "npv balanced_accuracy kappa baseline",
            "f1 kappa no_information_rate classes",
            "specificity f1 balanced_accuracy baseline",
        ],
    },
    settings=TASKS,
)
