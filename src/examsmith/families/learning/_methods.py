"""bias-variance in reverse: the noise from one method's test error, and the best of five methods."""

from examsmith import authoring as a

NAMES = "PQRST"


class Methods(a.Givens):
    biases: a.Numbers = a.given("Each method's bias", size=5)
    variances: a.Numbers = a.given("Each method's variance", at_least=0, size=5)
    first_mse: a.Fraction = a.given("The first method's expected test MSE", at_least=0)

    def validate(self) -> None:
        a.require(self.noise >= 0, "first_mse", "is less than that method's squared bias plus its variance")

    def derive(self) -> None:
        self.reducible = [
            bias**2 + variance for bias, variance in zip(self.biases, self.variances, strict=True)
        ]
        self.noise = self.first_mse - self.reducible[0]


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Methods:
    # Each gives up bias for variance, so that none is beaten on both.
    sizes, variances = draw.numbers(5, 0.5, 5, 0.5, distinct=True), draw.numbers(5, 1, 24, distinct=True)
    methods = draw.shuffled(zip(sizes, reversed(variances), strict=True))
    biases = draw.given("biases", [size * draw.choice((-1, 1)) for size, _ in methods])
    variances = draw.given("variances", [variance for _, variance in methods])
    g = Methods(
        biases=biases, variances=variances, first_mse=biases[0] ** 2 + variances[0] + draw.integer(4, 30)
    )
    draw.prefer(a.least(NAMES, g.reducible))
    return g


FORM = a.Form(settings="targets")


@FORM.part
def irreducible(g: Methods) -> a.Answer:
    return a.number(
        g.noise,
        a.Wrong("bias-unsquared", g.first_mse - g.biases[0] - g.variances[0]),
        a.Wrong("term-left-out", g.noise + g.variances[0], "not subtracting the variance"),
        a.Wrong("noise-as-reducible", g.reducible[0], "giving the reducible error"),
        within=(0, g.first_mse),
    )


@FORM.part(unless="two methods tie")
def best_method(g: Methods) -> a.Answer:
    sizes = list(map(abs, g.biases))
    return a.choice(
        a.least(NAMES, g.reducible),
        {name: f"Method {name}" for name in NAMES},
        a.Wrong("flexible-always-better", a.least(NAMES, sizes), "choosing the method with the least bias"),
        a.Wrong("bias-unsquared", a.least(NAMES, [b + v for b, v in zip(sizes, g.variances, strict=True)])),
        a.Wrong("term-left-out", a.least(NAMES, g.variances), "choosing the method with the least variance"),
        shuffle=False,
    )


@FORM.part(follows=["irreducible", "best_method"])
def lowest_mse(g: Methods) -> a.Answer:
    best = g.reducible.index(min(g.reducible))
    return a.magnitude(
        g.noise + g.reducible[best],
        a.Wrong("noise-as-reducible", g.reducible[best]),
        a.Wrong("term-left-out", g.noise + g.variances[best], "leaving out the squared bias"),
    )
