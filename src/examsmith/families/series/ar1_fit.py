"""Fitting an AR(1) model from the lag 1 autocorrelation."""

from itertools import pairwise

from examsmith import authoring as a
from examsmith.families.series._observed import Varying, deviations, level, own_series, suits

# Sums of squares that give a slope with few decimals.
TIDY = (20, 40, 50, 80, 100, 200)


class Fit(Varying):
    series: a.Numbers = a.given("The observed values, in order", size=(4, 100), must="vary")
    target: a.Fraction | None = a.given("A one-step forecast to work back from", default=None)

    def derive(self) -> None:
        super().derive()
        self.mean = a.Fraction(a.mean(self.series))
        self.slope = self.r(1)
        self.residuals = [later - self.slope * earlier for earlier, later in pairwise(self.centred)]


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Fit:
    if "series" in draw.pinned:
        return Fit(series=draw.given("series"))
    size = draw.shape("size", (5, 6) if difficulty != "medium" else (6, 7))
    centred = deviations(draw, size)
    while sum(value**2 for value in centred) not in TIDY:
        centred = deviations(draw, size)
    mean = a.Fraction(level(draw))
    fit = Fit(series=tuple(mean + value for value in centred))
    later = draw.choice((-1, 1)) * draw.integer(2, 9)
    draw.insist(abs(fit.slope) >= 0.2 and centred[-1] not in (0, later))
    return Fit(series=fit.series, target=mean + fit.slope * later)


FAMILY = a.Family(title="Fitting an AR(1) model", settings="series", suits=suits, data=own_series(5, 7))


@FAMILY.part
def slope(g: Fit) -> a.Answer:
    earlier, later = a.centred(g.series[:-1]), a.centred(g.series[1:])
    exact = "regressing each value on the one before, which is exact conditional least squares"
    return a.number(
        g.slope,
        a.Wrong("series-uncentred", g.r(1, centred=False)),
        a.Wrong("pairs-as-sample", a.ratio(a.dot(earlier, later), a.squares(earlier)), exact),
        a.Wrong("pairs-as-sample", g.products(1) / a.squares(g.centred[1:]), "leaving out the first square"),
        within=(-1, 1),
    )


@FAMILY.part(follows=["slope"])
def intercept(g: Fit) -> a.Answer:
    return a.number(
        g.mean * (1 - g.slope),
        a.Wrong("intercept-as-mean", g.mean, "giving the mean of the series"),
        a.Wrong("intercept-as-mean", g.mean / (1 - g.slope), "dividing the mean by 1 − b₁"),
        a.Wrong("wrong-sign", g.mean * (1 + g.slope), "multiplying the mean by 1 + b₁"),
        also=[g.mean * (1 - a.rounded(g.slope))],
    )


@FAMILY.part(follows=["slope", "intercept"])
def forecast(g: Fit) -> a.Answer:
    return a.number(
        g.mean + g.slope * g.centred[-1],
        a.Wrong("intercept-as-mean", g.mean + g.slope * g.series[-1], "using the mean as the intercept"),
        a.Wrong("ar1-memory-misread", g.mean, "forecasting the mean"),
        a.Wrong("period-off-by-one", g.mean + g.slope * g.centred[-2], "giving the last fitted value"),
    )


@FAMILY.part(follows=["slope", "intercept"])
def error_variance(g: Fit) -> a.Answer:
    squares, size = a.squares(a.centred(g.residuals)), len(g.series)
    return a.magnitude(
        squares / (size - 3),
        a.Wrong("series-uncentred", a.squares(g.residuals) / (size - 3), "not centring the residuals"),
        a.Wrong("residual-divisor", squares / (size - 1), f"dividing by the {size - 1} residuals"),
        a.Wrong("residual-divisor", squares / (size - 2), f"dividing by T − 2 = {size - 2}"),
        a.Wrong("ar1-parameters-confused", a.variance(g.series), "giving the variance of the series"),
    )


@FAMILY.part(unless="it needs the given target, and a slope other than 0", exam=False)
def needed_value(g: Fit) -> a.Answer | None:
    if g.target is None or not g.slope:
        return None
    gap = g.target - g.mean
    return a.number(
        g.mean + gap / g.slope,
        a.Wrong("intercept-as-mean", gap / g.slope, "using the mean as the intercept"),
        a.Wrong("period-off-by-one", g.mean + gap * g.slope, "going one period forward instead of back"),
        follows=["slope", "intercept"],
    )
