"""A variance cutoff on a small labelled sample, beside what each component can classify."""

import math
from functools import cached_property

from examsmith.authoring import (
    Answers,
    Axis,
    Difficulty,
    Draw,
    Family,
    Figure,
    Fraction,
    Givens,
    Numbers,
    Points,
    Wholes,
    Wrong,
    given,
    listed,
    proportion,
    require,
    written,
)
from examsmith.families.pca._cuts import Rule, best_rule, draw_labels, tried_cuts
from examsmith.families.pca._samples import RAW_VALUES, Sample, draw_partner, draw_uncorrelated
from examsmith.families.pca._settings import STUDIES
from examsmith.families.pca._thresholds import components_needed, pct_beside
from examsmith.families.pca._traps import PC1_CARRIES_SIGNAL
from examsmith.families.pca._vectors import dot

THRESHOLDS = [Fraction(percent, 100) for percent in (70, 75, 80, 85, 90, 95)]
SIZES = {"easy": (6,), "medium": (8, 9), "hard": (10, 11)}
FLIPS = {"easy": 0, "medium": 1, "hard": 2}
ROWS = (3, 30)


def _axis(name: str, column: Numbers) -> Axis:
    margin = (max(column) - min(column)) / 6 or 1
    return Axis(name, float(min(column) - margin), float(max(column) + margin))


class Labelled(Givens):
    z1: Numbers = given("The column that varies more", size=ROWS)
    z2: Numbers = given("A column that is uncorrelated with z1", size=ROWS)
    labels: Wholes = given("Each row's class, 0 or 1", at_least=0, at_most=1, size=ROWS)
    threshold: Fraction = given("The share of variance to reach", above=0, at_most=1)

    def validate(self) -> None:
        sizes = [len(self.z1), len(self.z2), len(self.labels)]
        require(len(set(sizes)) == 1, "z1, z2 and labels", f"must be equally long, not {listed(sizes)}")
        e = self.sample.eigen
        require(e.a, "z1", "must vary, but its values are all alike")
        require(e.b == 0, "z1 and z2", f"must be uncorrelated, but their sample covariance is {e.b}")
        require(e.a > e.d, "z1", f"must vary more than z2, but their variances are {e.a} and {e.d}")
        require(len(set(self.labels)) == 2, "labels", "must include both classes, 0 and 1")

    @cached_property
    def sample(self) -> Sample:
        return Sample(self.z1, self.z2)

    @cached_property
    def rules(self) -> list[Rule]:
        return [best_rule(column, self.labels) for column in (self.z1, self.z2)]

    @property
    def kept(self) -> str:
        """PC1's share, as it is printed beside the threshold."""
        return pct_beside(self.sample.eigen.share, self.threshold)

    def in_order(self, j: int, label: int) -> list[Fraction]:
        """One class's values in column j + 1."""
        return sorted(z for z, c in zip(self.sample.columns[j], self.labels, strict=True) if c == label)

    def cuts(self, j: int) -> list[tuple[Fraction, int, int]]:
        """The search for the best cut on column j + 1."""
        return tried_cuts(self.sample.columns[j], self.labels)

    def scatter(self) -> Figure:
        rows = list(enumerate(zip(self.z1, self.z2, self.labels, strict=True), 1))
        layers = tuple(
            Points(
                tuple((float(x), float(y)) for _, (x, y, c) in rows if c == label),
                "dot" if label else "ring",
                tuple(str(row) for row, (_, _, c) in rows if c == label),
                f"Class {label}",
            )
            for label in (0, 1)
        )
        alt = (
            f"Scatter plot of Z2 against Z1 for the {len(rows)} rows of the table, each marked by its class."
        )
        x, y = _axis("Z₁", self.z1), _axis("Z₂", self.z2)
        # Equal scales show which way the points spread, unless that would flatten the plot.
        return Figure(alt, x, y, layers, equal_scales=x.high - x.low <= 4 * (y.high - y.low), grid=True)


