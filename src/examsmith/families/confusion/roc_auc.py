"""A point on the ROC curve, and the area under it, from a few scored cases."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from examsmith import authoring as a
from examsmith.families.confusion._table import Table, rate_answer

# With fewer than six cases in a class, its rate could be guessed.
SIZES = {"easy": [(6, 7), (7, 6)], "medium": [(6, 7), (7, 6), (6, 8)], "hard": [(7, 8), (8, 7)]}
OWN_WORDS = {"case": "case", "cases": "cases", "positive": "Positive", "negative": "Negative"}


class Scored(a.Givens):
    labels: a.Wholes = a.given("Each case's class: 1 if positive, or 0", at_least=0, at_most=1, size=(2, 100))
    scores: a.Numbers = a.given("Each case's score; higher suggests positive", size="labels")
    cutoff: a.Fraction = a.given("The least score that is predicted positive")

    def validate(self) -> None:
        a.require(0 in self.labels and 1 in self.labels, "labels", "must include both classes, 0 and 1")

    def derive(self) -> None:
        # The negatives' scores, then the positives', highest first.
        self.classes = [sorted(own, reverse=True) for own in a.grouped(self.scores, self.labels).values()]
        zeros, ones = self.classes
        # Each positive's score, with the numbers of negatives that it beats and that it ties.
        self.contests = [(score, sum(rival < score for rival in zeros), zeros.count(score)) for score in ones]
        self.next_score = max((score for score in self.scores if score < self.cutoff), default=None)

    def table(self, cutoff: a.Fraction) -> Table:
        fp, tp = (sum(score >= cutoff for score in scores) for scores in self.classes)
        return Table(tp, len(self.classes[1]) - tp, fp, len(self.classes[0]) - fp)

    @cached_property
    def curve(self) -> list[tuple[a.Fraction, a.Fraction]]:
        tables = map(self.table, sorted({*self.scores, max(self.scores) + 1}, reverse=True))
        return [(1 - table.specificity, table.sensitivity) for table in tables]

    def strips(self) -> list[a.Fraction]:
        """The areas of the rectangles and trapezoids under the curve."""
        return [(x2 - x1) * (y1 + y2) / 2 for (x1, y1), (x2, y2) in pairwise(self.curve) if x2 > x1]

    def plot(self) -> a.Figure:
        points, t = a.xy(*a.transposed(self.curve)), self.table(self.cutoff)
        here = a.Points(a.xy([1 - t.specificity], [t.sensitivity]), legend="At the cutoff")
        lines = a.Curve(((0, 0), (1, 1)), "dotted", "Guessing"), a.Curve(points, legend="ROC curve")
        x, y = (a.Axis(f"{kind} positive rate", -0.04, 1.04) for kind in ("False", "True"))
        alt = f"ROC curve from (0, 0) to (1, 1), with an area of {a.dec(a.total(self.strips()))} under it."
        return a.plot(alt, x, y, a.Area((*points, (1, 0))), *lines, here, equal_scales=True)


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Scored:
    ones, zeros = draw.shape("sizes", SIZES[difficulty])
    size = draw.length("labels", ones + zeros)
    labels = draw.given("labels", draw.shuffled(int(i * (ones + zeros) >= size * zeros) for i in range(size)))
    # Positives tend to score higher, with enough noise for the classes to overlap.
    ranked = sorted(range(size), key=lambda case: draw.random() + 0.2 * labels[case])
    values = list(draw.numbers(size, *((0.05, 0.95, 0.05) if size < 20 else (1, 200)), distinct=True))
    borders = [place for place in range(1, size) if labels[ranked[place]] != labels[ranked[place - 1]]]
    for place in draw.sample(borders, {"easy": 0, "medium": 2, "hard": 3}[difficulty]):
        values[place] = values[place - 1]
    scores = draw.given("scores", [values[ranked.index(case)] for case in range(size)])
    g = Scored(labels=labels, scores=scores, cutoff=draw.choice(scores, name="cutoff"))
    table = g.table(g.cutoff)
    draw.prefer(table.tp and table.tn and table.is_lopsided and table.fp != table.tn)
    # Points near the top or the left edge are thinned, or their coordinates would be guessed.
    draw.prefer(draw.chance((0.08, 0.4, 1)[min(int(table.fn), int(table.fp), 2)]))
    draw.prefer(0.55 < a.ratio(sum(wins + ties / 2 for _, wins, ties in g.contests), ones * zeros) < 0.97)
    return g


def own_cases(scores: Sequence[a.Fraction], labels: Sequence[object]) -> dict[str, object]:
    """The positive class is 1, yes or true, or else the one that scores higher."""
    names = [str(label).casefold() for label in labels]
    a.require(len(set(names)) == 2, "the second column", "must hold two classes, such as 0 and 1")
    means = {name: a.mean(own) for name, own in a.grouped(scores, names).items()}
    positive = max(names, key=lambda name: (name in ("1", "yes", "true"), means[name]))
    return {"scores": scores, "labels": [int(name == positive) for name in names]}


FAMILY = a.Family(
    title="The ROC curve",
    settings="tasks",
    data=a.Data(givens=own_cases, names=["score", "label"], rows=(11, 14), labels=[1], neutral=OWN_WORDS),
)


@FAMILY.part
def tpr(g: Scored) -> a.Answer:
    t = g.table(g.cutoff)
    strict = a.Wrong("strict-cutoff", a.ratio(t.tp - g.classes[1].count(g.cutoff), t.positives))
    swapped = a.Wrong("axes-swapped", 1 - t.specificity, "giving the false positive rate")
    return rate_answer(t, "sensitivity", strict, swapped, step=a.ratio(1, t.positives))


@FAMILY.part
def fpr(g: Scored) -> a.Answer:
    t = g.table(g.cutoff)
    return a.proportion(
        1 - t.specificity,
        a.Wrong("roc-axes", t.specificity, "giving the specificity instead of 1 minus it"),
        a.Wrong("fpr-as-fdr", a.ratio(t.fp, t.flagged), "giving the share of the flags that are false"),
        a.Wrong("strict-cutoff", a.ratio(t.fp - g.classes[0].count(g.cutoff), t.negatives)),
        a.Wrong("axes-swapped", t.sensitivity, "giving the true positive rate"),
        step=a.ratio(1, t.negatives),
    )


@FAMILY.part
def auc(g: Scored) -> a.Answer:
    _, wins, ties = map(sum, a.transposed(g.contests))
    pairs = len(g.classes[0]) * len(g.classes[1])
    area = a.ratio(2 * wins + ties, 2 * pairs)
    return a.proportion(
        area,
        a.Wrong("auc-ties", a.ratio(wins, pairs), "giving a tied pair no credit"),
        a.Wrong("auc-ties", a.ratio(wins + ties, pairs), "giving a tied pair full credit"),
        a.Wrong("wrong-positive", 1 - area, "counting the pairs in which the negative scores higher"),
        step=a.ratio(1, 2 * pairs if ties else pairs),
    )


@FAMILY.part(unless="every case is already predicted positive")
def move(g: Scored) -> a.Answer:
    right, up = (g.next_score in scores for scores in g.classes)
    mirrored = a.Wrong("roc-axes", ("up-left" if up else "left") if right else None)
    swapped = a.Wrong("axes-swapped", None if up and right else "right" if up else "up")
    way = "up-right" if up and right else "up" if up else "right" if right else None
    return a.choice(way, ("up", "right", "up-right", "left", "up-left"), mirrored, swapped)
