"""How often a random forest's splits can use its strong predictors."""

from math import comb

from examsmith import authoring as a


class Forest(a.Givens):
    predictors: int = a.given("The number of predictors, p", at_least=2, at_most=1000)
    tried: int = a.given("The number considered at each split, m", at_least=1)
    strong: int = a.given("The number of strong predictors", at_least=2, at_most=5)
    trees: int = a.given("The number of trees", at_least=1)

    def validate(self) -> None:
        a.require(self.tried <= self.predictors, "tried", "cannot exceed predictors")
        a.require(self.strong <= self.predictors, "strong", "cannot exceed predictors")


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Forest:
    count = draw.integer(max(8, draw.given("tried", 0)), max(30, draw.given("tried", 0)), name="predictors")
    tried, strong = draw.integer(min(2, count // 2), count // 2), min(draw.shape("strong", (2, 3)), count)
    return Forest(predictors=count, tried=tried, strong=strong, trees=draw.integer(200, 900, 100))


FORM = a.Form(settings="outcomes")


@FORM.part
def roots_without(g: Forest) -> a.Answer:
    p, m, by = g.predictors, g.tried, "drawing the predictors with replacement"
    return a.number(
        g.trees * a.Fraction(p - m, p),
        a.Wrong("complement", g.trees * m / p, "counting the trees in which it is a candidate"),
        a.Wrong("forest-subset-misread", g.trees * (1 - 1 / p) ** m, by),
        within=(0, g.trees),
    )


@FORM.part
def none_strong(g: Forest) -> a.Answer:
    p, m = g.predictors, g.tried
    chance = a.Fraction(comb(p - g.strong, m), comb(p, m))
    return a.proportion(
        chance,
        a.Wrong("complement", 1 - chance),
        a.Wrong("forest-subset-misread", (1 - g.strong / p) ** m, "drawing the predictors with replacement"),
        a.Wrong("forest-subset-misread", (1 - m / p) ** g.strong, "leaving each one out independently"),
    )
