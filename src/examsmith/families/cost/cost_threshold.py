"""The probability at which a decision should change, when the two errors cost different amounts."""

from examsmith.authoring import (
    Answers,
    Difficulty,
    Draw,
    Family,
    Fraction,
    Givens,
    Wrong,
    choice,
    dollars,
    given,
    num,
    proportion,
    ratio,
    require,
)
from examsmith.families.confusion._settings import TASKS
from examsmith.families.cost._costs import ERRORS_ONLY, alarm_cost, hit_cost, swapping

HALF = Fraction(1, 2)
# What a miss costs, in false alarms, chosen for tidy thresholds.
MULTIPLES = tuple(map(Fraction, ("3", "4", "7", "9", "11.5", "15", "19")))
CLOSE_MULTIPLE = Fraction(3, 2)
SMALL_MULTIPLES = tuple(map(Fraction, ("1/4", "3/5")))


class Decision(Givens):
    cost_fn: Fraction = given("The cost of a false negative", above=0)
    cost_fp: Fraction = given("The cost of a false positive", above=0)
    cost_tp: Fraction = given("The cost of a true positive; a gain is negative", default=Fraction(0))
    probability: Fraction = given("The probability that one case is positive", at_least=0, at_most=1)

    def validate(self) -> None:
        require(self.cost_tp < self.cost_fn, "cost_tp", "must be below cost_fn, or a flag never pays")

    @property
    def denominator(self) -> Fraction:
        return self.cost_fp + self.cost_fn - self.cost_tp

    @property
    def threshold(self) -> Fraction:
        return self.cost_fp / self.denominator

    def expected(self, probability: Fraction) -> dict[str, Fraction]:
        """The expected cost of each prediction."""
        flagged = probability * self.cost_tp + (1 - probability) * self.cost_fp
        return {"positive": flagged, "negative": probability * self.cost_fn}


def _multiples(draw: Draw, difficulty: Difficulty) -> tuple[Fraction, ...]:
    """Those that are plausible in the story."""
    if not draw.setting.alarm_can_cost_more:
        return MULTIPLES
    return SMALL_MULTIPLES if difficulty == "medium" and draw.chance(0.4) else (CLOSE_MULTIPLE, *MULTIPLES)


def sample(draw: Draw, difficulty: Difficulty) -> Decision:
    cost_fp = alarm_cost(draw)
    cost_tp = hit_cost(draw, difficulty, cost_fp)
    cost_fn = max(cost_tp, Fraction(0)) + cost_fp * draw.choice(_multiples(draw, difficulty))
    draw.insist(cost_fn.denominator == 1)
    cost_fn = draw.given("cost_fn", cost_fn)
    threshold = Decision(cost_fn=cost_fn, cost_fp=cost_fp, cost_tp=cost_tp, probability=HALF).threshold
    # About half of the cases lie between the threshold and 0.5, where cutting at 0.5 goes wrong.
    low, high = sorted((round(100 * threshold), 50))
    luck = draw.random()
    if luck < 0.08 and 1000 % threshold.denominator == 0:
        probability = threshold
    else:
        span = (low + 1, high - 1) if luck < 0.53 else (1, low - 1) if luck < 0.94 else (high + 1, 95)
        probability = Fraction(draw.integer(*span), 100)
    drawn = Decision(cost_fn=cost_fn, cost_fp=cost_fp, cost_tp=cost_tp, probability=probability)
    draw.insist(drawn.expected(probability)["positive"] > 0)
    return drawn


def _action(probability: Fraction, cutoff: Fraction) -> str:
    return "positive" if probability > cutoff else "negative" if probability < cutoff else "tie"


def _inverted(g: Decision) -> list[tuple[str, Fraction]]:
    """Each way to put a miss in the threshold's numerator: its words, and what is taken off the cost."""
    forms = [("the false negative's cost in the numerator", Fraction(0))]
    if g.cost_tp:
        forms.append(("the false negative's cost minus the true positive's in the numerator", g.cost_tp))
    return forms


def _inverted_costs(g: Decision) -> list[Wrong]:
    """The positive costs of a miss at which an inverted threshold equals the probability."""
    p = g.probability
    costs = {words: ratio(p * (g.cost_fp - g.cost_tp) + less, 1 - p) for words, less in _inverted(g)}
    return [
        Wrong("inverted-threshold", cost, f"equating {num(p)} to a threshold that has {words}")
        for words, cost in costs.items()
        if cost is not None and cost > 0
    ]


def solve(g: Decision) -> Answers:
    p, threshold, expected = g.probability, g.threshold, g.expected(g.probability)
    swapped = swapping(g.cost_fn, g.cost_fp)
    errors_only = g.cost_fp / (g.cost_fp + g.cost_fn)
    # The two cutoffs are close, so leaving out a true positive's cost only sometimes changes the decision.
    action, by_errors = _action(p, threshold), _action(p, errors_only)
    inverted = [
        Wrong("inverted-threshold", (g.cost_fn - less) / g.denominator, f"putting {words}")
        for words, less in _inverted(g)
    ]
    # Where both forms lead to one prediction, the plainer speaks for it.
    inverted_actions = {_action(p, wrong.value): wrong.by for wrong in reversed(inverted)}
    return {
        "threshold": proportion(
            threshold,
            Wrong("half-threshold", HALF),
            *inverted,
            Wrong("errors-only", errors_only),
        ),
        "action": choice(
            action,
            ("positive", "negative", "tie"),
            Wrong("half-threshold", _action(p, HALF), "predicting the likelier class, whatever the costs"),
            *(Wrong("inverted-threshold", option, by) for option, by in inverted_actions.items()),
            Wrong("errors-only", by_errors if by_errors != action else None),
            shuffle=False,
            follows=["threshold"],
        ),
        "expected_cost": dollars(
            min(expected.values()),
            Wrong(
                "half-threshold",
                expected.get(_action(p, HALF)),
                "costing the prediction of the likelier class",
            ),
            Wrong("cost-swap", min(p * g.cost_tp + (1 - p) * g.cost_fn, p * g.cost_fp), swapped),
            Wrong("errors-only", min((1 - p) * g.cost_fp, expected["negative"])),
            within=(None if g.cost_tp < 0 else 0, None),
            follows=["action"],
        ),
        "implied_cost": dollars(
            ratio(expected["positive"], p) if expected["positive"] > 0 else None,
            *_inverted_costs(g),
            Wrong("errors-only", ratio(g.cost_fp * (1 - p), p)),
            unless="the same prediction is the cheaper at every positive cost of a miss",
        ),
    }


FAMILY = Family(
    name="cost-threshold",
    topic="cost",
    title="Deciding with unequal costs",
    givens=Decision,
    sample=sample,
    solve=solve,
    parts=("threshold", "action", "expected_cost", "implied_cost"),
    traps=("half-threshold", "inverted-threshold", "cost-swap", ERRORS_ONLY),
    asks={
        "easy": ["threshold action", "action expected_cost"],
        "medium": ["threshold action expected_cost", "threshold expected_cost"],
        "hard": ["threshold action expected_cost", "threshold expected_cost implied_cost"],
    },
    settings=TASKS,
)
