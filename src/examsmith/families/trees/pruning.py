"""Cost complexity pruning along a sequence of nested subtrees."""

from itertools import accumulate, pairwise

from examsmith import authoring as a
from examsmith.families.trees import _error_curves


class Subtrees(a.Givens):
    leaves: a.Wholes = a.given(
        "The number of leaves of each nested subtree", at_least=1, size=(2, 20), must="differ"
    )
    rss: a.Numbers = a.given("Each subtree's training RSS", at_least=0, size="leaves")
    alpha: a.Fraction = a.given("The charge for each leaf", at_least=0)

    def validate(self) -> None:
        falling = all(larger <= smaller for smaller, larger in pairwise(self.fits.values()))
        a.require(falling, "rss", "cannot rise as a nested subtree gains leaves")

    def derive(self) -> None:
        # The RSS at each size, from the smallest subtree.
        self.fits = dict(sorted(zip(self.leaves, self.rss, strict=True)))
        self.costs = {size: rss + self.alpha * size for size, rss in self.fits.items()}
        self.best = min(self.costs, key=self.costs.__getitem__)

    def ties(self, size: int) -> dict[int, a.Fraction]:
        """The α at which each other subtree costs the same as the one of this size."""
        return {n: (rss - self.fits[size]) / (size - n) for n, rss in self.fits.items() if n != size}


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Subtrees:
    count = draw.length("rss", 5 if difficulty == "easy" else 6)
    steps = [draw.choice((1, 1, 2, 3) if difficulty == "hard" else (1,)) for _ in range(count - 1)]
    leaves = draw.given("leaves", list(accumulate(steps, initial=1)))
    sizes, unit = sorted(leaves), draw.choice((1, 2, 5))
    gains = sorted(draw.sample(range(4, 90, 2), len(sizes) - 1), reverse=True)
    if difficulty != "easy" and len(gains) > 3:
        # A weak split may open the way to a strong one, so that both are pruned together.
        for at in (0, len(gains) - 2):
            gains[at : at + 2] = draw.shuffled(gains[at : at + 2])
    falls = [unit * gain * (high - low) for gain, (low, high) in zip(gains, pairwise(sizes), strict=True)]
    fits = {size: sum(falls[at:]) for at, size in enumerate(sizes)}
    floor, ranked = unit * draw.integer(60, 300, 5), [100, *sorted(gains, reverse=True), 0]
    at = draw.integer(0, len(gains))
    alpha = unit * draw.integer(ranked[at + 1] + 1, ranked[at] - 1)
    rss = draw.given("rss", [floor + fits[size] for size in leaves])
    drawn = Subtrees(leaves=leaves, rss=rss, alpha=draw.given("alpha", alpha))
    draw.prefer(len(set(drawn.costs.values())) == len(leaves))
    return drawn


FAMILY = a.Family(title="Pruning a tree", settings="amounts", forms=[_error_curves.FORM])


@FAMILY.part
def best_leaves(g: Subtrees) -> a.Answer:
    return a.count(
        g.best,
        a.Wrong("leaf-charge-dropped", max(g.leaves), "choosing the subtree with the least RSS"),
        a.Wrong("splits-for-leaves", g.best - 1),
        within=(min(g.leaves), max(g.leaves)),
    )


@FAMILY.part(follows=["best_leaves"])
def cost(g: Subtrees) -> a.Answer:
    return a.magnitude(
        g.costs[g.best],
        a.Wrong("splits-for-leaves", g.costs[g.best] - g.alpha, "charging for splits instead of leaves"),
        a.Wrong("leaf-charge-dropped", g.fits[g.best], "giving the chosen subtree's RSS without the charge"),
        a.Wrong("tree-tuned-on-training", g.costs[max(g.leaves)], "costing the subtree with the least RSS"),
    )


def turning_point(g: Subtrees, size: int, rival: int) -> a.Answer:
    ties = g.ties(size)
    return a.magnitude(
        ties[rival],
        a.Wrong("next-subtree-only", ties[min(ties, key=lambda other: abs(other - size))]),
        a.Wrong("rise-undivided", abs(g.fits[rival] - g.fits[size])),
        a.Wrong("ends-only", ties[max(ties, key=lambda other: abs(other - size))]),
    )


@FAMILY.part
def first_alpha(g: Subtrees) -> a.Answer:
    ties = g.ties(max(g.leaves))
    return turning_point(g, max(g.leaves), min(ties, key=ties.__getitem__))


@FAMILY.part
def last_alpha(g: Subtrees) -> a.Answer:
    ties = g.ties(min(g.leaves))
    return turning_point(g, min(g.leaves), max(ties, key=ties.__getitem__))
