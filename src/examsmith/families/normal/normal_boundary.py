"""The decision boundaries between two normal classes, and the errors of that rule."""

from functools import cached_property

from examsmith.authoring import (
    Answers,
    Difficulty,
    Draw,
    Exact,
    Family,
    Figure,
    Fraction,
    Numbers,
    Wrong,
    choice,
    dec,
    given,
    proportion,
    rounded,
    undefined,
    vector,
    written,
)
from examsmith.families.confusion._settings import TASKS
from examsmith.families.normal._classes import TwoClasses, draw_priors, tidy_deviation
from examsmith.families.normal._rule import Rule, centre, density_plot, level_of, rule_at, spread

EVEN = (Fraction(1), Fraction(1))
# With less of the error beyond it than this, overlooking the far boundary hardly changes the answer.
NOTICEABLE = 0.005


class Decision(TwoClasses):
    costs: Numbers = given("The cost of missing each class", default=EVEN, above=0, size=2)

    @cached_property
    def weights(self) -> list[Fraction]:
        return [prior * cost for prior, cost in zip(self.priors, self.costs, strict=True)]

    @cached_property
    def odds(self) -> Fraction:
        return self.weights[0] / self.weights[1]

    @cached_property
    def level(self) -> Exact:
        return level_of(self, self.odds)

    @cached_property
    def rule(self) -> Rule:
        return rule_at(self, self.level)

    @cached_property
    def rough_rule(self) -> Rule:
        return self.rough_rule_for(self.odds)

    def rough_rule_for(self, odds: Fraction) -> Rule:
        return rule_at(self, level_of(self, odds), rough=True)

    @cached_property
    def misses(self) -> list[Exact]:
        return self.misses_of(self.rule)

    def misses_of(self, rule: Rule) -> list[Exact]:
        return [rule.miss(i, self.means[i], self.variances[i]) for i in (0, 1)]

    def error_of(self, misses: list[Exact]) -> Exact:
        return self.priors[0] * misses[0] + self.priors[1] * misses[1]

    def completed_square(self) -> tuple[Fraction, Exact]:
        """With unequal variances, the boundaries solve (x − first)² = second."""
        return centre(self), self.variances[0] * spread(self, self.level)

    def crossing(self) -> Fraction:
        """The boundary where the densities are highest, at which a check has most digits to compare."""
        return rounded(min(self.rough_rule.cuts, key=lambda cut: abs(cut - self.means[0])), 20)

    def plot(self) -> Figure:
        return density_plot(self, self.rough_rule)


def sample(draw: Draw, difficulty: Difficulty) -> Decision:
    kinds = {"easy": ["priors"], "medium": ["costs", "spreads"], "hard": ["spreads and priors"]}
    kind = draw.shape("kind", kinds[difficulty])
    # Small numbers keep the quadratic workable by hand.
    sd = draw.choice((1, 2, 3) if "spreads" in kind else (2, 3, 4, 5))
    deviations = draw.shuffled((sd, sd * draw.choice((2, 3)))) if "spreads" in kind else (sd, sd)
    variances = draw.given("variances", tuple(Fraction(sd**2) for sd in deviations))
    narrow = tidy_deviation(min(variances))
    gap = narrow * draw.choice((2, 4, 6) if "spreads" in kind else (2, 3, 4)) / 2
    low = Fraction(draw.integer(0, 10)) if "spreads" in kind else narrow * draw.integer(2, 14)
    means = tuple(draw.shuffled((low, low + gap)))
    priors = draw_priors(draw, (50,) if kind == "spreads" else (20, 25, 40) if kind != "costs" else (10, 20))
    dearer = Fraction(draw.choice((2, 3, 6)) if kind == "costs" else 1)
    costs = (dearer, Fraction(1)) if priors[0] <= priors[1] else (Fraction(1), dearer)
    g = Decision(means=means, variances=variances, priors=priors, costs=costs)
    # Leaves about a third of hard variants with no boundary, so that the priors matter to the rule's form.
    draw.insist(difficulty != "hard" or not g.rough_rule.cuts or draw.chance(0.4))
    return g


def _inner_cut(g: Decision) -> Rule:
    """The rule of someone who keeps only the root nearer the wider class's mean."""
    (low, high), wider, _ = g.rough_rule
    cut, leftmost = (low, wider) if g.means[wider] <= centre(g) else (high, 1 - wider)
    return Rule((cut,), leftmost, rough=True)


