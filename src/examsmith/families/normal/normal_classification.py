"""Two predictors, of which only one carries the class: variance against accuracy."""

import math
from functools import cached_property

from examsmith.authoring import (
    Answers,
    Difficulty,
    Draw,
    Exact,
    Family,
    Fraction,
    Givens,
    Phi,
    Wrong,
    choice,
    given,
    num,
    number,
    proportion,
    sqrt,
    written,
)
from examsmith.families.confusion._settings import TASKS

HALF = Fraction(1, 2)


def _classes(deviations: str, places: int | None) -> list[tuple[Fraction, Fraction]]:
    """Each tidy mean and variance whose z is in a useful range, and has at most these decimals."""
    return [
        (mean, sd**2)
        for sd in map(Fraction, deviations.split())
        for mean in (Fraction(step, 10 if sd < 3 else 2) for step in range(1, 41))
        if 0.35 <= mean / sd <= 1.8 and (places is None or (mean / sd * 10**places).denominator == 1)
    ]


# A standard deviation of 1 would hide the difference from a variance. Easy and medium z's are in the table.
CLASSES = {
    "easy": _classes("2 3 4 5 6 10", 2),
    "medium": _classes("0.4 0.5 0.6 0.8 1.2 1.5 2 2.5", 2),
    "hard": _classes("0.6 0.7 0.9 1.2 1.5 3", None),
}
NOISE = [
    Fraction(digits, 100) * 10**power
    for power in range(4)
    for digits in (10, 12, 15, 16, 20, 25, 30, 36, 40, 50, 60, 64, 80)
]


class TwoScores(Givens):
    noise_variance: Fraction = given("The variance of Z1, which ignores the class", above=0)
    mean: Fraction = given("The mean of Z2 in class +1; in class −1 it has the other sign")
    variance: Fraction = given("The variance of Z2 within each class", above=0)

    @cached_property
    def marginal(self) -> Fraction:
        return self.variance + self.mean**2

    @cached_property
    def z(self) -> Exact:
        """How many standard deviations each class mean lies from the boundary."""
        return abs(self.mean) / sqrt(self.variance)

    @property
    def leader(self) -> int | None:
        """Which of Z1 and Z2 is PC1; None when they vary alike."""
        if self.noise_variance == self.marginal:
            return None
        return 1 if self.noise_variance > self.marginal else 2


def sample(draw: Draw, difficulty: Difficulty) -> TwoScores:
    mean, variance = draw.choice(CLASSES[difficulty])
    mean, variance = draw.given("mean", mean), draw.given("variance", variance)
    marginal = float(variance + mean**2)
    if not draw.chance(0.42):
        low, high = marginal, marginal * (6 if difficulty == "hard" else 100)
    else:
        # At hard, Z2 leads only once the spread of its class means is counted.
        low, high = float(variance) if difficulty == "hard" else marginal / 25, marginal
    options = [noise for noise in NOISE if low * 1.02 < float(noise) < high / 1.02]
    noise = draw.choice(options or [Fraction(f"{min((low + high) / 2, 1e12):.3g}")])
    return TwoScores(noise_variance=noise, mean=mean, variance=variance)


def _misjudged(g: TwoScores) -> list[Wrong]:
    """The mistakes in finding the accuracy of Z2."""
    gap = abs(g.mean)
    return [
        Wrong(
            "variance-as-sd",
            Phi(gap / g.variance),
            f"dividing {num(gap)} by the variance, {num(g.variance)}, instead of its square root",
        ),
        Wrong(
            "full-gap",
            Phi(2 * g.z),
            f"using the whole distance between the means, {num(2 * gap)}, instead of {num(gap)}",
        ),
        Wrong(
            "marginal-sd",
            Phi(gap / math.sqrt(g.marginal)),
            f"standardizing with the overall variance, {num(g.marginal)}, instead of {num(g.variance)}",
        ),
        Wrong("wrong-tail", Phi(-g.z), "taking the area on the wrong side of zero, which is the error rate"),
    ]


def solve(g: TwoScores) -> Answers:
    noise, between = g.noise_variance, g.mean**2
    accuracy, misjudged = Phi(g.z), _misjudged(g)
    share = max(noise, g.marginal) / (noise + g.marginal)
    misread = g.variance**2 + between
    # Whether Z2 leads only once the spread of its class means is counted.
    overtakes = g.variance < noise < g.marginal
    tie = "Z1 and Z2 have the same variance, so neither is PC1"
    return {
        "marginal_variance": number(
            g.marginal,
            Wrong("no-between-variance", g.variance, "giving the variance within a class alone"),
            Wrong("variance-as-sd", misread, f"squaring {num(g.variance)}, which is already a variance"),
            Wrong(
                "full-gap",
                g.variance + 4 * between,
                f"adding the square of the whole distance between the means, {num(2 * abs(g.mean))}",
            ),
            within=(0, None),
        ),
        "accuracy_z2": proportion(accuracy, *misjudged),
        "share_pc1": proportion(
            share,
            Wrong(
                "no-between-variance",
                max(noise, g.variance) / (noise + g.variance),
                rf"taking the variance of \(Z_2\) to be {num(g.variance)} instead of {num(g.marginal)}",
            ),
            follows=["marginal_variance"],
            within=(HALF, 1),
        ),
        "accuracy_pc1": proportion(
            {1: HALF, 2: accuracy, None: None}[g.leader],
            Wrong("share-as-accuracy", share, "giving PC1's share of the variance"),
            Wrong(
                "no-between-variance",
                HALF if overtakes else None,
                rf"comparing {num(noise)} with {num(g.variance)}, and so taking \(Z_1\) for PC1",
            ),
            *(misjudged if g.leader == 2 else ()),
            follows=["accuracy_z2"] if g.leader == 2 else [],
            # Below a guess, only the wrong tail is a believable option, and it needs Z2 to lead.
            within=(0 if g.leader == 2 else HALF, 1),
            unless=tie,
        ),
        "keep": choice(
            None if g.leader is None else "either" if g.mean == 0 else "pc1" if g.leader == 2 else "pc2",
            ("pc1", "pc2", "either"),
            Wrong(
                "share-as-accuracy", "pc1", "assuming that the component with more variance predicts better"
            ),
            Wrong(
                "no-between-variance",
                "pc2" if overtakes else None,
                rf"ranking \(Z_2\) by its variance within a class, {num(g.variance)}",
            ),
            shuffle=False,
            unless=tie,
        ),
        "explain": written(),
    }


FAMILY = Family(
    name="normal-classification",
    topic="normal",
    title="Two scores and two normal classes",
    givens=TwoScores,
    sample=sample,
    solve=solve,
    parts=("marginal_variance", "accuracy_z2", "share_pc1", "accuracy_pc1", "keep", "explain"),
    traps=(
        "variance-as-sd",
        "full-gap",
        "marginal-sd",
        "no-between-variance",
        "wrong-tail",
        "share-as-accuracy",
    ),
    asks={
        "easy": ["marginal_variance accuracy_z2", "marginal_variance accuracy_z2 keep"],
        "medium": [
            "marginal_variance accuracy_z2 share_pc1 accuracy_pc1",
            "marginal_variance accuracy_z2 share_pc1",
            "marginal_variance share_pc1 accuracy_pc1",
        ],
        "hard": ["accuracy_z2 share_pc1 accuracy_pc1", "accuracy_z2 share_pc1 keep"],
    },
    settings=TASKS,
)
