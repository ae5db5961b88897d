"""Two classifiers compared by what their predictions cost."""

from examsmith.authoring import Draw, Exact, Fraction


def lower(a: Exact, b: Exact) -> str:
    """The model with the lower figure, as an option's name."""
    return "a" if a < b else "b" if b < a else "tie"


def alarm_cost(draw: Draw) -> Fraction:
    """A round cost of a false positive that suits the story."""
    return Fraction(draw.given("cost_fp", draw.setting.cost_unit * draw.integer(1, 6)))
