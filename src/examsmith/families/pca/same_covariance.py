"""One covariance matrix from two mechanisms: a shared factor, and a directed link."""

from examsmith import authoring as a

VARIANCES = "2 3 4 5 6 8 9 10 12 15 16 20 24 25 30 36 40 50 60 64 80 100"


class Pattern(a.Givens):
    correlation: a.Fraction = a.given("The correlation of the two variables", at_least=-1, at_most=1)
    variance: a.Fraction = a.given("The variance of each variable", default=a.Fraction(1), above=0)

    def validate(self) -> None:
        a.require(self.correlation, "correlation", "must not be 0, or there is no pattern to explain")


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Pattern:
    if difficulty == "easy":
        return Pattern(correlation=draw.decimal(0.12, 0.96, 0.01))
    sign = 1 if draw.setting.in_step else draw.choice((1, -1))
    return Pattern(correlation=sign * draw.decimal(0.15, 0.95, 0.05), variance=draw.number(VARIANCES))


FAMILY = a.Family(
    title="Two correlated measurements",
    settings="surveys",
    suits=lambda setting, g: g.correlation > 0 or not setting.in_step,
    area="",
)


def spread(g: Pattern, side: int, over: a.Fraction | int = 1) -> tuple[a.Fraction, a.Wrong]:
    """The variance plus or minus the size of the covariance, and the same with the correlation for that."""
    r, v = g.correlation, g.variance
    by = f"taking the covariance to be {a.num(r)}, not {a.num(r * v)}"
    confused = a.Wrong("correlation-as-covariance", (v + side * abs(r)) / over, by)
    return (v + side * abs(r) * v) / over, confused


@FAMILY.part(each=[1, 2])
def eigenvalue(g: Pattern, number: int) -> a.Answer:
    side = 1 if number == 1 else -1
    return a.number(
        *spread(g, side),
        a.Wrong("diagonal-eigen", g.variance, "giving the variance of one variable"),
        a.Wrong("cross-term-sign", spread(g, -side)[0]),
        within=(0, 2 * g.variance),
        follows=[] if number == 1 else ["eigenvalue_1"],
    )


@FAMILY.part(follows=["eigenvalue_1"])
def share_pc1(g: Pattern) -> a.Answer:
    return a.proportion(
        *spread(g, 1, 2 * g.variance),
        a.Wrong("correlation-as-share", abs(g.correlation), "giving the size of the correlation itself"),
        a.Wrong("correlation-as-share", g.correlation**2, "giving the squared correlation"),
        a.Wrong("diagonal-eigen", 0.5, "giving one variable's share of the total"),
        a.Wrong("cross-term-sign", (1 - abs(g.correlation)) / 2),
    )


@FAMILY.part(exam=False)
def factor_variance(g: Pattern) -> a.Answer:
    confused = spread(g, 1)[1]._replace(value=abs(g.correlation))
    return a.number(abs(g.correlation) * g.variance, confused, within=(0, g.variance))


@FAMILY.part(follows=["factor_variance"])
def unique_variance(g: Pattern) -> a.Answer:
    return a.number(*spread(g, -1), within=(0, g.variance))


@FAMILY.part(exam=False)
def slope(g: Pattern) -> a.Answer:
    r, by = g.correlation, "giving the covariance without dividing by the variance"
    return a.number(r, a.Wrong("correlation-as-covariance", r * g.variance, by))


@FAMILY.part(follows=["slope"])
def residual_variance(g: Pattern) -> a.Answer:
    r, v = abs(g.correlation), g.variance
    by = f"subtracting {a.num(r)} times the variance, not {a.num(r**2)} times it"
    return a.number(v - r**2 * v, a.Wrong("slope-unsquared", v - r * v, by), within=(0, v))
