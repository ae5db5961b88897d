"""prediction-interval in reverse: from the confidence interval for a mean to the prediction interval."""

from typing import Any

from examsmith import authoring as a
from examsmith.families.regression import _intervals
from examsmith.families.regression._from_interval import Reported


class MeanInterval(Reported):
    rse: a.Fraction = a.given("The residual standard error", above=0)

    @property
    def se_mean(self) -> Any:
        return self.margin / self.critical

    @property
    def se_prediction(self) -> Any:
        return a.sqrt(self.rse**2 + self.se_mean**2)


def sample(draw: a.Draw, difficulty: a.Difficulty) -> MeanInterval:
    centre, rse = draw.decimal(30, 70, 0.5), draw.decimal(3, 8, 0.5, name="rse")
    p, level = draw.integer(2, 5, name="p"), _intervals.draw_level(draw, difficulty)
    # Wide enough for a fitted mean's variance, which is at least s²/n.
    margin = a.rounded(rse * draw.decimal(0.35, 0.65, 0.02) * float(_intervals.multiplier(level, None)), 1)
    limits = (centre - margin, centre + margin)
    return MeanInterval(limits=limits, n=p + 1 + draw.integer(15, 26), p=p, level=level, rse=rse)


FORM = a.Form(settings="models")


def wrong_errors(g: MeanInterval) -> list[a.Wrong]:
    return [
        a.Wrong("errors-added", g.rse + g.margin / float(g.critical)),
        a.Wrong("rse-for-se", float(g.rse), "allowing for the new response's own error alone"),
        a.Wrong("no-multiplier", a.sqrt(float(g.rse**2 + g.margin**2)), "using the margin as it stands"),
    ]


@FORM.part
def se_mean(g: MeanInterval) -> a.Answer:
    return a.magnitude(g.se_mean, *g.wrong_errors)


@FORM.part(follows=["se_mean"])
def se_prediction(g: MeanInterval) -> a.Answer:
    return a.magnitude(g.se_prediction, *wrong_errors(g))


@FORM.part(follows=["se_mean"])
def prediction_interval(g: MeanInterval) -> a.Answer:
    return _intervals.interval(g.centre, g.se_prediction, g.level, g.df, *wrong_errors(g))
