"""One observation's component scores, and what is kept and lost when PC2 is dropped."""

from typing import Any

from examsmith import authoring as a
from examsmith.families.pca._components import NO_DIRECTION, diagonal_trap, pc1_share, score_on
from examsmith.families.pca._covariance import Pair, from_table, suits

# Each squared length divides 100, so a reconstruction has at most two decimals.
VECTORS = {
    "easy": ((1, 1), (1, 1), (1, -1)),
    "medium": ((2, 1), (1, 2), (3, 1), (1, 3), (4, 3), (3, 4), (2, -1), (1, -2)),
    "hard": ((2, 1), (1, 2), (3, 1), (1, 3), (2, -1), (1, -2), (3, -1), (1, -3)),
}


class Projection(Pair):
    observation: a.Numbers = a.given("One observation of the two variables", size=2)
    mean: a.Numbers = a.given("The means of the two variables", default=(a.Fraction(0),) * 2, size=2)

    def derive(self) -> None:
        super().derive()
        self.centred = a.differences(self.observation, self.mean)

    def on_pc1(self, point: a.Numbers) -> list[Any]:
        """The point's score times the unit direction."""
        v = self.eigen.vectors[0]
        return [a.tidy(a.dot(v, point) * entry / a.squares(v)) for entry in v]


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Projection:
    mean = draw.numbers(2, *((0, 0) if difficulty == "easy" else (25, 60)), name="mean")
    point = tuple(centre + draw.integer(1, 7) * draw.choice((1, 1, -1)) for centre in mean)
    g = Projection(covariance=draw.covariance(VECTORS[difficulty]), observation=point, mean=mean)
    for v, variance in zip(g.eigen.vectors, g.eigen.values, strict=True):
        # Off both axes, and no outlier along either.
        draw.insist(suits(draw.setting, g) and 0 < a.dot(v, g.centred) ** 2 <= 6 * variance * a.squares(v))
    return g


def first_row(x: a.Numbers, y: a.Numbers) -> dict[str, a.Numbers]:
    return {"observation": (x[0], y[0]), "mean": (a.rounded(a.mean(x)), a.rounded(a.mean(y)))}


FAMILY = a.Family(
    title="Scores and reconstruction",
    settings="surveys",
    suits=suits,
    data=from_table(more=first_row),
    area="",
)


def miscounted(e: a.Eigen, j: int, over: a.Fraction | int = 1) -> list[a.Wrong]:
    """Mistakes in the variance of component j + 1, carried into a ratio by `over`."""
    diagonal, v = diagonal_trap(e, j, over), e.vectors[j]
    if not e.rational:
        return [diagonal]
    right, cross = e.values[j] / over, v[0] * v[1] * e.b / a.squares(v) / over
    never, flipped = right - 2 * cross, right - 4 * cross
    return [
        diagonal,
        a.Wrong("dropped-cross-term", right - cross, "counting the covariance once instead of twice"),
        a.Wrong("dropped-cross-term", None if never == diagonal.value else never, "omitting the covariance"),
        a.Wrong("cross-term-sign", flipped if over == 1 else None),
        a.Wrong("unnormalized", right * a.squares(v), f"using the weights {a.listed(v)} as they stand"),
    ]


@FAMILY.part(each=[1, 2])
def eigenvalue(g: Projection, number: int) -> a.Answer:
    e, j = g.eigen, number - 1
    return a.magnitude(e.values[j], *miscounted(e, j), follows=["eigenvalue_1"][:j])


@FAMILY.part(follows=["eigenvalue_1"])
def share_pc1(g: Projection) -> a.Answer:
    return pc1_share(g.eigen, *miscounted(g.eigen, 0, g.eigen.trace))


@FAMILY.part(each=[1, 2], area="unsupervised")
def score(g: Projection, number: int) -> a.Answer:
    return score_on(g.eigen, number - 1, g.observation, g.centred)


@FAMILY.part(when=lambda g: not g.eigen.tied, unless=NO_DIRECTION, follows=["score_1"])
def reconstruction(g: Projection) -> a.Answer:
    def moved(times: Any, step: Any) -> list[Any]:
        return [centre + times * entry for centre, entry in zip(g.mean, step, strict=True)]

    e, kept = g.eigen, g.on_pc1(g.centred)
    v, loadings = e.vectors[0], [a.rounded(entry) for entry in e.directions[0]]
    scores = (a.dot(loadings, g.centred), a.rounded(a.dot(e.directions[0], g.centred)))
    return a.vector(
        moved(1, kept),
        a.Wrong("no-mean-back", kept, "stopping at the score times the direction"),
        a.Wrong("uncentred", g.on_pc1(g.observation), "projecting the observation without centring it"),
        a.Wrong("unnormalized", moved(a.dot(v, g.centred), v) if e.rational else None),
        also=[moved(score, loadings) for score in scores],
    )


@FAMILY.part(when=lambda g: not g.eigen.tied, unless=NO_DIRECTION, follows=["score_1", "reconstruction"])
def residual(g: Projection) -> a.Answer:
    rebuilt, x = reconstruction(g), g.observation
    right, v = a.differences(x, rebuilt.value), g.eigen.vectors[1]
    steps = ([times * entry / a.squares(v) for entry in v] for times in range(-12, 13) if times)
    return a.vector(
        right,
        *a.carried(rebuilt.wrongs, lambda point: a.differences(x, point)),
        a.Wrong("wrong-sign", a.differences(rebuilt.value, x)),
        also=[a.differences(x, point) for point in rebuilt.also],
        # Each lies along PC2, as a residual must.
        fillers=[a.differences(right, step) for step in steps] if g.eigen.rational else [],
    )
