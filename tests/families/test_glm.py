"""The GLM families against published answers, statsmodels and scipy."""

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import assume
from scipy import special, stats
from scipy.optimize import brentq
from statsmodels.discrete.truncated_model import truncatedpoisson
from statsmodels.distributions import zipoisson
from statsmodels.tools import eval_measures
from support.families import assert_case, givens, problem, trap_values
from support.oracles import agrees, on_variants

from examsmith.errors import InputError

F, L = sm.families, sm.families.links
LINKS = {
    "identity": L.Identity(),
    "log": L.Log(),
    "logit": L.Logit(),
    "probit": L.Probit(),
    "cloglog": L.CLogLog(),
    "inverse": L.InversePower(),
    "sqrt": L.Sqrt(),
}
FAMILIES = {
    "normal": F.Gaussian(),
    "poisson": F.Poisson(),
    "bernoulli": F.Binomial(),
    "gamma": F.Gamma(),
    "inverse_gaussian": F.InverseGaussian(),
}
LOG = {"link": "log", "intercept": 2, "slopes": [1, -1], "x": [2, 1]}
NESTED = {"logliks": [-1126.91, -1121.91], "parameters": [1, 4], "n": 1000}
COUNTS = {"distribution": "poisson", "y": [0, 4], "fitted": [1, 2]}
STUDY = {"link": "log", "intercept": -0.1, "slopes": [0.5, 0.5, -0.1, 0.2], "x": [1, 1, 1, 1], "target": 6}


@pytest.mark.parametrize(
    ("family", "pins", "expected"),
    [
        ("glm-mean", LOG, {"linear_predictor": 3, "mean": 20.08553692}),
        ("glm-mean", LOG | {"exposure": 0.5}, {"linear_predictor": 3, "mean": 10.04276846}),
        ("glm-mean", LOG | {"link": "identity", "intercept": -5}, {"mean": -4}),
        ("glm-mean", LOG | {"link": "probit", "intercept": -1}, {"mean": 0.5}),
        ("glm-mean", STUDY, {"needed_x": 2.583518938}),
        (
            "glm-mean",
            {"link": "sqrt", "intercept": 0.6102, "slopes": [-0.092, 0.0015], "x": [1, 225]},
            {"mean": 0.73222249},
        ),
        ("likelihood-ratio", NESTED, {"statistic": 10, "level": "0.025", "aic": 2251.82}),
        ("likelihood-ratio", NESTED | {"logliks": [-9, -9]}, {"statistic": 0, "level": "none"}),
        (
            "likelihood-ratio",
            {"events": [8, 2], "trials": [10, 10]},
            {"statistic": 7.709790281, "level": "0.01"},
        ),
        ("likelihood-ratio", {"events": [0, 0], "trials": [5, 9]}, {"statistic": 0}),
        (
            "nominal-logit",
            {"log_odds": [-0.535, -1.489]},
            {"probabilities": (0.323347773, 0.1245526403, 0.5520995866)},
        ),
        ("nominal-logit", {"log_odds": [0, 0, 0, 0]}, {"probabilities": (0.2,) * 5}),
        ("ordinal-logit", {"cuts": [0, 1], "score": 0}, {"probabilities": (0.5, 0.2310585786, 0.2689414214)}),
        ("deviance", COUNTS, {"deviance": 8 * np.log(2) - 2, "pearson": 3}),
        ("deviance", COUNTS | {"y": [1, 2]}, {"deviance": 0, "pearson": 0, "deviance_residual": 0}),
        ("deviance", {"distribution": "normal", "y": [-1], "fitted": [0]}, {"deviance": 1, "pearson": 1}),
        ("count-models", {"model": "inflated", "rate": 2, "zero": 0}, {"mean": 2, "variance": 2}),
        ("count-models", {"model": "hurdle", "rate": 2, "zero": 0}, {"p_zero": 0, "mean": 2.313035285}),
    ],
)
def test_known_answers(family, pins, expected):
    assert_case(family, pins, expected)


