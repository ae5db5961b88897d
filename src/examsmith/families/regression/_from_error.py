"""collinearity in reverse: the variance inflation factor that a standard error implies."""

from examsmith import authoring as a


class Slope(a.Givens):
    n: int = a.given("The number of observations", at_least=4)
    rse: a.Fraction = a.given("The residual standard error", above=0)
    sd: a.Fraction = a.given("The predictor's sample standard deviation", above=0)
    error: a.Fraction = a.given("The slope's standard error", above=0)

    def validate(self) -> None:
        a.require(self.vif >= 1, "error", "is less than it would be with no collinearity")

    def derive(self) -> None:
        self.least_variance = self.rse**2 / self.sd**2 / (self.n - 1)
        self.vif = self.error**2 / self.least_variance


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Slope:
    n = draw.choice((17, 26, 37, 50, 65), name="n")
    rse, sd = draw.decimal(6, 20, 1, name="rse"), draw.number("4 5 8 10", name="sd")
    error = rse / sd / a.sqrt(float(n - 1)) * draw.decimal(1.2, 3.6, 0.05)
    return Slope(n=n, rse=rse, sd=sd, error=a.significant(error, 2))


FORM = a.Form(settings="models")


def wrong_vifs(g: Slope) -> list[a.Wrong]:
    return [
        a.Wrong("vif-unrooted", a.sqrt(float(g.vif)), "taking the ratio of standard errors as the VIF"),
        a.Wrong("divisor-n", g.vif * g.n / (g.n - 1), "multiplying the predictor's variance by n, not n − 1"),
    ]


@FORM.part(chapter=0)
def vif(g: Slope) -> a.Answer:
    return a.number(g.vif, *wrong_vifs(g), a.Wrong("tolerance-for-vif", 1 / g.vif), within=(1, None))


@FORM.part(chapter=0, follows=["vif"])
def predictor_r2(g: Slope) -> a.Answer:
    left = a.Wrong("unexplained-share", 1 / g.vif, "giving the tolerance")
    return a.proportion(1 - 1 / g.vif, *a.carried(wrong_vifs(g), lambda v: 1 - 1 / v), left)
