"""residual-plots on a scatter plot: which labelled point has the most leverage, error or influence."""

from functools import cached_property

from examsmith import authoring as a
from examsmith.families.regression._pairs import Pairs

LABELS = "PQRST"


class Scatter(Pairs):
    """The first five points are labelled."""

    def validate(self) -> None:
        super().validate()
        a.require(len(set(self.x)) > 2 and self.n >= 5, "x", "needs 5 or more points, at 3 or more values")

    @cached_property
    def measures(self) -> dict[str, list[a.Fraction]]:
        """Of each labelled point. Influence is the sum of the squared changes in the fitted values."""
        leverages, errors = [self.leverage_at(x) for x in self.x[:5]], self.residuals[:5]
        influences = [e**2 * h / (1 - h) ** 2 for e, h in zip(errors, leverages, strict=True)]
        return {"leverage": leverages, "residual": list(map(abs, errors)), "influence": influences}

    def leader(self, measure: str, margin: float = 1) -> str | None:
        """The label of the point that is ahead of the rest by this factor."""
        (second, _), (first, label) = sorted(zip(self.measures[measure], LABELS, strict=True))[-2:]
        return label if first > margin * second else None

    def plot(self) -> a.Figure:
        ends = min(self.x), max(self.x)
        return a.plot(
            f"A scatter plot of {self.n} cases with their least squares line. Five are labelled P to T.",
            "x",
            "y",
            a.Curve(a.xy(ends, map(self.fit, ends))),
            a.Points(a.xy(self.x[5:], self.y[5:]), "ring"),
            a.Points(a.xy(self.x[:5], self.y[:5]), "dot", tuple(LABELS)),
        )


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Scatter:
    side, up = draw.choice((-1, 1)), draw.choice((-1, 1))
    # Distances from the centre of x and from the trend: far in x, far in y, both, and two ordinary points.
    marked = [
        (-side * draw.integer(68, 76), -up * draw.integer(2, 4)),
        (draw.integer(-4, 4), draw.choice((-1, 1)) * draw.integer(19, 22)),
        (side * draw.integer(46, 52), up * draw.integer(15, 18)),
        (side * draw.integer(28, 32), -up * draw.integer(1, 3)),
        (-side * draw.integer(26, 30), draw.choice((-1, 1)) * draw.integer(6, 8)),
    ]
    cloud = [(offset + draw.integer(-1, 1), draw.integer(-4, 4)) for offset in range(-21, 22, 3)]
    slope = draw.decimal(0.15, 0.25, 0.01) * (1 if draw.setting.rises else -1)
    points = draw.shuffled(marked) + cloud
    xs, ys = a.transposed([(8 + a.ratio(x, 10), 40 + slope * x + y) for x, y in points])
    g = Scatter(x=xs, y=ys)
    draw.prefer(g.leader("leverage", 1.4) and g.leader("residual", 1.3) and g.leader("influence", 2.5))
    return g


FORM = a.Form(settings="pairs")
CONFUSIONS = {
    "leverage": "choosing the point that is furthest out in x",
    "residual": "choosing the point that is furthest from the line",
    "influence": "choosing the point that moves the line most",
}


@FORM.part(each=list(CONFUSIONS), unless="two of the labelled points tie")
def most(g: Scatter, measure: str) -> a.Answer:
    others = [other for other in CONFUSIONS if other != measure]
    wrongs = [a.Wrong("leverage-for-outlier", g.leader(other), CONFUSIONS[other]) for other in others]
    return a.choice(g.leader(measure), {label: f"Point {label}" for label in LABELS}, *wrongs, shuffle=False)
