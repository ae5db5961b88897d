"""A boosted model at one case: forwards from its trees, and back from a residual."""

from examsmith import authoring as a


class Sum(a.Givens):
    outputs: a.Numbers = a.given("Each tree's prediction for one case, before shrinkage", size=(2, 10))
    rate: a.Fraction = a.given("The shrinkage parameter λ", above=0, at_most=1)
    response: a.Fraction = a.given("That case's response")
    later_residual: a.Fraction = a.given("Its residual after one more tree")

    def derive(self) -> None:
        self.fitted = self.rate * sum(self.outputs)


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Sum:
    rate, response = draw.decimal(0.05, 0.3, 0.05, name="rate"), draw.integer(25, 60, name="response")
    outputs: list[a.Fraction] = []
    for _ in range(draw.shape("trees", (4, 5))):
        outputs.append(a.Fraction(round(response - rate * sum(outputs)) + draw.integer(-5, 5)))
    known = draw.given("outputs", outputs[:-1])
    later = response - rate * (sum(known) + outputs[-1])
    return Sum(outputs=known, rate=rate, response=a.Fraction(response), later_residual=later)


FORM = a.Form(settings="amounts")


@FORM.part
def model_prediction(g: Sum) -> a.Answer:
    compounded = sum(g.rate**number * output for number, output in enumerate(g.outputs, 1))
    return a.number(
        g.fitted,
        a.Wrong("trees-averaged", a.mean(g.outputs)),
        a.Wrong("shrinkage-omitted", sum(g.outputs)),
        a.Wrong("shrinkage-misplaced", compounded, "multiplying the second tree by λ², and so on"),
        a.Wrong("fit-or-residual", g.response - g.fitted),
    )


@FORM.part(follows=["model_prediction"])
def next_output(g: Sum) -> a.Answer:
    left = g.response - g.fitted
    return a.number(
        (left - g.later_residual) / g.rate,
        a.Wrong("shrinkage-omitted", left - g.later_residual, "giving the fall in the residual as it is"),
        a.Wrong("fit-or-residual", left, "giving the residual that the tree was fitted to"),
        a.Wrong("fitted-to-response", (g.response - g.later_residual) / g.rate, "ignoring the earlier trees"),
    )
