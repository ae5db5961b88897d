"""shrinkage as a plot: five coefficient paths, for uncorrelated predictors."""

from itertools import pairwise
from typing import Any, Literal, get_args

from examsmith import authoring as a

Method = Literal["ridge", "lasso"]
Tuning = Literal["penalty", "budget"]


class Paths(a.Givens):
    slopes: a.Numbers = a.given("The least squares slopes", size=5)
    exits: a.Wholes = a.given(
        "The order in which the lasso drops them", at_least=1, at_most=5, size=5, must="differ"
    )
    method: Method = a.given("The method")
    tuning: Tuning = a.given("What grows along the horizontal axis")
    dropped: int = a.given("How many the lasso has dropped at the marked value", at_least=0, at_most=4)

    def validate(self) -> None:
        a.require(all(self.slopes), "slopes", "must not be 0")

    def derive(self) -> None:
        self.marked = (self.dropped + 0.4) / 5

    def kept_share(self, strength: float, exit: int) -> float:
        """A strength of 0 is least squares, and one of 1 is the other end of the axis."""
        if self.method == "lasso":
            return max(1 - 5 * strength / exit, 0)
        # A budget of 0 is an infinite penalty.
        ease = 1 - strength if self.tuning == "budget" else 0.8
        return exit * ease / (exit * ease + 4 * strength)

    def across(self, strength: float) -> float:
        return strength if self.tuning == "penalty" else 1 - strength

    def plot(self, marked: bool) -> a.Figure:
        grid = [step / 20 for step in range(21)]
        curves = [
            a.Curve(a.xy(map(self.across, grid), [slope * self.kept_share(s, exit) for s in grid]))
            for slope, exit in zip(self.slopes, self.exits, strict=True)
        ]
        mark = [a.Guide(x=round(self.across(self.marked), 2))] if marked else []
        across = a.Axis("Tuning parameter (increasing, not to scale)", 0, 1, ())
        return a.plot("The paths of five slopes as a parameter grows.", across, "Slope", *curves, *mark)


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Paths:
    method: Any = "lasso" if draw.chance(0.74) else "ridge"
    exits, dropped = draw.shuffled(range(1, 6)), draw.integer(1, 4)
    sizes = draw.shuffled(draw.numbers(5, 3, 7, distinct=True))
    # The next to leave starts large, so that it is plainly off zero at the marked value.
    sizes[exits.index(dropped + 1)] = draw.decimal(8, 9.5, 0.5)
    slopes = tuple(size if b > 0 else -size for size, b in zip(sizes, draw.setting.effects, strict=False))
    tuning = draw.choice(get_args(Tuning))
    g = Paths(slopes=slopes, exits=tuple(exits), method=method, tuning=tuning, dropped=dropped)
    # Two paths that cross at the marked value would be counted as one.
    heights = sorted(b * g.kept_share(g.marked, exit) for b, exit in zip(slopes, exits, strict=True))
    draw.prefer(method == "ridge" or all(high - low > 0.6 for low, high in pairwise(filter(None, heights))))
    return g


FORM = a.Form(settings="regression/models")
READINGS = {
    "ridge_penalty": r"Ridge regression, against \(\lambda\)",
    "ridge_budget": r"Ridge regression, against the budget \(s\)",
    "lasso_penalty": r"The lasso, against \(\lambda\)",
    "lasso_budget": r"The lasso, against the budget \(s\)",
    "subset": "Best subset selection, against the model's size",
}


@FORM.part
def method(g: Paths) -> a.Answer:
    wrongs = [
        a.Wrong("budget-for-penalty" if name == g.method else "ridge-lasso-swapped", f"{name}_{tuning}")
        for name in get_args(Method)
        for tuning in get_args(Tuning)
        if (name, tuning) != (g.method, g.tuning)
    ]
    jumps = a.Wrong("shrinkage-as-least-squares", "subset", "taking gradual shrinkage for refitting")
    return a.choice(f"{g.method}_{g.tuning}", READINGS, *wrongs, jumps, shuffle=False)


@FORM.part
def kept(g: Paths) -> a.Answer:
    if g.method == "ridge":
        return a.count(5, within=(1, 5))
    return a.count(
        5 - g.dropped,
        a.Wrong("ridge-lasso-swapped", 5, "expecting every slope to stay, as in ridge regression"),
        a.Wrong("removed-for-kept", g.dropped, "counting the slopes that are zero"),
        within=(1, 5),
    )
