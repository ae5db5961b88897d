"""Nearest neighbours on one predictor, scored on test cases. Responses of only 0 and 1 are classes."""

from examsmith import authoring as a
from examsmith.families.neighbours._nearest import TIE, average, majority


class HeldOut(a.Givens):
    x: a.Numbers = a.given("The training cases' one predictor", size=(2, 40))
    y: a.Numbers = a.given("Their responses; classes if all are 0 or 1", size="x")
    test_x: a.Numbers = a.given("The test cases' predictor", size=(1, 12))
    test_y: a.Numbers = a.given("Their responses", size="test_x")
    k: int = a.given("The number of neighbours", place_in="x")

    def derive(self) -> None:
        self.classifies = {*self.y, *self.test_y} <= {0, 1}

    def nearest(self, at: a.Fraction, k: int) -> list[tuple[a.Fraction, a.Fraction]]:
        return sorted(zip(self.x, self.y, strict=True), key=lambda case: abs(case[0] - at))[:k]

    def fit(self, at: a.Fraction, k: int) -> a.Fraction | None:
        fit = (majority if self.classifies else average)([abs(x - at) for x in self.x], self.y, k)
        return None if fit is None else a.Fraction(fit)

    def error(self, k: int, training: bool = False) -> a.Fraction | None:
        """The mean squared error, which for classes is the error rate. None if a tie unsettles it."""
        xs, ys = (self.x, self.y) if training else (self.test_x, self.test_y)
        fits = [fit for x in xs if (fit := self.fit(x, k)) is not None]
        return a.squared_distance(ys, fits) / len(ys) if len(fits) == len(ys) else None


def sample(draw: a.Draw, difficulty: a.Difficulty) -> HeldOut:
    responses = {*draw.given("y", ()), *draw.given("test_y", ())}
    classifies = responses <= {0, 1} if responses else draw.shape("classes", (difficulty == "hard", False))
    size, tests = draw.length("x", 8 if classifies else 7), draw.length("test_x", 5 if classifies else 2)
    x = draw.numbers(size, 2, 60, distinct=True, name="x")
    test_x = draw.given("test_x", sorted(draw.sample(sorted(set(range(2, 61)) - set(x)), tests)))
    low, high, rise = (0, 1, 0) if classifies else (10, 22, 1)
    y, test_y = (tuple(draw.decimal(low, high, 1) + rise * (v // 3) for v in xs) for xs in (x, test_x))
    k = draw.given("k", min(3 if classifies else draw.shape("k", (2, 3, 4)), size))
    drawn = HeldOut(x=x, y=y, test_x=test_x, test_y=test_y, k=k)
    draw.prefer(drawn.error(k) is not None)
    if classifies:
        draw.prefer(3 <= sum(y) <= 5 and len(set(test_y)) == 2)
        draw.prefer(drawn.error(1) not in (None, drawn.error(k)))
    return drawn


def _split(x: a.Numbers, y: a.Numbers) -> dict[str, a.Numbers]:
    return {"x": x[:-2], "y": y[:-2], "test_x": x[-2:], "test_y": y[-2:]}


FORM = a.Form(
    settings="cases",
    data=a.Data(givens=_split, names=["predictor", "response"], rows=(8, 9), neutral={"cases": "cases"}),
)
NUMERIC, CLASSES = f"the responses are classes, or {TIE}", f"the responses are not classes, or {TIE}"


@FORM.part(chapter=3, when=lambda g: not g.classifies, unless=NUMERIC)
def prediction(g: HeldOut) -> a.Answer:
    value, nearest = g.fit(g.test_x[0], g.k), a.Wrong("nearest-only", g.fit(g.test_x[0], 1))
    everyone = a.Wrong("whole-sample-vote", a.mean(g.y), "averaging all the training cases")
    return a.number(value, nearest, everyone, a.Wrong("total-for-average", value and value * g.k))


def _mistaken_errors(g: HeldOut) -> list[a.Wrong]:
    return [a.Wrong("nearest-only", g.error(1)), a.Wrong("training-for-test", g.error(g.k, training=True))]


@FORM.part(chapter=3, when=lambda g: not g.classifies, unless=NUMERIC, follows=["prediction"])
def test_mse(g: HeldOut) -> a.Answer:
    value = g.error(g.k)
    summed = a.Wrong("errors-not-averaged", value and value * len(g.test_x))
    return a.magnitude(value, summed, *_mistaken_errors(g))


@FORM.part(when=lambda g: g.classifies, unless=CLASSES)
def error_rate(g: HeldOut) -> a.Answer:
    value = g.error(g.k)
    accuracy = a.Wrong("complement", None if value is None else 1 - value, "counting the right predictions")
    return a.proportion(value, accuracy, *_mistaken_errors(g), step=a.Fraction(1, len(g.test_x)))


@FORM.part(when=lambda g: g.classifies and g.k > 1, unless=f"k is 1, {CLASSES}")
def single_rate(g: HeldOut) -> a.Answer:
    training = a.Wrong("training-for-test", g.error(1, training=True))
    return a.proportion(g.error(1), training, step=a.Fraction(1, len(g.test_x)))
