"""The three parts of the expected test error, from the predictions of repeated fits."""

from examsmith import authoring as a
from examsmith.families.learning import _curves, _methods


class Refits(a.Givens):
    predictions: a.Numbers = a.given("What each refit predicts at one point", size=(2, 30))
    truth: a.Fraction = a.given("The true mean response there")
    noise_variance: a.Fraction = a.given("The variance of the noise", at_least=0)

    def derive(self) -> None:
        self.size = len(self.predictions)
        self.bias = a.mean(self.predictions) - self.truth
        self.deviations = a.centred(self.predictions)
        self.variance = a.variance(self.predictions, self.size)
        self.reducible = self.bias**2 + self.variance


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Refits:
    size = draw.shape("size", (4, 5) if difficulty == "easy" else (5, 6))
    deviations = [draw.integer(-5, 5) for _ in range(size - 1)]
    deviations.append(-sum(deviations))
    draw.insist(any(deviations) and abs(deviations[-1]) <= 7)
    bias = draw.choice((-1, 1)) * draw.integer(2, 6)
    centre = draw.decimal(25, 75, 1, name="truth") + bias
    predictions = draw.given("predictions", [centre + deviation for deviation in deviations])
    noise = draw.decimal(3, 30, 1) if difficulty == "easy" else draw.decimal(1.5, 6, 0.5) ** 2
    return Refits(
        predictions=predictions, truth=a.rounded(a.mean(predictions), 0) - bias, noise_variance=noise
    )


FAMILY = a.Family(title="Bias and variance", settings="targets", forms=[_curves.FORM, _methods.FORM])


@FAMILY.part
def bias_squared(g: Refits) -> a.Answer:
    return a.magnitude(
        g.bias**2,
        a.Wrong("bias-unsquared", abs(g.bias)),
        a.Wrong("spread-about-truth", g.reducible, "averaging the squared errors of the single fits"),
        a.Wrong("bias-variance-swapped", g.variance, "giving the variance"),
    )


@FAMILY.part
def variance(g: Refits) -> a.Answer:
    return a.magnitude(
        g.variance,
        a.Wrong("spread-about-truth", g.reducible),
        a.Wrong("divisor-b-less-one", a.variance(g.predictions)),
        a.Wrong("total-for-average", g.variance * g.size, "not dividing by the number of fits"),
        a.Wrong("bias-variance-swapped", g.bias**2, "giving the squared bias"),
    )


@FAMILY.part(follows=["bias_squared", "variance"])
def test_mse(g: Refits) -> a.Answer:
    right = g.reducible + g.noise_variance
    return a.magnitude(
        right,
        a.Wrong("noise-as-reducible", g.reducible),
        a.Wrong("bias-unsquared", abs(g.bias) + g.variance + g.noise_variance),
        a.Wrong("spread-about-truth", right + g.bias**2, "measuring the variance from the truth"),
        a.Wrong("term-left-out", right - g.variance, "leaving out the variance"),
    )
