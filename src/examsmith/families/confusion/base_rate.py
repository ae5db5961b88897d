"""What a flag means when the positive class is rare: Bayes' rule from three rates."""

import math

from examsmith import authoring as a
from examsmith.families.confusion._table import Table, accuracy_answer, baseline_answer, suits

NO_FLAGS = "no case is ever flagged"
# The furthest that joint probabilities rounded to four decimals may move an answer that is still accepted.
DRIFT = 0.005


class Screening(a.Givens):
    prevalence: a.Fraction = a.given("The share of cases that are positive", above=0, below=1)
    sensitivity: a.Fraction = a.given("The share of positives that are flagged", at_least=0, at_most=1)
    specificity: a.Fraction = a.given("The share of negatives that are cleared", at_least=0, at_most=1)

    def derive(self) -> None:
        self.shares = Table.from_rates(self.prevalence, self.sensitivity, self.specificity)
        # Expected counts in the smallest round population that makes them whole, up to a million.
        size = math.lcm(1000, *(share.denominator for share in self.shares.cells))
        size = next((power for power in (1000, 10**4, 10**5) if power % size == 0), min(size, 10**6))
        self.counts = Table(*(share * size for share in self.shares.cells))

    def posterior(self, flags: int) -> list[a.Fraction]:
        """After this many flags: exactly, then from joint probabilities at four decimals, if close."""
        true = self.prevalence * self.sensitivity**flags
        either = true + (1 - self.prevalence) * (1 - self.specificity) ** flags
        top = a.rounded(true, 4)
        rough = a.ratio(top, top + a.rounded(either - true, 4)), a.ratio(top, a.rounded(either, 4))
        return [a.ratio(true, either), *(p for p in rough if p and abs(p - true / either) <= DRIFT)]


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Screening:
    sensitivity = draw.decimal(0.55, 0.95, 0.05 if difficulty == "easy" else 0.01)
    specificity = draw.number("0.6 0.65 0.7 0.75 0.8 0.84 0.85 0.88 0.9 0.92 0.95 0.96 0.98 0.99")
    step = 0.005 if difficulty == "hard" else 0.01
    prevalence = draw.decimal(step, min(draw.setting.most_percent, 25) / 100, step)
    g = Screening(prevalence=prevalence, sensitivity=sensitivity, specificity=specificity)
    # With as many errors of each kind, the sensitivity would pass for the precision.
    draw.prefer(g.shares.fn != g.shares.fp)
    # A student who keeps four decimals must be able to reach the answers.
    draw.prefer(len(g.posterior(1)) == len(g.posterior(2)) == 3)
    return g


FAMILY = a.Family(title="What a flag means", settings="tasks", suits=suits)


@FAMILY.part
def flag_rate(g: Screening) -> a.Answer:
    t, alarms = g.shares, 1 - g.specificity
    return a.proportion(
        t.flagged,
        a.Wrong("base-rate-neglect", (g.sensitivity + alarms) / 2, "averaging the two classes' flag rates"),
        a.Wrong("prior-only", g.prevalence, "giving the prevalence, as if the model made no errors"),
        a.Wrong("rate-complement", t.tp + t.tn, f"flagging {a.pct(g.specificity)} of the negatives"),
        a.Wrong("true-flags-only", t.tp),
    )


@FAMILY.part(unless=NO_FLAGS, follows=["flag_rate"])
def precision(g: Screening) -> a.Answer:
    return a.proportion(
        g.shares.precision,
        a.Wrong("base-rate-neglect", g.sensitivity, "giving the chance that a positive is flagged"),
        a.Wrong("prior-only", g.prevalence),
        a.Wrong("fpr-as-fdr", g.specificity, f"supposing that {a.pct(1 - g.specificity)} of flags are false"),
        also=g.posterior(1),
    )


@FAMILY.part(unless="every case is flagged", follows=["flag_rate"])
def npv(g: Screening) -> a.Answer:
    within = a.Wrong("base-rate-neglect", g.specificity, "giving the chance that a negative is not flagged")
    prior = a.Wrong("prior-only", 1 - g.prevalence, "giving the share of negatives among all cases")
    return a.proportion(g.shares.npv, within, prior)


@FAMILY.part
def accuracy(g: Screening) -> a.Answer:
    crossed = g.prevalence * g.specificity + (1 - g.prevalence) * g.sensitivity
    by_crossed = "weighting each class's rate by the other class's share"
    return accuracy_answer(g.shares, a.Wrong("wrong-positive", crossed, by_crossed))


@FAMILY.part(unless=NO_FLAGS, follows=["precision"])
def flagged_twice(g: Screening) -> a.Answer:
    exact, *rough = g.posterior(2)
    once = a.Wrong("prior-only", g.shares.precision, "ignoring the second flag")
    within = a.Wrong("base-rate-neglect", g.sensitivity**2, "giving the chance of two flags for a positive")
    return a.proportion(exact, once, within, also=rough)


@FAMILY.part(unless=NO_FLAGS)
def likelier(g: Screening) -> a.Answer:
    t, by_rates = g.shares, "comparing the two classes' flag rates without their sizes"
    right = "positive" if t.tp > t.fp else "negative" if t.tp < t.fp else "equal"
    rates = a.Wrong("base-rate-neglect", "positive" if g.sensitivity + g.specificity > 1 else None, by_rates)
    prior = a.Wrong("prior-only", "negative" if 2 * g.prevalence < 1 else None, "going by prevalence alone")
    return a.choice(right if t.flagged else None, ("positive", "negative", "equal"), rates, prior)


FAMILY.part(name="baseline")(lambda g: baseline_answer(g.shares))
