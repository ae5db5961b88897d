"""A point on the ROC curve, and the area under it, from a few scored cases."""

from collections import Counter
from functools import cached_property
from itertools import pairwise

from examsmith.authoring import (
    Answer,
    Answers,
    Area,
    Axis,
    Curve,
    Difficulty,
    Draw,
    Family,
    Figure,
    Fraction,
    Givens,
    Numbers,
    Points,
    Trap,
    Wholes,
    Wrong,
    choice,
    dec,
    given,
    num,
    proportion,
    ratio,
    require,
    undefined,
)
from examsmith.families.confusion._settings import TASKS
from examsmith.families.confusion._table import Table, rate_answer

STRICT_CUTOFF = Trap(
    "strict-cutoff",
    "Score at the cutoff left out",
    "predicting negative for a score that equals the cutoff",
    "“At least” includes equality, so a score at the cutoff is predicted positive.",
)
SIZES = {"easy": (6, 7), "medium": (8, 9, 10), "hard": (11, 12)}


class Scored(Givens):
    labels: Wholes = given(
        "Each case's class: 1 for positive, 0 for negative", at_least=0, at_most=1, size=(2, 100)
    )
    scores: Numbers = given("Each case's score; higher suggests positive", size=(2, 100))
    cutoff: Fraction = given("The least score that is predicted positive")

    def validate(self) -> None:
        sizes = f"{len(self.labels)} and {len(self.scores)}"
        require(len(self.labels) == len(self.scores), "labels and scores", f"differ in length: {sizes}")
        require(0 in self.labels and 1 in self.labels, "labels", "must include both classes, 0 and 1")

    @cached_property
    def groups(self) -> list[tuple[Fraction, int, int]]:
        """Each distinct score, highest first, with its numbers of positives and negatives."""
        cases = Counter(zip(self.scores, self.labels, strict=True))
        return [(score, cases[score, 1], cases[score, 0]) for score in sorted(set(self.scores), reverse=True)]

    def of_class(self, label: int) -> list[Fraction]:
        return [score for score, ones, zeros in self.groups for _ in range(ones if label else zeros)]

    def table(self, *, strict: bool = False) -> Table:
        flagged = [
            group for group in self.groups if (group[0] > self.cutoff if strict else group[0] >= self.cutoff)
        ]
        tp, fp = (sum(group[side] for group in flagged) for side in (1, 2))
        return Table(tp, self.labels.count(1) - tp, fp, self.labels.count(0) - fp)

    @cached_property
    def contests(self) -> list[tuple[Fraction, int, int]]:
        """Each positive's score, with the numbers of negatives that it beats and that it ties."""
        below, rows = self.labels.count(0), []
        for score, ones, zeros in self.groups:
            below -= zeros
            rows += [(score, below, zeros)] * ones
        return rows

    @cached_property
    def curve(self) -> list[tuple[Fraction, Fraction]]:
        points = [(Fraction(0), Fraction(0))]
        for _, ones, zeros in self.groups:
            x, y = points[-1]
            points.append(
                (x + Fraction(zeros, self.labels.count(0)), y + Fraction(ones, self.labels.count(1)))
            )
        return points

    @property
    def strips(self) -> list[Fraction]:
        """The areas of the rectangles and trapezoids under the curve."""
        return [(x2 - x1) * (y1 + y2) / 2 for (x1, y1), (x2, y2) in pairwise(self.curve) if x2 > x1]

    @property
    def next_group(self) -> tuple[Fraction, int, int] | None:
        return next((group for group in self.groups if group[0] < self.cutoff), None)

    def plot(self) -> Figure:
        points = tuple((float(x), float(y)) for x, y in self.curve)
        x, y = here = points[sum(score >= self.cutoff for score, _, _ in self.groups)]
        ticks = (0, 0.25, 0.5, 0.75, 1)
        return Figure(
            f"ROC curve from (0, 0) to (1, 1), with an area of {dec(sum(self.strips))} under it. "
            f"The cutoff {num(self.cutoff)} gives the point ({dec(x)}, {dec(y)}).",
            Axis("False positive rate", -0.04, 1.04, ticks),
            Axis("True positive rate", -0.04, 1.04, ticks),
            (
                Area((*points, (1, 0))),
                Curve(((0, 0), (1, 1)), "dotted", "Guessing"),
                Curve(points, legend="ROC curve"),
                Points((here,), legend="At the cutoff"),
            ),
            equal_scales=True,
        )


