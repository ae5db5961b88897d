"""Intervals for the mean response and for one new response, in a simple regression."""

from typing import Any

from examsmith import authoring as a
from examsmith.families.regression import _intervals, _other_interval
from examsmith.families.regression._pairs import Pairs


class Forecast(a.Givens):
    n: int = a.given("The number of observations", at_least=3, at_most=10**6)
    mean_x: a.Fraction = a.given("The predictor's mean")
    sxx: a.Fraction = a.given("The predictor's sum of squares about its mean", above=0)
    rse: a.Fraction = a.given("The residual standard error", above=0)
    x: a.Fraction = a.given("The predictor's value in the new case")
    fit: a.Fraction = a.given("The fitted value there")
    level: a.Fraction = a.given("The confidence level", default=a.Fraction("0.95"), above=0.5, at_most=0.9999)

    def derive(self) -> None:
        self.distance = (self.x - self.mean_x) ** 2 / self.sxx
        # The variance of the fitted mean, as a multiple of the noise's.
        self.share = a.Fraction(1, self.n) + self.distance

    @property
    def critical(self) -> Any:
        return _intervals.multiplier(self.level, self.n - 2)

    def error(self, share: Any) -> Any:
        return self.rse * a.sqrt(share)


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Forecast:
    n, mean_x = draw.choice((10, 12, 15, 16, 20, 25), name="n"), draw.decimal(7, 9, 1, name="mean_x")
    return Forecast(
        n=n,
        mean_x=mean_x,
        sxx=(n if difficulty == "easy" else n - 1) * draw.decimal(6, 12, 1),
        rse=draw.decimal(2, 6, 0.5 if difficulty == "easy" else 0.2),
        x=mean_x + draw.choice((-6, -5, -4, -3, 3, 4, 5, 6)),
        fit=draw.decimal(25, 55, 0.5),
        level=_intervals.draw_level(draw, difficulty),
    )


def from_table(x: a.Numbers, y: a.Numbers) -> dict[str, Any]:
    """The new case is at the sample's largest x."""
    line = Pairs(x=x, y=y)
    a.require(line.n > 2, "data", "must have three or more rows in a sample")
    figures = {"mean_x": line.mean_x, "sxx": line.sxx, "fit": line.fit(max(x))}
    figures["rse"] = a.sqrt(float(line.rss / (line.n - 2)))
    return {"n": line.n, "x": max(x), **{name: a.significant(value, 4) for name, value in figures.items()}}


FAMILY = a.Family(
    title="Confidence and prediction intervals",
    settings="pairs",
    data=a.Data(
        givens=from_table, names=["predictor", "response"], rows=(10, 25), neutral={"cases": "cases"}
    ),
    forms=[_other_interval.FORM],
)


def wrong_errors(g: Forecast, new: bool) -> list[a.Wrong]:
    """For one new response, or for the mean."""
    share = float(g.share)
    by = "leaving out the new response's own error" if new else "adding the error of one new response"
    return [
        a.Wrong("intervals-confused", g.error(share + (not new)), by),
        a.Wrong("distance-dropped", g.error(new + 1 / g.n)),
        a.Wrong("errors-added", g.rse + g.error(share))
        if new
        else a.Wrong("leverage-incomplete", g.error(float(g.distance))),
    ]


@FAMILY.part
def se_mean(g: Forecast) -> a.Answer:
    squared = a.Wrong("variance-for-se", g.rse**2 * g.share)
    return a.magnitude(g.error(g.share), *wrong_errors(g, False), squared)


@FAMILY.part(follows=["se_mean"])
def se_prediction(g: Forecast) -> a.Answer:
    squared = a.Wrong("variance-for-se", g.rse**2 * (1 + g.share))
    return a.magnitude(g.error(1 + g.share), *wrong_errors(g, True), squared)


@FAMILY.part(follows=["se_mean"])
def mean_interval(g: Forecast) -> a.Answer:
    errors = wrong_errors(g, False)[:2]
    return _intervals.interval(g.fit, g.error(g.share), g.level, g.n - 2, *errors)


@FAMILY.part(follows=["se_mean", "se_prediction"])
def prediction_interval(g: Forecast) -> a.Answer:
    errors = wrong_errors(g, True)
    return _intervals.interval(g.fit, g.error(1 + g.share), g.level, g.n - 2, *errors)
