"""Choosing a tree's size from plotted errors."""

from itertools import accumulate

from examsmith import authoring as a


class Curves(a.Givens):
    training: a.Numbers = a.given("The training MSE with 1, 2, ... leaves", at_least=0, size=(3, 12))
    validation: a.Numbers = a.given("The cross-validation MSE at each size", at_least=0, size="training")
    test: a.Numbers = a.given("The test MSE at each size", at_least=0, size="training")
    standard_error: a.Fraction = a.given("That of each cross-validation MSE", above=0)

    def derive(self) -> None:
        self.limit = min(self.validation) + self.standard_error
        self.near = [size for size, error in enumerate(self.validation, 1) if error <= self.limit]

    @staticmethod
    def least(errors: a.Numbers) -> int:
        return errors.index(min(errors)) + 1

    def plot(self, bars: bool) -> a.Figure:
        sizes = range(1, len(self.test) + 1)
        marks = a.xy(sizes, self.validation)
        return a.plot(
            "Training, cross-validation and test mean squared error against the number of leaves.",
            "Leaves",
            "Mean squared error",
            a.Curve(a.xy(sizes, self.training), "dotted", "Training"),
            a.Curve(marks, "solid", "Cross-validation"),
            a.Curve(a.xy(sizes, self.test), "dashed", "Test"),
            a.Points(marks),
            *[a.ErrorBars(marks, (float(self.standard_error),) * len(marks))] * bars,
            grid=True,
        )


def valley(draw: a.Draw, size: int, floor: int, start: int, lowest: int) -> a.Numbers:
    """Errors that are within 4 of the floor from `start` to `lowest`, and 10 or more above it before."""
    steep = accumulate((draw.integer(1, 3) for _ in range(start - 2)), initial=floor + 10)
    flat = sorted((floor + draw.integer(3, 4) for _ in range(lowest - start)), reverse=True)
    rising = accumulate((draw.integer(3, 4) for _ in range(size - lowest)), initial=floor)
    return tuple(map(a.Fraction, [*list(steep)[: start - 1][::-1], *flat, *rising]))


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Curves:
    pinned = draw.given("training") or draw.given("validation") or draw.given("test")
    size, floor = len(pinned or range(10)), draw.integer(30, 50)
    lowest = draw.integer(2, size - 1)
    start = draw.integer(max(2, lowest - 3), lowest)
    other = draw.choice([n for n in range(2, size + 1) if n != lowest])
    validation, test = valley(draw, size, floor, start, lowest), valley(draw, size, floor - 7, other, other)
    ceilings = (min(pair) - 2 for pair in zip(validation, test, strict=True))
    training = tuple(accumulate(ceilings, lambda last, ceiling: min(last - 1, ceiling)))
    return Curves(training=training, validation=validation, test=test, standard_error=a.Fraction(7))


FORM = a.Form(settings="amounts")


@FORM.part
def cv_leaves(g: Curves) -> a.Answer:
    return a.count(
        g.least(g.validation),
        a.Wrong("tree-tuned-on-training", g.least(g.training), "taking the least training error"),
        a.Wrong("test-curve", g.least(g.test)),
        within=(1, len(g.test)),
    )


@FORM.part(follows=["cv_leaves"])
def one_se_leaves(g: Curves) -> a.Answer:
    return a.count(
        g.near[0],
        a.Wrong("lowest-error", g.least(g.validation)),
        a.Wrong("largest-within", g.near[-1]),
        within=(1, len(g.test)),
    )
