"""Probabilities and odds from a multinomial logit model."""

import math
from collections.abc import Sequence
from typing import Any

from examsmith import authoring as a

# These stretch the log-odds into other sets of probabilities that add up to 1.
SCALES = (-0.5, 0.3, 0.7, 1.4, 2)


class Nominal(a.Givens):
    log_odds: a.Numbers = a.given("The log-odds against the base category", above=-30, below=30, size=(2, 6))
    slopes: a.Numbers | None = a.given("Their slopes in x", default=None, above=-5, below=5, size="log_odds")
    x: a.Fraction = a.given("The value of x at which the log-odds apply", default=1)

    def derive(self) -> None:
        self.odds = [math.exp(value) for value in self.log_odds]

    @property
    def intercepts(self) -> a.Numbers:
        return a.differences(self.log_odds, (slope * self.x for slope in self.slopes or ()))


def shares(log_odds: Sequence[Any]) -> list[Any]:
    """With the base last."""
    odds = [*map(a.exp, log_odds), 1]
    total = a.total(odds)
    return [each / total for each in odds]


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Nominal:
    size = draw.length("log_odds", 3 if difficulty == "hard" else 2)
    log_odds = draw.numbers(size, -1.6, 1.6, 0.05, name="log_odds")
    draw.prefer(len({0, *map(abs, log_odds)}) > size and abs(log_odds[0] - log_odds[1]) > 0.2)
    if difficulty == "easy" or draw.pinned:
        return Nominal(log_odds=log_odds)
    slopes, x = draw.numbers(size, -0.3, 0.3, 0.05), draw.decimal(3, 10, 1)
    draw.insist(len({0, *slopes}) > size)
    draw.insist(1 < x + (log_odds[1] - log_odds[0]) / (slopes[0] - slopes[1]) < 15)
    return Nominal(log_odds=log_odds, slopes=slopes, x=x)


FAMILY = a.Family(title="Unordered categories", settings="outcomes")


def mistaken(g: Nominal) -> list[a.Wrong]:
    """Wrong vectors of probabilities."""
    separate = [a.logistic(float(value)) for value in g.log_odds]
    return [
        a.Wrong("base-left-out", [each / sum(g.odds) for each in (*g.odds, 1)]),
        a.Wrong("separate-logistics", [*separate, 1 - sum(separate)]),
        a.Wrong("odds-against", shares([-float(value) for value in g.log_odds]), "turning each odds over"),
    ]


@FAMILY.part
def probabilities(g: Nominal) -> a.Answer:
    rough = [float(value) for value in g.log_odds]
    shifted = [shares([v * scale + shift for v in rough]) for scale in SCALES for shift in (-0.6, 0.5)]
    return a.vector(shares(g.log_odds), *mistaken(g), within=(0, 1), fillers=shifted, unit="proportion")


@FAMILY.part
def p_first(g: Nominal) -> a.Answer:
    wrongs = a.carried(mistaken(g), lambda wrong: wrong[0])
    return a.proportion(shares(g.log_odds)[0], *wrongs, a.Wrong("odds-for-probability", g.odds[0]))


@FAMILY.part
def p_base(g: Nominal) -> a.Answer:
    wrongs = a.carried(mistaken(g), lambda wrong: wrong[-1])
    return a.proportion(shares(g.log_odds)[-1], *wrongs, a.Wrong("complement", 1 - 1 / (1 + sum(g.odds))))


def contrast(first: a.Fraction, second: a.Fraction) -> a.Answer:
    return a.magnitude(
        a.exp(first - second),
        a.Wrong("wrong-contrast", math.exp(first), "comparing the first category with the base"),
        a.Wrong("odds-against", math.exp(second - first), "comparing the second category with the first"),
        a.Wrong("log-odds-for-odds", first - second),
    )


@FAMILY.part
def odds(g: Nominal) -> a.Answer:
    return contrast(*g.log_odds[:2])


@FAMILY.part(needs=["slopes"])
def odds_ratio(g: Nominal) -> a.Answer:
    return contrast(*(g.slopes or ())[:2])


@FAMILY.part(needs=["slopes"], unless="it needs slopes, of which the first two differ")
def crossing(g: Nominal) -> a.Answer:
    (first, second), (start, other) = (g.slopes or ())[:2], g.intercepts[:2]
    return a.number(
        a.ratio(other - start, first - second),
        a.Wrong("wrong-contrast", a.ratio(-start, first), "making the first as likely as the base"),
        a.Wrong("wrong-contrast", a.ratio(-start - other, first + second), "adding the two log-odds"),
    )
