"""Leave-one-out cross-validation of a straight line, from the one fit to all the data."""

from examsmith import authoring as a


class Line:
    """The least squares line, with each point's residual and leverage."""

    def __init__(self, x: a.Numbers, y: a.Numbers) -> None:
        n = len(x)
        self.centre = a.Fraction(sum(x), n)
        offsets = [value - self.centre for value in x]
        self.spread = a.Fraction(sum(offset**2 for offset in offsets))
        self.slope = sum(offset * value for offset, value in zip(offsets, y, strict=True)) / self.spread
        self.intercept = a.Fraction(sum(y), n) - self.slope * self.centre
        self.residuals = [value - self.intercept - self.slope * at for at, value in zip(x, y, strict=True)]
        self.leverages = [a.Fraction(1, n) + offset**2 / self.spread for offset in offsets]

    def mean_square(self, power: int) -> a.Fraction:
        """The mean of e²/(1 − h)^power."""
        pairs = zip(self.residuals, self.leverages, strict=True)
        return a.Fraction(sum(e**2 / (1 - h) ** power for e, h in pairs), len(self.residuals))


# Departures from the mean whose leverages are short decimals.
_DESIGNS = ((-3, -1, 1, 3), (-2, -1, 1, 2), (-2, -1, 0, 1, 2), (-3, -1, 0, 1, 3))


def sample(draw: a.Draw) -> dict[str, object]:
    centre, slope = draw.integer(4, 9), draw.integer(1, 3)
    x = [centre + offset for offset in draw.shape("design", _DESIGNS)]
    x = draw.given("x", range(1, len(draw.given("y")) + 1) if draw.given("y") else x)
    y = [8 + slope * value + draw.integer(-4, 4) for value in x]
    if len(set(x)) > 1:
        line = Line(x, tuple(y))
        # In every setting the response should rise with the predictor.
        draw.insist(line.slope > 0 and all(line.residuals))
    return {"x": x, "y": y}


def solve(line: Line) -> a.Answers:
    n, training = len(line.residuals), line.mean_square(0)
    if 1 in line.leverages:
        loocv = a.undefined("without one of the points, x has a single value and no line can be fitted")
    else:
        loocv = a.number(
            line.mean_square(2),
            a.Wrong("training-for-test", training),
            a.Wrong("leverage-unsquared", line.mean_square(1)),
            a.Wrong("errors-not-averaged", n * line.mean_square(2)),
            within=(0, None),
        )
    return {
        "training_error": a.number(training, a.Wrong("errors-not-averaged", n * training), within=(0, None)),
        "loocv": loocv,
    }
