"""The probability at which a decision should change, when the two errors cost different amounts."""

from examsmith import authoring as a
from examsmith.families.cost._costs import draw_costs, from_rounded, swapping


class Decision(a.Givens):
    cost_fn: a.Fraction = a.given("The cost of a false negative", above=0)
    cost_fp: a.Fraction = a.given("The cost of a false positive", above=0)
    cost_tp: a.Fraction = a.given("The cost of a true positive; a gain is negative", default=a.Fraction(0))
    probability: a.Fraction = a.given("The probability that one case is positive", at_least=0, at_most=1)

    def validate(self) -> None:
        a.require(self.cost_tp < self.cost_fn, "cost_tp", "must be below cost_fn, or a flag never pays")

    def derive(self) -> None:
        p = self.probability
        # The expected cost of each prediction.
        self.expected = {"positive": p * self.cost_tp + (1 - p) * self.cost_fp, "negative": p * self.cost_fn}

    def decide(self, cutoff: a.Fraction | float) -> str:
        return "positive" if self.probability > cutoff else "negative" if self.probability < cutoff else "tie"

    def inversions(self) -> dict[a.Fraction, str]:
        """Each way to put a miss in the threshold's numerator: what is taken off its cost, and its words."""
        net = "the false negative's cost minus the true positive's in the numerator"
        return {self.cost_tp: net} | {a.Fraction(0): "the false negative's cost in the numerator"}


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Decision:
    cost_fp, cost_tp = draw_costs(draw, difficulty)
    cheap_miss = draw.setting.alarm_can_cost_more and difficulty == "medium" and draw.chance(0.6)
    multiple = draw.decimal(0.2, 0.8, 0.05) if cheap_miss else draw.decimal(3, 14, 0.5)
    cost_fn = draw.given("cost_fn", max(cost_tp, a.Fraction(0)) + cost_fp * multiple)
    # About half of the cases lie between the threshold and 0.5, where cutting at 0.5 goes wrong.
    low, high = sorted((round(100 * cost_fp / max(cost_fp + cost_fn - cost_tp, cost_fp)), 50))
    percent = draw.integer(*draw.choice([*4 * [(low + 1, high - 1), (1, low - 1)], (high + 1, 95)]))
    g = Decision(cost_fn=cost_fn, cost_fp=cost_fp, cost_tp=cost_tp, probability=a.ratio(percent, 100))
    least = min(g.expected.values())
    # No answer may be a number of the statement.
    draw.prefer(cost_fn.denominator == 1 and least > 0 and least not in (cost_fn, cost_fp, abs(cost_tp)))
    draw.prefer(max(g.expected.values()) > least)
    return g


FAMILY = a.Family(
    title="Deciding with unequal costs",
    settings="confusion/tasks",
    suits=lambda setting, g: setting.alarm_can_cost_more or g.cost_fn > g.cost_fp,
)


@FAMILY.part
def threshold(g: Decision) -> a.Answer:
    stakes = g.cost_fp + g.cost_fn - g.cost_tp
    ways = {(g.cost_fn - less) / stakes: words for less, words in reversed(g.inversions().items())}
    inverted = [a.Wrong("inverted-threshold", cutoff, f"putting {words}") for cutoff, words in ways.items()]
    errors_only = a.Wrong("errors-only", g.cost_fp / (g.cost_fp + g.cost_fn))
    return a.proportion(g.cost_fp / stakes, a.Wrong("half-threshold", 0.5), *inverted, errors_only)


@FAMILY.part(follows=["threshold"])
def action(g: Decision) -> a.Answer:
    cutoff = threshold(g)
    right = g.decide(cutoff.value)
    # Leaving out a true positive's cost is no shortcut, so it matters only where it changes the decision.
    slips = [s for s in a.carried(cutoff.wrongs, g.decide) if s.value != right or s.trap != "errors-only"]
    return a.choice(right, ("positive", "negative", "tie"), *slips, shuffle=False)


@FAMILY.part(follows=["action"])
def expected_cost(g: Decision) -> a.Answer:
    p, swapped = g.probability, swapping(g.cost_fn, g.cost_fp)
    prices = (g.cost_tp, g.cost_fp) if action(g).value == "positive" else (g.cost_fn, 0)
    return a.dollars(
        min(g.expected.values()),
        a.Wrong("half-threshold", g.expected.get(g.decide(0.5)), "predicting the likelier class"),
        a.Wrong("cost-swap", min(p * g.cost_tp + (1 - p) * g.cost_fn, p * g.cost_fp), swapped),
        a.Wrong("errors-only", min((1 - p) * g.cost_fp, g.expected["negative"])),
        within=(None if g.cost_tp < 0 else 0, None),
        also=from_rounded((p, 1 - p), prices),
    )


@FAMILY.part(unless="the same prediction is the cheaper at every positive cost of a miss")
def implied_cost(g: Decision) -> a.Answer | None:
    p, flagged = g.probability, g.expected["positive"]
    if flagged <= 0 or not p:
        return None
    wrongs = [a.Wrong("errors-only", g.cost_fp * (1 - p) / p)]
    for less, words in g.inversions().items():
        if (cost := a.ratio(p * (g.cost_fp - g.cost_tp) + less, 1 - p) or 0) > 0:
            wrongs.append(a.Wrong("inverted-threshold", cost, f"solving a threshold that has {words}"))
    return a.dollars(flagged / p, *wrongs, also=[g.cost_tp + g.cost_fp * a.rounded((1 - p) / p, 4)])
