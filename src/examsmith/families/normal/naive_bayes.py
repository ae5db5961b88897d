"""Naive Bayes on yes-or-no features."""

from itertools import compress
from math import prod

from examsmith import authoring as a


class Evidence(a.Givens):
    priors: a.Numbers = a.given(
        "Each class's prior probability", above=0, below=1, size=(2, 6), must="sum to 1"
    )
    likelihoods: a.Matrix = a.given("A row of feature chances a class", at_least=0, at_most=1, size="priors")
    present: a.Wholes | None = a.given("1 if the case has a feature", default=None, at_least=0, at_most=1)

    def validate(self) -> None:
        a.require(len(self.likelihoods[0]) <= 8, "likelihoods", "may have at most 8 features")
        a.require(len(self.seen) == len(self.likelihoods[0]), "present", "needs a number for each feature")
        a.require(any(self.joint), "likelihoods", "make this case impossible in every class")

    @property
    def seen(self) -> a.Wholes:
        return self.present or (1,) * len(self.likelihoods[0])

    @property
    def factors(self) -> list[list[a.Fraction]]:
        return [
            [p if has else 1 - p for p, has in zip(row, self.seen, strict=True)] for row in self.likelihoods
        ]

    @property
    def products(self) -> list[a.Fraction]:
        return [a.Fraction(prod(row)) for row in self.factors]

    @property
    def joint(self) -> list[a.Fraction]:
        return [prior * product for prior, product in zip(self.priors, self.products, strict=True)]

    def first_share(self, weights: list[a.Fraction | int]) -> a.Fraction | None:
        share: a.Fraction | None = a.ratio(self.priors[0] * weights[0], a.dot(self.priors, weights))
        return share


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Evidence:
    classes = 2 if difficulty == "easy" else draw.shape("classes", (2, 3))
    classes = draw.length("priors", classes)
    features = draw.length("present", {"easy": 2, "medium": 3, "hard": 4}[difficulty])
    cuts = (0, *draw.numbers(classes - 1, 0.1, 0.9, 0.05, distinct=True), 1)
    # In every story the second class is the commonest, and each feature is a sign of the first against it.
    commonest, *others = sorted(a.differences(cuts[1:], cuts[:-1]), reverse=True)
    priors = draw.given("priors", (others[0], commonest, *others[1:]))
    columns = [draw.numbers(2, 0.1, 0.9, 0.1, distinct=True)[::-1] for _ in range(features)]
    rows = [*a.transposed(columns), *(draw.numbers(features, 0.1, 0.9, 0.1) for _ in priors[2:])]
    is_mixed = difficulty != "easy" and "likelihoods" not in draw.pinned
    present = draw.given("present", draw.shuffled([0] + [1] * (features - 1)) if is_mixed else None)
    drawn = Evidence(priors=priors, likelihoods=draw.given("likelihoods", rows), present=present)
    draw.prefer(priors[0] != priors[1])
    draw.prefer(0.05 < drawn.joint[0] / sum(drawn.joint) < 0.95 and min(drawn.joint) > 0.001)
    draw.prefer(len(set(drawn.products)) == classes)
    return drawn


FAMILY = a.Family(title="Naive Bayes", settings="screenings")


@FAMILY.part
def evidence(g: Evidence) -> a.Answer:
    overall = prod(a.times(a.transposed(g.factors), g.priors))
    all_present = a.dot(g.priors, map(prod, g.likelihoods))
    return a.proportion(
        a.total(g.joint),
        a.Wrong("ignore-priors", a.mean(g.products)),
        a.Wrong("naive-independence-misread", overall, "taking the features as independent overall"),
        a.Wrong("absence-mishandled", all_present, "taking every feature as present"),
    )


@FAMILY.part(follows=["evidence"])
def posterior(g: Evidence) -> a.Answer:
    only_present = g.first_share([prod(compress(row, g.seen)) for row in g.likelihoods])
    added = g.first_share([sum(row) for row in g.factors])
    return a.proportion(
        g.joint[0] / a.total(g.joint),
        a.Wrong("ignore-priors", g.products[0] / a.total(g.products)),
        a.Wrong("unnormalized-posterior", g.joint[0], "stopping at the prior times the likelihoods"),
        a.Wrong("absence-mishandled", only_present, "leaving out what is absent"),
        a.Wrong("naive-independence-misread", added, "adding the likelihoods"),
        also=[a.ratio(a.rounded(g.joint[0]), a.total(map(a.rounded, g.joint)))],
    )


@FAMILY.part(unless="the case is impossible in the second class")
def odds(g: Evidence) -> a.Answer:
    return a.magnitude(
        a.ratio(g.joint[0], g.joint[1]),
        a.Wrong("ignore-priors", a.ratio(g.products[0], g.products[1])),
        a.Wrong("prior-only", g.priors[0] / g.priors[1], "giving the prior odds"),
        a.Wrong("posteriors-inverted", a.ratio(g.joint[1], g.joint[0])),
        also=[a.ratio(a.rounded(g.joint[0]), a.rounded(g.joint[1]))],
    )


@FAMILY.part(unless="the features alone settle whether the case is in the first class")
def even_prior(g: Evidence) -> a.Answer:
    own, rest = g.products[0], a.total(g.joint[1:]) / (1 - g.priors[0])
    return a.proportion(
        rest / (own + rest) if own and rest else None,
        a.Wrong("complement", own / (own + rest), "giving the prior of the rest"),
        a.Wrong("prior-only", a.Fraction(1, 2), "ignoring the features"),
    )
