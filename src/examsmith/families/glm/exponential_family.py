"""The mean, variance and canonical link that follow from b(θ)."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal, NamedTuple

from examsmith import authoring as a
from examsmith.families.glm import _tweedie
from examsmith.families.glm._links import linked, mean_from, variance_function

Distribution = Literal["normal", "poisson", "bernoulli", "gamma", "inverse_gaussian"]
COUNTED, SKEWED = ("poisson", "bernoulli"), ("gamma", "inverse_gaussian")


class Member(NamedTuple):
    b: Callable[[Any], Any]
    mean: Callable[[Any], Any]
    link: Callable[[Any], Any]


MEMBERS: dict[Distribution, Member] = {
    "normal": Member(lambda t: t**2 / 2, lambda t: t, lambda m: m),
    "poisson": Member(a.exp, a.exp, a.log),
    "bernoulli": Member(lambda t: a.log(1 + a.exp(t)), partial(mean_from, "logit"), partial(linked, "logit")),
    "gamma": Member(lambda t: -a.log(-t), lambda t: -1 / t, lambda m: -1 / m),
    "inverse_gaussian": Member(
        lambda t: -a.sqrt(-2 * t), lambda t: 1 / a.sqrt(-2 * t), lambda m: -1 / (2 * m**2)
    ),
}


class Natural(a.Givens):
    distribution: Distribution = a.given("The member of the family")
    theta: a.Fraction = a.given("The natural parameter", above=-30, below=30)
    dispersion: a.Fraction = a.given("φ, which is 1 for poisson and bernoulli", default=1, above=0)
    target: a.Fraction | None = a.given("A mean whose θ is wanted", default=None, above=0)

    def validate(self) -> None:
        name = self.distribution
        a.require(name not in SKEWED or self.theta < 0, "theta", f"must be negative for {name}")
        a.require(name not in COUNTED or self.dispersion == 1, "dispersion", f"must be 1 for {name}")
        a.require(name != "bernoulli" or (self.target or 0) < 1, "target", "must be below 1 for bernoulli")

    def derive(self) -> None:
        self.member = MEMBERS[self.distribution]


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Natural:
    name = draw.choice(list(MEMBERS), name="distribution")
    theta = draw.decimal(-1.5, 1.8, 0.05) if name in COUNTED else -draw.decimal(0.1, 0.48, 0.005)
    draw.insist(theta)
    return Natural(
        distribution=name,
        theta=draw.decimal(2.5, 9, 0.1) if name == "normal" else theta,
        dispersion=a.Fraction(1) if name in COUNTED else draw.decimal(0.15, 0.85, 0.05),
        target=draw.decimal(0.05, 0.45, 0.01) if name == "bernoulli" else draw.decimal(1.5, 8, 0.1),
    )


FAMILY = a.Family(title="The exponential family", settings="portfolios", chapter=0, forms=[_tweedie.FORM])


@FAMILY.part
def mean(g: Natural) -> a.Answer:
    rough = g.member.mean(float(g.theta))
    return a.number(
        g.member.mean(g.theta),
        a.Wrong("derivative-confused", g.member.b(float(g.theta)), "giving b(θ) itself"),
        a.Wrong("link-not-undone", g.theta, "taking θ for the mean"),
        a.Wrong("dispersion-ignored", g.dispersion * rough, "multiplying the mean by φ"),
        within=(None if g.distribution == "normal" else 0, 1 if g.distribution == "bernoulli" else None),
    )


@FAMILY.part(follows=["mean"])
def variance(g: Natural) -> a.Answer:
    rough = g.member.mean(float(g.theta))
    curvature = variance_function(g.distribution, rough)
    return a.magnitude(
        g.dispersion * variance_function(g.distribution, g.member.mean(g.theta)),
        a.Wrong("dispersion-ignored", curvature, "giving b″(θ) without φ"),
        a.Wrong("dispersion-ignored", curvature / g.dispersion, "dividing by φ"),
        a.Wrong("derivative-confused", g.dispersion * rough, "differentiating only once"),
        a.Wrong("variance-function-confused", g.dispersion * rough**2, "using φμ², the gamma's variance"),
        repeats="mean" if g.distribution == "poisson" else None,
    )


@FAMILY.part
def link(g: Natural) -> a.Answer:
    by = "giving the canonical link of another distribution"
    wrongs = [a.Wrong("canonical-link-confused", name, by) for name in MEMBERS if name != g.distribution]
    return a.choice(g.distribution, list(MEMBERS), *wrongs)


@FAMILY.part(needs=["target"])
def needed_theta(g: Natural) -> a.Answer:
    target = float(g.target or 0)
    forward = g.member.mean(target) if g.distribution != "inverse_gaussian" else None
    return a.number(
        g.member.link(g.target),
        a.Wrong("derivative-confused", forward, "applying b′ to the mean instead of inverting it"),
        a.Wrong("wrong-sign", -g.member.link(target), "losing the sign"),
        a.Wrong("link-not-undone", target, "taking the mean for θ"),
        repeats="link" if g.distribution == "normal" else None,
    )
