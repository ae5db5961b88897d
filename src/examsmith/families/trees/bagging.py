"""Combining the class probabilities of bagged trees."""

from examsmith import authoring as a
from examsmith.families.trees import _forest, _out_of_bag

HALF = a.Fraction(1, 2)


class Trees(a.Givens):
    probabilities: a.Numbers = a.given("Each tree's probability", at_least=0, at_most=1, size=(2, 30))

    def derive(self) -> None:
        self.voters = [probability for probability in self.probabilities if probability > HALF]


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Trees:
    size = draw.shape("trees", (5, 6) if difficulty == "easy" else (7, 8, 9))
    votes, step = draw.integer(1, size - 1), 0.1 if difficulty == "easy" else 0.05
    high, low = draw.numbers(votes, 0.6, 0.9, step), draw.numbers(size - votes, 0.1, 0.45, step)
    drawn = Trees(probabilities=tuple(draw.shuffled(high + low)))
    draw.prefer(difficulty == "easy" or 0 < (size + 1) * HALF - sum(drawn.probabilities) < 1)
    return drawn


FAMILY = a.Family(
    title="Bagging and random forests", settings="outcomes", forms=[_out_of_bag.FORM, _forest.FORM]
)


@FAMILY.part
def mean_probability(g: Trees) -> a.Answer:
    return a.proportion(
        a.mean(g.probabilities),
        a.Wrong("vote-for-mean", len(g.voters) / len(g.probabilities), "giving the share of the votes"),
        a.Wrong("complement", 1 - a.mean(g.probabilities)),
    )


@FAMILY.part(exam=False)
def votes(g: Trees) -> a.Answer:
    size = len(g.probabilities)
    return a.count(len(g.voters), a.Wrong("other-class-votes", size - len(g.voters)), within=(0, size))


@FAMILY.part(unless="no one further tree can bring the average to one half", exam=False)
def tipping_probability(g: Trees) -> a.Answer:
    size, total = len(g.probabilities), a.total(g.probabilities)
    needed = (size + 1) * HALF - total
    return a.proportion(
        needed if 0 <= needed <= 1 else None,
        a.Wrong("new-tree-uncounted", size * HALF - total),
        a.Wrong("new-tree-uncounted", 1 - total / size, "weighting the new tree as much as all the others"),
        follows=["mean_probability"],
    )
