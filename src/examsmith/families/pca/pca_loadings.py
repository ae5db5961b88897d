"""Reading a table of loadings, or a biplot."""

import math
from collections.abc import Sequence

from examsmith.authoring import (
    Answers,
    Family,
    Fraction,
    Trap,
    Wrong,
    choice,
    num,
    number,
    sqrt,
    written,
)
from examsmith.families.pca._loadings import CASES, Loadings
from examsmith.families.pca._loadings_draw import sample
from examsmith.families.pca._settings import SURVEYS
from examsmith.families.pca._vectors import dot

SQUARED_WEIGHTS = Trap(
    "squared-loadings",
    "Loadings squared in a score",
    "weighting the variables by the squares of their loadings",
    "A score is the sum of each standardized value times its loading, sign included and not squared.",
)
NEAREST_POINT = Trap(
    "nearest-point",
    "Biplot read by nearness",
    "choosing the case nearest to the tip of an arrow",
    "Project each case onto the arrow's line: the one furthest along it has the highest value.",
)
WRONG_ROOT = Trap(
    "loading-sign",
    "Wrong sign for one loading",
    "taking the square root with the wrong sign",
    "Unit length fixes only the size of a missing loading. Its sign must make PC1 orthogonal to PC2.",
)
SCORES_KEPT = Trap(
    "scores-not-reversed",
    "Scores not reversed",
    "reversing the loadings but not the scores",
    "A score is a sum of values times loadings, so reversing every loading reverses every score.",
)


def _highest(values: Sequence[Fraction | float]) -> str | None:
    """The case with the highest value, unless there is a tie."""
    return CASES[values.index(max(values))].lower() if values.count(max(values)) == 1 else None


def solve(g: Loadings) -> Answers:
    loading, sign = g.arrow[0], -1 if g.last < 0 else 1
    squares = [weight**2 for weight in g.pc2]
    along_row = sign * math.sqrt(1 - squares[-1])
    by_row = "making the squares in the last row of the table add to 1"
    return {
        "missing": number(
            g.last,
            Wrong("loading-sum", 1 - sum(g.pc1), "making PC1's loadings themselves add to 1"),
            Wrong("joint-norm", along_row, by_row),
            Wrong("loading-sign", -g.last if g.sign_hidden or sign < 0 else None),
            # With a second pair of opposite values, the key's size does not stand out among options.
            Wrong("joint-norm", -along_row if g.sign_hidden else None, f"{by_row}, with the other sign"),
            within=(-1, 1) if g.sign_hidden or not g.last else (min(sign, 0), max(sign, 0)),
        ),
        "score": number(
            dot(g.pc2, g.standardized),
            Wrong("unscaled", dot(g.pc2, g.centred), "centring the values but not dividing by their spreads"),
            Wrong("uncentred", dot(g.pc2, g.observation), "applying the loadings to the raw values"),
            Wrong("squared-loadings", dot(squares, g.standardized), "weighting by the squared loadings"),
        ),
        "correlation": number(
            loading * sqrt(g.eigenvalue),
            Wrong("loading-correlation", loading, "giving the loading itself"),
            Wrong(
                "loading-correlation",
                loading * g.eigenvalue,
                f"multiplying by PC1's variance, {num(g.eigenvalue)}, instead of its standard deviation",
            ),
            within=(-1, 1),
        ),
        "highest": choice(
            _highest(g.fitted),
            tuple(g.cases.lower()),
            Wrong("nearest-point", _highest([-gap for gap in g.distances]), NEAREST_POINT.mistake),
            shuffle=False,
            unless="two cases are equally far along the variable's arrow",
        ),
        "reversal": choice(
            "same",
            ("same", "error", "scores", "variance"),
            Wrong("sign-unique", "error", "supposing that only one sign can be right"),
            Wrong("sign-unique", "variance", "supposing that the sign affects the variance"),
            Wrong("scores-not-reversed", "scores"),
        ),
        "explain": written(),
    }


FAMILY = Family(
    name="pca-loadings",
    topic="pca",
    title="Loadings, scores and biplots",
    givens=Loadings,
    sample=sample,
    solve=solve,
    parts=("missing", "score", "correlation", "highest", "reversal", "explain"),
    traps=(
        "loading-sum",
        "joint-norm",
        "sign-unique",
        "loading-correlation",
        "unscaled",
        "uncentred",
        SQUARED_WEIGHTS,
        NEAREST_POINT,
        WRONG_ROOT,
        SCORES_KEPT,
    ),
    asks={
        "easy": ["missing score", "missing score reversal", "score highest"],
        "medium": ["missing score reversal", "missing score correlation", "score highest reversal"],
        "hard": ["missing score correlation", "missing correlation reversal", "score correlation highest"],
    },
    settings=SURVEYS,
    suits=lambda setting, g: setting.allows(g.shared),
)
