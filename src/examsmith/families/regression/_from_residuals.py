"""influence in reverse: the leverage that a raw and a standardized residual imply."""

from examsmith import authoring as a


class Diagnosis(a.Givens):
    p: int = a.given("The number of predictors", at_least=1)
    residual: a.Fraction = a.given("The case's residual")
    scaled: a.Fraction = a.given("Its standardized residual")
    rse: a.Fraction = a.given("The residual standard error", above=0)

    def validate(self) -> None:
        a.require(self.residual * self.scaled > 0, "scaled", "must have the residual's sign, and not be 0")
        a.require(self.root < 1, "scaled", "must be further from 0 than residual / rse")

    def derive(self) -> None:
        # √(1 − h).
        self.root = self.residual / self.scaled / self.rse


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Diagnosis:
    scaled = draw.given("scaled", draw.decimal(1.2, 2.8, 0.1) * draw.choice((-1, 1)))
    rse = draw.decimal(4, 12, 1, name="rse")
    residual = a.rounded(scaled * rse * draw.decimal(0.55, 0.93, 0.01), 1)
    return Diagnosis(p=draw.integer(2, 5), residual=residual, scaled=scaled, rse=rse)


FORM = a.Form(settings="models")


def cooks_distance(squared: a.Fraction, h: a.Fraction, p: int) -> a.Answer:
    """From the squared standardized residual."""
    distance = squared / (p + 1) * h / (1 - h)
    return a.magnitude(
        distance,
        a.Wrong("intercept-uncounted", distance * (p + 1) / p, f"dividing by {p} instead of {p + 1}"),
        a.Wrong("leverage-factor-power", distance * (1 - h), "multiplying by h instead of h/(1 − h)"),
        a.Wrong("leverage-ignored", squared / (p + 1), "leaving out the factor h/(1 − h)"),
    )


@FORM.part(chapter=0)
def leverage(g: Diagnosis) -> a.Answer:
    return a.proportion(
        1 - g.root**2,
        a.Wrong("leverage-factor-power", 1 - g.root, "taking the ratio as 1 − h, not its root"),
        a.Wrong("one-minus-leverage", g.root**2),
    )


@FORM.part(chapter=0, follows=["leverage"])
def cook(g: Diagnosis) -> a.Answer:
    return cooks_distance(g.scaled**2, 1 - g.root**2, g.p)
