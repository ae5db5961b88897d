"""A point on the ROC curve, and the area under it, from a few scored cases."""

from itertools import pairwise

from examsmith.authoring import (
    Answer,
    Answers,
    Difficulty,
    Draw,
    Family,
    Fraction,
    Trap,
    Wrong,
    choice,
    proportion,
    ratio,
    undefined,
)
from examsmith.families.confusion._scored import Scored
from examsmith.families.confusion._settings import TASKS
from examsmith.families.confusion._table import rate_answer

STRICT_CUTOFF = Trap(
    "strict-cutoff",
    "Score at the cutoff left out",
    "predicting negative for a score that equals the cutoff",
    "“At least” includes equality, so a score at the cutoff is predicted positive.",
)
AXES_SWAPPED = Trap(
    "axes-swapped",
    "ROC axes exchanged",
    "exchanging the two axes",
    "The true positive rate is on the vertical axis, and the false positive rate on the horizontal.",
)
SIZES = {"easy": (6, 7), "medium": (8, 9, 10), "hard": (11, 12)}


def sample(draw: Draw, difficulty: Difficulty) -> Scored:
    size = len(draw.given("labels", draw.given("scores", range(draw.shape("size", SIZES[difficulty])))))
    hundredths = (
        draw.sample(range(5, 100, 5), size) if size <= 15 else [draw.integer(5, 95) for _ in range(size)]
    )
    scores = list(draw.given("scores", [Fraction(n, 100) for n in sorted(hundredths, reverse=True)]))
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
    table = drawn.table()
    # At a false positive rate of one half, the specificity would pass for it.
    draw.insist(min(table) > 0 and table.is_lopsided and table.fp != table.tn)
    draw.insist(0.55 < sum(drawn.strips) < 1)
    return drawn


def _move(g: Scored) -> Answer:
    if g.next_group is None:
        return undefined("every case is already predicted positive")
    _, ones, zeros = g.next_group
    return choice(
        "up-right" if ones and zeros else "up" if ones else "right",
        ("up", "right", "up-right", "left", "up-left"),
        Wrong("roc-axes", ("up-left" if ones else "left") if zeros else None),
        Wrong("axes-swapped", None if ones and zeros else "right" if ones else "up"),
        shuffle=False,
    )


def solve(g: Scored) -> Answers:
    table, strict = g.table(), g.table(strict=True)
    pairs = table.positives * table.negatives
    wins, ties = (sum(row[column] for row in g.contests) for column in (1, 2))
    auc = Fraction(2 * wins + ties, 2 * pairs)
    tpr, fpr = table.rate("sensitivity"), ratio(table.fp, table.negatives)
    return {
        "tpr": rate_answer(
            table,
            "sensitivity",
            Wrong("strict-cutoff", strict.rate("sensitivity")),
            Wrong("axes-swapped", fpr, "giving the false positive rate, which is the horizontal coordinate"),
            step=ratio(1, table.positives),
        ),
        "fpr": proportion(
            fpr,
            Wrong("roc-axes", table.rate("specificity"), "giving the specificity instead of 1 minus it"),
            Wrong(
                "fpr-as-fdr", ratio(table.fp, table.flagged), "giving the share of the flags that are false"
            ),
            Wrong("strict-cutoff", ratio(strict.fp, table.negatives)),
            Wrong("axes-swapped", tpr, "giving the true positive rate, which is the vertical coordinate"),
            step=ratio(1, table.negatives),
        ),
        "auc": proportion(
            auc,
            Wrong("auc-ties", ratio(wins, pairs), "giving a tied pair no credit"),
            Wrong("auc-ties", ratio(wins + ties, pairs), "giving a tied pair full credit"),
            Wrong("wrong-positive", 1 - auc, "counting the pairs in which the negative scores higher"),
            step=Fraction(1, 2 * pairs if ties else pairs),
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
        AXES_SWAPPED,
    ),
    asks={
        "easy": ["tpr fpr", "tpr fpr auc", "fpr auc"],
        "medium": ["tpr fpr auc", "fpr auc move"],
        "hard": ["tpr fpr auc", "fpr auc move", "tpr fpr auc move"],
    },
    settings=TASKS,
)
