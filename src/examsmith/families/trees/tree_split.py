"""The impurity of one split of a classification tree."""

import math
from collections.abc import Callable
from typing import NamedTuple

from examsmith import authoring as a

Measure = Callable[[a.Wholes], a.Exact]


class Setting(NamedTuple):
    cases: str
    outcome: str
    predictor: str
    two: str
    three: str

    def classes(self, count: int) -> list[str]:
        named = {2: self.two, 3: self.three}.get(count)
        return named.split(", ") if named else [f"Class {number}" for number in range(1, count + 1)]


SETTINGS = (
    Setting("policies", "how a policy ends", "the premium", "Lapse, Maturity", "Lapse, Death, Maturity"),
    Setting("claims", "how a claim ends", "the reporting delay", "Denied, Paid", "Denied, Reduced, Paid"),
    Setting("loans", "a loan's status", "income", "Defaulted, Repaid", "Defaulted, Late, On time"),
    Setting("drivers", "a driver's risk class", "age", "High, Low", "High, Medium, Low"),
    Setting("patients", "where a patient is treated", "blood pressure", "Ward, Home", "Ward, Clinic, Home"),
    Setting("homes", "the extent of storm damage", "the roof's age", "Major, Minor", "Total, Major, Minor"),
)


class Split(a.Givens):
    left: a.Wholes = a.given("The left child's count of each class", at_least=0, size=(2, 10))
    right: a.Wholes = a.given("The right child's count of each class", at_least=0, size=(2, 10))

    def validate(self) -> None:
        a.require(len(self.left) == len(self.right), "left and right", "must count the same classes")
        a.require(any(self.left), "left", "has no cases")
        a.require(any(self.right), "right", "has no cases")

    @property
    def parent(self) -> a.Wholes:
        return tuple(map(sum, zip(self.left, self.right, strict=True)))

    @staticmethod
    def gini(counts: a.Wholes) -> a.Fraction:
        return 1 - a.Fraction(sum(count**2 for count in counts), sum(counts) ** 2)

    @staticmethod
    def entropy(counts: a.Wholes, log: Callable[[a.Fraction], a.Exact] = math.log) -> a.Exact:
        shares = [a.Fraction(count, sum(counts)) for count in counts if count]
        return sum(share * log(1 / share) for share in shares)

    @staticmethod
    def error(counts: a.Wholes) -> a.Fraction:
        return 1 - a.Fraction(max(counts), sum(counts))

    def weighted(self, measure: Measure) -> a.Exact:
        total = sum(self.parent)
        return sum(a.Fraction(sum(child), total) * measure(child) for child in (self.left, self.right))

    def unweighted(self, measure: Measure) -> a.Exact:
        return (measure(self.left) + measure(self.right)) / 2


