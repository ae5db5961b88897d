"""Principal components regression, turned back into coefficients of the predictors."""

from itertools import combinations
from typing import Any

from examsmith import authoring as a
from examsmith.families.selection import _pls

# Orthogonal rows of length 100.
BASES = (
    ((36, 48, 80), (80, -60, 0), (48, 64, -60)),
    ((64, 60, 48), (48, -80, 36), (60, 0, -80)),
    ((10, 10, 70, 70), (70, 70, -10, -10), (10, -10, 70, -70), (70, -70, -10, 10)),
    ((20, 40, 40, 80), (40, -20, 80, -40), (40, -80, -20, 40), (80, 40, -40, -20)),
    ((10, 30, 30, 90), (30, -10, 90, -30), (30, -90, -10, 30), (90, 30, -30, -10)),
    ((10, 50, 50, 70), (50, -10, 70, -50), (50, -70, -10, 50), (70, 50, -50, -10)),
)


class Regression(a.Givens):
    loadings: a.Matrix = a.given("A row for each component kept", size=(1, 4), columns=(2, 6))
    thetas: a.Numbers = a.given("The components' coefficients", size="loadings")
    intercept: a.Fraction = a.given("The intercept, which is the mean response")
    means: a.Numbers = a.given("The predictors' means", size=(2, 6))
    point: a.Numbers = a.given("The predictors of a new case", size=(2, 6))
    term: int = a.given("The predictor asked about, from 1", default=1, at_least=1)

    def validate(self) -> None:
        lengths = all(abs(a.squares(row) - 1) < 0.03 for row in self.loadings)
        angles = all(abs(a.dot(*rows)) < 0.03 for rows in combinations(self.loadings, 2))
        a.require(lengths and angles, "loadings", "must be rows of length 1, at right angles to each other")
        for name, values in (("means", self.means), ("point", self.point)):
            a.require(len(values) == self.p, name, f"needs {self.p} values, one for each predictor")
        a.require(self.term <= self.p, "term", f"is past the last of {self.p} predictors")

    @property
    def p(self) -> int:
        return len(self.loadings[0])

    @property
    def betas(self) -> tuple[Any, ...]:
        return a.times(a.transposed(self.loadings), self.thetas)

    @property
    def offsets(self) -> tuple[Any, ...]:
        return a.differences(self.point, self.means)

    @property
    def scores(self) -> tuple[Any, ...]:
        return a.times(self.loadings, self.offsets)


def draw_loadings(draw: a.Draw, components: int) -> Any:
    p = len(draw.given("point") or draw.given("means") or range(draw.shape("p", (3, 3, 4))))
    basis = draw.choice([rows for rows in BASES if len(rows) == max(p, components)] or BASES)
    rows, columns = [basis[0], *draw.sample(basis[1:], components - 1)], draw.shuffled(range(len(basis)))
    return draw.given("loadings", [[a.Fraction(row[column], 100) for column in columns] for row in rows])


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Regression:
    loadings = draw_loadings(draw, draw.length("thetas", 2))
    sizes = draw.shuffled(draw.numbers(len(loadings), 1.5, 6, 0.5, distinct=True))
    means = draw.given("means", draw.setting.means[: len(loadings[0])])
    g = Regression(
        loadings=loadings,
        thetas=tuple(size * draw.choice((-1, 1, 1)) for size in sizes),
        intercept=draw.decimal(50, 80, 1),
        means=means,
        point=tuple(mean + draw.choice((-4, -3, -2, -1, 1, 2, 3, 4)) for mean in means),
        term=draw.shape("term", range(1, len(means) + 1)),
    )
    draw.prefer(g.intercept + a.dot(g.thetas, g.scores) > 15)
    return g


FAMILY = a.Family(title="Regression on components", settings="regression/models", forms=[_pls.FORM])


def wrong_betas(g: Regression) -> list[a.Wrong]:
    columns = a.transposed(g.loadings)
    squared = [[loading**2 for loading in column] for column in columns]
    return [
        a.Wrong("component-dropped", [g.thetas[0] * loading for loading in g.loadings[0]]),
        a.Wrong("theta-for-beta", list(map(a.total, columns)), "adding the loadings as they stand"),
        a.Wrong("theta-for-beta", a.times(columns, g.thetas[::-1]), "exchanging the components"),
        a.Wrong("squared-loadings", a.times(squared, g.thetas), "squaring the loadings"),
    ]


@FAMILY.part
def coefficient(g: Regression) -> a.Answer:
    own = g.thetas[g.term - 1] if g.term <= len(g.thetas) else None
    return a.number(
        g.betas[g.term - 1],
        a.Wrong("theta-for-beta", own, "giving the coefficient of the component with the same number"),
        *a.carried(wrong_betas(g), lambda betas: betas[g.term - 1]),
    )


@FAMILY.part(exam=False, follows=["coefficient"])
def coefficients(g: Regression) -> a.Answer:
    return a.vector(g.betas, *wrong_betas(g))


@FAMILY.part(exam=False)
def score(g: Regression) -> a.Answer:
    return a.number(
        g.scores[0],
        a.Wrong("uncentred", a.dot(g.loadings[0], g.point)),
        a.Wrong("theta-for-beta", g.thetas[0] * g.scores[0], "multiplying the score by its coefficient"),
    )


@FAMILY.part(follows=["coefficient", "coefficients", "score"])
def prediction(g: Regression) -> a.Answer:
    direct = a.dot(g.thetas, g.offsets[: len(g.thetas)])
    return a.number(
        g.intercept + a.dot(g.thetas, g.scores),
        a.Wrong("uncentred", g.intercept + a.dot(g.betas, g.point)),
        a.Wrong("component-dropped", g.intercept + g.thetas[0] * g.scores[0]),
        a.Wrong("theta-for-beta", g.intercept + direct, "taking the first centred predictors as the scores"),
    )


@FAMILY.part(unless="the predictor must enter through the first component and a later one", exam=False)
def theta(g: Regression) -> a.Answer:
    """The first component's coefficient at which the predictor's own would be 0."""
    loading = g.loadings[0][g.term - 1]
    rest = g.betas[g.term - 1] - loading * g.thetas[0]
    return a.number(
        a.ratio(-rest, loading) if rest else None,
        a.Wrong("wrong-sign", a.ratio(rest, loading)),
        a.Wrong("theta-for-beta", -rest, "leaving out the loading on the first component"),
        a.Wrong("component-dropped", 0),
    )
