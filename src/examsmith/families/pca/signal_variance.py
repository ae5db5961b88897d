"""A response that follows one of two features, which may or may not be the one that varies more."""

from typing import NamedTuple

from examsmith.authoring import (
    Answers,
    Difficulty,
    Draw,
    Family,
    Fraction,
    Givens,
    Numbers,
    Wrong,
    given,
    num,
    number,
    proportion,
    require,
    written,
)
from examsmith.families.pca._traps import PC1_CARRIES_SIGNAL


class Model(NamedTuple):
    # Starts a sentence.
    analyst: str
    # Completes "two features built from ...".
    source: str
    # A response that may be negative, in units in which a standard deviation of 1 or of 40 is believable.
    response: str


MODELS = (
    Model(
        "An auto insurer", "telematics records", "the change in a fleet's claim cost in dollars per vehicle"
    ),
    Model("A life insurer", "payment histories", "the change in an agency's yearly number of lapses"),
    Model("A bank", "credit files", "the change in a borrower's credit score"),
    Model("A health insurer", "billing records", "the change in a provider's charge per visit in dollars"),
    Model("A clinic", "blood panels", "the change in a patient's cholesterol in mg/dL"),
    Model("A crop insurer", "soil and weather records", "the change in a farm's revenue in dollars per acre"),
    Model("A pension fund", "market data", "a portfolio's excess return in basis points"),
)
SLOPES = {
    "easy": ("1",),
    "medium": ("2", "3", "0.5", "1.5"),
    "hard": ("-2", "-3", "-0.5", "-1.5", "0.4", "2.5"),
}
TIED = "the two variances are equal, so neither feature is PC1"


class Signal(Givens):
    variances: Numbers = given("The variances of T1 and T2; either may be larger", above=0, size=2)
    noise_variance: Fraction = given("The variance of the noise in the response", at_least=0)
    slope: Fraction = given("The response is slope x T2 + noise", default=Fraction(1))

    def validate(self) -> None:
        require(self.slope, "slope", "must not be 0, or the response has no signal")

    @property
    def signal(self) -> Fraction:
        return self.slope**2 * self.variances[1]

    @property
    def pc1_is_t2(self) -> bool:
        return self.variances[1] > self.variances[0]

    @property
    def share_pc1(self) -> Fraction:
        return max(self.variances) / sum(self.variances)


def sample(draw: Draw, difficulty: Difficulty) -> Signal:
    narrow, wide = (
        draw.choice((1, 2, 3, 4, 5, 6, 8, 10)),
        draw.choice((12, 15, 16, 18, 20, 24, 25, 36, 40, 45, 60)),
    )
    t1, t2 = (narrow, wide) if draw.chance(PC1_CARRIES_SIGNAL) else (wide, narrow)
    t1, t2 = draw.given("variances", (t1, t2))
    slope = draw.given("slope", Fraction(draw.choice(SLOPES[difficulty])))
    # Noise on the scale of the signal keeps R² well inside 0 to 1, whichever feature is the wider.
    signal = slope**2 * t2
    noise = min(max(1, round(signal * draw.decimal(0.15, 2, 0.05))), 10**6)
    return Signal(variances=(Fraction(t1), Fraction(t2)), noise_variance=Fraction(noise), slope=slope)


def solve(g: Signal) -> Answers:
    (t1, t2), noise = g.variances, g.noise_variance
    response, unsquared = g.signal + noise, abs(g.slope) * t2
    by_slope = f"multiplying the variance {num(t2)} by {num(abs(g.slope))} instead of {num(g.slope**2)}"
    response_traps = [
        Wrong("slope-unsquared", unsquared + noise, by_slope),
        Wrong("noise-omitted", g.signal, f"leaving out the noise variance, {num(noise)}"),
    ]
    r2_traps = [
        Wrong("slope-unsquared", unsquared / (unsquared + noise), by_slope),
        Wrong("noise-omitted", 1, "dividing the signal's variance by itself, with no noise"),
    ]
    kept = g.signal if g.pc1_is_t2 else 0
    return {
        "share_t1": proportion(
            t1 / (t1 + t2),
            Wrong("sd-share", t1**0.5 / (t1**0.5 + t2**0.5), "taking the square root of each variance first"),
        ),
        "response_variance": number(response, *response_traps, within=(0, None)),
        "r2_t2": proportion(
            g.signal / response,
            Wrong(
                "share-as-r2", t2 / (t1 + t2), "giving the second feature's share of the predictors' variance"
            ),
            *r2_traps,
            follows=["response_variance"],
        ),
        "r2_pc1": proportion(
            None if t1 == t2 else kept / response,
            Wrong("share-as-r2", g.share_pc1, "giving PC1's share of the predictors' variance"),
            *(r2_traps if g.pc1_is_t2 else ()),
            follows=["response_variance", "r2_t2"],
            unless=TIED,
        ),
        "error_pc1": number(
            None if t1 == t2 else response - kept,
            Wrong(
                "share-as-r2",
                (1 - g.share_pc1) * response,
                "supposing that PC1 explains the same share of the response as of the predictors",
            ),
            *(() if g.pc1_is_t2 else response_traps),
            within=(0, None),
            follows=["response_variance", "r2_t2"],
            unless=TIED,
        ),
        "explain": written(),
    }


FAMILY = Family(
    name="signal-variance",
    topic="pca",
    title="Components and a response",
    givens=Signal,
    sample=sample,
    solve=solve,
    parts=("share_t1", "response_variance", "r2_t2", "r2_pc1", "error_pc1", "explain"),
    traps=("share-as-r2", "slope-unsquared", "noise-omitted", "sd-share"),
    # `r2_pc1` repeats `r2_t2` when PC1 is T2, and `error_pc1` repeats `response_variance` when it is not.
    # Neither pair is ever asked: asking one only when its answers differ would tell which feature is PC1.
    asks={
        "easy": ["share_t1 response_variance r2_t2", "share_t1 response_variance r2_pc1"],
        "medium": ["share_t1 response_variance r2_pc1", "share_t1 r2_t2 error_pc1"],
        "hard": ["share_t1 r2_t2 error_pc1", "r2_t2 error_pc1"],
    },
    settings=MODELS,
)
