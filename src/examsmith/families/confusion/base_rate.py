"""What a flag means when the positive class is rare: Bayes' rule from three rates."""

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
)
from examsmith.families.confusion._settings import TASKS
from examsmith.families.confusion._table import Table, accuracy_answer, baseline_answer
from examsmith.families.confusion._traps import BALANCED_VS_OVERALL, RATE_COMPLEMENT

PER_THOUSAND = {
    "easy": (20, 50, 100, 200, 250),
    "medium": (10, 20, 30, 40, 50, 60, 80, 100, 120, 150, 200),
    "hard": (5, 8, 10, 15, 20, 25, 40, 60, 80, 120, 160),
}


class Screening(Givens):
    prevalence: Fraction = given("The share of cases that are positive", above=0, below=1)
    sensitivity: Fraction = given("The share of positives that are flagged", at_least=0, at_most=1)
    specificity: Fraction = given("The share of negatives that are cleared", at_least=0, at_most=1)

    @cached_property
    def shares(self) -> Table:
        return Table.from_rates(self.prevalence, self.sensitivity, self.specificity)

    @cached_property
    def counts(self) -> Table:
        """Expected counts in the smallest round population that makes them whole, up to a million."""
        size = 1000
        while size < 10**6 and any(size % share.denominator for share in self.shares):
            size *= 10
        return Table(*(share * size for share in self.shares))


def sample(draw: Draw, difficulty: Difficulty) -> Screening:
    sensitivity = Fraction(draw.integer(60, 98, 5 if difficulty == "easy" else 1), 100)
    specificity = Fraction(draw.choice((85, 88, 90, 92, 94, 95, 96, 97, 98, 99)), 100)
    # Most flags are true in about half of the variants, so "a flag is usually false" is no shortcut.
    mostly_true = draw.chance(0.55)
    even = (1 - specificity) / (1 - specificity + sensitivity)
    rates = [rate for rate in PER_THOUSAND[difficulty] if (rate > 1000 * even) == mostly_true]
    prevalence = Fraction(draw.choice(rates), 1000)
    return Screening(prevalence=prevalence, sensitivity=sensitivity, specificity=specificity)


def solve(g: Screening) -> Answers:
    table, false_alarms = g.shares, 1 - g.specificity
    precision, twice = table.rate("precision"), table.tp * g.sensitivity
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
            ratio(twice, twice + table.fp * false_alarms),
            Wrong("prior-only", precision, "ignoring the second flag"),
            Wrong(
                "base-rate-neglect", g.sensitivity**2, "giving the chance that a positive is flagged twice"
            ),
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
