"""The decision boundaries between two normal classes, and the errors of that rule."""

from functools import cached_property
from typing import Any

from examsmith import authoring as a
from examsmith.families.normal._classes import TwoClasses, draw_classes
from examsmith.families.normal._rule import Rule

KINDS = {"easy": ["priors"], "medium": ["costs", "spreads"], "hard": ["spreads and priors"]}
ALIKE = "the classes have the same distribution and weight, so every rule is as good"
# A mistaken rule whose error rate is nearer the best one's than this is not told apart by it.
NOTICEABLE = 0.005


class Decision(TwoClasses):
    costs: a.Numbers = a.given("The cost of missing each class", default=(1, 1), above=0, size=2)

    def derive(self) -> None:
        super().derive()
        self.odds = self.priors[0] * self.costs[0] / (self.priors[1] * self.costs[1])
        self.is_alike = self.laws[0] == self.laws[1] and self.odds == 1
        # The best rule in floats, which are far quicker than `rule`.
        self.best = self.rough(self.odds)

    def level(self, odds: a.Fraction | float) -> Any:
        """The value of z1² − z2² at a boundary, when the first class has `odds` times the second's weight."""
        return a.log(odds**2 * self.variances[1] / self.variances[0])

    def completed_square(self, level: Any) -> tuple[a.Fraction, Any]:
        """With unequal variances, the boundaries solve (x − first)² = second."""
        (m1, m2), (v1, v2) = self.means, self.variances
        return (m1 * v2 - m2 * v1) / (v2 - v1), v1 * v2 / (v2 - v1) * ((m1 - m2) ** 2 / (v2 - v1) + level)

    def rule_at(self, level: Any) -> Rule:
        (m1, m2), (v1, v2) = self.means, self.variances
        if v1 != v2:
            middle, square = self.completed_square(level)
            cuts = (middle - a.sqrt(square), middle + a.sqrt(square)) if float(square) > 1e-13 * v1 else ()
            return Rule(self, cuts, int(v2 > v1))
        if m1 == m2:
            return Rule(self, (), int(float(level) <= 0))
        return Rule(self, ((m1 + m2) / 2 + v1 / (2 * (m2 - m1)) * level,), int(m2 < m1))

    @cached_property
    def rule(self) -> Rule:
        return self.rule_at(self.level(self.odds))

    def rough(self, odds: a.Fraction) -> Rule:
        return self.rule_at(self.level(float(odds)))

    @cached_property
    def slips(self) -> list[tuple[str, Rule, str]]:
        """Each mistaken rule that a student might work on from: its trap, the rule and its words."""
        (m1, m2), best, uneven = self.means, self.best, self.priors[0] != self.priors[1]
        slips = [("ignore-priors", self.rough(self.costs[0] / self.costs[1]), "")] * uneven
        if m1 != m2:
            midway = Rule(self, (float(m1 + m2) / 2,), int(m2 < m1))
            slips.append(("ignore-priors" if uneven else "midpoint", midway, "cutting at the midpoint"))
        if len(best.cuts) == 2:
            far = int(self.means[best.leftmost] > a.mean(best.cuts))
            inner = Rule(self, (best.cuts[far],), best.leftmost ^ far)
            slips.append(("one-root", inner, f"keeping only the {'upper' if far else 'lower'} boundary"))
        return slips


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Decision:
    kind = draw.shape("kind", KINDS[difficulty])
    equal = kind in ("priors", "costs")
    # Small numbers keep the quadratic workable by hand.
    sd = draw.integer(2, 5) if equal else draw.integer(1, 3)
    rarer = {"costs": "0.1 0.2 0.3", "spreads": "0.5"}.get(kind, "0.2 0.25 0.3 0.4")
    variances, scale, priors = draw_classes(draw, [sd, sd if equal else sd * draw.integer(2, 3)], rarer)
    low = scale * draw.integer(2, 14) if equal else draw.decimal(0, 10, 1)
    means = draw.shuffled((low, low + scale * draw.number("1 1.5 2" if equal else "1 2 3 4")))
    costs = (draw.choice((2, 3, 5, 6)) if kind == "costs" else 1, 1)[:: 1 if priors[0] <= priors[1] else -1]
    g = Decision(means=tuple(means), variances=variances, priors=priors, costs=tuple(map(a.Fraction, costs)))
    draw.prefer(g.odds != 1 or not equal)
    return g


FAMILY = a.Family(title="The boundary between two normal classes", settings="confusion/tasks")


@FAMILY.part(unless=ALIKE)
def region(g: Decision) -> a.Answer:
    right = None if g.is_alike else g.rule.region
    slips = [a.Wrong(trap, rule.region, by) for trap, rule, by in g.slips if rule.region != right]
    return a.choice(right, ("below", "above", "between", "outside", "constant"), *slips)


@FAMILY.part
def boundaries(g: Decision) -> a.Answer:
    # A student works on from the logarithm as the solution prints it.
    rough = g.rule_at(float(a.rounded(g.level(float(g.odds)), 4))).cuts
    return a.vector(
        g.rule.cuts or None,
        *(a.Wrong(trap, rule.cuts, by) for trap, rule, by in g.slips),
        a.Wrong("log-sign", g.rough(1 / g.odds).cuts, "inverting the ratio of the classes' weights"),
        a.Wrong("unweighted-error", g.rough(g.priors[0] / g.priors[1]).cuts, "leaving out the costs"),
        also=[rough] if len(rough) == len(g.rule.cuts) else [],
        unless=ALIKE if g.is_alike else f"the best rule predicts class {g.rule.leftmost + 1} at every score",
    )


@FAMILY.part(unless=ALIKE, follows=["boundaries"])
def miss_rate(g: Decision) -> a.Answer:
    miss = g.best.miss(0)
    slips = [a.Wrong(trap, r.miss(0), by) for trap, r, by in g.slips if abs(r.miss(0) - miss) > NOTICEABLE]
    hit = a.Wrong("wrong-tail", 1 - miss, "giving the chance that such a case is classified rightly")
    return a.proportion(None if g.is_alike else g.rule.miss(0), *slips, hit)


@FAMILY.part(unless=ALIKE, follows=["boundaries", "miss_rate"])
def error_rate(g: Decision) -> a.Answer:
    best, even = g.best, g.priors[0] == g.priors[1]
    by_misses = f"{'adding' if even else 'averaging'} the two classes' error rates without the priors"
    priorless = g.rough(g.costs[0] / g.costs[1])
    slips = [a.Wrong(trap, rule.error(), by) for trap, rule, by in g.slips if by]
    least = best.error()
    return a.proportion(
        None if g.is_alike and not even else g.rule.error(),
        a.Wrong("unweighted-error", (best.miss(0) + best.miss(1)) / (1 if even else 2), by_misses),
        a.Wrong("ignore-priors", None if even else (priorless.miss(0) + priorless.miss(1)) / 2),
        *(slip for slip in slips if abs(slip.value - least) > NOTICEABLE),
        a.Wrong("wrong-tail", 1 - least, "giving the accuracy"),
    )