@on_variants("glm-mean")
def test_glm_mean(drawn):
    assume("link" in drawn.givens)
    g = givens(drawn)
    link, (first, *others) = LINKS[g["link"]], g["x"]

    def eta(value):
        return np.dot(
            [g["intercept"], *g["slopes"], g["interaction"]], [1, value, *others, value * others[0]]
        )

    mean = g["exposure"] * link.inverse(eta(first))
    dispersion = g["dispersion"] if g["distribution"] in ("gamma", "inverse_gaussian") else 1
    expected = {
        "linear_predictor": eta(first),
        "mean": mean,
        "variance": dispersion * FAMILIES[g["distribution"]].variance(np.array(mean)),
        "needed_x": brentq(lambda value: eta(value) - link(np.array(g["target"] / g["exposure"])), -20, 40),
    }
    agrees(drawn, expected)


def lowest_level(statistic, df):
    return next(
        (
            level
            for level in ("0.005", "0.01", "0.025", "0.05")
            if stats.chi2.sf(statistic, df) < float(level)
        ),
        "none",
    )


@on_variants("likelihood-ratio")
def test_likelihood_ratio(drawn):
    g = givens(drawn)
    if "events" in g:
        table = [g["events"], np.subtract(g["trials"], g["events"])]
        statistic, _, df, _ = stats.chi2_contingency(table, correction=False, lambda_="log-likelihood")
        expected = {}
    else:
        statistic, df = 2 * np.diff(g["logliks"])[0], np.diff(g["parameters"])[0]
        full = g["logliks"][1], g["n"], g["parameters"][1]
        expected = {"aic": eval_measures.aic(*full), "bic": eval_measures.bic(*full)}
    test = {
        "statistic": statistic,
        "level": lowest_level(statistic, df),
        "needed_gain": stats.chi2.isf(0.05, df) / 2,
    }
    agrees(drawn, expected | test)


def residuals(g):
    family, y, mean = FAMILIES[g["distribution"]], np.array(g["y"]), np.array(g["fitted"])
    pearson, case = (y - mean) / np.sqrt(family.variance(mean)), int(g["case"]) - 1
    other, residual = g.get("other", (0.5, 0))
    return {
        "deviance": family.deviance(y, mean),
        "pearson": sum(pearson**2),
        "pearson_residual": pearson[case],
        "deviance_residual": family.resid_dev(y, mean)[case],
        "observed": other + residual * np.sqrt(family.variance(np.array(other))),
    }


def overdispersion(g):
    dispersion = g["chi_square"] / (g["n"] - g["predictors"] - 1)
    return {
        "dispersion": dispersion,
        "adjusted_error": g["error"] * np.sqrt(dispersion),
        "tipping": brentq(lambda phi: g["estimate"] / g["error"] / np.sqrt(phi) - 2, 0.01, 100),
    }


@on_variants("deviance")
def test_deviance(drawn):
    g = givens(drawn)
    agrees(drawn, residuals(g) if "y" in g else overdispersion(g))


@on_variants("count-models")
def test_count_models(drawn):
    g, counts = givens(drawn), np.arange(80)
    rate, zero = g["rate"], g["zero"]
    hurdle = np.r_[zero, (1 - zero) * truncatedpoisson.pmf(counts[1:], rate, 0)]
    chances = hurdle if g["model"] == "hurdle" else zipoisson.pmf(counts, rate, zero)
    expected = {
        "p_zero": chances[0],
        "p_count": chances[int(g["k"])],
        "mean": chances @ counts,
        "variance": np.cov(counts, aweights=chances, ddof=0),
        "from_mass": zero / chances[0],
        "matching_zero": 1 - chances[1] / stats.poisson.pmf(1, rate),
    }
    agrees(drawn, expected)


@on_variants("nominal-logit")
def test_nominal_logit(drawn):
    g = givens(drawn)

    def chances(x):
        return special.softmax([*(g["log_odds"] + np.multiply(g.get("slopes", 0), x - g["x"])), 0])

    now, later = chances(g["x"]), chances(g["x"] + 1)
    expected = {"probabilities": tuple(now), "p_first": now[0], "p_base": now[-1], "odds": now[0] / now[1]}
    if "slopes" in g:
        expected["odds_ratio"] = later[0] / later[1] / expected["odds"]
        expected["crossing"] = brentq(lambda x: chances(x)[0] - chances(x)[1], 0, 16)
    agrees(drawn, expected)


