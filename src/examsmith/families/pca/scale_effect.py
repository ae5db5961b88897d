"""PCA of a covariance matrix against PCA of the correlation matrix, for variables in different units."""

from examsmith import authoring as a
from examsmith.families.pca._components import NO_DIRECTION, diagonal_trap, pc1_share
from examsmith.families.pca._covariance import Pair, from_table


class Scales(Pair):
    standardized: int = a.given("1 for `dominant` after standardizing", default=0, at_least=0, at_most=1)

    def validate(self) -> None:
        a.require(self.eigen.a * self.eigen.d, "covariance", "has a variance of 0: it cannot be standardized")

    def derive(self) -> None:
        super().derive()
        # The index of the variable that varies more; of the first, if neither does.
        self.wider = int(self.eigen.d > self.eigen.a)

    def shrunk(self, divisor: int = 100) -> a.Eigen:
        """With the wider variable divided by 10, and so its variance by the divisor."""
        e = self.eigen
        first, second = (e.a, e.d / divisor) if self.wider else (e.a / divisor, e.d)
        return a.Eigen(((first, e.b / 10), (e.b / 10, second)))


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Scales:
    sign, standardized, narrow = draw.setting.sign, int(draw.chance(0.33)), draw.integer(2, 5)
    if difficulty == "medium":
        x, y = draw.shuffled(draw.choice(((2, 1), (3, 1), (4, 1), (3, 2), (5, 2))))
        return Scales(covariance=draw.covariance([(x, sign * y)], 150), standardized=standardized)
    first, second = map(a.Fraction, draw.shuffled([narrow, draw.integer(2 * narrow + 1, 5 * narrow)]))
    between = sign * draw.decimal(0.15, 0.85, 0.05) * first * second
    g = Scales(covariance=((first**2, between), (between, second**2)), standardized=standardized)
    # A share of nearly 1 could be guessed.
    draw.insist(all(e.floats[0] < 0.96 * e.trace for e in (g.eigen, g.shrunk())))
    return g


FAMILY = a.Family(
    title="Covariance and correlation matrices",
    settings="records",
    suits=lambda setting, g: setting.sign * g.eigen.b >= 0,
    data=from_table(names="names"),
    area="",
)


@FAMILY.part(exam=False)
def correlation(g: Scales) -> a.Answer:
    e = g.eigen
    no_root = a.Wrong("correlation-over-variances", e.b / (e.a * e.d), "leaving out the square root")
    unscaled = a.Wrong("unscaled", e.b, "giving the covariance")
    return a.number(e.b / a.sqrt(e.a * e.d), unscaled, no_root, within=(-1, 1))


@FAMILY.part
def share_covariance(g: Scales) -> a.Answer:
    scaled = a.Wrong("units-ignored", share_correlation(g).value, "using the correlation matrix instead")
    return pc1_share(g.eigen, diagonal_trap(g.eigen, 0, g.eigen.trace), scaled)


@FAMILY.part(follows=["correlation"])
def share_correlation(g: Scales) -> a.Answer:
    e, size = g.eigen, abs(correlation(g).value)
    return a.proportion(
        (1 + size) / 2,
        a.Wrong("unscaled", e.floats[0] / e.trace, "using the covariance matrix instead"),
        a.Wrong("correlation-as-share", size, "giving the size of the correlation itself"),
        a.Wrong("correlation-as-share", e.b**2 / (e.a * e.d), "giving the squared correlation"),
        a.Wrong("diagonal-eigen", 0.5, "taking the diagonal entry 1 for the eigenvalue"),
        a.Wrong("cross-term-sign", (1 - float(size)) / 2 if e.b < 0 else None, "using r for its size, |r|"),
    )


@FAMILY.part
def share_rescaled(g: Scales) -> a.Answer:
    e, tenth = g.eigen, g.shrunk(10)
    return pc1_share(
        g.shrunk(),
        a.Wrong("units-ignored", e.floats[0] / e.trace, "keeping the share from the original units"),
        a.Wrong("scale-unsquared", tenth.floats[0] / tenth.trace, "dividing the variance by 10, not 100"),
    )


@FAMILY.part(area="unsupervised", unless=NO_DIRECTION)
def dominant(g: Scales) -> a.Answer:
    e, wider = g.eigen, ("first", "second")[g.wider]
    return a.choice(
        ("neither" if e.b else None) if g.standardized or e.a == e.d else wider,
        ("first", "first_matters", "second", "second_matters", "neither"),
        *(a.Wrong("scale-as-importance", f"{name}_matters") for name in ("first", "second")),
        a.Wrong("unscaled", wider if g.standardized else None, "comparing the unstandardized variances"),
        a.Wrong("units-ignored", None if g.standardized else "neither", "supposing that units do not matter"),
    )


FAMILY.concept("units", area="unsupervised")
