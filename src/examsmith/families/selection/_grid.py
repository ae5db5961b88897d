"""shrinkage by search: which of five pairs of slopes a penalty or a budget prefers."""

from typing import Any

from examsmith import authoring as a

NAMES = "PQRST"


class Grid(a.Givens):
    candidates: a.Matrix = a.given("Five rows of two slopes and their RSS", size=5, columns=3)
    penalty: a.Fraction = a.given("λ", at_least=0)
    budget: a.Fraction = a.given("The limit on the sum of the slopes' absolute values", at_least=0)

    def validate(self) -> None:
        a.require(min(row[2] for row in self.candidates) >= 0, "candidates", "has a negative RSS")

    def norms(self, power: int) -> list[Any]:
        return [abs(first) ** power + abs(second) ** power for first, second, _ in self.candidates]

    def scores(self, power: int, penalty: a.Fraction | int) -> list[Any]:
        return [row[2] + penalty * norm for row, norm in zip(self.candidates, self.norms(power), strict=True)]

    def within(self, power: int) -> list[Any]:
        """The RSS of those inside the budget."""
        rows = zip(self.candidates, self.norms(power), strict=True)
        return [row[2] if norm <= self.budget else None for row, norm in rows]


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Grid:
    # Standardized predictors share one sum of squares.
    best, spread = [draw.integer(3, 6), draw.integer(2, 5)], draw.integer(3, 7)
    signs, floor = [1 if effect > 0 else -1 for effect in draw.setting.effects], draw.integer(40, 120)
    points = draw.sample([(u, v) for u in range(best[0] + 1) for v in range(best[1] + 1) if u + v > 1], 5)
    rss = [floor + spread * a.squares(a.differences(best, point)) for point in points]
    rows: Any = tuple((signs[0] * u, signs[1] * v, total) for (u, v), total in zip(points, rss, strict=True))
    sizes = sorted(u + v for u, v in points)
    g = Grid(candidates=rows, penalty=draw.decimal(3, 12, 1), budget=a.Fraction(draw.choice(sizes[1:4])))
    picks = [a.least(NAMES, g.scores(power, g.penalty)) for power in (1, 2)]
    draw.prefer(all(picks) and a.least(NAMES, g.within(1)) and (picks[0] != picks[1] or draw.chance(0.25)))
    return g


FORM = a.Form(settings="regression/models")
OPTIONS = {name: f"Candidate {name}" for name in NAMES}


@FORM.part(each=["ridge", "lasso"], unless="two candidates tie")
def pick(g: Grid, method: str) -> a.Answer:
    power = 2 if method == "ridge" else 1
    return a.choice(
        a.least(NAMES, g.scores(power, g.penalty)),
        OPTIONS,
        a.Wrong("ridge-lasso-swapped", a.least(NAMES, g.scores(3 - power, g.penalty))),
        a.Wrong("shrinkage-as-least-squares", a.least(NAMES, g.scores(1, 0)), "ignoring the penalty"),
        shuffle=False,
    )


@FORM.part(unless="no candidate is within the budget, or two tie")
def budget_pick(g: Grid) -> a.Answer:
    return a.choice(
        a.least(NAMES, g.within(1)),
        OPTIONS,
        a.Wrong("budget-for-penalty", a.least(NAMES, g.scores(1, g.budget)), "using the budget as λ"),
        a.Wrong("ridge-lasso-swapped", a.least(NAMES, g.within(2)), "limiting the sum of squares"),
        a.Wrong("shrinkage-as-least-squares", a.least(NAMES, g.scores(1, 0)), "ignoring the budget"),
        shuffle=False,
    )
