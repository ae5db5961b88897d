"""One covariance matrix from two mechanisms: a shared factor, and a directed link."""

from examsmith.authoring import (
    Answers,
    Difficulty,
    Draw,
    Family,
    Fraction,
    Givens,
    Trap,
    Wrong,
    choice,
    given,
    num,
    number,
    proportion,
    written,
)
from examsmith.families.pca._settings import SURVEYS

CORRELATION_AS_COVARIANCE = Trap(
    "correlation-as-covariance",
    "Correlation and covariance confused",
    "using the correlation for the covariance, or the reverse",
    "The covariance is the correlation times both standard deviations.",
)
VARIANCES = (2, 3, 4, 5, 6, 8, 9, 10, 12, 15, 16, 20, 24, 25, 30, 36, 40, 50, 60, 64, 80, 100)


class Pattern(Givens):
    correlation: Fraction = given("The correlation of the two variables", above=0, at_most=1)
    variance: Fraction = given("The variance of each variable", default=Fraction(1), above=0)

    @property
    def covariance(self) -> Fraction:
        return self.correlation * self.variance


def sample(draw: Draw, difficulty: Difficulty) -> Pattern:
    if difficulty == "easy":
        return Pattern(correlation=draw.decimal(0.2, 0.96, 0.02))
    return Pattern(correlation=draw.decimal(0.2, 0.95, 0.05), variance=Fraction(draw.choice(VARIANCES)))


def solve(g: Pattern) -> Answers:
    r, v, c = g.correlation, g.variance, g.covariance
    of_total, of_one = (0, 2 * v), (0, v)

    def confused(value: Fraction) -> Wrong:
        return Wrong(
            "correlation-as-covariance", value, f"taking the covariance to be {num(r)}, not {num(c)}"
        )

    diagonal = Wrong("diagonal-eigen", v, "giving the variance of one variable")
    return {
        "eigenvalue_1": number(v + c, diagonal, confused(v + r), within=of_total),
        "eigenvalue_2": number(v - c, diagonal, confused(v - r), within=of_total, follows=["eigenvalue_1"]),
        "share_pc1": proportion(
            (1 + r) / 2,
            Wrong("correlation-as-share", r, "giving the correlation itself"),
            Wrong("correlation-as-share", r**2, "giving the squared correlation"),
            Wrong("diagonal-eigen", Fraction(1, 2), "giving one variable's share of the total"),
            confused((v + r) / (2 * v)),
            follows=["eigenvalue_1"],
        ),
        "factor_variance": number(c, confused(r), within=of_one, follows=["eigenvalue_1"]),
        "unique_variance": number(v - c, confused(v - r), within=of_one, follows=["factor_variance"]),
        "slope": number(
            r,
            Wrong("correlation-as-covariance", c, "giving the covariance without dividing by the variance"),
            within=(0, None),
        ),
        "residual_variance": number(
            v * (1 - r**2),
            Wrong(
                "slope-unsquared", v - c, f"subtracting {num(r)} times the variance, not {num(r**2)} times it"
            ),
            within=of_one,
            follows=["slope"],
        ),
        "cause": choice(
            "neither",
            ("neither", "factor", "link", "no_link"),
            Wrong("component-as-cause", "factor", "reading a large component as a common cause"),
            Wrong(
                "component-as-cause", "link", "reading a correlation as one variable's effect on the other"
            ),
            Wrong(
                "component-as-cause", "no_link", "reading equal loadings as evidence against a direct effect"
            ),
        ),
        "explain": written(),
    }


FAMILY = Family(
    name="same-covariance",
    topic="pca",
    title="Two correlated measurements",
    givens=Pattern,
    sample=sample,
    solve=solve,
    parts=(
        "eigenvalue_1",
        "eigenvalue_2",
        "share_pc1",
        "factor_variance",
        "unique_variance",
        "slope",
        "residual_variance",
        "cause",
        "explain",
    ),
    traps=(
        "component-as-cause",
        "correlation-as-share",
        "slope-unsquared",
        "diagonal-eigen",
        CORRELATION_AS_COVARIANCE,
    ),
    # Asking about both mechanisms would give `cause` away, and `unique_variance` equals `eigenvalue_2`.
    asks={
        "easy": [
            "eigenvalue_1 share_pc1 cause",
            "eigenvalue_2 share_pc1 cause",
            "share_pc1 residual_variance cause",
        ],
        "medium": [
            "share_pc1 factor_variance unique_variance cause",
            "share_pc1 slope residual_variance cause",
            "eigenvalue_1 share_pc1 residual_variance cause",
        ],
        "hard": [
            "share_pc1 unique_variance residual_variance",
            "eigenvalue_2 residual_variance cause",
            "eigenvalue_1 unique_variance cause",
        ],
    },
    settings=SURVEYS,
)
