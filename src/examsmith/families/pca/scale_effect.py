"""PCA of a covariance matrix against PCA of the correlation matrix, for variables in different units."""

from functools import cached_property

from examsmith.authoring import (
    Answer,
    Answers,
    Difficulty,
    Draw,
    Exact,
    Family,
    Fraction,
    Givens,
    Matrix,
    Trap,
    Wrong,
    choice,
    given,
    number,
    proportion,
    require,
    sqrt,
    written,
)
from examsmith.families.pca._covariance import draw_covariance, require_covariance
from examsmith.families.pca._eigen2 import NO_DIRECTION, Eigen, diagonal_trap
from examsmith.families.pca._mixed_units import RECORDS
from examsmith.families.pca._traps import UNITS_IGNORED

OVER_VARIANCES = Trap(
    "correlation-over-variances",
    "Covariance divided by the variances",
    "dividing the covariance by the two variances instead of the two standard deviations",
    "A correlation divides by the square root of the product of the variances.",
)
SCALE_UNSQUARED = Trap(
    "scale-unsquared",
    "Change of units not squared",
    "dividing a variance by the change of units instead of its square",
    "Dividing a variable by c divides its variance by c², and its covariances by c.",
)


class Scales(Givens):
    covariance: Matrix = given("The covariance matrix of two variables in different units", size=2)

    def validate(self) -> None:
        require_covariance(self.covariance)
        require(
            self.eigen.a and self.eigen.d, "covariance", "has a variance of 0, which cannot be standardized"
        )

    @cached_property
    def eigen(self) -> Eigen:
        return Eigen(self.covariance)

    @property
    def wider(self) -> int:
        """The index of the variable that varies more; of the first, if neither does."""
        return int(self.eigen.d > self.eigen.a)

    def shrunk(self, variance_divisor: int = 100) -> Eigen:
        """With the wider variable divided by 10."""
        a, d = self.eigen.a, self.eigen.d
        a, d = (a, d / variance_divisor) if self.wider else (a / variance_divisor, d)
        return Eigen(((a, self.eigen.b / 10), (self.eigen.b / 10, d)))


def sample(draw: Draw, difficulty: Difficulty) -> Scales:
    sign = draw.setting.sign
    if difficulty == "medium":
        x, y = draw.shuffled(draw.choice(((2, 1), (3, 1), (4, 1), (3, 2), (5, 2))))
        return Scales(covariance=draw_covariance(draw, [(x, sign * y)], largest=150))
    narrow = draw.integer(2, 5)
    first, second = draw.shuffled([narrow, draw.integer(narrow + 2, 14)])
    covariance = sign * draw.decimal(0.2, 0.8, 0.1) * first * second
    g = Scales(covariance=((Fraction(first**2), covariance), (covariance, Fraction(second**2))))
    # A share of nearly 1 could be guessed.
    draw.insist(difficulty == "easy" or g.shrunk().floats[0] < 0.98 * g.shrunk().trace)
    return g


def dominant(g: Scales) -> Answer:
    equal = g.eigen.a == g.eigen.d
    by = ["reading a loading, which depends on the units, as importance"] * 2
    if not equal:
        by[1 - g.wider] = "taking the smaller loading for the larger, and reading it as importance"
    return choice(
        None if g.eigen.tied else "neither" if equal else ("first", "second")[g.wider],
        ("first", "first_matters", "second", "second_matters", "neither"),
        Wrong("scale-as-importance", "first_matters", by[0]),
        Wrong("scale-as-importance", "second_matters", by[1]),
        Wrong("units-ignored", "neither", "giving the loadings that standardized variables would have"),
        unless=NO_DIRECTION,
    )


def solve(g: Scales) -> Answers:
    e, shrunk = g.eigen, g.shrunk()
    correlation: Exact = e.b / sqrt(e.a * e.d)
    size: Exact = abs(e.b) / sqrt(e.a * e.d)
    standardized, raw = (1 + size) / 2, e.floats[0] / e.trace
    return {
        "correlation": number(
            correlation,
            Wrong("unscaled", e.b, "giving the covariance"),
            Wrong("correlation-over-variances", e.b / (e.a * e.d), "leaving out the square root"),
            within=(-1, 1),
        ),
        "share_covariance": proportion(
            e.share,
            diagonal_trap(e, 0, e.trace),
            Wrong("units-ignored", standardized, "using the correlation matrix instead"),
            also=e.rounded_shares,
        ),
        "share_correlation": proportion(
            standardized,
            Wrong("unscaled", raw, "using the covariance matrix instead"),
            Wrong("correlation-as-share", size, "giving the size of the correlation itself"),
            Wrong("correlation-as-share", e.b**2 / (e.a * e.d), "giving the squared correlation"),
            Wrong("diagonal-eigen", 0.5, "taking the diagonal entry 1 for the eigenvalue"),
            follows=["correlation"],
        ),
        "share_rescaled": proportion(
            shrunk.share,
            Wrong("units-ignored", raw, "keeping the share from the original units"),
            Wrong(
                "scale-unsquared",
                g.shrunk(10).floats[0] / g.shrunk(10).trace,
                "dividing the variance by 10, not 100",
            ),
            also=shrunk.rounded_shares,
        ),
        "dominant": dominant(g),
        "units": choice(
            "scales",
            ("scales", "important", "centred", "cause"),
            Wrong(
                "scale-as-importance",
                "important",
                "reading the variance of an amount in small units as importance",
            ),
            Wrong(
                "units-ignored", "centred", "supposing that dollars and thousands give the same components"
            ),
            Wrong("component-as-cause", "cause", "reading a large loading as a sign of cause"),
        ),
        "explain": written(),
    }


FAMILY = Family(
    name="scale-effect",
    topic="pca",
    title="Covariance and correlation matrices",
    givens=Scales,
    sample=sample,
    solve=solve,
    parts=(
        "correlation",
        "share_covariance",
        "share_correlation",
        "share_rescaled",
        "dominant",
        "units",
        "explain",
    ),
    traps=(
        "unscaled",
        "scale-as-importance",
        "diagonal-eigen",
        UNITS_IGNORED,
        "correlation-as-share",
        OVER_VARIANCES,
        SCALE_UNSQUARED,
        "component-as-cause",
    ),
    asks={
        "easy": ["correlation share_correlation dominant", "correlation share_correlation units"],
        "medium": [
            "share_covariance share_correlation dominant",
            "correlation share_covariance share_correlation units",
        ],
        "hard": [
            "share_covariance share_correlation share_rescaled",
            "share_correlation share_rescaled dominant",
            "share_covariance share_correlation units",
        ],
    },
    settings=RECORDS,
    suits=lambda setting, g: setting.sign * g.eigen.b >= 0,
)
