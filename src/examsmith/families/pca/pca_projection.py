"""One observation's component scores, and what is kept and lost when PC2 is dropped."""

from collections.abc import Sequence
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
    Numbers,
    Wrong,
    given,
    num,
    number,
    proportion,
    rounded,
    tidy,
    undefined,
    vector,
    written,
)
from examsmith.families.pca._covariance import draw_covariance, require_covariance
from examsmith.families.pca._eigen2 import NO_DIRECTION, Eigen, diagonal_trap, score
from examsmith.families.pca._settings import SURVEYS
from examsmith.families.pca._vectors import dot, minus

# Each squared length divides 100, so a reconstruction has at most two decimals.
VECTORS = {
    "easy": ((1, 1), (1, 1), (1, -1)),
    "medium": ((2, 1), (1, 2), (3, 1), (1, 3), (4, 3), (3, 4), (2, -1), (1, -2)),
    "hard": ((2, 1), (1, 2), (3, 1), (1, 3), (2, -1), (1, -2), (3, -1), (1, -3)),
}


class Projection(Givens):
    covariance: Matrix = given("The covariance matrix of the two variables", size=2)
    observation: Numbers = given("One observation of the two variables", size=2)
    mean: Numbers = given("The means of the two variables", default=(Fraction(0), Fraction(0)), size=2)

    def validate(self) -> None:
        require_covariance(self.covariance)

    @cached_property
    def eigen(self) -> Eigen:
        return Eigen(self.covariance)

    @cached_property
    def centred(self) -> list[Fraction]:
        return minus(self.observation, self.mean)

    def on_pc1(self, point: Sequence[Exact]) -> list[Exact]:
        """The point's score times the unit direction."""
        v = self.eigen.vectors[0]
        return [tidy(dot(v, point) * entry / dot(v, v)) for entry in v]


def sample(draw: Draw, difficulty: Difficulty) -> Projection:
    covariance = draw_covariance(draw, VECTORS[difficulty])
    draw.insist(draw.setting.allows(covariance))
    mean = draw.given("mean", [0 if difficulty == "easy" else draw.integer(25, 60) for _ in range(2)])
    offset = [draw.integer(1, 7) * draw.choice((1, 1, -1)) for _ in range(2)]
    eigen = Eigen(covariance)
    for v, variance in zip(eigen.vectors, eigen.values, strict=True):
        # Off both axes, and no outlier along either.
        draw.insist(0 < dot(v, offset) ** 2 <= 6 * variance * dot(v, v))
    observation = tuple(centre + step for centre, step in zip(mean, offset, strict=True))
    return Projection(covariance=covariance, observation=observation, mean=tuple(mean))


def eigenvalue_traps(e: Eigen, j: int, over: Fraction | int = 1) -> list[Wrong]:
    """Mistakes in the variance of component j + 1, carried into a ratio by `over`."""
    diagonal = diagonal_trap(e, j, over)
    wrongs = [diagonal]
    if e.rational:
        v = e.vectors[j]
        cross = v[0] * v[1] * e.b / dot(v, v)
        once, never = e.values[j] - cross, e.values[j] - 2 * cross
        wrongs += [
            Wrong("dropped-cross-term", once / over, "counting the covariance once instead of twice"),
            Wrong(
                "dropped-cross-term",
                never / over if never / over != diagonal.value else None,
                "leaving out the covariance",
            ),
            Wrong(
                "unnormalized",
                e.values[j] * dot(v, v) / over,
                f"using the weights {num(v[0])} and {num(v[1])} as they stand",
            ),
        ]
    return wrongs


def rebuilt(g: Projection) -> tuple[Answer, Answer]:
    """The reconstruction from PC1, and the residual."""
    e = g.eigen
    if e.tied:
        return undefined(NO_DIRECTION), undefined(NO_DIRECTION)

    def from_mean(steps: Sequence[Exact]) -> list[Exact]:
        return [centre + step for centre, step in zip(g.mean, steps, strict=True)]

    v, a = e.vectors[0], [rounded(entry) for entry in e.directions[0]]
    kept = g.on_pc1(g.centred)
    right = from_mean(kept)
    scores = (dot(a, g.centred), rounded(dot(e.directions[0], g.centred)))
    honest = [from_mean([t * entry for entry in a]) for t in scores]
    wrongs = [
        Wrong("no-mean-back", kept, "stopping at the score times the direction"),
        Wrong("uncentred", g.on_pc1(g.observation), "projecting the observation without centring it"),
        Wrong(
            "unnormalized",
            from_mean([dot(v, g.centred) * entry for entry in v]) if e.rational else None,
            "projecting on a vector that is not of unit length",
        ),
    ]
    return vector(right, *wrongs, also=honest, follows=["score_1"]), vector(
        minus(g.observation, right),
        *(wrong._replace(value=minus(g.observation, wrong.value)) for wrong in wrongs if wrong.value),
        also=[minus(g.observation, point) for point in honest],
        follows=["score_1", "reconstruction"],
    )


def solve(g: Projection) -> Answers:
    e = g.eigen
    reconstruction, residual = rebuilt(g)
    return {
        "eigenvalue_1": number(e.values[0], *eigenvalue_traps(e, 0), within=(0, None)),
        "eigenvalue_2": number(
            e.values[1], *eigenvalue_traps(e, 1), within=(0, None), follows=["eigenvalue_1"]
        ),
        "share_pc1": proportion(
            e.share, *eigenvalue_traps(e, 0, e.trace), also=e.rounded_shares, follows=["eigenvalue_1"]
        ),
        "score_1": score(e, 0, g.observation, g.centred),
        "score_2": score(e, 1, g.observation, g.centred),
        "reconstruction": reconstruction,
        "residual": residual,
        "explain": written(),
    }


FAMILY = Family(
    name="pca-projection",
    topic="pca",
    title="Scores and reconstruction",
    givens=Projection,
    sample=sample,
    solve=solve,
    parts=(
        "eigenvalue_1",
        "eigenvalue_2",
        "share_pc1",
        "score_1",
        "score_2",
        "reconstruction",
        "residual",
        "explain",
    ),
    traps=("unnormalized", "dropped-cross-term", "diagonal-eigen", "uncentred", "no-mean-back"),
    asks={
        "easy": [
            "eigenvalue_1 share_pc1 score_1",
            "eigenvalue_1 score_1 reconstruction",
            "eigenvalue_2 score_1 score_2",
        ],
        "medium": [
            "eigenvalue_1 score_1 reconstruction",
            "share_pc1 score_1 reconstruction",
            "eigenvalue_2 score_2 residual",
        ],
        "hard": [
            "share_pc1 score_1 reconstruction",
            "eigenvalue_1 score_2 reconstruction",
            "eigenvalue_2 score_1 residual",
        ],
    },
    settings=SURVEYS,
    suits=lambda setting, g: setting.allows(g.covariance),
)
