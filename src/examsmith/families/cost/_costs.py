"""What the families on costs share."""

from examsmith.authoring import Difficulty, Draw, Exact, Fraction, Trap, money

ERRORS_ONLY = Trap(
    "errors-only",
    "Right predictions not costed",
    "costing the errors and leaving out the right predictions",
    "Every outcome with a stated cost or gain counts, whether or not it is an error.",
)


def lower(a: Exact, b: Exact) -> str:
    """The model with the lower figure, as an option's name."""
    return "a" if a < b else "b" if b < a else "tie"


def alarm_cost(draw: Draw) -> Fraction:
    """A round cost of a false positive that suits the story."""
    return Fraction(draw.given("cost_fp", draw.setting.cost_unit * draw.integer(1, 6)))


def hit_cost(draw: Draw, difficulty: Difficulty, cost_fp: Fraction) -> Fraction:
    """At hard, a true positive has a cost of its own, or earns something."""
    multiple = draw.shape("true positive", (1, 2, -1)) if difficulty == "hard" else 0
    return Fraction(draw.given("cost_tp", multiple * cost_fp))


def swapping(cost_fn: Fraction, cost_fp: Fraction) -> str:
    return f"charging {money(cost_fp)} for a false negative and {money(cost_fn)} for a false positive"
