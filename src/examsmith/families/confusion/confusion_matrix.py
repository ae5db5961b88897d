"""The usual measures of a classifier, from its confusion matrix."""

from examsmith import authoring as a
from examsmith.families.confusion import _table

POSITIVES = {"easy": (10, 15, 16, 20, 25, 30), "medium": (25, 40, 50, 60, 75, 80), "hard": range(80, 201, 10)}


class Counts(a.Givens):
    tp: int = a.given("True positives: positives predicted positive", at_least=0)
    fn: int = a.given("False negatives: positives predicted negative", at_least=0)
    fp: int = a.given("False positives: negatives predicted positive", at_least=0)
    tn: int = a.given("True negatives: negatives predicted negative", at_least=0)

    def validate(self) -> None:
        a.require(self.table.total, "tp, fn, fp and tn", "are all zero, so there are no cases")

    def derive(self) -> None:
        self.table = _table.Table(self.tp, self.fn, self.fp, self.tn)


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Counts:
    positives = draw.choice(POSITIVES[difficulty])
    negatives = _table.round_total(draw, positives) - positives
    # Half of the models miss most positives, and about half lose to always predicting the negative class.
    low, high = (0.25, 0.48) if draw.chance(0.5) else (0.55, 0.92)
    tp = draw.integer(round(low * positives), int(high * positives))
    fewer, more = (max(tp // 5, 1), tp - 1), (tp + 1, min(4 * tp, max(negatives // 3, tp + 2)))
    fp = tp if draw.chance(0.1) else draw.integer(*draw.choice((fewer, more)))
    drawn = Counts(tp=tp, fn=positives - tp, fp=fp, tn=max(negatives - fp, 0))
    draw.insist(drawn.table.is_lopsided and 2 * fp < negatives)
    return drawn


FAMILY = a.Family(title="Reading a confusion matrix", settings="tasks")
FAMILY.part(name="accuracy")(lambda g: _table.accuracy_answer(g.table))


@FAMILY.part(names=_table.RATES)
def rate(g: Counts, name: str) -> a.Answer:
    misread = a.Wrong("fpr-as-fdr", g.table.specificity, "subtracting the false positive rate from 1")
    return _table.rate_answer(g.table, name, *([misread] if name == "precision" else []))


@FAMILY.part(unless="no case is positive or predicted positive", follows=["sensitivity", "precision"])
def f1(g: Counts) -> a.Answer:
    t, both = g.table, g.table.positives + g.table.flagged
    arithmetic = a.Wrong("f1-arithmetic", a.ratio(g.tp * both, 2 * t.positives * t.flagged))
    other = a.Wrong("wrong-positive", a.ratio(2 * g.tn, t.negatives + t.cleared))
    return a.proportion(a.ratio(2 * g.tp, both), arithmetic, other)


@FAMILY.part(unless="one class has no cases", follows=["sensitivity", "specificity"])
def balanced_accuracy(g: Counts) -> a.Answer:
    t, crossed = g.table, _table.Table(g.tp, g.fp, g.fn, g.tn)
    overall = a.Wrong("balanced-vs-overall", t.accuracy, "giving the overall accuracy")
    predictive = a.Wrong("transposed", crossed.balanced_accuracy, "averaging the two predictive values")
    return a.proportion(t.balanced_accuracy, overall, predictive)


@FAMILY.part(unless="every case and every prediction is of one class", follows=["accuracy"])
def kappa(g: Counts) -> a.Answer:
    t, chance = g.table, a.rounded(g.table.chance_accuracy, 4)
    raw = a.Wrong("no-baseline", t.accuracy, "giving the accuracy with no allowance for chance")
    even = a.Wrong("even-chance", 2 * t.accuracy - 1, "taking the accuracy expected by chance to be 0.5")
    also = [a.ratio(a.rounded(t.accuracy, 4) - chance, 1 - chance)]
    # Beside a model that plainly beats chance, a negative option would fool nobody.
    least = 0 if (t.kappa or 0) > 0.1 else -1
    return a.number(t.kappa, raw, even, within=(least, 1), also=also)


@FAMILY.part
def no_information_rate(g: Counts) -> a.Answer:
    t, by = g.table, "taking the larger predicted total instead of the larger actual one"
    predicted = a.Wrong("transposed", a.ratio(max(t.flagged, t.cleared), t.total), by)
    coin = a.Wrong("even-chance", 0.5, "tossing a coin instead of always naming the commoner class")
    return a.proportion(t.no_information_rate, predicted, coin)


FAMILY.part(name="baseline")(lambda g: _table.baseline_answer(g.table))


@FAMILY.part(unless="it needs cases of both classes and an accuracy above one half")
def classes(g: Counts) -> a.Answer:
    right = "negative" if g.tp <= g.fn else "positive" if g.tn <= g.fp else "both"
    is_apt = g.table.positives and g.table.negatives and 2 * g.table.accuracy > 1
    hidden = a.Wrong("accuracy-hides-minority", "both", "taking the overall accuracy to hold in each class")
    return a.choice(right if is_apt else None, ("both", "positive", "negative"), hidden)
