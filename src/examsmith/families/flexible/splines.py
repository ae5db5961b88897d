"""A regression spline in the truncated power basis."""

from examsmith import authoring as a
from examsmith.families.flexible import _spline_size

# Of x, x² and x³: higher powers get smaller ones, so that no term swamps the rest.
_COEFFICIENTS = ("-2.5 -2 -1.5 1.5 2 3", "-0.5 -0.3 -0.1 0.2 0.3 0.4", "-0.04 -0.03 0.02 0.03 0.05")


class Spline(a.Givens):
    degree: int = a.given("The degree of each piece", at_least=1, at_most=3)
    knots: a.Numbers = a.given("The knots, ascending", size=(1, 5), must="ascend")
    polynomial: a.Numbers = a.given("The coefficients of 1, x, ... up to the degree", size=(2, 4))
    changes: a.Numbers = a.given("The coefficient of each knot's truncated power", size="knots")
    x: a.Fraction = a.given("Where the spline is evaluated")

    def validate(self) -> None:
        a.require(len(self.polynomial) == self.degree + 1, "polynomial", f"needs {self.degree + 1} numbers")

    def derive(self) -> None:
        self.terms = list(zip(self.knots, self.changes, strict=True))
        self.passed = [(knot, change) for knot, change in self.terms if knot < self.x]

    def derivative(self, order: int, terms: list[tuple[a.Fraction, a.Fraction]]) -> a.Fraction:
        """The value (order 0) or slope (order 1) at x, with these knots' terms in play."""
        powers = [(b, self.x, n) for n, b in enumerate(self.polynomial)]
        powers += [(change, self.x - knot, self.degree) for knot, change in terms]
        return a.Fraction(a.total(b * n**order * base ** (n - order) for b, base, n in powers if n >= order))


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Spline:
    usual = {"easy": 1, "medium": draw.shape("degree", (2, 3)), "hard": 3}[difficulty]
    degree = draw.given("degree", draw.length("polynomial", usual + 1) - 1)
    count = draw.length("knots", 2 if difficulty == "medium" else 3)
    knots = draw.numbers(count, 1, 9, distinct=True, name="knots")
    x = draw.decimal(2, 8, 1)
    draw.prefer(knots[count - 2] < x < knots[-1])
    polynomial = (draw.decimal(30, 60, 1), *map(draw.number, _COEFFICIENTS[:degree]))
    changes = tuple(draw.number(_COEFFICIENTS[min(degree - 1, 1)]) for _ in knots)
    spline = Spline(degree=degree, knots=knots, polynomial=polynomial, changes=changes, x=x)
    draw.prefer(15 < spline.derivative(0, spline.passed) < 100)
    return spline


FAMILY = a.Family(title="Splines", chapter=7, settings="studies", forms=[_spline_size.FORM])


def _derivative(g: Spline, order: int) -> a.Answer:
    return a.number(
        g.derivative(order, g.passed),
        a.Wrong("truncation-ignored", g.derivative(order, g.terms), "using every knot's term, passed or not"),
        a.Wrong("truncation-ignored", g.derivative(order, []), "leaving out the knots' terms"),
        a.Wrong("truncation-ignored", g.derivative(order, g.passed[-1:]), "using only the last knot passed"),
    )


@FAMILY.part
def fitted(g: Spline) -> a.Answer:
    return _derivative(g, 0)


@FAMILY.part(when=lambda g: g.degree > 1 or g.x not in g.knots, unless="the curve has a corner at x")
def slope(g: Spline) -> a.Answer:
    return _derivative(g, 1)