@on_variants("ordinal-logit")
def test_ordinal_logit(drawn):
    g = givens(drawn)
    chances = np.diff(stats.logistic.cdf([-np.inf, *g["cuts"], np.inf], loc=g["score"]))
    expected = {"probabilities": tuple(chances), "p_second": chances[1], "p_top": chances[-1]}
    if "slope" in g:
        before, after = special.logit(stats.logistic.cdf(g["cuts"][1], loc=[0, 2 * g["slope"]]))
        expected["odds_ratio"] = np.exp(after - before)
        expected["needed_x"] = brentq(
            lambda x: stats.logistic.sf(g["cuts"][-1], g["slope"] * x) - g["target"], 0, 16
        )
    agrees(drawn, expected)


def natural(g):
    name, phi = g["distribution"], g["dispersion"]
    # statsmodels leaves these constants out of its canonical links.
    family, factor = FAMILIES[name], {"gamma": -1, "inverse_gaussian": -0.5}.get(name, 1)
    mean = family.link.inverse(np.array(g["theta"] / factor))
    theta = factor * family.link(np.array(g["target"]))
    return {"mean": mean, "variance": phi * family.variance(mean), "link": name, "needed_theta": theta}


def tweedie(g):
    counts = np.arange(1, 60)
    chances, totals = stats.poisson.pmf(counts, g["rate"]), stats.gamma(counts * g["shape"], scale=g["scale"])
    mean = chances @ totals.mean()
    variance = chances @ (totals.var() + totals.mean() ** 2) - mean**2
    doubled = F.Tweedie(var_power=(g["shape"] + 2) / (g["shape"] + 1)).variance(2)
    return {
        "p_zero": 1 - chances.sum(),
        "mean": mean,
        "variance": variance,
        "scaled_variance": variance * doubled,
    }


@on_variants("exponential-family")
def test_exponential_family(drawn):
    g = givens(drawn)
    agrees(drawn, natural(g) if "theta" in g else tweedie(g))


@pytest.mark.parametrize(
    ("family", "pins", "part", "expected"),
    [
        (
            "glm-mean",
            LOG | {"interaction": 0.5},
            "mean",
            {"interaction-dropped": np.exp(3), "link-not-undone": 4},
        ),
        ("likelihood-ratio", NESTED, "statistic", {"factor-two-dropped": 5}),
        ("deviance", COUNTS, "deviance", {"deviance-term-dropped": 8 * np.log(2), "deviance-misread": 3}),
        ("count-models", {"model": "hurdle", "rate": 2, "zero": 0.25}, "mean", {"zero-models-confused": 1.5}),
        (
            "nominal-logit",
            {"log_odds": [0, 1]},
            "p_first",
            {"base-left-out": 1 / (1 + np.e), "separate-logistics": 0.5},
        ),
        ("ordinal-logit", {"cuts": [0, 1], "score": 1}, "p_top", {"score-sign": special.expit(-2)}),
    ],
)
def test_trap_values(family, pins, part, expected):
    found = trap_values(problem(family, pins=pins, parts=[part]), part)
    assert {trap: found[trap] for trap in expected} == pytest.approx(expected)


@pytest.mark.parametrize(
    ("family", "pins", "message"),
    [
        ("glm-mean", LOG | {"x": [1]}, "equally long"),
        ("glm-mean", LOG | {"link": "inverse", "intercept": -1}, "inverse of no mean"),
        ("glm-mean", LOG | {"link": "sqrt", "intercept": -2}, "negative square root"),
        ("glm-mean", LOG | {"intercept": 900}, "too extreme"),
        ("glm-mean", LOG | {"distribution": "bernoulli"}, "no bernoulli response"),
        ("likelihood-ratio", NESTED | {"parameters": [4, 4]}, "larger number"),
        ("likelihood-ratio", NESTED | {"logliks": [-1, -2]}, "higher one"),
        ("likelihood-ratio", {"events": [3, 2], "trials": [2, 2]}, "outnumber"),
        ("deviance", COUNTS | {"fitted": [0, 2]}, "must be above 0"),
        ("deviance", COUNTS | {"y": [0.5, 2]}, "must be counts"),
        ("deviance", COUNTS | {"distribution": "gamma"}, "above 0 for a gamma"),
        ("ordinal-logit", {"cuts": [1, 0], "score": 0}, "cuts must ascend"),
        ("count-models", {"rate": 0}, "rate must be at least"),
        ("exponential-family", {"distribution": "gamma", "theta": 1}, "must be negative"),
    ],
)
def test_refusals(family, pins, message):
    with pytest.raises(InputError, match=message):
        problem(family, pins=pins)
