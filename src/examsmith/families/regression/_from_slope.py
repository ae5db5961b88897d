"""least-squares in reverse: what a reported slope and two standard deviations imply."""

from examsmith import authoring as a
from examsmith.families.regression._pairs import suits


class Report(a.Givens):
    n: int = a.given("The number of observations", at_least=3)
    slope: a.Fraction = a.given("The slope of y on x")
    sd_x: a.Fraction = a.given("The sample standard deviation of x", above=0)
    sd_y: a.Fraction = a.given("The sample standard deviation of y", above=0)

    def validate(self) -> None:
        a.require(abs(self.r) <= 1, "slope", "cannot be steeper than sd_y / sd_x")

    def derive(self) -> None:
        self.r = self.slope * self.sd_x / self.sd_y
        self.tss = (self.n - 1) * self.sd_y**2


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Report:
    sd_x, sd_y = draw.number("2 2.5 4 5", name="sd_x"), draw.decimal(6, 15, 1, name="sd_y")
    r = draw.decimal(0.3, 0.92, 0.02) * (1 if draw.setting.rises else -1)
    return Report(n=draw.integer(11, 41), slope=r * sd_y / sd_x, sd_x=sd_x, sd_y=sd_y)


FORM = a.Form(settings="pairs", suits=suits)


@FORM.part
def correlation(g: Report) -> a.Answer:
    return a.number(
        g.r,
        a.Wrong("variables-swapped", g.slope * g.sd_y / g.sd_x),
        a.Wrong("r2-for-r", g.r**2, "giving R²"),
        within=(-1, 1),
    )


@FORM.part(follows=["correlation"])
def reverse_slope(g: Report) -> a.Answer:
    return a.number(
        g.r * g.sd_x / g.sd_y,
        a.Wrong("variables-swapped", a.ratio(1, g.slope), "solving the first line for x"),
        a.Wrong("variables-swapped", g.r, "stopping at the correlation"),
    )


@FORM.part(follows=["correlation"])
def rss(g: Report) -> a.Answer:
    return a.magnitude(
        g.tss * (1 - g.r**2),
        a.Wrong("r2-for-r", g.tss * (1 - abs(g.r)), "taking the size of r as the share explained"),
        a.Wrong("wrong-sum-of-squares", g.tss * g.r**2, "giving the explained sum of squares"),
        a.Wrong("divisor-n", g.n * g.sd_y**2 * (1 - g.r**2), "multiplying the variance by n, not n − 1"),
    )
