"""The Dickey-Fuller test, from a regression with an intercept and a trend."""

from examsmith import authoring as a

# Levels and their large-sample critical values (MacKinnon), the strictest first.
CRITICAL = {"1%": a.Fraction("-3.96"), "5%": a.Fraction("-3.41"), "10%": a.Fraction("-3.13")}
NORMAL = {"1%": a.Fraction("-2.33"), "5%": a.Fraction("-1.64"), "10%": a.Fraction("-1.28")}
VERDICTS = {
    "1%": "A unit root is rejected at the 1% level.",
    "5%": "A unit root is rejected at the 5% level, but not at 1%.",
    "10%": "A unit root is rejected at the 10% level, but not at 5%.",
    "none": "A unit root is not rejected at the 10% level.",
    "reversed": "Stationarity around a trend is rejected at the 10% level.",
}


class Lagged(a.Givens):
    coefficient: a.Fraction = a.given("The coefficient of the previous value", above=-1, below=2)
    error: a.Fraction = a.given("Its standard error", above=0)

    def derive(self) -> None:
        self.statistic = (self.coefficient - 1) / self.error

    @property
    def critical(self) -> dict[str, a.Fraction]:
        return CRITICAL

    def level(self, critical: dict[str, a.Fraction] = CRITICAL) -> str:
        return next((level for level, value in critical.items() if self.statistic < value), "none")


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Lagged:
    low, high = draw.choice([(4.05, 5.5), (3.48, 3.9), (3.18, 3.36), (1.4, 3.05)])
    error = draw.decimal(0.015, 0.06, 0.001)
    return Lagged(coefficient=a.rounded(1 - error * draw.decimal(low, high, 0.01), 3), error=error)


FORM = a.Form(settings="series")


@FORM.part
def statistic(g: Lagged) -> a.Answer:
    return a.number(
        g.statistic,
        a.Wrong("unit-root-misread", g.coefficient / g.error, "testing the coefficient against 0, not 1"),
        a.Wrong("unit-root-misread", g.coefficient - 1, "not dividing by the standard error"),
    )


@FORM.part(follows=["statistic"])
def verdict(g: Lagged) -> a.Answer:
    upside_down = {"1%": "none", "none": "1%"}.get(g.level())
    return a.choice(
        g.level(),
        VERDICTS,
        a.Wrong("unit-root-misread", "reversed", "taking stationarity as the null hypothesis"),
        a.Wrong("unit-root-misread", g.level(NORMAL), "using the critical values of an ordinary t test"),
        a.Wrong("unit-root-misread", upside_down, "looking for a statistic above the critical value"),
        shuffle=False,
    )


@FORM.part
def largest_coefficient(g: Lagged) -> a.Answer:
    reach = CRITICAL["5%"] * g.error
    return a.number(
        1 + reach,
        a.Wrong("unit-root-misread", 1 + NORMAL["5%"] * g.error, "using an ordinary t test's −1.64"),
        a.Wrong("unit-root-misread", -reach, "measuring from 0, not 1"),
        a.Wrong("wrong-sign", 1 - reach, "going above 1"),
        within=(0 if reach > -1 else None, 1),
    )
