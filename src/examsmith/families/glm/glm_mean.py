"""From a GLM's coefficients to a case's mean and variance, and back to a predictor."""

from examsmith import authoring as a
from examsmith.families.glm import _pairing
from examsmith.families.glm._fitted import Fitted, sample
from examsmith.families.glm._links import BINARY, Link, linked, mean_from, variance_function

FAMILY = a.Family(title="Predicting with a GLM", sample=sample, settings="portfolios", forms=[_pairing.FORM])


def misread(g: Fitted) -> list[a.Wrong]:
    """Wrong values of the linear predictor."""
    plain = g.eta - (g.slope - g.slopes[0]) * g.x[0]
    every = g.eta + sum(slope for slope, value in zip(g.slopes, g.x, strict=True) if not value)
    return [
        a.Wrong("interaction-dropped", plain),
        a.Wrong("intercept-dropped", g.eta - g.intercept),
        a.Wrong("levels-added", every),
    ]


@FAMILY.part(exam=False)
def linear_predictor(g: Fitted) -> a.Answer:
    undone = a.Wrong("link-not-undone", g.rough_mean(g.eta), "going on to the mean")
    return a.number(g.eta, *misread(g), undone)


@FAMILY.part
def mean(g: Fitted) -> a.Answer:
    rival: Link = "probit" if g.link == "logit" else "logit"
    forward, rate = linked(g.link, float(g.eta)), g.rough_mean(g.eta) / g.exposure
    wrongs = [
        a.Wrong("link-not-undone", g.eta * g.exposure, "taking the linear predictor for the mean"),
        a.Wrong("link-not-undone", forward and forward * g.exposure, "applying the link, not its inverse"),
        *a.carried(misread(g), g.rough_mean),
        a.Wrong("exposure-mishandled", rate, "leaving out the exposure"),
    ]
    if g.link == "log" and 1 != g.exposure < 20:
        unlogged = rate * a.exp(float(g.exposure))
        wrongs += [a.Wrong("exposure-mishandled", unlogged, "adding the exposure unlogged")]
    if g.link in BINARY:
        other = g.exposure * mean_from(rival, float(g.eta))
        wrongs += [a.Wrong("logit-probit-confused", other, f"using the {rival} link")]
    value = mean_from(g.link, g.eta)
    if g.link in BINARY and g.exposure == 1:
        return a.proportion(value, *wrongs, a.Wrong("complement", 1 - rate), follows=["linear_predictor"])
    least = 0 if rate > 0 else None
    return a.number(value * g.exposure, *wrongs, within=(least, None), follows=["linear_predictor"])


@FAMILY.part(chapter=0, unless="it needs the given distribution, and poisson if the exposure is not 1")
def variance(g: Fitted) -> a.Answer | None:
    if not g.distribution or (g.exposure != 1 and g.distribution != "poisson"):
        return None
    rough, trap = g.rough_mean(g.eta), "variance-function-confused"
    phi = g.dispersion if g.distribution in ("gamma", "inverse_gaussian") else 1
    return a.number(
        phi * variance_function(g.distribution, g.exposure * mean_from(g.link, g.eta)),
        a.Wrong(trap, phi * rough, "using the Poisson's variance function, μ"),
        a.Wrong(trap, phi * rough**2, "using the gamma's variance function, μ²"),
        a.Wrong("dispersion-ignored", variance_function(g.distribution, rough), "leaving out the dispersion"),
        a.Wrong("link-not-undone", phi * variance_function(g.distribution, g.eta), "using η as the mean"),
        within=(0, a.Fraction(1, 4) if g.distribution == "bernoulli" else None),
        follows=["linear_predictor", "mean"],
        repeats="mean" if g.distribution == "poisson" else None,
    )


@FAMILY.part(unless="it needs a target that the link can reach, and a first predictor that moves the mean")
def needed_x(g: Fitted) -> a.Answer | None:
    if g.target is None or not g.slope or (rough := linked(g.link, float(g.target / g.exposure))) is None:
        return None
    unexposed = linked(g.link, float(g.target))
    value = (rough - g.rest) / g.slope
    return a.number(
        (linked(g.link, g.target / g.exposure) - g.rest) / g.slope,
        a.Wrong("link-not-undone", (g.target / g.exposure - g.rest) / g.slope, "setting η equal to the mean"),
        a.Wrong("interaction-dropped", a.ratio(rough - g.rest, g.slopes[0])),
        a.Wrong("intercept-dropped", value + g.intercept / g.slope),
        a.Wrong("exposure-mishandled", unexposed and (unexposed - g.rest) / g.slope, "ignoring the exposure"),
        within=(0 if value > 0 else None, None),
        also=[(a.rounded(rough) - g.rest) / g.slope],
    )