def _overlooked(g: Decision, inner: Rule) -> float:
    """How far the error rate moves when the scores beyond the other root go to the wrong class."""
    low, high = g.rough_rule.cuts
    tails = [law.cdf(float(low)) if inner.cuts[0] == high else 1 - law.cdf(float(high)) for law in g.laws]
    return abs(g.priors[0] * tails[0] - g.priors[1] * tails[1])


def solve(g: Decision) -> Answers:
    if g.means[0] == g.means[1] and g.variances[0] == g.variances[1] and g.odds == 1:
        alike = undefined("the classes have the same distribution and weight, so every rule is as good")
        guess = proportion(Fraction(1, 2)) if g.priors[0] == g.priors[1] else alike
        return dict.fromkeys(FAMILY.parts, alike) | {"error_rate": guess}
    rule, misses = g.rule, g.misses_of(g.rough_rule)
    even_priors = g.priors[0] == g.priors[1]
    priorless = g.rough_rule_for(g.costs[0] / g.costs[1])
    priorless_misses = g.misses_of(priorless)
    without_priors = "treating the two classes as equally likely"
    inner = _inner_cut(g) if len(rule.cuts) == 2 else None
    inner_error = g.error_of(g.misses_of(inner)) if inner and _overlooked(g, inner) > NOTICEABLE else None
    only_one = f"cutting only at {dec(inner.cuts[0])}" if inner else ""

    def cuts_for(odds: Fraction) -> tuple[Exact, ...]:
        return g.rough_rule_for(odds).cuts if odds != g.odds else ()

    # A student works on from the logarithm as the solution prints it.
    from_rounded = rule_at(g, rounded(g.level), rough=True).cuts

    return {
        "region": choice(
            rule.region,
            ("below", "above", "between", "outside", "constant"),
            Wrong("one-root", inner and inner.region, "keeping one root of the quadratic"),
            Wrong("ignore-priors", None if even_priors else priorless.region, without_priors),
            shuffle=False,
        ),
        "boundaries": vector(
            rule.cuts or None,
            Wrong("ignore-priors", None if even_priors else priorless.cuts, without_priors),
            Wrong("log-sign", cuts_for(1 / g.odds), "turning the ratio of the classes' weights upside down"),
            Wrong("unweighted-error", cuts_for(g.priors[0] / g.priors[1]), "leaving out the costs"),
            Wrong("one-root", inner and inner.cuts, "keeping one root of the quadratic"),
            also=[from_rounded] if len(from_rounded) == len(rule.cuts) else [],
            unless=f"the best rule predicts class {rule.leftmost + 1} at every score, so it has no boundary",
        ),
        "miss_rate": proportion(
            g.misses[0],
            Wrong("ignore-priors", None if even_priors else priorless_misses[0], without_priors),
            Wrong("wrong-tail", 1 - misses[0], "giving the chance that such a case is classified rightly"),
            follows=["boundaries"],
        ),
        "error_rate": proportion(
            g.error_of(g.misses),
            Wrong(
                "unweighted-error",
                sum(misses) if even_priors else sum(misses) / 2,
                f"{'adding' if even_priors else 'averaging'} the two classes' error rates without the priors",
            ),
            Wrong("ignore-priors", None if even_priors else sum(priorless_misses) / 2, without_priors),
            Wrong("one-root", inner_error, only_one),
            Wrong("wrong-tail", 1 - g.error_of(misses), "giving the accuracy"),
            follows=["boundaries", "miss_rate"],
        ),
        "explain": written(),
    }


FAMILY = Family(
    name="normal-boundary",
    topic="normal",
    title="The boundary between two normal classes",
    givens=Decision,
    sample=sample,
    solve=solve,
    parts=("region", "boundaries", "miss_rate", "error_rate", "explain"),
    traps=("ignore-priors", "log-sign", "one-root", "unweighted-error", "wrong-tail"),
    asks={
        "easy": ["boundaries miss_rate", "boundaries error_rate"],
        "medium": ["boundaries error_rate", "boundaries miss_rate error_rate"],
        "hard": ["boundaries error_rate", "boundaries miss_rate", "region error_rate"],
    },
    settings=TASKS,
)
