"""Ridge regression and the lasso with one predictor and a free intercept."""

from typing import Any

from examsmith import authoring as a
from examsmith.families.regression._pairs import DATA, Pairs, draw_pairs, suits
from examsmith.families.selection import _grid, _paths


class Penalized(Pairs):
    penalty: a.Fraction = a.given("λ, which multiplies β² or |β|", at_least=0)
    share: a.Fraction = a.given("The part of the slope to keep", default=a.Fraction(1, 2), above=0, below=1)

    def derive(self) -> None:
        super().derive()
        self.ridge = self.sxy / (self.sxx + self.penalty)
        self.lasso = self.lowered(self.penalty / 2)

    def lowered(self, cut: a.Fraction) -> Any:
        """The slope once `cut` is taken off the size of Sxy, stopping at zero."""
        return max(abs(self.sxy) - cut, 0) * (1 if self.sxy > 0 else -1) / self.sxx


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Penalized:
    line = Pairs(**draw_pairs(draw, draw.shape("n", (4, 5))))
    draw.prefer(suits(draw.setting, line) and abs(line.sxy) >= 10)
    to_zero = difficulty != "easy" and draw.chance(0.1)
    reach = draw.decimal(2.1, 2.6, 0.1) if to_zero else draw.decimal(0.2, 1.5, 0.1)
    penalty = 2 * a.rounded(max(abs(line.sxy) * reach / 2, 1), 0)
    return Penalized(x=line.x, y=line.y, penalty=penalty, share=draw.number("0.2 0.25 0.4 0.6 0.75 0.8"))


FAMILY = a.Family(
    title="Ridge regression and the lasso",
    settings="regression/pairs",
    suits=suits,
    data=DATA,
    forms=[_grid.FORM, _paths.FORM],
)


@FAMILY.part
def ridge(g: Penalized) -> a.Answer:
    # A penalized intercept takes only this much of the means out of the raw sums.
    centring = g.n**2 / (g.n + g.penalty) * g.mean_x
    both = (g.sum_xy - centring * g.mean_y) / (g.sum_xx + g.penalty - centring * g.mean_x)
    return a.number(
        g.ridge,
        a.Wrong("shrinkage-as-least-squares", g.slope, "ignoring the penalty"),
        a.Wrong("ridge-lasso-swapped", g.lasso),
        a.Wrong("intercept-penalized", both),
    )


@FAMILY.part
def lasso(g: Penalized) -> a.Answer:
    step = g.penalty / 2 / g.sxx
    past = g.slope + step if g.sxy < 0 and not g.lasso else g.slope - step
    return a.number(
        g.lasso,
        a.Wrong("lambda-not-halved", g.lowered(g.penalty)),
        a.Wrong("ridge-lasso-swapped", g.ridge),
        a.Wrong("shrinkage-as-least-squares", g.slope, "ignoring the penalty"),
        a.Wrong("threshold-missed", past),
    )


@FAMILY.part(follows=["ridge"])
def ridge_intercept(g: Penalized) -> a.Answer:
    shrunk = g.intercept * g.sxx / (g.sxx + g.penalty)
    return a.number(
        g.mean_y - g.ridge * g.mean_x,
        a.Wrong("shrinkage-as-least-squares", g.intercept, "keeping the least squares intercept"),
        a.Wrong("intercept-penalized", shrunk, "shrinking the intercept in the same proportion as the slope"),
        a.Wrong("line-incomplete", g.mean_y, "taking ȳ as the intercept"),
    )


@FAMILY.part(unless="the least squares slope is 0")
def ridge_penalty(g: Penalized) -> a.Answer:
    return a.magnitude(
        g.sxx * (1 / g.share - 1) if g.sxy else None,
        a.Wrong("removed-for-kept", g.sxx * g.share / (1 - g.share), "taking that share off the slope"),
        a.Wrong("ridge-lasso-swapped", 2 * abs(g.sxy) * (1 - g.share)),
        a.Wrong("sums-uncentred", g.sum_xx * (1 / g.share - 1), "using Σx² for Sxx"),
    )


@FAMILY.part
def lasso_penalty(g: Penalized) -> a.Answer:
    return a.magnitude(
        2 * abs(g.sxy),
        a.Wrong("lambda-not-halved", abs(g.sxy)),
        a.Wrong("sums-uncentred", 2 * abs(g.sum_xy), "using Σxy for Sxy"),
        a.Wrong("budget-for-penalty", abs(g.slope), "giving the budget that least squares uses"),
    )
