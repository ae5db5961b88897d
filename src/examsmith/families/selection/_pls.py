"""The first direction of partial least squares, on standardized predictors."""

from collections.abc import Sequence
from typing import Any

from examsmith import authoring as a
from examsmith.families.regression import _fits

# Whole weights whose squares sum to a square.
_WEIGHTS = ((1, 2, 2), (2, 3, 6), (1, 4, 8), (4, 4, 7), (2, 6, 9), (6, 6, 7), (3, 4, 12), (2, 10, 11))


class Links(a.Givens):
    covariances: a.Numbers = a.given(
        "Each predictor's covariance with the response", size=(2, 6), must="not be 0"
    )
    sds: a.Numbers = a.given("The predictors' standard deviations", above=0, size="covariances")
    standardized: a.Numbers = a.given("The standardized predictors of one case", size="covariances")

    def derive(self) -> None:
        # The slope of the response on each standardized predictor alone.
        self.weights = [covariance / sd for covariance, sd in zip(self.covariances, self.sds, strict=True)]
        self.raw_slopes = [weight / sd for weight, sd in zip(self.weights, self.sds, strict=True)]

    @property
    def length(self) -> Any:
        return a.sqrt(a.squares(self.weights))


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Links:
    size = draw.length("covariances", 3)
    sds = draw.given("sds", draw.setting.sds[:size])
    scale, sizes = draw.number("0.4 0.5 0.6 0.8"), draw.shuffled(draw.choice(_WEIGHTS)) * 2
    terms = zip(sizes, sds, draw.setting.effects, strict=False)
    return Links(
        covariances=tuple(scale * weight * sd * (1 if effect > 0 else -1) for weight, sd, effect in terms),
        sds=sds,
        standardized=tuple(draw.decimal(0.2, 2, 0.1) * draw.choice((-1, 1)) for _ in range(size)),
    )


def from_table(*columns: a.Numbers) -> dict[str, Any]:
    """The case is the sample's first."""
    *predictors, y = columns
    sds = [a.significant(a.sqrt(float(a.variance(x))), 4) for x in predictors]
    a.require(all(sds), "data", "has a constant predictor")
    case = [a.rounded(a.centred(x)[0] / sd, 2) for x, sd in zip(predictors, sds, strict=True)]
    covariances = [a.significant(a.covariance(x, y), 4) for x in predictors]
    return {"covariances": covariances, "sds": sds, "standardized": case}


FORM = a.Form(settings="regression/models", data=_fits.table(from_table, least=3, most=6))


def unit(weights: Sequence[a.Fraction]) -> list[float]:
    return [weight / a.sqrt(float(a.squares(weights))) for weight in weights]


def wrong_directions(g: Links) -> list[a.Wrong]:
    sizes = list(map(abs, g.weights))
    return [
        a.Wrong("unscaled", unit(g.covariances), "weighting by the covariances of the raw predictors"),
        a.Wrong("pls-weights", unit(g.raw_slopes), "weighting by the slopes on the raw predictors"),
        a.Wrong("pls-weights", unit([w * abs(w) for w in g.weights]), "weighting by squared correlations"),
        a.Wrong("loading-sum", [w / sum(sizes) for w in g.weights], "making the weights' sizes sum to 1"),
        a.Wrong("pls-weights", unit(sizes), "dropping the signs"),
    ]


@FORM.part(exam=False)
def pls_direction(g: Links) -> a.Answer:
    return a.vector([weight / g.length for weight in g.weights], *wrong_directions(g), within=(-1, 1))


@FORM.part(follows=["pls_direction"])
def pls_score(g: Links) -> a.Answer:
    raw = a.dot(g.weights, g.standardized)
    # Rounded, so that terms which cancel leave 0 and not a float's last digit.
    wrongs = a.carried(wrong_directions(g), lambda weights: round(a.dot(weights, g.standardized), 12))
    return a.number(raw / g.length, *wrongs, a.Wrong("unnormalized", raw))
