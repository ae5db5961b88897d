"""The conditional and long-run variances of ARCH(1) and GARCH(1, 1) models."""

import math

from examsmith import authoring as a

NO_LIMIT = "the two weights add up to 1 or more, so there is no long-run variance"


class Volatility(a.Givens):
    constant: a.Fraction = a.given("The constant of the variance equation", above=0)
    error_weight: a.Fraction = a.given("The weight on the last squared error", at_least=0, at_most=1)
    variance_weight: a.Fraction = a.given("The weight on the last variance", at_least=0, at_most=1)
    last_error: a.Fraction = a.given("The latest error")
    last_variance: a.Fraction = a.given("The latest conditional variance", above=0)
    lead: int = a.given("The periods ahead of the expected variance", default=2, at_least=2, at_most=10)

    def derive(self) -> None:
        self.persistence = self.error_weight + self.variance_weight

    def updated(self, square: a.Fraction, variance: a.Fraction) -> a.Fraction:
        return self.constant + self.error_weight * square + self.variance_weight * variance

    def expected(self, lead: int) -> a.Fraction:
        if lead == 1:
            return self.updated(self.last_error**2, self.last_variance)
        return self.constant + self.persistence * self.expected(lead - 1)


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Volatility:
    plain = difficulty == "easy" and not draw.pinned
    error_weight = draw.decimal(0.2, 0.7, 0.05) if plain else draw.decimal(0.08, 0.25, 0.01)
    persistence = error_weight if plain else draw.decimal(0.75, 0.95, 0.05)
    usual = draw.decimal(0.6, 4, 0.2)
    last_variance = a.rounded(usual * draw.number("0.6 0.7 1.4 1.8"), 1)
    size = a.rounded(math.sqrt(last_variance) * draw.choice((0.5, 1.5, 1.8, 2.2)), 1)
    return Volatility(
        constant=usual * (1 - persistence),
        error_weight=error_weight,
        variance_weight=persistence - error_weight,
        last_error=draw.choice((-1, 1)) * size,
        last_variance=last_variance,
        lead=draw.shape("lead", (2, 3)),
    )


FAMILY = a.Family(title="Changing volatility", settings="returns")


@FAMILY.part
def next_variance(g: Volatility) -> a.Answer:
    square = g.last_error**2
    swapped = g.updated(g.last_variance, square) if g.variance_weight else None
    return a.magnitude(
        g.expected(1),
        a.Wrong("square-omitted", g.updated(g.last_error, g.last_variance), "not squaring the error"),
        a.Wrong("weights-exchanged", swapped, "exchanging the weights on the error and the variance"),
        a.Wrong("variance-for-error", g.updated(square, g.last_variance**2), "squaring the last variance"),
        a.Wrong("conditional-variance-confused", g.expected(1) - g.constant, "leaving out the constant"),
    )


@FAMILY.part(unless=NO_LIMIT)
def long_run_variance(g: Volatility) -> a.Answer:
    trap, squared = "conditional-variance-confused", a.ratio(g.constant, 1 - g.persistence**2)
    return a.magnitude(
        g.constant / (1 - g.persistence) if g.persistence < 1 else None,
        a.Wrong(trap, g.constant, "giving the constant"),
        a.Wrong(trap, a.ratio(g.constant, 1 - g.variance_weight), "leaving out the weight on the error"),
        a.Wrong("ar1-parameters-confused", squared, "squaring the total weight"),
    )


@FAMILY.part(follows=["next_variance"])
def volatility(g: Volatility) -> a.Answer:
    variance = next_variance(g)
    wrongs = a.carried(variance.wrongs, math.sqrt)
    unrooted = a.Wrong("variance-for-error", variance.value, "stopping at the variance")
    return a.magnitude(a.sqrt(variance.value), unrooted, *wrongs)


@FAMILY.part(when=lambda g: g.error_weight, unless="the error has no weight, so no variance shows it")
def error_size(g: Volatility) -> a.Answer:
    square = g.last_error**2
    with_constant = math.sqrt(square + g.constant / g.error_weight)
    return a.magnitude(
        abs(g.last_error),
        a.Wrong("square-omitted", square, "stopping at the squared error"),
        a.Wrong("conditional-variance-confused", with_constant, "leaving out the constant"),
        repeats="next_variance",
    )


@FAMILY.part(follows=["next_variance"])
def later_variance(g: Volatility) -> a.Answer:
    calm = g.expected(1)
    for _ in range(1, g.lead):
        calm = g.updated(a.Fraction(0), calm)
    return a.magnitude(
        g.expected(g.lead),
        a.Wrong("conditional-variance-confused", calm, "putting 0 for each future squared error"),
        a.Wrong("period-off-by-one", g.expected(g.lead - 1), "stopping one day short"),
    )
