"""A Tweedie total as a Poisson sum of gamma amounts."""

import math

from examsmith import authoring as a


class Compound(a.Givens):
    rate: a.Fraction = a.given("The Poisson mean of the number of claims", above=0, at_most=30)
    shape: a.Fraction = a.given("The shape of the gamma amounts", above=0)
    scale: a.Fraction = a.given("Their scale: the mean amount is shape times scale", above=0)

    def derive(self) -> None:
        self.mean = self.rate * self.shape * self.scale
        self.variance = self.mean * (self.shape + 1) * self.scale
        self.power = (self.shape + 2) / (self.shape + 1)


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Compound:
    rate, shape = draw.decimal(0.1, 2.4, 0.05), draw.number("0.25 0.6 1.5 2 3 4")
    draw.insist(rate != 1)
    return Compound(rate=rate, shape=shape, scale=draw.number("1.5 2 2.5 3 4 5"))


FORM = a.Form(settings="portfolios")


@FORM.part
def p_zero(g: Compound) -> a.Answer:
    return a.proportion(
        a.exp(-g.rate),
        a.Wrong(
            "tweedie-confused", math.exp(-g.mean) if g.mean < 6 else None, "treating the total as Poisson"
        ),
        a.Wrong("tweedie-confused", g.rate * math.exp(-g.rate), "giving the probability of one loss"),
        a.Wrong("complement", 1 - math.exp(-g.rate)),
    )


@FORM.part(exam=False)
def mean(g: Compound) -> a.Answer:
    return a.magnitude(
        g.mean,
        a.Wrong("tweedie-confused", g.shape * g.scale, "giving the mean of one loss"),
        a.Wrong("tweedie-confused", g.rate * g.shape / g.scale, "reading the scale as a rate"),
    )


@FORM.part
def variance(g: Compound) -> a.Answer:
    return a.magnitude(
        g.variance,
        a.Wrong("tweedie-confused", g.mean * g.scale, "ignoring the variation in the number of losses"),
        a.Wrong("tweedie-confused", g.mean * g.shape * g.scale, "ignoring the variation in the amounts"),
        a.Wrong("variance-function-confused", g.mean, "taking the variance to equal the mean"),
    )


@FORM.part(follows=["variance"])
def scaled_variance(g: Compound) -> a.Answer:
    return a.magnitude(
        g.variance * a.power(2, g.power),
        a.Wrong("tweedie-confused", 2 * g.variance, "using the Poisson's power, 1"),
        a.Wrong("tweedie-confused", 4 * g.variance, "using the gamma's power, 2"),
        a.Wrong("variance-function-confused", g.variance, "keeping the variance constant"),
    )
