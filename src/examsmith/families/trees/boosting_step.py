"""The first two trees of a boosted regression."""

from functools import cached_property

from examsmith import authoring as a
from examsmith.families.trees import _boosted_sum, _stumps


class Boost(a.Givens):
    x: a.Numbers = a.given("The predictor's value for each case", size=(2, 12))
    y: a.Numbers = a.given("The response of each case", size="x")
    cut: a.Fraction = a.given("Where the first tree splits x")
    leaves: a.Numbers = a.given("The first tree's predictions: below the cut, then at or above it", size=2)
    rate: a.Fraction = a.given("The shrinkage parameter λ", above=0, at_most=1)
    second_cut: a.Fraction | None = a.given(
        "Where a second tree, fitted to these cases, splits", default=None
    )

    def validate(self) -> None:
        inside = self.second_cut is None or min(self.x) < self.second_cut <= max(self.x)
        a.require(inside, "second_cut", "must leave a case on each side")

    def outputs(self, reverse: bool = False) -> a.Numbers:
        return tuple(self.leaves[(x >= self.cut) != reverse] for x in self.x)

    @cached_property
    def fitted(self) -> a.Numbers:
        return tuple(self.rate * output for output in self.outputs())

    def second(self, fitted: a.Numbers) -> _stumps.Stump:
        """The second tree, after a model with these predictions."""
        assert self.second_cut is not None
        return _stumps.stump(self.x, a.differences(self.y, fitted), self.second_cut)


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Boost:
    size = draw.length("x", 3 if difficulty == "easy" else 4)
    x = draw.given("x", tuple(draw.shuffled(draw.numbers(size, 1, 20, distinct=True))))
    y = draw.numbers(size, 6, 60, 6 if size < 4 else 3, name="y")
    rate = draw.decimal(0.1, 0.8, 0.05 if difficulty == "easy" else 0.1, name="rate")
    if difficulty == "easy" or draw.pinned:
        cut, leaves = a.mean(sorted(x)[draw.integer(0, size - 2) :][:2]), draw.numbers(2, 10, 50, 0.5)
        draw.insist(abs(leaves[0] - leaves[1]) >= 8)
        y = draw.given("y", tuple(round(leaves[at >= cut]) + draw.integer(-6, 9) for at in x))
        return Boost(x=x, y=y, cut=cut, leaves=leaves, rate=rate)
    first = min(_stumps.candidates(x, y), key=lambda stump: stump.rss)
    left = tuple(v - rate * first.means[at >= first.cut] for at, v in zip(x, y, strict=True))
    second = min(_stumps.candidates(x, left), key=lambda stump: stump.rss)
    draw.insist(len(set(y)) == size and (difficulty == "medium" or second.cut != first.cut))
    return Boost(x=x, y=y, cut=first.cut, leaves=first.means, rate=rate, second_cut=second.cut)


FAMILY = a.Family(title="A step of boosting", settings="amounts", forms=[_boosted_sum.FORM])


def misfits(g: Boost) -> list[a.Wrong]:
    """Wrong predictions after the first tree."""
    start = a.mean(g.y)
    return [
        a.Wrong("shrinkage-omitted", g.outputs()),
        a.Wrong("fit-or-residual", a.differences(g.y, g.fitted)),
        a.Wrong("branches-reversed", [g.rate * output for output in g.outputs(reverse=True)]),
        a.Wrong("shrinkage-misplaced", a.differences(g.outputs(), g.fitted), "multiplying by 1 − λ, not λ"),
        a.Wrong("starts-at-mean", [start + g.rate * (output - start) for output in g.outputs()]),
    ]


@FAMILY.part
def predictions(g: Boost) -> a.Answer:
    return a.vector(g.fitted, *misfits(g))


@FAMILY.part(follows=["predictions"])
def residuals(g: Boost) -> a.Answer:
    wrongs = a.carried(misfits(g), lambda fitted: a.differences(g.y, fitted))
    return a.vector(a.differences(g.y, g.fitted), *wrongs)


@FAMILY.part(needs=["second_cut"], follows=["predictions", "residuals"])
def second_leaves(g: Boost) -> a.Answer:
    means = g.second(g.fitted).means
    return a.vector(
        means,
        a.Wrong("fitted-to-response", g.second((a.Fraction(0),) * len(g.y)).means),
        a.Wrong("shrinkage-omitted", g.second(g.outputs()).means),
        a.Wrong("shrinkage-misplaced", [g.rate * mean for mean in means], "shrinking the second tree too"),
    )


@FAMILY.part(needs=["second_cut"], follows=["predictions", "residuals", "second_leaves"])
def second_prediction(g: Boost) -> a.Answer:
    side = g.x[0] >= g.second(g.fitted).cut
    first, second = g.outputs()[0], g.second(g.fitted).means[side]
    return a.number(
        g.rate * (first + second),
        a.Wrong("trees-averaged", (first + second) / 2),
        a.Wrong("shrinkage-omitted", g.fitted[0] + second, "adding the second tree without shrinking it"),
        a.Wrong("fitted-to-response", g.rate * (first + g.second((a.Fraction(0),) * len(g.y)).means[side])),
    )
