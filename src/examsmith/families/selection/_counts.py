"""subset-selection by its cost: how many models each search fits."""

import math

from examsmith import authoring as a


class Search(a.Givens):
    p: int = a.given("The number of possible predictors", at_least=3, at_most=30)
    size: int = a.given("The size of model asked about", at_least=2)

    def validate(self) -> None:
        a.require(self.size < self.p, "size", "must be less than p")

    def derive(self) -> None:
        self.stepwise = 1 + self.p * (self.p + 1) // 2


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Search:
    least = min(max(6, draw.given("size", 2) + 1), 30)
    p = draw.integer(least, max(least, 18), name="p")
    return Search(p=p, size=draw.integer(2, min(5, p - 1)))


FORM = a.Form(settings="regression/models")


@FORM.part
def best_count(g: Search) -> a.Answer:
    return a.count(
        2**g.p,
        a.Wrong("stepwise-as-best", g.stepwise, "counting the models of a stepwise search"),
        a.Wrong("models-miscounted", g.p**2, "taking p² for 2ᵖ"),
        a.Wrong("models-miscounted", 2 ** (g.p + 1), "treating the intercept as optional too"),
        a.Wrong("models-miscounted", 2**g.p - 1, "leaving out the model with no predictors"),
    )


@FORM.part
def stepwise_count(g: Search) -> a.Answer:
    return a.count(
        g.stepwise,
        a.Wrong("stepwise-as-best", 2**g.p, "counting every subset"),
        a.Wrong("models-miscounted", g.p + 1, "counting only the models that it keeps"),
        a.Wrong("models-miscounted", g.stepwise - 1, "leaving out the model with no predictors"),
    )


@FORM.part
def size_count(g: Search) -> a.Answer:
    return a.count(
        math.comb(g.p, g.size),
        a.Wrong("stepwise-as-best", g.p - g.size + 1, "counting only those that forward selection tries"),
        a.Wrong("models-miscounted", math.perm(g.p, g.size), "counting each order of the predictors apart"),
    )


@FORM.part
def step_count(g: Search) -> a.Answer:
    return a.count(
        g.p - g.size + 1,
        a.Wrong("stepwise-as-best", math.comb(g.p, g.size), "counting every model of that size"),
        a.Wrong("direction-swapped", g.size + 1, "counting those that backward selection tries"),
        a.Wrong("models-miscounted", g.p - g.size, "counting the candidates of the next step"),
    )
