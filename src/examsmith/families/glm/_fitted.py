"""A fitted GLM and one case: the givens of glm-mean, and how they are drawn."""

from typing import Literal

from examsmith import authoring as a
from examsmith.families.glm._links import BINARY, Link, linked, mean_from

Distribution = Literal["bernoulli", "poisson", "gamma", "inverse_gaussian"]
LINKS: dict[Distribution, tuple[Link, ...]] = {
    "bernoulli": BINARY,
    "poisson": ("log", "log", "sqrt"),
    "gamma": ("log", "inverse", "identity"),
    "inverse_gaussian": ("log",),
}
MEANS = {"bernoulli": (0.12, 0.85), "poisson": (0.4, 4), "gamma": (2.5, 9), "inverse_gaussian": (2.5, 9)}
# Past these, a mean is all but 0, 1 or infinite.
LIMITS = {"log": 40, "logit": 40, "probit": 8, "cloglog": 8}


class Fitted(a.Givens):
    link: Link = a.given("The link function")
    intercept: a.Fraction = a.given("The intercept")
    slopes: a.Numbers = a.given("Each predictor's coefficient", size=(1, 12))
    x: a.Numbers = a.given("One case's value of each predictor", size="slopes")
    exposure: a.Fraction = a.given("The case's exposure, which multiplies its mean", default=1, above=0)
    interaction: a.Fraction = a.given("The coefficient of the first two predictors' product", default=0)
    distribution: Distribution | None = a.given("The distribution of the response", default=None)
    dispersion: a.Fraction = a.given("φ, for a gamma or inverse Gaussian response", default=1, above=0)
    target: a.Fraction | None = a.given("A mean to reach by moving the first predictor", default=None)

    def validate(self) -> None:
        terms = "intercept, slopes and x"
        a.require(len(self.x) > 1 or not self.interaction, "interaction", "needs two predictors")
        limit = LIMITS.get(self.link, abs(self.eta))
        a.require(abs(self.eta) <= limit, terms, f"give an η beyond ±{limit}, which is too extreme")
        a.require(self.link != "inverse" or self.eta, terms, "give 0, which is the inverse of no mean")
        a.require(self.link != "sqrt" or self.eta >= 0, terms, "give a negative square root of the mean")
        most = 1 if self.distribution == "bernoulli" else float("inf")
        possible = not self.distribution or 0 < self.rough_mean(self.eta) < most
        a.require(possible, terms, f"give a mean that no {self.distribution} response has")

    def derive(self) -> None:
        # The first predictor's whole slope for this case.
        self.slope = self.slopes[0] + (self.interaction * self.x[1] if self.interaction else 0)
        # The terms without the first predictor.
        self.rest = self.intercept + a.Fraction(a.dot(self.slopes[1:], self.x[1:]))
        self.eta = self.rest + self.slope * self.x[0]

    def rough_mean(self, eta: a.Fraction | float) -> float:
        return float(self.exposure * (mean_from(self.link, float(eta)) or 0))


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Fitted:
    fitting = [name for name, links in LINKS.items() if draw.given("link", links[0]) in links]
    distribution = draw.given("distribution", draw.shape("distribution", (*fitting, *fitting[:3])))
    link = draw.given("link", draw.shape("link", LINKS[distribution]))
    low, high = MEANS["bernoulli" if link in BINARY else distribution]
    unit = a.Fraction(1, 1000 if link == "inverse" else 100)
    # A number, an indicator, and two indicators for a factor with three levels.
    x = (draw.integer(2, 12), 1, *draw.choice([(0, 0), (1, 0), (0, 1)])) * 3
    size = draw.length("slopes", 4 if difficulty == "medium" else 2)
    sizes = [draw.integer(4, 12), *draw.sample(range(15, 70, 5), size - 1)]
    slopes = draw.given("slopes", [unit * size * draw.choice((-1, 1, 1)) for size in sizes])
    x = draw.given("x", x[:size])
    interaction = draw.given("interaction", unit * draw.choice((-3, -2, 2, 3, 5)) * (difficulty == "hard"))
    terms = sum(b * value for b, value in zip(slopes, x, strict=False)) + interaction * x[0]
    eta = linked(link, low + (high - low) * draw.random())
    drawn = {"link": link, "slopes": slopes, "x": x, "interaction": interaction}
    drawn["intercept"] = draw.given("intercept", unit * round((eta - terms) / unit))
    if draw.pinned.keys() & {"intercept", "slopes", "x"}:
        return Fitted(**drawn)
    offset = (distribution, link) == ("poisson", "log") and difficulty != "easy"
    drawn["exposure"] = draw.number("0.25 0.5 0.75 1.5 2 3" if offset else "1", name="exposure")
    fit = Fitted(**drawn)
    elsewhere = fit.rest + fit.slope * draw.decimal(1, 14, 0.1)
    draw.insist(fit.intercept > 0 and elsewhere > 0 if link not in LIMITS else fit.intercept)
    target = a.rounded(fit.rough_mean(elsewhere), 2 if distribution == "bernoulli" else 1)
    draw.insist(low <= target / fit.exposure <= high)
    draw.insist(abs(fit.eta - elsewhere) > 2 * abs(fit.slope) > 4 * unit)
    dispersion = draw.decimal(0.2, 0.8, 0.05) / (10 if distribution == "inverse_gaussian" else 1)
    return Fitted(**drawn, distribution=distribution, dispersion=dispersion, target=target)
