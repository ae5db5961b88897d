"""The least squares line, from a few points or from their sums."""

from typing import Any

from examsmith import authoring as a
from examsmith.families.regression import _from_slope
from examsmith.families.regression._pairs import DATA, Pairs, draw_pairs, suits


class Sample(Pairs):
    at: a.Fraction | None = a.given("The value of x at which to predict", default=None)
    case: int = a.given("The case whose residual is asked for, from 1", default=1, place_in="x")


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Sample:
    pairs = draw_pairs(draw, draw.shape("n", (8, 10, 12, 15) if difficulty == "hard" else (4, 5, 5, 6)))
    x = pairs["x"]
    g = Sample(**pairs, at=draw.decimal(int(min(x)), int(max(x)) + 1, 1), case=draw.integer(1, len(x)))
    draw.prefer(suits(draw.setting, g) and g.slope and g.residuals[g.case - 1] and g.at not in (*x, g.mean_x))
    return g


FAMILY = a.Family(
    title="The least squares line", settings="pairs", suits=suits, data=DATA, forms=[_from_slope.FORM]
)


def wrong_slopes(g: Sample) -> list[a.Wrong]:
    return [
        a.Wrong("variables-swapped", a.ratio(g.sxy, g.syy), "taking Sxy/Syy as the slope"),
        a.Wrong("sums-uncentred", g.sum_xy / g.sum_xx, "taking Σxy/Σx² as the slope"),
    ]


def on_wrong_lines(g: Sample, x: Any) -> list[a.Wrong]:
    return a.carried(wrong_slopes(g), lambda slope: g.mean_y + slope * (x - g.mean_x))


@FAMILY.part
def slope(g: Sample) -> a.Answer:
    return a.number(
        g.slope, *wrong_slopes(g), a.Wrong("ratio-inverted", a.ratio(g.sxx, g.sxy), "taking Sxx/Sxy")
    )


@FAMILY.part(follows=["slope"])
def intercept(g: Sample) -> a.Answer:
    return a.number(
        g.intercept,
        a.Wrong("wrong-sign", g.mean_y + g.slope * g.mean_x, "adding the slope times x̄ to ȳ"),
        a.Wrong("line-incomplete", g.mean_y, "taking ȳ as the intercept"),
        *on_wrong_lines(g, 0)[:1],
    )


@FAMILY.part(needs=["at"], follows=["slope", "intercept"])
def prediction(g: Sample) -> a.Answer:
    return a.number(
        g.fit(g.at),
        a.Wrong("line-incomplete", g.slope * g.at, "leaving out the intercept"),
        a.Wrong("line-incomplete", g.mean_y + g.slope * g.at, "taking ȳ as the intercept"),
        *on_wrong_lines(g, g.at),
    )


@FAMILY.part(follows=["slope", "intercept"])
def residual(g: Sample) -> a.Answer:
    own, y = g.residuals[g.case - 1], g.y[g.case - 1]
    return a.number(
        own,
        a.Wrong("wrong-sign", -own, "subtracting the observed value from the fitted one"),
        a.Wrong("line-incomplete", y - g.mean_y, "measuring from ȳ instead of from the line"),
        *a.carried(on_wrong_lines(g, g.x[g.case - 1]), lambda fitted: y - fitted),
    )


@FAMILY.part(when=lambda g: g.syy, unless="y is constant")
def correlation(g: Sample) -> a.Answer:
    r2 = 1 - g.rss / g.syy
    return a.number(
        a.sqrt(r2) * (1 if g.sxy > 0 else -1),
        a.Wrong("r2-for-r", r2, "giving R²"),
        a.Wrong("sums-uncentred", g.sum_xy / a.sqrt(float(g.sum_xx * g.sum_yy))),
        a.Wrong("variables-swapped", g.sxy / g.syy, "giving Sxy/Syy, the slope of x on y"),
        within=(-1, 1),
    )


@FAMILY.part(follows=["slope", "intercept", "residual", "correlation"])
def rss(g: Sample) -> a.Answer:
    return a.magnitude(
        g.rss,
        a.Wrong("wrong-sum-of-squares", g.syy, "measuring from ȳ, which gives the total sum of squares"),
        a.Wrong("wrong-sum-of-squares", g.syy - g.rss, "giving the explained sum of squares"),
        a.Wrong("residuals-unsquared", a.total(map(abs, g.residuals)) if g.n <= 6 else None),
    )


@FAMILY.part(when=lambda g: g.n > 2, unless="two points leave no degree of freedom for the noise")
def se_slope(g: Sample) -> a.Answer:
    variance = g.rss / (g.n - 2) / g.sxx
    return a.magnitude(
        a.sqrt(variance),
        a.Wrong("wrong-df", a.sqrt(float(g.rss / (g.n - 1) / g.sxx)), "dividing RSS by n − 1, not n − 2"),
        a.Wrong("rse-for-se", a.sqrt(float(variance * g.sxx))),
        a.Wrong("variance-for-se", variance),
        a.Wrong("sums-uncentred", a.sqrt(float(variance * g.sxx / g.sum_xx)), "using Σx² for Sxx"),
        follows=["rss"],
    )
