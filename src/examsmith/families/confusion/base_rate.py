"""What a flag means when the positive class is rare: Bayes' rule from three rates."""

import math
from functools import cached_property

from examsmith.authoring import (
    Answers,
    Difficulty,
    Draw,
    Family,
    Fraction,
    Givens,
    Wrong,
    choice,
    given,
    pct,
    proportion,
    ratio,
    rounded,
)
from examsmith.families.confusion._settings import TASKS
from examsmith.families.confusion._table import Table, accuracy_answer, baseline_answer
from examsmith.families.confusion._traps import BALANCED_VS_OVERALL, RATE_COMPLEMENT

PER_THOUSAND = {
    "easy": (20, 50, 100, 150, 200, 250),
    "medium": (10, 20, 30, 40, 50, 60, 80, 100, 120, 150, 200),
    "hard": (5, 8, 10, 15, 20, 25, 40, 45, 60, 75, 80, 120, 140, 160, 180),
}
# In per cent: the least, the greatest and the step.
SENSITIVITIES = {"easy": (55, 95, 5), "medium": (55, 95, 1), "hard": (52, 88, 1)}
# The furthest that joint probabilities rounded to four decimals may move an answer that is still accepted.
DRIFT = Fraction(1, 200)


class Screening(Givens):
    prevalence: Fraction = given("The share of cases that are positive", above=0, below=1)
    sensitivity: Fraction = given("The share of positives that are flagged", at_least=0, at_most=1)
    specificity: Fraction = given("The share of negatives that are cleared", at_least=0, at_most=1)

    @cached_property
    def shares(self) -> Table:
        return Table.from_rates(self.prevalence, self.sensitivity, self.specificity)

    @cached_property
    def counts(self) -> Table:
        """Expected counts in the smallest round population that makes them whole, up to some millions."""
        needed = math.lcm(*(share.denominator for share in self.shares))
        # Thirds, sevenths and the like need a factor that no power of ten has.
        odd = needed // math.gcd(needed, 10**60)
        size = 1000 * (odd if odd < 1000 else 1)
        while size < 10**6 and any(size % share.denominator for share in self.shares):
            size *= 10
        return Table(*(share * size for share in self.shares))

    def joint(self, flags: int) -> tuple[Fraction, Fraction]:
        """The chances of being positive, and of being negative, and flagged by this many models."""
        alarm_rate = 1 - self.specificity
        return self.prevalence * self.sensitivity**flags, (1 - self.prevalence) * alarm_rate**flags


def _from_rounded(true: Fraction, false: Fraction) -> list[Fraction]:
    """Bayes' rule worked from joint probabilities at four decimals, unless that loses too much."""
    top = rounded(true, 4)
    readings = (ratio(top, top + rounded(false, 4)), ratio(top, rounded(true + false, 4)))
    return [value for value in readings if value is not None and abs(value - true / (true + false)) <= DRIFT]


def sample(draw: Draw, difficulty: Difficulty) -> Screening:
    sensitivity = Fraction(draw.integer(*SENSITIVITIES[difficulty]), 100)
    specificity = Fraction(draw.choice((85, 88, 90, 92, 94, 95, 96, 97, 98, 99)), 100)
    # Most flags are true in about half of the variants, so "a flag is usually false" is no shortcut.
    mostly_true = draw.chance(0.27)
    even = (1 - specificity) / (1 - specificity + sensitivity)
    rates = [rate for rate in PER_THOUSAND[difficulty] if (rate > 1000 * even) == mostly_true]
    prevalence = Fraction(draw.choice(rates), 1000)
    drawn = Screening(prevalence=prevalence, sensitivity=sensitivity, specificity=specificity)
    # A negative predictive value next to 1 leaves no room for options above it, so it is kept rare.
    draw.insist(drawn.shares.rate("npv") < 0.98 or draw.chance(0.15))
    # With as many errors of each kind, the sensitivity would pass for the precision.
    draw.insist(drawn.shares.fn != drawn.shares.fp)
    # A student who keeps four decimals must be able to reach the answers.
    draw.insist(all(len(_from_rounded(*drawn.joint(flags))) == 2 for flags in (1, 2)))
    return drawn


def solve(g: Screening) -> Answers:
    table, false_alarms = g.shares, 1 - g.specificity
    precision, twice = table.rate("precision"), g.joint(2)
    no_flags = "no case is ever flagged"
    likelier = "positive" if table.tp > table.fp else "negative" if table.tp < table.fp else "equal"
    return {
        "flag_rate": proportion(
            table.flagged,
            Wrong("prior-only", g.prevalence, "giving the prevalence, as if the model made no errors"),
            Wrong(
                "rate-complement",
                table.tp + table.tn,
                f"flagging {pct(g.specificity)} of the negatives instead of {pct(false_alarms)}",
            ),
            Wrong(
                "base-rate-neglect",
                (g.sensitivity + false_alarms) / 2,
                "averaging the two classes' flag rates as if the classes were equally common",
            ),
        ),
        "precision": proportion(
            precision,
            Wrong("base-rate-neglect", g.sensitivity, "giving the chance that a positive is flagged"),
            Wrong("prior-only", g.prevalence),
            Wrong("fpr-as-fdr", g.specificity, f"supposing that {pct(false_alarms)} of the flags are false"),
            also=_from_rounded(*g.joint(1)),
            follows=["flag_rate"],
            unless=no_flags,
        ),
        "npv": proportion(
            table.rate("npv"),
            Wrong("base-rate-neglect", g.specificity, "giving the chance that a negative is not flagged"),
            Wrong("prior-only", 1 - g.prevalence, "giving the share of negatives before the result is known"),
            follows=["flag_rate"],
            unless="every case is flagged",
        ),
        "accuracy": accuracy_answer(table),
        "flagged_twice": proportion(
            ratio(twice[0], sum(twice)),
            Wrong("prior-only", precision, "ignoring the second flag"),
            Wrong(
                "base-rate-neglect", g.sensitivity**2, "giving the chance that a positive is flagged twice"
            ),
            also=_from_rounded(*twice),
            follows=["precision"],
            unless=no_flags,
        ),
        "likelier": choice(
            likelier if table.flagged else None,
            ("positive", "negative", "equal"),
            Wrong(
                "base-rate-neglect",
                "positive" if g.sensitivity > false_alarms else None,
                "comparing the two classes' flag rates without their sizes",
            ),
            Wrong(
                "prior-only", "negative" if 2 * g.prevalence < 1 else None, "going by the prevalence alone"
            ),
            unless=no_flags,
        ),
        "baseline": baseline_answer(table),
    }


FAMILY = Family(
    name="base-rate",
    topic="confusion",
    title="What a flag means",
    givens=Screening,
    sample=sample,
    solve=solve,
    parts=("flag_rate", "precision", "npv", "accuracy", "flagged_twice", "likelier", "baseline"),
    traps=(
        "base-rate-neglect",
        "prior-only",
        "fpr-as-fdr",
        "no-baseline",
        BALANCED_VS_OVERALL,
        RATE_COMPLEMENT,
    ),
    asks={
        "easy": ["flag_rate precision", "precision accuracy", "flag_rate accuracy likelier"],
        "medium": ["precision npv accuracy", "precision accuracy baseline", "flag_rate npv likelier"],
        "hard": ["precision npv flagged_twice", "precision flagged_twice baseline"],
    },
    settings=TASKS,
)