def sample(draw: Draw, difficulty: Difficulty) -> Scored:
    size = len(draw.given("labels", draw.given("scores", range(draw.shape("size", SIZES[difficulty])))))
    step = 5 if size <= 15 else 1
    scores = sorted((Fraction(draw.integer(5, 95, step), 100) for _ in range(size)), reverse=True)
    if size <= 15:
        scores = sorted((Fraction(n, 20) for n in draw.sample(range(1, 20), size)), reverse=True)
    scores = list(draw.given("scores", scores))
    # Higher scores are likelier to be positive, with enough noise for the classes to overlap.
    ranked = sorted(range(len(scores)), key=scores.__getitem__, reverse=True)
    noisy = sorted(ranked, key=lambda case: ranked.index(case) + 1.3 * size * draw.random())
    chosen = noisy[: max((size - draw.integer(0, 2)) // 2, 1)]
    labels = list(draw.given("labels", [int(case in chosen) for case in range(len(scores))]))
    if "scores" not in draw.pinned:
        # Set labels keep their order, and the scores are dealt to suit them.
        if "labels" in draw.pinned:
            ranked = sorted(range(size), key=lambda case: 1.5 * draw.random() - labels[case])
            scores = [scores[ranked.index(case)] for case in range(size)]
        borders = [(a, b) for a, b in pairwise(ranked) if labels[a] != labels[b]]
        for upper, lower in draw.sample(borders, {"easy": 0, "medium": 1, "hard": 2}[difficulty]):
            scores[lower] = scores[upper]
    cutoff = draw.choice(sorted(scores)[1:-1] or scores)
    if difficulty == "easy" and "scores" not in draw.pinned:
        cutoff = Fraction(draw.integer(3, 7), 10)
    cases = list(zip(labels, scores, strict=False))
    if difficulty == "hard":
        cases = draw.shuffled(cases)
    drawn = Scored(
        labels=draw.given("labels", [label for label, _ in cases]),
        scores=draw.given("scores", scores if "labels" in draw.pinned else [score for _, score in cases]),
        cutoff=draw.given("cutoff", cutoff),
    )
    draw.insist(min(drawn.table()) > 0 and 0.55 < sum(drawn.strips) < 1)
    return drawn


def _move(g: Scored) -> Answer:
    if g.next_group is None:
        return undefined("every case is already predicted positive")
    _, ones, zeros = g.next_group
    return choice(
        "up-right" if ones and zeros else "up" if ones else "right",
        ("up", "right", "up-right", "left", "up-left"),
        Wrong("roc-axes", ("up-left" if ones else "left") if zeros else None),
        shuffle=False,
    )


def solve(g: Scored) -> Answers:
    table, strict = g.table(), g.table(strict=True)
    pairs = table.positives * table.negatives
    wins, ties = (sum(row[column] for row in g.contests) for column in (1, 2))
    auc = Fraction(2 * wins + ties, 2 * pairs)
    return {
        "tpr": rate_answer(table, "sensitivity", Wrong("strict-cutoff", strict.rate("sensitivity"))),
        "fpr": proportion(
            ratio(table.fp, table.negatives),
            Wrong("roc-axes", table.rate("specificity"), "giving the specificity instead of 1 minus it"),
            Wrong(
                "fpr-as-fdr", ratio(table.fp, table.flagged), "giving the share of the flags that are false"
            ),
            Wrong("strict-cutoff", ratio(strict.fp, table.negatives)),
        ),
        "auc": proportion(
            auc,
            Wrong("auc-ties", ratio(wins, pairs), "giving a tied pair no credit"),
            Wrong("auc-ties", ratio(wins + ties, pairs), "giving a tied pair full credit"),
            Wrong("wrong-positive", 1 - auc, "counting the pairs in which the negative scores higher"),
        ),
        "move": _move(g),
    }


FAMILY = Family(
    name="roc-auc",
    topic="confusion",
    title="The ROC curve",
    givens=Scored,
    sample=sample,
    solve=solve,
    parts=("tpr", "fpr", "auc", "move"),
    traps=(
        "roc-axes",
        "auc-ties",
        STRICT_CUTOFF,
        "transposed",
        "wrong-positive",
        "rate-over-n",
        "fpr-as-fdr",
    ),
    asks={
        "easy": ["tpr fpr", "tpr fpr auc", "fpr auc"],
        "medium": ["tpr fpr auc", "fpr auc move"],
        "hard": ["tpr fpr auc", "fpr auc move", "tpr fpr auc move"],
    },
    settings=TASKS,
)
