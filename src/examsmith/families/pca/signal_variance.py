"""A response that follows two features, and may owe more to either the wider or the narrower."""

from itertools import permutations

from examsmith import authoring as a

SLOPES = {"easy": "1 2 3", "medium": "0.5 1 1.5 2 3", "hard": "-3 -2 -1.5 -0.5 0.4 2.5"}
TIED = "the two variances are equal, so neither feature is PC1"
UNSQUARED = "multiplying each variance by the size of its slope, not the square"
BEST = "taking PC1 to be the feature that predicts better"


class Signal(a.Givens):
    variances: a.Numbers = a.given("The variances of T1 and T2; either may be larger", above=0, size=2)
    noise_variance: a.Fraction = a.given("The variance of the noise in the response", at_least=0)
    slope: a.Fraction = a.given("The response's slope on T2", default=a.Fraction(1), must="not be 0")
    slope_t1: a.Fraction = a.given("Its slope on T1", default=a.Fraction(0))

    def derive(self) -> None:
        # The index of the feature that varies more.
        self.pc1 = int(self.variances[1] > self.variances[0])

    def sources(self, power: int = 2) -> a.Numbers:
        """What T1, T2 and the noise each add to the response's variance."""
        t1, t2 = self.variances
        return abs(self.slope_t1) ** power * t1, abs(self.slope) ** power * t2, self.noise_variance


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Signal:
    narrow = draw.number("2 4 6 8 10 12")
    wide, pc1_leads = narrow * draw.number("1.5 2 2.5 3 3.5 5 6"), draw.chance(0.42)
    # PC1 need not carry most of the signal, but a student must not learn that it never does.
    pairs = permutations(map(a.Fraction, SLOPES[difficulty].split()), 2)
    fitting = [(b, c) for b, c in pairs if (b * b * wide > c * c * narrow) == pc1_leads]
    features = list(zip((wide, narrow), draw.choice(fitting), strict=True))
    # Sometimes T2 alone carries it.
    alone = draw.chance(0.25)
    (t1, slope_t1), (t2, slope) = features[:: -1 if pc1_leads else 1] if alone else draw.shuffled(features)
    variances, slope = draw.given("variances", (t1, t2)), draw.given("slope", slope)
    slope_t1 = draw.given("slope_t1", 0 if alone else slope_t1)
    # Noise on the scale of the signal keeps R² well inside 0 to 1.
    noise = a.rounded(a.dot((slope_t1**2, slope**2), variances) * draw.decimal(0.15, 1.2, 0.05), 0)
    noise = min(noise or a.Fraction(1), a.Fraction(10**6))
    return Signal(variances=variances, noise_variance=noise, slope=slope, slope_t1=slope_t1)


FAMILY = a.Family(title="Components and a response", settings="models", area="")


@FAMILY.part
def share_t1(g: Signal) -> a.Answer:
    t1, t2 = g.variances
    by_roots = a.Wrong("sd-share", t1**0.5 / (t1**0.5 + t2**0.5), "taking each variance's square root first")
    return a.proportion(t1 / (t1 + t2), by_roots, a.Wrong("complement", t2 / (t1 + t2)))


@FAMILY.part(name="response_variance")
def left_by(g: Signal, kept: int | None = None, *wrongs: a.Wrong) -> a.Answer:
    """The response's variance, less what a kept feature adds to it."""
    right, unsquared = ([v for j, v in enumerate(g.sources(power)) if j != kept] for power in (2, 1))
    return a.magnitude(
        a.total(right),
        *wrongs,
        a.Wrong("slope-unsquared", a.total(unsquared), UNSQUARED),
        a.Wrong("noise-omitted", a.total(right[:-1]) or None),
        follows=[] if kept is None else ["response_variance", "r2_t2", "r2_pc1"],
    )


@FAMILY.part(name="r2_t2")
def explained_by(g: Signal, j: int = 1, *wrongs: a.Wrong) -> a.Answer:
    sources, unsquared, share = g.sources(), g.sources(1), g.variances[j] / sum(g.variances)
    return a.proportion(
        sources[j] / a.total(sources),
        a.Wrong("share-as-r2", share, "giving its share of the features' variance"),
        a.Wrong("slope-unsquared", unsquared[j] / a.total(unsquared), UNSQUARED),
        a.Wrong("noise-omitted", sources[j] / a.total(sources[:2])),
        *wrongs,
        follows=["response_variance"],
    )


@FAMILY.part(when=lambda g: g.variances[0] != g.variances[1], unless=TIED)
def r2_pc1(g: Signal) -> a.Answer:
    by_response = a.Wrong("pca-uses-labels", max(g.sources()[:2]) / a.total(g.sources()), BEST)
    return explained_by(g, g.pc1, by_response)


@FAMILY.part(when=lambda g: g.variances[0] != g.variances[1], unless=TIED)
def error_pc1(g: Signal) -> a.Answer:
    by = "supposing that PC1 explains the same share of the response as of the features"
    in_step = a.Wrong("share-as-r2", min(g.variances) / sum(g.variances) * a.total(g.sources()), by)
    return left_by(g, g.pc1, in_step)
