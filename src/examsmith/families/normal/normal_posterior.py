"""Bayes' rule for two normal classes, at one observed score."""

import math
from functools import cached_property
from typing import Any

from examsmith import authoring as a
from examsmith.families.normal._classes import TwoClasses, draw_classes

# Past e to this power, a ratio of densities is too long to write out in decimals.
EXTREME = 25
# Under this, four decimals of a prior times its density leave too few digits to work on with.
SMALL_PRODUCT = 0.003


class Observed(TwoClasses):
    x: a.Fraction = a.given("The observed score")

    def derive(self) -> None:
        super().derive()
        # The squared z of x in each class.
        self.squares = [(self.x - mean) ** 2 / v for mean, v in zip(self.means, self.variances, strict=True)]
        self.exponent = (self.squares[1] - self.squares[0]) / 2
        self.weighted = [prior * self.density(i, self.x) for i, prior in enumerate(self.priors)]

    @cached_property
    def ratio(self) -> Any:
        return a.sqrt(self.variances[1] / self.variances[0]) * a.exp(self.exponent)

    def as_rounded(self) -> list[list[a.Fraction]]:
        """Each prior times its density, for a student who rounds the densities, the products or both."""
        if min(self.weighted) < SMALL_PRODUCT:
            return []
        densities = [(prior, self.density(i, self.x)) for i, prior in enumerate(self.priors)]
        ways = [[prior * a.rounded(density, places) for prior, density in densities] for places in (4, None)]
        return ways + [[a.rounded(product, 4) for product in way] for way in (ways[0], self.weighted)]

    def slips(self, log_odds: float = 0) -> list[a.Wrong]:
        """Mistaken logs of the ratio of the densities, added to the log of the prior odds."""
        (s1, s2), (v1, v2) = self.squares, self.variances
        as_sd = log_odds + (s2 / v2 - s1 / v1) / 2 + math.log(v2 / v1)
        by_sd = f"using {a.listed(dict.fromkeys(self.variances))} where the standard deviation belongs"
        return [a.Wrong("variance-as-sd", as_sd, by_sd), a.Wrong("drop-sigma", log_odds + self.exponent)]

    def log_odds(self) -> tuple[float, list[a.Wrong]]:
        """Of the first class, rightly and by each mistake."""
        prior = math.log(self.priors[0] / self.priors[1])
        evidence = self.exponent + math.log(self.variances[1] / self.variances[0]) / 2
        priorless = a.Wrong("ignore-priors", evidence, "comparing the densities without the priors")
        return prior + evidence, [priorless, *self.slips(prior)]


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Observed:
    sd = draw.choice((2, 3, 4, 5, 6))
    wider = sd if difficulty == "easy" else draw.choice([n for n in (4, 5, 8, 10) if sd < n <= 3 * sd])
    variances, scale, priors = draw_classes(draw, [sd, wider], "0.15 0.2 0.25 0.3 0.35 0.4")
    step = a.Fraction(10) ** math.floor(math.log10(scale / 2))
    size = round(math.sqrt(max(variances)) / step)
    gap, reach = step * draw.integer(size, 2 * size), size * (2 if difficulty == "hard" else 1)
    offset = step * draw.integer(-reach, int(gap / step) + reach)
    low = draw.given("x", step * draw.integer(20, 60, 5) + offset) - offset
    means = draw.given("means", draw.shuffled((low, low + gap)))
    g = Observed(means=means, variances=variances, priors=priors, x=draw.given("x", min(means) + offset))
    lead, (priorless, *_) = g.log_odds()
    draw.insist("x" in draw.pinned or (0.15 < abs(lead) < 2.2 and min(g.weighted) > 1.1 * SMALL_PRODUCT))
    # Cases in which the prior and the densities agree are thinned, so that neither alone is a shortcut.
    kept = 1 if lead * priorless.value < 0 else 0.6 if (lead > 0) == (priors[0] < priors[1]) else 0.2
    draw.prefer(g.x not in means and draw.chance(kept))
    return g


FAMILY = a.Family(title="Posterior probability of a normal class", settings="confusion/tasks")


@FAMILY.part(unless="x is so far out that one density is negligible beside the other")
def likelihood_ratio(g: Observed) -> a.Answer:
    slips = a.carried((slip for slip in g.slips() if abs(slip.value) < EXTREME), math.exp)
    also = [first / second * g.priors[1] / g.priors[0] for first, second in g.as_rounded()[:2]]
    return a.magnitude(g.ratio if abs(g.exponent) <= EXTREME else None, *slips, also=also)


@FAMILY.part(follows=["likelihood_ratio"])
def posterior(g: Observed) -> a.Answer:
    product = g.weighted[0] if g.weighted[0] > 1e-20 else None
    return a.proportion(
        1 / (1 + g.priors[1] / g.priors[0] / g.ratio),
        *a.carried((slip for slip in g.log_odds()[1] if abs(slip.value) < EXTREME), a.logistic),
        a.Wrong("unnormalized-posterior", product, "stopping at the first class's prior times its density"),
        also=[first / (first + second) for first, second in g.as_rounded()],
    )


@FAMILY.part(follows=["posterior"])
def predicted(g: Observed) -> a.Answer:
    def winner(log_odds: float) -> str:
        return "tie" if abs(log_odds) < 1e-12 else "first" if log_odds > 0 else "second"

    log_odds, mistaken = g.log_odds()
    priorless, *slips = a.carried(mistaken, winner)
    # These take as much work as the right method, so they matter only where they change the class.
    slips = [slip for slip in slips if slip.value != winner(log_odds)]
    options = ("first", "second", "tie")
    return a.choice(winner(log_odds), options, priorless, *slips, shuffle=False)
