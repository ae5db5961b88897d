"""Link functions and variance functions. A float gives a float, which is quicker for a trap."""

from typing import Any, Literal

from examsmith import authoring as a

Link = Literal["identity", "log", "logit", "probit", "cloglog", "inverse", "sqrt"]
BINARY: tuple[Link, ...] = ("logit", "probit", "cloglog")
POWERS = {"normal": 0, "poisson": 1, "gamma": 2, "inverse_gaussian": 3}


def mean_from(link: Link, eta: Any) -> Any:
    match link:
        case "log":
            return a.exp(eta)
        case "logit":
            return a.logistic(eta)
        case "probit":
            return a.Phi(eta)
        case "cloglog":
            return 1 - a.exp(-a.exp(eta))
        case "inverse":
            return a.ratio(1, eta)
    return eta**2 if link == "sqrt" else eta


def linked(link: Link, mean: Any) -> Any:
    """None for a mean that the link cannot reach."""
    if (link != "identity" and mean <= 0) or (link in BINARY and mean >= 1):
        return None
    match link:
        case "log":
            return a.log(mean)
        case "logit":
            return a.log(mean / (1 - mean))
        case "probit":
            return a.z_quantile(mean)
        case "cloglog":
            return a.log(-a.log(1 - mean))
        case "inverse":
            return 1 / mean
    return a.sqrt(mean) if link == "sqrt" else mean


def variance_function(distribution: str, mean: Any) -> Any:
    return mean * (1 - mean) if distribution == "bernoulli" else mean ** POWERS[distribution]
