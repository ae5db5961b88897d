"""AIC and BIC of linear models, in the form that adds a charge for each predictor to the RSS."""

import math
from functools import lru_cache
from typing import Any

from examsmith import authoring as a
from examsmith.families.regression import _fits

CRITERIA = ["aic", "bic"]


class Candidates(a.Givens):
    n: int = a.given("The number of observations", at_least=3)
    sizes: a.Wholes = a.given(
        "Each model's number of predictors, ascending", at_least=0, size=(2, 12), must="ascend"
    )
    rss: a.Numbers = a.given("Each model's residual sum of squares", above=0, size="sizes")

    def validate(self) -> None:
        a.require(self.n > self.sizes[-1] + 1, "n", "must exceed the largest model's number of coefficients")
        a.require(self.rss[-1] == min(self.rss), "rss", "must be least for the largest model")

    def derive(self) -> None:
        self.mean_squares = [
            rss / (self.n - size - 1) for size, rss in zip(self.sizes, self.rss, strict=True)
        ]
        self.variance = self.mean_squares[-1]

    def weight(self, criterion: str) -> float:
        return 2 if criterion == "aic" else math.log(self.n)

    def scores(self, weight: Any, extra: int = 0, own: bool = False) -> list[Any]:
        variances = self.mean_squares if own else [self.variance] * len(self.rss)
        models = zip(self.sizes, self.rss, variances, strict=True)
        return [(rss + weight * ((d + extra) * variance)) / self.n for d, rss, variance in models]


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Candidates:
    count = 5 if draw.exam else draw.shape("models", (3,) if difficulty == "easy" else (4, 5))
    sizes = draw.given("sizes", range(1, draw.length("rss", count) + 1))
    n, variance = draw.integer(sizes[-1] + 20, sizes[-1] + 55, name="n"), draw.integer(8, 60)
    # Each step's fall in RSS, in units of the variance, decides where each criterion stops.
    by_aic, limit = draw.integer(0, len(sizes) - 1), max(math.log(n), 2.4)
    by_bic = draw.choice((by_aic, by_aic, max(by_aic - 1, 0), draw.integer(0, by_aic)))
    falls = [(limit + 0.4, limit + 9)] * by_bic + [(2.2, limit - 0.2)] * (by_aic - by_bic)
    dfs = [max(n - size - 1, 1) for size in sizes]
    rss = [a.Fraction(variance * dfs[-1])]
    for step in reversed(range(len(sizes) - 1)):
        low, high = falls[step] if step < by_aic else (0.2, 1.7)
        fall = (low + (high - low) * draw.random()) * (sizes[step + 1] - sizes[step])
        rss.insert(0, rss[0] + round(fall * variance))
    if difficulty == "hard":
        rss = [a.rounded(total / df, 1) * df for total, df in zip(rss, dfs, strict=True)]
    return Candidates(n=n, sizes=sizes, rss=tuple(sorted(rss, reverse=True)))


def from_table(*columns: a.Numbers) -> dict[str, Any]:
    """The models add the predictors in the order of their columns."""
    sizes = range(1, len(columns))
    rss = [a.least_squares(columns[:size], columns[-1]).rss for size in sizes]
    return {"n": len(columns[0]), "sizes": sizes, "rss": rss}


FAMILY = a.Family(
    title="Choosing a model by AIC and BIC",
    settings="regression/models",
    data=_fits.table(from_table, least=3),
)


@lru_cache(maxsize=4)
def wrong_scores(g: Candidates, criterion: str) -> list[a.Wrong]:
    weight, other = g.weight(criterion), g.weight("bic" if criterion == "aic" else "aic")
    return [
        a.Wrong("own-variance", g.scores(weight, own=True)),
        a.Wrong("criteria-confused", g.scores(other), "using the other criterion's charge"),
        a.Wrong("intercept-charged", g.scores(weight, extra=1)),
        *([a.Wrong("common-log", g.scores(math.log10(g.n)))] if criterion == "bic" else []),
        a.Wrong("size-by-rss", g.scores(0), "making no charge for the predictors"),
        a.Wrong("criterion-unscaled", [g.n * score for score in g.scores(weight)]),
    ]


@FAMILY.part(exam=False)
def aic(g: Candidates) -> a.Answer:
    return a.vector(g.scores(2), *wrong_scores(g, "aic"))


@FAMILY.part(exam=False)
def bic(g: Candidates) -> a.Answer:
    return a.vector(g.scores(a.log(g.n)), *wrong_scores(g, "bic"))


@FAMILY.part(each=CRITERIA, unless="two models tie")
def size_by(g: Candidates, criterion: str) -> a.Answer:
    wrongs = {a.least(g.sizes, wrong.value): wrong for wrong in reversed(wrong_scores(g, criterion)[1:])}
    return a.count(
        a.least(g.sizes, g.scores(g.weight(criterion))),
        *(wrong._replace(value=size) for size, wrong in wrongs.items()),
        within=(g.sizes[0], g.sizes[-1]),
        follows=[criterion],
    )


@FAMILY.part(each=CRITERIA)
def lowest(g: Candidates, criterion: str) -> a.Answer:
    scores = g.scores(g.weight(criterion))
    best = scores.index(min(scores))
    exact = (g.rss[best] + (2 if criterion == "aic" else a.log(g.n)) * (g.sizes[best] * g.variance)) / g.n
    wrongs = a.carried(wrong_scores(g, criterion), min)
    return a.magnitude(exact, *wrongs, follows=[criterion, f"size_by_{criterion}"])


@FAMILY.part(exam=False)
def rss_to_tie(g: Candidates) -> a.Answer:
    saved = (g.sizes[-1] - g.sizes[0]) * g.variance
    return a.magnitude(
        g.rss[-1] + a.log(g.n) * saved,
        a.Wrong("criteria-confused", g.rss[-1] + 2 * saved, "using AIC's charge"),
        a.Wrong("common-log", g.rss[-1] + math.log10(g.n) * saved),
        a.Wrong("wrong-sign", g.rss[-1] - math.log(g.n) * saved, "asking the smaller model for a lower RSS"),
    )