def _counts(draw: a.Draw, size: int, classes: int) -> a.Wholes:
    """Counts whose proportions are tenths, or twentieths where the size allows."""
    slices = 20 if size % 20 == 0 else 10
    cuts = [0, *sorted(draw.sample(range(1, slices), classes - 1)), slices]
    return tuple((cuts[i + 1] - cuts[i]) * size // slices for i in range(classes))


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Split:
    classes = draw.shape("classes", {"easy": (2,), "medium": (2, 2, 3), "hard": (3,)}[difficulty])
    classes = len(draw.given("left") or draw.given("right") or range(classes))
    total = draw.choice((50, 100) if difficulty == "easy" else (50, 80, 100, 200, 250))
    size = draw.integer(10, total - 10, 10)
    draw.insist(2 * size != total)
    split = Split(
        left=draw.given("left", _counts(draw, size, classes)),
        right=draw.given("right", _counts(draw, total - size, classes)),
    )
    draw.insist(split.gini(split.parent) - split.weighted(split.gini) >= 0.02)
    draw.insist(all(child.count(max(child)) == 1 for child in (split.left, split.right)))
    # Between children that are about as impure as each other, the weights would make no difference.
    for measure in (split.gini, split.entropy, split.error):
        draw.insist(abs(measure(split.left) - measure(split.right)) >= 0.04)
    # An error rate of one half is also the accuracy.
    draw.insist(2 * split.weighted(split.error) != 1)
    return split


def solve(g: Split) -> a.Answers:
    left, parent, gini, error = g.gini(g.left), g.gini(g.parent), g.weighted(g.gini), g.weighted(g.error)
    classes = len(g.left)
    possible = (0, 1 - a.Fraction(1, classes))
    equally = f"weighting the children equally, though they hold {sum(g.left)} and {sum(g.right)} cases"

    def misweighted(measure: Measure) -> list[a.Wrong]:
        return [
            a.Wrong("unweighted-children", g.unweighted(measure), equally),
            a.Wrong("parent-impurity", measure(g.parent)),
        ]

    def misdefined(index: a.Fraction) -> list[a.Wrong]:
        return [a.Wrong("purity", 1 - index), a.Wrong("one-class-gini", index / 2 if classes == 2 else None)]

    return {
        "gini_left": a.proportion(left, *misdefined(left), within=possible),
        "gini": a.proportion(
            gini, *misweighted(g.gini), *misdefined(gini), within=possible, follows=["gini_left"]
        ),
        "entropy": a.number(
            g.weighted(lambda counts: g.entropy(counts, a.log)),
            *misweighted(g.entropy),
            a.Wrong("log-base", g.weighted(g.entropy) / math.log(2), "taking logarithms to base 2"),
            a.Wrong("log-base", g.weighted(g.entropy) / math.log(10), "taking logarithms to base 10"),
            # The margin keeps an even mix, whose entropy is exactly the logarithm, in range.
            within=(0, math.log(classes) + 1e-9),
        ),
        "error": a.proportion(
            error,
            *misweighted(g.error),
            a.Wrong("purity", 1 - error, "counting the cases that are classified correctly"),
            within=possible,
            step=a.Fraction(1, sum(g.parent)),
        ),
        "gini_gain": a.number(
            parent - gini,
            a.Wrong("unweighted-children", parent - g.unweighted(g.gini), equally),
            a.Wrong("impurity-for-gain", gini),
            within=possible,
            follows=["gini_left", "gini"],
            also=[a.rounded(parent) - a.rounded(gini)],
        ),
    }


FAMILY = a.Family(
    name="tree-split",
    topic="trees",
    title="Splitting a node",
    givens=Split,
    sample=sample,
    solve=solve,
    parts=("gini_left", "gini", "entropy", "error", "gini_gain"),
    traps=(
        a.Trap(
            "unweighted-children",
            "Children not weighted",
            "averaging the children's impurities without their sizes",
            "Weight each child by its share of the parent's cases.",
        ),
        a.Trap(
            "parent-impurity",
            "Parent measured for the split",
            "pooling the two children, which measures the node before the split",
            "Measure each child on its own, then average.",
        ),
        a.Trap(
            "purity",
            "Purity for impurity",
            "adding the squared proportions and not subtracting from 1",
            "An impurity is 0 for a node of one class, and grows as the classes mix.",
        ),
        a.Trap(
            "one-class-gini",
            "Gini index from one class",
            "taking p(1 − p) for one class only",
            "The index sums over the classes, so with two it is 2p(1 − p).",
        ),
        a.Trap(
            "log-base",
            "Wrong base of logarithm",
            "taking logarithms to another base",
            "Books differ, so use the base that the question states: here, the ln key.",
        ),
        a.Trap(
            "impurity-for-gain",
            "Impurity for its reduction",
            "stopping at the children's weighted index",
            "The reduction is the parent's index less the children's.",
        ),
    ),
    asks={
        "easy": ["gini_left gini error", "gini_left gini"],
        "medium": ["gini entropy error", "gini error gini_gain", "gini entropy gini_gain"],
        "hard": ["entropy error gini_gain", "entropy gini_gain"],
    },
    settings=SETTINGS,
)
