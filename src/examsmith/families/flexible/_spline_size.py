"""Counting a spline's parameters, and its knots from them."""

from examsmith import authoring as a


class Size(a.Givens):
    knot_count: int = a.given("The number of knots", at_least=1, at_most=100)
    degree: int = a.given("The degree of each piece", at_least=1, at_most=5)
    budget: int = a.given("The coefficients of an additive model of two cubic splines", at_least=9)

    def free(self, constraints: int) -> int:
        """The pieces' coefficients that are left by this many constraints at each knot."""
        return (self.knot_count + 1) * (self.degree + 1) - self.knot_count * constraints


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Size:
    count = draw.integer(3, 24, name="knot_count")
    degree = draw.choice((1, 2, 3) if difficulty == "easy" else (2, 3, 3, 4))
    return Size(knot_count=count, degree=degree, budget=count + 7 + draw.integer(2, 14))


FORM = a.Form(settings="studies")


def _counted(right: int, *wrongs: tuple[int, str]) -> a.Answer:
    return a.count(right, *(a.Wrong("spline-df-miscounted", n, by) for n, by in wrongs), within=(1, None))


@FORM.part
def piecewise_df(g: Size) -> a.Answer:
    too_few = (g.knot_count * (g.degree + 1), "counting one piece for each knot")
    no_intercepts = ((g.knot_count + 1) * g.degree, "leaving out each piece's intercept")
    return _counted(g.free(0), too_few, no_intercepts)


@FORM.part
def degrees_of_freedom(g: Size) -> a.Answer:
    right = g.free(g.degree)
    return _counted(right, (right - 1, "leaving out the intercept"), (g.free(0), "ignoring the constraints"))


@FORM.part
def continuous_df(g: Size) -> a.Answer:
    smooth = (g.free(g.degree), "constraining the derivatives too")
    return _counted(g.free(1), (g.free(1) - 1, "taking off one for each piece"), smooth)


@FORM.part(when=lambda g: g.knot_count > 1, unless="a natural spline needs two knots")
def natural_df(g: Size) -> a.Answer:
    right = g.knot_count
    bounded = (right + 2, "adding a boundary knot at each end of the data, which is R's convention")
    ordinary = (right + 4, "leaving the ends cubic")
    return _counted(right, ordinary, bounded, (right - 1, "leaving out the intercept"))


@FORM.part(when=lambda g: g.budget > g.knot_count + 7, unless="budget leaves the second spline no knot")
def other_knots(g: Size) -> a.Answer:
    left = g.budget - g.knot_count - 7
    twice = (left - 1, "giving each spline its own intercept")
    columns = (left + 3, "counting the second spline's coefficients instead of its knots")
    return _counted(left, twice, columns, (left + 1, "leaving out the intercept"))
