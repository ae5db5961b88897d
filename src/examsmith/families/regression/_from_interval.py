"""coefficient-table in reverse: what a reported confidence interval implies."""

from typing import Any

from examsmith import authoring as a
from examsmith.families.regression import _intervals
from examsmith.families.regression._sizes import Sized


class Reported(Sized):
    limits: a.Numbers = a.given("The ends of a confidence interval", size=2, must="ascend")
    level: a.Fraction = a.given("The confidence level", default=a.Fraction("0.95"), above=0.5, at_most=0.9999)

    def validate(self) -> None:
        super().validate()
        a.require(self.n <= 10**6, "n", "must be at most 1000000")

    def derive(self) -> None:
        super().derive()
        self.centre = (self.limits[0] + self.limits[1]) / 2
        self.margin = self.limits[1] - self.centre

    @property
    def critical(self) -> Any:
        return _intervals.multiplier(self.level, self.df)

    @property
    def wrong_errors(self) -> list[a.Wrong]:
        multipliers = [
            a.Wrong("width-for-margin", float(self.critical) / 2),
            a.Wrong("no-multiplier", 1, "taking the margin as the standard error"),
            *_intervals.wrong_multipliers(self.level, self.df),
        ]
        return a.carried(multipliers, lambda multiplier: self.margin / multiplier)


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Reported:
    centre = a.significant(draw.setting.effects[0] * draw.decimal(0.6, 2, 0.05), 2)
    margin = a.significant(abs(centre) * draw.decimal(0.3, 1.8, 0.05), 2)
    draw.insist(margin != centre)
    p, level = draw.integer(1, 5, name="p"), _intervals.draw_level(draw, difficulty)
    return Reported(limits=(centre - margin, centre + margin), n=p + draw.integer(9, 29), p=p, level=level)


FORM = a.Form(settings="models")


@FORM.part
def standard_error(g: Reported) -> a.Answer:
    return a.magnitude(g.margin / g.critical, *g.wrong_errors)


@FORM.part(follows=["standard_error"])
def t_statistic(g: Reported) -> a.Answer:
    wrongs = a.carried(g.wrong_errors, lambda error: g.centre / error)
    from_rounded = a.ratio(g.centre, a.rounded(g.margin / float(g.critical)))
    right = g.centre / g.margin * g.critical
    return a.number(right, *wrongs, also=[from_rounded])
