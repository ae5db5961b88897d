"""Leave-one-out cross-validation of a straight line, from the one fit to all the data."""

from examsmith import authoring as a
from examsmith.families.regression._pairs import DATA, Pairs

# Departures from the mean whose leverages are short decimals.
_DESIGNS = ((-3, -1, 1, 3), (-2, -1, 1, 2), (-2, -1, 0, 1, 2), (-3, -1, 0, 1, 3))


class Line(Pairs):
    x: a.Numbers = a.given("The predictor, for leave-one-out", size=(3, 20), must="vary")
    y: a.Numbers = a.given("The response, for leave-one-out", size="x")

    def derive(self) -> None:
        super().derive()
        self.leverages = [self.leverage_at(x) for x in self.x]
        self.is_tidy = all(v == a.rounded(v) for v in (self.slope, *self.residuals, *self.leverages))

    def mean_square(self, power: int) -> a.Exact:
        """The mean of e²/(1 − h)^power."""
        pairs = zip(self.residuals, self.leverages, strict=True)
        return a.Fraction(a.mean(e**2 / (1 - h) ** power for e, h in pairs))


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Line:
    centre, slope = draw.integer(4, 9), draw.integer(1, 3)
    x = [centre + offset for offset in draw.shape("design", _DESIGNS)]
    x = draw.given("x", range(1, len(draw.given("y")) + 1) if draw.given("y") else x)
    line = Line(x=x, y=draw.given("y", [8 + slope * value + draw.integer(-4, 4) for value in x]))
    # In every setting the response should rise with the predictor.
    draw.insist(line.slope > 0 and all(line.residuals))
    return line


FORM = a.Form(settings="studies", data=DATA)


@FORM.part
def training_error(g: Line) -> a.Answer:
    return a.magnitude(g.mean_square(0), a.Wrong("errors-not-averaged", g.rss))


@FORM.part(when=lambda g: 1 not in g.leverages, unless="no line can be fitted once a certain point is out")
def loocv(g: Line) -> a.Answer:
    training = a.Wrong("training-for-test", g.mean_square(0), "averaging the full fit's squared residuals")
    summed = a.Wrong("errors-not-averaged", g.n * g.mean_square(2))
    return a.magnitude(g.mean_square(2), training, a.Wrong("leverage-unsquared", g.mean_square(1)), summed)
