"""Bayes' rule for two normal classes, at one observed score."""

import math
from functools import cached_property

from examsmith.authoring import (
    Answers,
    Difficulty,
    Draw,
    Family,
    Fraction,
    Numbers,
    Wrong,
    choice,
    exp,
    given,
    listed,
    number,
    proportion,
    rounded,
    sqrt,
    written,
)
from examsmith.families._odds import logistic
from examsmith.families.confusion._settings import TASKS
from examsmith.families.normal._classes import TwoClasses, draw_priors, tidy_deviation

# Past e to this power, a ratio of densities is too long to write out in decimals.
EXTREME = 25
# Under this, four decimals of a prior times its density leave too few digits to work on with.
SMALL_PRODUCT = 0.003
UNEQUAL = ((2, 3), (2, 4), (2, 5), (3, 5), (3, 6), (4, 5), (4, 6), (4, 8), (4, 10), (5, 8), (5, 10), (6, 10))


class Observed(TwoClasses):
    x: Fraction = given("The observed score")

    @cached_property
    def squares(self) -> list[Fraction]:
        """The squared z of x in each class."""
        return [(self.x - mean) ** 2 / v for mean, v in zip(self.means, self.variances, strict=True)]

    @cached_property
    def exponent(self) -> Fraction:
        return (self.squares[1] - self.squares[0]) / 2

    @property
    def extreme(self) -> bool:
        return abs(self.exponent) > EXTREME

    @cached_property
    def weighted(self) -> list[Fraction]:
        """Each prior times its density as the solution prints it; zero for a class that x is far from."""
        densities = (self.density(i, self.x) if self.squares[i] < 4 * EXTREME else 0 for i in (0, 1))
        return [prior * rounded(density) for prior, density in zip(self.priors, densities, strict=True)]


def _as_rounded(g: Observed) -> list[list[Fraction]]:
    """Each prior times its density, as a student has them who rounds the densities, the products or both."""
    exact = [prior * g.density(i, g.x) for i, prior in enumerate(g.priors)]
    if min(exact) < SMALL_PRODUCT:
        return [g.weighted] if all(g.weighted) else []
    short = [prior * rounded(g.density(i, g.x), 4) for i, prior in enumerate(g.priors)]
    return [
        g.weighted,
        short,
        [rounded(product) for product in g.weighted],
        *([rounded(product, 4) for product in products] for products in (exact, short)),
    ]


def _log_ratio(means: Numbers, variances: Numbers, x: Fraction) -> float:
    """The log of the first class's density over the second's."""
    first, second = ((x - mean) ** 2 / variance for mean, variance in zip(means, variances, strict=True))
    return (float(second - first) + math.log(variances[1] / variances[0])) / 2


def sample(draw: Draw, difficulty: Difficulty) -> Observed:
    equal = difficulty == "easy"
    deviations = [draw.choice((2, 3, 4, 5, 6, 8, 10))] * 2 if equal else draw.shuffled(draw.choice(UNEQUAL))
    variances = draw.given("variances", tuple(Fraction(sd**2) for sd in deviations))
    narrow, wide = map(tidy_deviation, sorted(variances))
    step = Fraction(10) ** math.floor(math.log10(wide / 2))
    gap = step * round(wide * draw.decimal(0.8, 2, 0.2) / step)
    low = draw.given("x", step * draw.integer(20, 60, 5) + gap // 2) - gap // 2
    means = draw.given("means", tuple(draw.shuffled((low, low + gap))))
    priors = draw_priors(draw, (20, 25, 30, 40) if difficulty == "easy" else (10, 15, 20, 25, 30, 35, 40))
    # The rarer class wins half the time, so neither the prior nor the nearer mean is a shortcut.
    first_wins = draw.chance(0.5)
    prior_log_odds = math.log(priors[0] / priors[1])
    reach = 2 * wide if difficulty == "hard" else narrow
    span = min(means) - reach, max(means) + reach
    for _ in range(12):
        x = draw.given("x", step * draw.integer(math.floor(span[0] / step), math.ceil(span[1] / step)))
        log_odds = _log_ratio(means, variances, x) + prior_log_odds
        if suitable := 0.15 < (log_odds if first_wins else -log_odds) < 2.2 and x not in means:
            break
    draw.insist(suitable)
    g = Observed(means=means, variances=variances, priors=priors, x=x)
    draw.insist(max(g.squares) <= 9 and min(g.weighted) > 1.1 * SMALL_PRODUCT)
    return g


def solve(g: Observed) -> Answers:
    (p1, p2), (v1, v2) = g.priors, g.variances
    likelihood = sqrt(v2 / v1) * exp(g.exponent)
    prior_log_odds, log_ratio = math.log(p1 / p2), _log_ratio(g.means, g.variances, g.x)
    # e to a rational power is transcendental, so only an exponent of 0 can balance the rest exactly.
    tied = g.exponent == 0 and p1**2 * v2 == p2**2 * v1
    predicted = "tie" if tied else "first" if log_ratio + prior_log_odds > 0 else "second"
    slips = [
        (
            "variance-as-sd",
            _log_ratio(g.means, (v1**2, v2**2), g.x),
            f"using {listed(dict.fromkeys(g.variances))} where the standard deviation belongs",
        ),
        ("drop-sigma", float(g.exponent), r"leaving the factor \(1/\sigma\) out of each density"),
    ]
    without_priors = "comparing the densities without the priors"
    slipped_odds = [(trap, slip + prior_log_odds, by) for trap, slip, by in slips]
    odds = [("ignore-priors", log_ratio, without_priors), *slipped_odds]
    products = _as_rounded(g)

    def winner(log_odds: float) -> str | None:
        return None if abs(log_odds) < 1e-12 else "first" if log_odds > 0 else "second"

    return {
        "likelihood_ratio": number(
            None if g.extreme else likelihood,
            *(Wrong(trap, math.exp(slip), by) for trap, slip, by in slips if abs(slip) < EXTREME),
            within=(0, None),
            also=[first / p1 / (second / p2) for first, second in products[:2]],
            unless="x is so far out that one density is negligible beside the other",
        ),
        "posterior": proportion(
            1 / (1 + p2 / p1 / likelihood),
            *(Wrong(trap, logistic(value), by) for trap, value, by in odds if abs(value) < EXTREME),
            Wrong(
                "unnormalized-posterior",
                float(p1) * g.density(0, g.x) if g.weighted[0] else None,
                "stopping at the first class's prior times its density",
            ),
            also=[first / (first + second) for first, second in products],
            follows=["likelihood_ratio"],
        ),
        "predicted": choice(
            predicted,
            ("first", "second", "tie"),
            Wrong("ignore-priors", winner(log_ratio), without_priors),
            # These take as much work as the right method, so they matter only where they change the class.
            *(
                Wrong(trap, winner(value), by)
                for trap, value, by in slipped_odds
                if winner(value) != predicted
            ),
            shuffle=False,
            follows=["posterior"],
        ),
        "explain": written(),
    }


FAMILY = Family(
    name="normal-posterior",
    topic="normal",
    title="Posterior probability of a normal class",
    givens=Observed,
    sample=sample,
    solve=solve,
    parts=("likelihood_ratio", "posterior", "predicted", "explain"),
    traps=("ignore-priors", "variance-as-sd", "drop-sigma", "unnormalized-posterior"),
    asks={
        "easy": ["likelihood_ratio posterior", "likelihood_ratio posterior predicted"],
        "medium": ["likelihood_ratio posterior predicted", "likelihood_ratio posterior"],
        "hard": ["posterior predicted"],
    },
    settings=TASKS,
)
