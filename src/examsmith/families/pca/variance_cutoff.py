"""A variance cutoff on a small labelled sample, beside what each component can classify."""

import math
from functools import cached_property
from itertools import pairwise
from typing import Any

from examsmith import authoring as a
from examsmith.families.pca._components import component_variance, pc1_share
from examsmith.families.pca._covariance import RAW_VALUES, Sample
from examsmith.families.pca._spectrum import THRESHOLDS, Spectrum, components


class Cuts:
    """The best one-cut rule on a column. Its `cut` is None if it predicts the class `above` for every row."""

    def __init__(self, column: a.Numbers, labels: a.Wholes) -> None:
        rules: list[Any] = [(labels.count(label), None, label) for label in (0, 1)]
        # A cut in each gap, with how many rows it gets right with class 1 above it, and with class 0 above.
        self.tried = []
        for low, high in pairwise(sorted(set(column))):
            right = sum((value > low) == label for value, label in zip(column, labels, strict=False))
            cut, wrong = (low + high) / 2, len(labels) - right
            self.tried.append((cut, right, wrong))
            rules += [(right, cut, 1), (wrong, cut, 0)]
        self.correct, self.cut, self.above = max(rules, key=lambda rule: rule[0])


class Labelled(Spectrum, a.Givens):
    z1: a.Numbers = a.given("The column that varies more", size=(3, 30), must="vary")
    z2: a.Numbers = a.given("A column that is uncorrelated with z1", size="z1")
    labels: a.Wholes = a.given("Each row's class, 0 or 1", at_least=0, at_most=1, size="z1")
    threshold: a.Fraction = a.given("The share of variance to reach", above=0, at_most=1)

    def validate(self) -> None:
        e = self.sample.eigen
        a.require(e.b == 0, "z1 and z2", f"must be uncorrelated, but their sample covariance is {e.b}")
        a.require(e.a > e.d, "z1", f"must vary more than z2, but their variances are {e.a} and {e.d}")
        a.require(len(set(self.labels)) == 2, "labels", "must include both classes, 0 and 1")

    def derive(self) -> None:
        self.sample = Sample(self.z1, self.z2)
        self.ranked = self.sample.eigen.values

    @cached_property
    def cuts(self) -> list[Cuts]:
        return [Cuts(z, self.labels) for z in (self.z1, self.z2)]

    def scatter(self) -> a.Figure:
        layers = a.by_class(a.xy(self.z1, self.z2), self.labels, name="")
        alt = f"Scatter plot of Z2 against Z1 for the {len(self.z1)} rows of the table, marked by class."
        # Equal scales show which way the points spread, unless that would flatten the plot.
        is_round = max(self.z1) - min(self.z1) <= 4 * (max(self.z2) - min(self.z2))
        return a.plot(alt, "Z₁", "Z₂", *layers, equal_scales=is_round, grid=True)


def partner(draw: a.Draw, column: a.Numbers, ratio: float) -> a.Numbers:
    """A column that is uncorrelated with this one, however untidy, with about `ratio` times its variance."""
    rows, other = draw.shuffled(range(len(column))), [a.Fraction(0)] * len(column)
    # In any three rows, the differences taken in turn sum to 0 and are orthogonal to the values.
    for i, j, k in zip(rows[0::3], rows[1::3], rows[2::3], strict=False):
        other[i], other[j], other[k] = column[j] - column[k], column[k] - column[i], column[i] - column[j]
    doublings = round(math.log(ratio * a.variance(column) / a.variance(other), 4)) if any(other) else 0
    return tuple(z * a.Fraction(2) ** doublings for z in other)


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Labelled:
    z1, z2, labels = draw.given("z1"), draw.given("z2"), draw.given("labels")
    if z1 or z2:
        z1, z2 = z1 or partner(draw, z2, 4), z2 or partner(draw, z1, 1 / 4)
    else:
        size = draw.shape("size", {"easy": (10,), "medium": (10, 11), "hard": (11,)}[difficulty])
        reaches = draw.integer(4, 6), draw.choice((2, 2, 3))
        z1, z2 = draw.uncorrelated(len(labels or range(size)), reaches)
        draw.insist(a.squares(z1) >= 2 * a.squares(z2) and len(set(a.xy(z1, z2))) == len(z1))
        first, second = (draw.integer(7, 12), draw.integer(3, 8)) if difficulty == "hard" else (0, 0)
        z1, z2 = tuple(z + first for z in z1), tuple(z + second for z in z2)
    # One column separates the classes, but for a few flips. It is z1 in about 42% of variants, since
    # labels from z2 are rejected more often, and more often still in the larger tables that are thinned.
    is_thinned = len(z1) > 10
    signal, other = (z1, z2) if draw.chance(0.3 if is_thinned else 0.36) else (z2, z1)
    cut, above = sorted(signal)[len(signal) // 2 - draw.integer(0, 1)], draw.chance(0.5)
    flips = draw.choice((0, 1, 1, 2, 2) if difficulty == "easy" else (0, 1, 2, 2, 3))
    lead = 2 if difficulty == "easy" else 1
    flipped = draw.sample(range(len(signal)), flips)
    drawn = tuple(int(((z > cut) == above) != (row in flipped)) for row, z in enumerate(signal))
    balanced = abs(2 * sum(drawn) - len(drawn)) <= 2
    draw.insist(labels or (balanced and Cuts(signal, drawn).correct >= Cuts(other, drawn).correct + lead))
    g = Labelled(z1=z1, z2=z2, labels=labels or drawn, threshold=draw.choice(THRESHOLDS[1:]))
    if is_thinned:
        # A column with no signal most often misses four rows, so those are thinned, as are perfect cuts.
        missed = len(z1) - g.cuts[0].correct
        draw.prefer(draw.chance({4: 0.5, 0: 0.7}.get(missed, 1)))
    return g


FAMILY = a.Family(title="Keeping components for a classifier", settings="studies", area="")


@FAMILY.part(each=[1, 2])
def eigenvalue(g: Labelled, number: int) -> a.Answer:
    raw, j = g.sample.uncentred, number - 1
    return component_variance(g.sample, j, a.Wrong("uncentred", (raw.a, raw.d)[j], RAW_VALUES))


@FAMILY.part(follows=["eigenvalue_1", "eigenvalue_2"])
def share_pc1(g: Labelled) -> a.Answer:
    e, raw = g.sample.eigen, g.sample.uncentred
    by_roots = a.Wrong("sd-share", 1 / (1 + math.sqrt(e.d / e.a)), "taking each variance's square root first")
    uncentred = a.Wrong("uncentred", raw.a / raw.trace, RAW_VALUES)
    return pc1_share(e, uncentred, by_roots)


FAMILY.part(exam=False, follows=["share_pc1"])(components)


@FAMILY.part(each=["z1", "z2"])
def accuracy(g: Labelled, column: str) -> a.Answer:
    e, j, n = g.sample.eigen, int(column[1]) - 1, len(g.labels)
    wrong = a.Wrong("share-as-accuracy", e.floats[j] / e.trace, f"giving PC{j + 1}'s share of the variance")
    # Predicting the commoner class is right at least half the time, so no lower option would fool anyone.
    within = a.Fraction((n + 1) // 2, n), 1
    return a.proportion(a.Fraction(g.cuts[j].correct, n), wrong, within=within, step=a.Fraction(1, n))
