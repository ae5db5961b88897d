"""How little of a many-dimensional space is near any one point."""

import math

from examsmith import authoring as a


class Cube(a.Givens):
    dimensions: int = a.given("The number of predictors, each uniform from 0 to 1", at_least=1, at_most=20)
    width: a.Fraction = a.given("A window's side", at_least=a.Fraction(1, 100), at_most=a.Fraction(19, 20))
    n: int = a.given("The number of training cases", at_least=2, at_most=10**9)
    k: int = a.given("The neighbours that a window should hold on average", at_least=1)

    def validate(self) -> None:
        a.require(self.k < self.n, "k", "must be less than n")

    @property
    def mistaken_shares(self) -> list[tuple[str, a.Fraction, str]]:
        return [
            ("window-not-compounded", self.width, "using the share for one predictor"),
            ("window-not-compounded", self.width / self.dimensions, "dividing by the number of predictors"),
            (
                "window-not-compounded",
                self.width * self.dimensions,
                "adding the sides instead of multiplying",
            ),
            ("half-window", (self.width / 2) ** self.dimensions, ""),
        ]


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Cube:
    dimensions = draw.integer(2, 4 if difficulty == "easy" else 7, name="dimensions")
    widths = {"easy": (0.1, 0.8, 0.1), "medium": (0.1, 0.8, 0.02), "hard": (0.7, 0.94, 0.02)}[difficulty]
    most = min(50, draw.given("n", 100) - 1)
    width, k = draw.decimal(*widths), draw.integer(min(5, most), most, 5, name="k")
    draw.insist(width**dimensions > 0.001)
    return Cube(
        dimensions=dimensions, width=width, n=k * draw.choice((20, 40, 100, 200, 400, 1000, 2000)), k=k
    )


FAMILY = a.Family(title="The curse of dimensionality", area="", chapter=4, settings="cases")


@FAMILY.part
def share(g: Cube) -> a.Answer:
    wrongs = (a.Wrong(trap, value, by) for trap, value, by in g.mistaken_shares if value < 1)
    return a.proportion(a.power(g.width, g.dimensions), *wrongs)


@FAMILY.part(follows=["share"])
def expected(g: Cube) -> a.Answer:
    wrongs = (a.Wrong(trap, g.n * value, by) for trap, value, by in g.mistaken_shares if value < 1)
    inside = share(g).value
    return a.number(g.n * inside, *wrongs, within=(0, g.n), also=[g.n * a.rounded(inside)])


@FAMILY.part
def side(g: Cube) -> a.Answer:
    wanted = a.Fraction(g.k, g.n)
    value = a.power(wanted, a.Fraction(1, g.dimensions))
    return a.number(
        value,
        a.Wrong("window-not-compounded", wanted, "taking the share of the cases as the side"),
        a.Wrong(
            "window-not-compounded", wanted * g.dimensions, "multiplying by p instead of taking the pth root"
        ),
        a.Wrong("half-window", float(value) / 2, "giving the distance from the centre to a face"),
        within=(0, 1),
    )


@FAMILY.part
def cases_needed(g: Cube) -> a.Answer:
    wrongs = (a.Wrong(trap, math.ceil(g.k / value), by) for trap, value, by in g.mistaken_shares if value < 1)
    return a.count(math.ceil(g.k / g.width**g.dimensions), *wrongs, within=(g.k, None))


@FAMILY.part
def near_edge(g: Cube) -> a.Answer:
    """The window is in the middle, so the rest is within (1 − width)/2 of an end of some range."""
    inside = a.power(g.width, g.dimensions)
    return a.proportion(
        1 - inside,
        a.Wrong("complement", inside, "giving the share that is extreme on no predictor"),
        a.Wrong("window-not-compounded", 1 - g.width, "using the share for one predictor"),
        a.Wrong(
            "window-not-compounded", (1 - g.width) ** g.dimensions, "requiring every predictor to be extreme"
        ),
        a.Wrong("half-window", 1 - ((1 + g.width) / 2) ** g.dimensions),
    )


def _most(g: Cube, width: a.Fraction) -> int:
    return next(p for p in range(1000) if g.n * width ** (p + 1) < g.k)


@FAMILY.part(unless="even with one predictor, the window holds too few cases")
def most_dimensions(g: Cube) -> a.Answer:
    most = _most(g, g.width)
    return a.count(
        most or None,
        a.Wrong("dimension-off-by-one", most + 1),
        a.Wrong("half-window", _most(g, g.width / 2) or None),
        a.Wrong(
            "window-not-compounded", g.n * g.width // g.k, "dividing by p instead of raising to the power p"
        ),
        within=(1, None),
    )
