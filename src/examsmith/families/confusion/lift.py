"""How well a model's ranking separates actual losses: quantile lift and the Gini index."""

from collections.abc import Sequence
from itertools import accumulate

from examsmith import authoring as a

NEUTRAL = {"risk": "Risk", "risks": "risks"}


def cumulative_shares(losses: Sequence[a.Fraction]) -> list[a.Fraction]:
    return [running / sum(losses) for running in accumulate(losses)]


def area_under(shares: list[a.Fraction]) -> a.Fraction:
    return (sum(shares) - a.Fraction(1, 2)) / len(shares)


def rough_ginis(losses: Sequence[a.Fraction]) -> list[a.Fraction]:
    """For a student who rounds the cumulative shares, the area or both."""
    shares = cumulative_shares(losses)
    rough = area_under([a.rounded(share) for share in shares])
    return [1 - 2 * area for area in (rough, a.rounded(area_under(shares)), a.rounded(rough))]


class Holdout(a.Givens):
    predicted: a.Numbers = a.given("Each risk's predicted loss", above=0, size=(3, 30), must="differ")
    actual: a.Numbers = a.given("Each risk's actual loss", at_least=0, size="predicted", must="vary")
    groups: int = a.given("The number of quantiles", at_least=2)

    def validate(self) -> None:
        a.require(len(self.actual) % self.groups == 0, "groups", f"must divide the {len(self.actual)} risks")

    def derive(self) -> None:
        # The actual losses, from the lowest prediction to the highest.
        self.ranked = [loss for _, loss in sorted(zip(self.predicted, self.actual, strict=True))]
        self.lorenz = cumulative_shares(self.ranked)

    @property
    def mistaken(self) -> list[tuple[str, list[a.Fraction]]]:
        return [("sorted-by-actual", sorted(self.actual)), ("lift-of-predictions", sorted(self.predicted))]

    def ends(self, losses: Sequence[a.Fraction]) -> tuple[a.Fraction, a.Fraction]:
        """The mean losses of the top group and of the bottom one."""
        size = len(losses) // self.groups
        return a.mean(losses[-size:]), a.mean(losses[:size])

    def gini(self, losses: Sequence[a.Fraction]) -> a.Fraction:
        return 1 - 2 * area_under(cumulative_shares(losses))

    def plot(self) -> a.Figure:
        curve = a.xy((i / len(self.actual) for i in range(len(self.actual) + 1)), (0, *self.lorenz))
        axes = a.Axis("Share of exposure", 0, 1), a.Axis("Share of actual loss", 0, 1)
        diagonal = a.Curve(a.xy((0, 1), (0, 1)), "dashed")
        return a.plot("The Lorenz curve and the diagonal.", *axes, diagonal, a.Curve(curve), a.Points(curve))


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Holdout:
    groups = draw.given("groups", draw.shape("groups", (3, 4)) if difficulty == "easy" else 3)
    size = draw.length("predicted", min(2 * groups, 30))
    groups = draw.given("groups", next(count for count in (groups, 4, 5, 2, size) if size % count == 0))
    predicted = draw.given("predicted", draw.shuffled(draw.numbers(size, 20, 95, distinct=True)))
    actual = tuple(max(value // 5 + draw.integer(-6, 6), 1) * 5 for value in predicted)
    drawn = Holdout(predicted=predicted, actual=draw.given("actual", actual), groups=groups)
    draw.prefer(drawn.gini(drawn.ranked) > 0.05)
    draw.prefer(drawn.ends(drawn.ranked) != drawn.ends(sorted(drawn.actual)))
    return drawn


FAMILY = a.Family(
    title="Lift and the Gini index",
    chapter=0,
    settings="portfolios",
    data=a.Data(givens=["predicted", "actual"], names=["predicted", "actual"], rows=(6, 6), neutral=NEUTRAL),
)


@FAMILY.part
def top_lift(g: Holdout) -> a.Answer:
    wrongs = (a.Wrong(trap, g.ends(losses)[0] / a.mean(losses)) for trap, losses in g.mistaken)
    bottom = a.Wrong("lift-base", a.ratio(*g.ends(g.ranked)), "dividing by the bottom group's average")
    return a.number(g.ends(g.ranked)[0] / a.mean(g.actual), *wrongs, bottom, within=(0, g.groups))


@FAMILY.part(unless="the bottom group has no losses")
def quantile_lift(g: Holdout) -> a.Answer:
    wrongs = (a.Wrong(trap, a.ratio(*g.ends(losses))) for trap, losses in g.mistaken)
    overall = a.Wrong("lift-base", g.ends(g.ranked)[0] / a.mean(g.actual), "dividing by the overall average")
    return a.magnitude(a.ratio(*g.ends(g.ranked)), *wrongs, overall)


@FAMILY.part
def gini(g: Holdout) -> a.Answer:
    value = g.gini(g.ranked)
    return a.number(
        value,
        *(a.Wrong(trap, g.gini(losses)) for trap, losses in g.mistaken),
        a.Wrong("gini-area", value / 2, "not doubling the area"),
        a.Wrong("gini-area", (1 - value) / 2, "giving the area under the curve"),
        within=(-1, 1),
        also=rough_ginis(g.ranked),
    )


@FAMILY.part(follows=["gini"])
def normalized_gini(g: Holdout) -> a.Answer:
    value, best = g.gini(g.ranked), g.gini(sorted(g.actual))
    against_predicted = a.ratio(value, g.gini(sorted(g.predicted)))
    rough = map(a.ratio, rough_ginis(g.ranked), rough_ginis(sorted(g.actual)))
    return a.number(
        value / best,
        a.Wrong("gini-unnormalized", value),
        a.Wrong("lift-of-predictions", against_predicted, "dividing by the predictions' own index"),
        a.Wrong("gini-area", value / 2 / best, "doubling only one of the two areas"),
        within=(-1, 1),
        also=[a.ratio(a.rounded(value), a.rounded(best)), *rough],
    )
