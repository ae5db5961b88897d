"""Probabilities and odds from a cumulative logit model with proportional odds."""

import math
from itertools import accumulate, pairwise
from typing import Any

from examsmith import authoring as a
from examsmith.families.glm._links import mean_from


class Ordinal(a.Givens):
    cuts: a.Numbers = a.given("The cut points, ascending", above=-15, below=15, size=(2, 6), must="ascend")
    score: a.Fraction = a.given("The case's score: logit P(Y ≤ j) = cut − score", above=-15, below=15)
    slope: a.Fraction | None = a.given("The coefficient of x in the score", default=None, above=-5, below=5)
    target: a.Fraction | None = a.given("A probability for the top category", default=None, above=0, below=1)

    def validate(self) -> None:
        a.require(self.slope != 0, "slope", "must not be 0, since the score is the slope times x")

    def cumulative(self, score: Any) -> list[Any]:
        return [mean_from("logit", cut - score) for cut in self.cuts]

    def single(self, score: Any) -> list[Any]:
        """A float score gives floats."""
        return [high - low for low, high in pairwise([0, *self.cumulative(score), 1])]


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Ordinal:
    slope, x = draw.choice((-1, 1, 1)) * draw.decimal(0.1, 0.3, 0.02), draw.integer(3, 10)
    score = draw.given("score", a.rounded(slope * x, 1) if difficulty == "easy" else slope * x)
    gaps = draw.numbers(1 if difficulty == "easy" else 2, 0.7, 1.9, 0.1)
    cuts = tuple(accumulate(gaps, initial=a.rounded(score, 1) - draw.decimal(0.3, 3.4, 0.1)))
    if difficulty == "easy" or draw.pinned:
        return Ordinal(cuts=cuts, score=score)
    target = draw.decimal(0.1, 0.8, 0.05)
    draw.insist(score not in cuts and 1 < (cuts[-1] + math.log(target / (1 - target))) / slope < 15)
    return Ordinal(cuts=cuts, score=score, slope=slope, target=target)


FAMILY = a.Family(title="Ordered categories", settings="outcomes", chapter=0)


def misscored(g: Ordinal, entries: int | slice) -> list[a.Wrong]:
    scores = {"score-sign": -float(g.score), "score-dropped": 0.0}
    return [a.Wrong(trap, g.single(score)[entries]) for trap, score in scores.items()]


@FAMILY.part
def probabilities(g: Ordinal) -> a.Answer:
    cumulative = a.Wrong("cumulative-for-single", [*g.cumulative(float(g.score)), 1])
    shifted = [g.single(g.score + shift / 4) for shift in range(-7, 8) if shift]
    wrongs = [cumulative, *misscored(g, slice(None))]
    return a.vector(g.single(g.score), *wrongs, within=(0, 1), fillers=shifted, unit="proportion")


@FAMILY.part
def p_second(g: Ordinal) -> a.Answer:
    cumulative = a.Wrong("cumulative-for-single", g.cumulative(float(g.score))[1])
    return a.proportion(g.single(g.score)[1], cumulative, *misscored(g, 1))


@FAMILY.part
def p_top(g: Ordinal) -> a.Answer:
    below = a.Wrong("complement", g.cumulative(float(g.score))[-1], "giving the probability of the others")
    return a.proportion(g.single(g.score)[-1], below, *misscored(g, -1))


@FAMILY.part(needs=["slope"])
def odds_ratio(g: Ordinal) -> a.Answer:
    slope = g.slope or a.Fraction(0)
    return a.magnitude(
        a.exp(-2 * slope),
        a.Wrong("score-sign", math.exp(2 * slope)),
        a.Wrong("ratio-not-compounded", math.exp(-slope), "finding the factor for 1 unit, not 2"),
        a.Wrong("ratio-not-compounded", 2 * math.exp(-slope), "doubling the factor instead of squaring it"),
        a.Wrong("log-odds-for-odds", -2 * slope, "giving the change in the log-odds"),
    )


@FAMILY.part(needs=["slope", "target"])
def needed_x(g: Ordinal) -> a.Answer:
    assert g.slope and g.target
    odds, cut = (1 - g.target) / g.target, g.cuts[-1]
    return a.number(
        (cut - a.log(odds)) / g.slope,
        a.Wrong("complement", (cut + math.log(odds)) / g.slope, "taking the target as cumulative"),
        a.Wrong("score-sign", (math.log(odds) - cut) / g.slope),
        a.Wrong("link-not-undone", (cut - 1 + g.target) / g.slope, "putting a probability for its logit"),
        within=(0 if cut / g.slope > math.log(odds) / g.slope else None, None),
    )
