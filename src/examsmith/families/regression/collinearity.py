"""The variance inflation factor of one predictor, and what it does to a standard error."""

import math
from typing import Any

from examsmith import authoring as a
from examsmith.families.regression import _fits, _from_error


class Overlap(a.Givens):
    r2: a.Fraction = a.given("R² of one predictor on the others", at_least=0, below=1)
    p: int = a.given("The number of predictors", default=3, at_least=2)
    model_r2: a.Fraction | None = a.given("The response's R²", default=None, at_least=0, below=1)
    error: a.Fraction | None = a.given("The slope's standard error", default=None, above=0)

    def derive(self) -> None:
        self.vif = 1 / (1 - self.r2)

    @property
    def r(self) -> a.Fraction | None:
        """With two predictors, their correlation, if it is a short decimal."""
        r = a.rounded(a.sqrt(float(self.r2)), 2)
        return r if self.p == 2 and r * r == self.r2 else None


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Overlap:
    p = draw.given("p", draw.shape("p", (3, 4, 5) if difficulty == "easy" else (2, 2, 3, 4, 5)))
    r2 = draw.decimal(0.55, 0.97, 0.01) ** 2 if p == 2 else draw.decimal(0.3, 0.95, 0.01)
    error = a.significant(abs(draw.setting.effects[0]) * draw.decimal(0.2, 0.9, 0.02), 2)
    return Overlap(r2=r2, p=p, model_r2=None if draw.pinned else draw.decimal(0.3, 0.9, 0.01), error=error)


def from_table(*columns: a.Numbers) -> dict[str, Any]:
    first, *others, y = columns
    error = a.least_squares([first, *others], y).errors[1]
    r2 = 1 - a.least_squares(others, first).rss / a.least_squares([], first).rss
    return {"r2": a.rounded(r2, 4), "p": len(others) + 1, "error": error}


FAMILY = a.Family(
    title="Collinearity", settings="models", data=_fits.table(from_table, least=3), forms=[_from_error.FORM]
)


def wrong_vifs(g: Overlap) -> list[a.Wrong]:
    # Given r, the slip is not to square it; given R², to square it again.
    misread = (g.r, "using r where its square belongs") if g.r else (g.r2**2, "squaring R² again")
    return [
        a.Wrong("tolerance-for-vif", 1 - g.r2),
        a.Wrong("r2-for-r", 1 / (1 - misread[0]), misread[1]),
        a.Wrong("unexplained-share", a.ratio(1, g.r2), "dividing by R² instead of 1 − R²"),
        a.Wrong("response-r2", None if g.model_r2 is None else 1 / (1 - g.model_r2)),
    ]


def wrong_factors(g: Overlap) -> list[a.Wrong]:
    return [a.Wrong("vif-unrooted", g.vif), *a.carried(wrong_vifs(g), math.sqrt)]


@FAMILY.part
def vif(g: Overlap) -> a.Answer:
    return a.number(g.vif, *wrong_vifs(g), within=(1, None))


@FAMILY.part(follows=["vif"])
def se_factor(g: Overlap) -> a.Answer:
    return a.number(a.sqrt(g.vif), *wrong_factors(g), within=(1, None))


@FAMILY.part(needs=["error"], follows=["vif", "se_factor"])
def uncorrelated_se(g: Overlap) -> a.Answer:
    wrongs = a.carried(wrong_factors(g), lambda factor: g.error / factor)
    return a.number(g.error * a.sqrt(1 - g.r2), *wrongs, within=(0, g.error))
