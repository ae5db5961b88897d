"""Estimating a Poisson model's dispersion, and correcting its standard errors."""

import math

from examsmith import authoring as a


class Summary(a.Givens):
    n: int = a.given("The number of observations", at_least=3)
    predictors: int = a.given("The number of coefficients besides the intercept", at_least=1)
    chi_square: a.Fraction = a.given("Pearson's statistic", above=0)
    estimate: a.Fraction = a.given("One coefficient")
    error: a.Fraction = a.given("Its standard error when the dispersion is 1", above=0)

    def validate(self) -> None:
        a.require(self.df > 0, "n", "must exceed the number of coefficients")

    def derive(self) -> None:
        self.df = self.n - self.predictors - 1


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Summary:
    predictors, df = draw.integer(2, 7, name="predictors"), draw.integer(30, 120, 5)
    error = draw.decimal(0.012, 0.045, 0.001)
    return Summary(
        n=df + predictors + 1,
        predictors=predictors,
        chi_square=df * draw.decimal(1.4, 3.8, 0.02),
        estimate=a.rounded(error * draw.decimal(2.3, 4.5, 0.01), 3),
        error=error,
    )


FORM = a.Form(settings="portfolios")


@FORM.part
def dispersion(g: Summary) -> a.Answer:
    return a.magnitude(
        g.chi_square / g.df,
        a.Wrong("parameters-miscounted", g.chi_square / g.n, f"dividing by all {g.n} observations"),
        a.Wrong("parameters-miscounted", g.chi_square / (g.df + 1), "not counting the intercept"),
        a.Wrong("dispersion-ignored", math.sqrt(g.chi_square / g.df), "taking the square root"),
    )


@FORM.part(follows=["dispersion"])
def adjusted_error(g: Summary) -> a.Answer:
    phi = g.chi_square / g.df
    return a.magnitude(
        g.error * a.sqrt(phi),
        a.Wrong("dispersion-ignored", g.error * phi, "multiplying by φ instead of its square root"),
        a.Wrong("dispersion-ignored", g.error / math.sqrt(phi), "dividing by the square root of φ"),
        a.Wrong("dispersion-ignored", g.error, "leaving the standard error as it is"),
    )


@FORM.part(unless="the coefficient is 0, so it is significant at no dispersion", exam=False)
def tipping(g: Summary) -> a.Answer:
    room = abs(g.estimate) / g.error / 2
    return a.magnitude(
        room**2 or None,
        a.Wrong("dispersion-ignored", room, "multiplying the standard error by φ instead of its square root"),
        a.Wrong("dispersion-ignored", math.sqrt(room), "taking a square root instead of a square"),
    )
