"""A point against a support vector classifier, whose margin's edges are where f is 1 and −1."""

from examsmith import authoring as a

POSITIONS = {
    "clear": "On its own side of the hyperplane, beyond the margin",
    "edge": "On its own side of the hyperplane, at the margin's edge",
    "inside": "On its own side of the hyperplane, within the margin",
    "across": "On the wrong side of the hyperplane, within the margin",
    "far": "On the wrong side of the hyperplane, at or past the far edge",
}
# Vectors of whole length.
_WEIGHTS = {
    2: ((3, 4), (6, 8), (5, 12), (8, 15)),
    3: ((1, 2, 2), (2, 3, 6), (1, 4, 8), (2, 6, 9), (3, 4, 12)),
}


class Classifier(a.Givens):
    weights: a.Numbers = a.given("The coefficients of the predictors", size=(1, 8), must="not be 0")
    intercept: a.Fraction = a.given("The intercept")
    point: a.Numbers = a.given("A case's predictors", size="weights")
    label: int = a.given("Its class, 1 or -1", default=1, at_least=-1, at_most=1)

    def validate(self) -> None:
        a.require(self.label, "label", "must be 1 or -1")

    def derive(self) -> None:
        self.score = a.Fraction(self.intercept + a.dot(self.weights, self.point))
        self.square = a.Fraction(a.squares(self.weights))


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Classifier:
    size = draw.length("weights", 2 if difficulty == "easy" else 3)
    sizes = draw.shuffled(draw.choice(_WEIGHTS[size])) if size in _WEIGHTS else draw.numbers(size, 1, 9)
    scale = draw.number("0.1 0.2 0.3 0.4 0.5")
    weights = draw.given("weights", tuple(draw.choice((-1, 1)) * scale * weight for weight in sizes))
    point, label = draw.numbers(size, 1, 7, name="point"), draw.choice((-1, 1), name="label")
    # The first two positions both have a slack of 0, so each is drawn a quarter as often.
    low, high = draw.choice([(1.2, 3), (1, 1)] + [(0.1, 0.9), (-0.9, -0.1), (-3, -1.2)] * 4)
    intercept = label * draw.decimal(low, high, 0.1) - a.dot(weights, point)
    draw.insist(0 < abs(intercept) < 10)
    return Classifier(weights=weights, intercept=intercept, point=point, label=label)


FAMILY = a.Family(title="A support vector classifier", chapter=9, settings="studies")


def _side(score: a.Fraction) -> str | None:
    return "positive" if score > 0 else "negative" if score < 0 else None


@FAMILY.part(unless="the point is on the hyperplane", exam=False)
def predicted(g: Classifier) -> a.Answer:
    dropped = a.Wrong("bias-dropped", _side(g.score - g.intercept), "leaving out the intercept")
    return a.choice(_side(g.score), {"negative": "Class −1", "positive": "Class +1"}, dropped, shuffle=False)


@FAMILY.part
def distance(g: Classifier) -> a.Answer:
    size, length = abs(g.score), a.sqrt(float(g.square))
    return a.magnitude(
        size / a.sqrt(g.square),
        a.Wrong("norm-dropped", size),
        a.Wrong("norm-dropped", size / g.square, "dividing by the squared length of the coefficient vector"),
        a.Wrong(
            "norm-dropped", size / a.sqrt(float(g.square + g.intercept**2)), "counting the intercept in ‖β‖"
        ),
        a.Wrong("bias-dropped", abs(g.score - g.intercept) / length, "leaving out the intercept"),
    )


@FAMILY.part
def margin(g: Classifier) -> a.Answer:
    return a.magnitude(
        1 / a.sqrt(g.square),
        a.Wrong("margin-misread", 2 / a.sqrt(float(g.square)), "measuring from one edge to the other"),
        a.Wrong("norm-dropped", 1 / g.square, "dividing by the squared length of the coefficient vector"),
        a.Wrong("norm-dropped", a.sqrt(float(g.square)), "giving ‖β‖ instead of its reciprocal"),
    )


@FAMILY.part
def slack(g: Classifier) -> a.Answer:
    signed = g.label * g.score
    return a.magnitude(
        max(1 - signed, a.Fraction(0)),
        a.Wrong("margin-misread", max(-signed, a.Fraction(0)), "measuring from the hyperplane"),
        a.Wrong("label-ignored", max(1 + signed, a.Fraction(0)), "measuring from the other class's edge"),
        a.Wrong("support-vectors-misread", abs(1 - signed), "charging a case that is beyond its margin"),
    )


def _position(signed: a.Fraction) -> str | None:
    tests = (signed > 1, signed == 1, 0 < signed < 1, -1 < signed < 0, signed <= -1)
    return next((name for name, holds in zip(POSITIONS, tests, strict=True) if holds), None)


@FAMILY.part(unless="the point is on the hyperplane")
def position(g: Classifier) -> a.Answer:
    flipped = a.Wrong(
        "label-ignored", _position(-g.label * g.score), "taking the case to be of the other class"
    )
    dropped = a.Wrong(
        "bias-dropped", _position(g.label * (g.score - g.intercept)), "leaving out the intercept"
    )
    return a.choice(_position(g.label * g.score), POSITIONS, flipped, dropped, shuffle=False)


@FAMILY.part(unless="the first predictor has no effect")
def crossing(g: Classifier) -> a.Answer:
    rest = g.score - g.weights[0] * g.point[0]
    return a.number(
        a.ratio(g.label - rest, g.weights[0]),
        a.Wrong("margin-misread", a.ratio(-rest, g.weights[0]), "moving the case to the hyperplane"),
        a.Wrong(
            "label-ignored", a.ratio(-g.label - rest, g.weights[0]), "moving it to the other class's edge"
        ),
        a.Wrong(
            "bias-dropped", a.ratio(g.label - rest + g.intercept, g.weights[0]), "leaving out the intercept"
        ),
    )
