"""The best split of a regression tree's node on one predictor."""

from collections.abc import Callable
from itertools import pairwise

from examsmith import authoring as a
from examsmith.families.trees import _child_summaries, _stumps
from examsmith.families.trees._stumps import Stump


class Node(a.Givens):
    x: a.Numbers = a.given("The predictor's value for each case", size=(2, 30), must="vary")
    y: a.Numbers = a.given("The response of each case", size="x", must="vary")

    def derive(self) -> None:
        self.stumps = _stumps.candidates(self.x, self.y)
        self.best = min(self.stumps, key=lambda stump: stump.rss)
        self.before = _stumps.rss(self.y)

    def cut_by(self, loss: Callable[[Stump], a.Fraction]) -> a.Fraction | None:
        """The cut with the least loss, unless two tie."""
        ranked = sorted((loss(stump), stump.cut) for stump in self.stumps)
        return None if ranked[1:] and ranked[0][0] == ranked[1][0] else ranked[0][1]


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Node:
    size = draw.length("x", 7 if difficulty == "hard" else 6)
    gap, start = draw.choice((2, 4) if difficulty == "hard" else (2,)), draw.integer(0, 3)
    below, level = draw.integer(1, size - 1), draw.integer(12, 24)
    jump = draw.choice((-1, 1)) * draw.integer(*((6, 9) if difficulty == "easy" else (4, 7)))
    noise = 2 if difficulty == "easy" else 3
    y = [level + jump * (i >= below) + draw.integer(-noise, noise) for i in range(size)]
    # Whole means on both sides of the step.
    y[0] += -sum(y[:below]) % below
    y[-1] += -sum(y[below:]) % (size - below)
    order = range(size) if difficulty == "easy" else draw.shuffled(range(size))
    x = [gap * a.Fraction(2 * (start + i) + 1, 2) for i in order]
    node = Node(x=draw.given("x", x), y=draw.given("y", [y[i] for i in order]))
    draw.prefer(len(node.best.below) == below and node.best.rss)
    draw.insist(node.cut_by(lambda stump: stump.rss) is not None)
    return node


FAMILY = a.Family(
    title="The best split for a regression tree",
    settings="amounts",
    forms=[_child_summaries.FORM],
    data=a.Data(givens=["x", "y"], names=["predictor", "response"], neutral={"cases": "cases"}),
)


def variances(stump: Stump) -> a.Fraction:
    return a.Fraction(sum(_stumps.rss(side) / len(side) for side in stump.sides))


def absolute(stump: Stump) -> a.Fraction:
    return a.Fraction(sum(abs(error) for side in stump.sides for error in a.centred(side)))


@FAMILY.part(unless="two cuts tie for the least RSS")
def cut(g: Node) -> a.Answer:
    cuts = [stump.cut for stump in g.stumps]
    gaps = {high - low for low, high in pairwise(cuts)}
    shortcuts = {
        g.cut_by(absolute): "absolute-errors",
        g.cut_by(variances): "variances-added",
        g.cut_by(lambda stump: -abs(stump.above[0] - stump.below[-1])): "largest-jump",
    }
    wrongs = [a.Wrong(trap, value) for value, trap in shortcuts.items()]
    # Options keep to the midpoints where there are enough of them on one grid.
    on_grid = len(cuts) >= 5 and len(gaps) == 1 and cuts[0] % min(gaps) == 0
    within = (cuts[0], cuts[-1]) if on_grid else (min(g.x), max(g.x))
    return a.number(g.cut_by(lambda s: s.rss), *wrongs, within=within, step=min(gaps) if on_grid else None)


@FAMILY.part(follows=["cut"])
def rss(g: Node) -> a.Answer:
    return a.magnitude(
        g.best.rss,
        a.Wrong("variances-added", variances(g.best), "adding the children's variances, with divisor n"),
        a.Wrong("absolute-errors", absolute(g.best)),
        a.Wrong("unsplit-rss", g.before),
    )


@FAMILY.part(follows=["cut", "rss"])
def reduction(g: Node) -> a.Answer:
    return a.magnitude(
        g.before - g.best.rss,
        a.Wrong("rss-for-reduction", g.best.rss),
        a.Wrong("unsplit-rss", g.before, "stopping at the RSS before the split"),
        a.Wrong("absolute-errors", sum(map(abs, a.centred(g.y))) - absolute(g.best)),
    )
