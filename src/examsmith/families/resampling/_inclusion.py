"""The chance that a bootstrap sample holds a given observation."""

from examsmith import authoring as a


class Bootstrap(a.Givens):
    n: int = a.given("The observations, for the bootstrap", at_least=2, at_most=10**9)
    samples: int = a.given("The number of bootstrap samples", at_least=1)


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Bootstrap:
    # Small enough that the chance differs visibly from its limit.
    return Bootstrap(n=draw.integer(4, 8 if difficulty == "easy" else 20), samples=draw.integer(50, 1000, 50))


FORM = a.Form(settings="studies")


@FORM.part(area="")
def inclusion(g: Bootstrap) -> a.Answer:
    missed = a.power(1 - a.Fraction(1, g.n), g.n)
    limit = a.Wrong("large-sample-limit", 1 - a.exp(-1.0))
    return a.proportion(1 - missed, a.Wrong("in-for-out", float(missed)), a.Wrong("one-draw", 1 / g.n), limit)


@FORM.part(area="", follows=["inclusion"])
def out_of_bag(g: Bootstrap) -> a.Answer:
    included = inclusion(g)
    wrongs = a.carried(included.wrongs, lambda chance: g.samples * (1 - chance))
    return a.number(g.samples * (1 - included.value), *wrongs, within=(0, g.samples))