def draw_columns(draw: Draw, difficulty: Difficulty) -> tuple[Numbers, Numbers]:
    z1, z2 = draw.given("z1"), draw.given("z2")
    if z1:
        return z1, z2 or tuple(draw_partner(draw, z1, wider=False))
    if z2:
        return tuple(draw_partner(draw, z2, wider=True)), z2
    size = len(draw.given("labels", range(draw.shape("size", SIZES[difficulty]))))
    z1, z2 = draw_uncorrelated(draw, size, (draw.integer(4, 6), 2))
    draw.insist(dot(z1, z1) >= 2 * dot(z2, z2) and len(set(zip(z1, z2, strict=True))) == size)
    first, second = (draw.integer(7, 12), draw.integer(3, 8)) if difficulty == "hard" else (0, 0)
    return tuple(Fraction(z + first) for z in z1), tuple(Fraction(z + second) for z in z2)


def sample(draw: Draw, difficulty: Difficulty) -> Labelled:
    z1, z2 = draw_columns(draw, difficulty)
    labels = draw.given("labels")
    if labels is None and len(z1) == len(z2):
        # Both are drawn before one is chosen, so that redrawing favours neither column.
        by_z1, by_z2 = (draw_labels(draw, *pair, FLIPS[difficulty]) for pair in ((z1, z2), (z2, z1)))
        labels = by_z1 if draw.chance(PC1_CARRIES_SIGNAL) else by_z2
    return Labelled(z1=z1, z2=z2, labels=labels or (0,) * len(z1), threshold=draw.choice(THRESHOLDS))


def solve(g: Labelled) -> Answers:
    e, raw, size = g.sample.eigen, g.sample.uncentred, len(g.labels)
    answers = {
        "eigenvalue_1": g.sample.eigenvalue(0, Wrong("uncentred", raw.a, RAW_VALUES)),
        "eigenvalue_2": g.sample.eigenvalue(1, Wrong("uncentred", raw.d, RAW_VALUES)),
        "share_pc1": proportion(
            e.share,
            Wrong("uncentred", raw.a / raw.trace, RAW_VALUES),
            Wrong(
                "sd-share", 1 / (1 + math.sqrt(e.d / e.a)), "taking the square root of each variance first"
            ),
            follows=["eigenvalue_1", "eigenvalue_2"],
        ),
        "components": components_needed([e.share, Fraction(1)], g.threshold, follows=["share_pc1"]),
        "explain": written(),
    }
    for j, (rule, share) in enumerate(zip(g.rules, (e.share, 1 - e.share), strict=True), 1):
        answers[f"accuracy_z{j}"] = proportion(
            Fraction(rule.correct, size),
            Wrong("share-as-accuracy", share, f"giving the share of the variance that PC{j} explains"),
            # The best rule is right at least half the time, but that bound would rule out PC2's trap.
            step=Fraction(1, size),
        )
    return answers


FAMILY = Family(
    name="variance-cutoff",
    topic="pca",
    title="Keeping components for a classifier",
    givens=Labelled,
    sample=sample,
    solve=solve,
    parts=(
        "eigenvalue_1",
        "eigenvalue_2",
        "share_pc1",
        "components",
        "accuracy_z1",
        "accuracy_z2",
        "explain",
    ),
    traps=("share-as-accuracy", "divisor-n", "stop-short", "strict-threshold", "sd-share", "uncentred"),
    asks={
        "easy": ["eigenvalue_1 share_pc1 accuracy_z1 accuracy_z2", "share_pc1 components accuracy_z1"],
        "medium": [
            "eigenvalue_1 components accuracy_z1 accuracy_z2",
            "eigenvalue_2 share_pc1 accuracy_z1 accuracy_z2",
        ],
        "hard": [
            "eigenvalue_1 components accuracy_z1 accuracy_z2",
            "eigenvalue_2 share_pc1 components accuracy_z1",
        ],
    },
    settings=STUDIES,
)
