"""The impurity of one split of a classification tree."""

import math
from itertools import pairwise

from examsmith import authoring as a
from examsmith.families.trees import _two_splits
from examsmith.families.trees._impurity import Children, Measure


def child(draw: a.Draw, size: int, classes: int) -> a.Wholes:
    """Counts whose proportions are tenths, or twentieths where the size allows."""
    slices = 20 if size % 20 == 0 else 10
    cuts = [0, *sorted(draw.sample(range(1, slices), classes - 1)), slices]
    return tuple((high - low) * size // slices for low, high in pairwise(cuts))


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Children:
    usual = draw.shape("classes", {"easy": (2,), "medium": (2, 2, 3), "hard": (3,)}[difficulty])
    classes = draw.length("left", usual)
    total = draw.choice((50, 100) if difficulty == "easy" else (50, 80, 100, 200, 250))
    size = draw.choice([size for size in range(10, total, 10) if 2 * size != total])
    left, right = child(draw, size, classes), child(draw, total - size, classes)
    split = Children(left=draw.given("left", left), right=draw.given("right", right))
    draw.insist(split.gini(split.parent) - split.weighted(split.gini) >= 0.02)
    draw.insist(all(counts.count(max(counts)) == 1 for counts in (split.left, split.right)))
    # Between children that are about as impure as each other, the weights would make no difference.
    for measure in (split.gini, split.entropy, split.error):
        draw.insist(abs(measure(split.left) - measure(split.right)) >= 0.04)
    # An error rate of one half is also the accuracy.
    draw.insist(2 * split.weighted(split.error) != 1)
    return split


FAMILY = a.Family(title="Splitting a node", settings="outcomes", forms=[_two_splits.FORM])


def misweighted(g: Children, measure: Measure) -> tuple[a.Wrong, a.Wrong]:
    by = f"weighting the children equally, though they hold {sum(g.left)} and {sum(g.right)} cases"
    equally = a.Wrong("unweighted-children", g.unweighted(measure), by)
    return equally, a.Wrong("parent-impurity", measure(g.parent))


def misdefined(g: Children, index: a.Fraction) -> list[a.Wrong]:
    return [a.Wrong("purity", 1 - index), a.Wrong("one-class-gini", index / 2 if len(g.left) == 2 else None)]


@FAMILY.part(exam=False)
def gini_left(g: Children) -> a.Answer:
    return a.proportion(g.gini(g.left), *misdefined(g, g.gini(g.left)), within=g.possible)


@FAMILY.part(follows=["gini_left"])
def gini(g: Children) -> a.Answer:
    index = g.weighted(g.gini)
    wrongs = *misweighted(g, g.gini), *misdefined(g, index)
    return a.proportion(index, *wrongs, within=g.possible)


@FAMILY.part
def entropy(g: Children) -> a.Answer:
    return a.number(
        g.weighted(lambda counts: g.entropy(counts, a.log)),
        *misweighted(g, g.entropy),
        a.Wrong("log-base", g.weighted(g.entropy) / math.log(2), "taking logarithms to base 2"),
        a.Wrong("log-base", g.weighted(g.entropy) / math.log(10), "taking logarithms to base 10"),
        # The margin keeps an even mix, whose entropy is exactly the logarithm, in range.
        within=(0, math.log(len(g.left)) + 1e-9),
    )


@FAMILY.part
def error(g: Children) -> a.Answer:
    return a.proportion(
        g.weighted(g.error),
        *misweighted(g, g.error),
        a.Wrong("purity", 1 - g.weighted(g.error), "counting the cases that are classified correctly"),
        within=g.possible,
        step=a.ratio(1, sum(g.parent)),
    )


@FAMILY.part(follows=["gini_left", "gini"])
def gini_gain(g: Children) -> a.Answer:
    before, after = g.gini(g.parent), g.weighted(g.gini)
    return a.number(
        before - after,
        *a.carried(misweighted(g, g.gini)[:1], lambda index: before - index),
        a.Wrong("impurity-for-gain", after),
        within=g.possible,
        also=[a.rounded(before) - a.rounded(after)],
    )
