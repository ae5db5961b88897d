"""The predictions of a tree's leaves, worked out from its training cases."""

from statistics import median

from examsmith import authoring as a
from examsmith.families.trees import _stumps, _tree


class Training(_tree.Tree):
    cases: a.Matrix = a.given("The training cases: a row of predictors each", size=(2, 20))
    y: a.Numbers = a.given("The response of each training case", size="cases")
    asked: int = a.given("The leaf asked about, from 1 on the left", at_least=1)

    def validate(self) -> None:
        super().validate()
        _tree.check_cases(self.cases)
        a.require(self.members(self.asked - 1), "asked", "must be a leaf that holds a case")

    def members(self, leaf: int, **slips: bool) -> dict[int, a.Fraction]:
        """The responses in a leaf, by case number."""
        rows = enumerate(zip(self.cases, self.y, strict=True), 1)
        return {number: y for number, (case, y) in rows if self.leaf(case, **slips) == leaf}


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Training:
    tree = _tree.draw_tree(draw, 4, ["below", "at-most"])
    size, on_cut = len(tree.ends), 0.25 * (difficulty == "hard")
    asked = draw.integer(1, size, name="asked")
    first = draw.choice([leaf for leaf in range(size) if leaf != asked - 1])
    ends = [
        first,
        *draw.shuffled([*range(size), *[min(asked, size) - 1] * 2, first, draw.integer(0, size - 1)]),
    ]
    ends = (ends * 20)[: draw.length("cases", len(ends))]
    levels = draw.shuffled(draw.numbers(size, 250, 850, 60, distinct=True))
    cases = draw.given("cases", [_tree.draw_case(draw, tree, leaf, on_cut) for leaf in ends])
    y = draw.given("y", [levels[leaf] + draw.integer(-60, 60, 6) for leaf in ends])
    return Training(splits=tree.splits, sign=tree.sign, cases=cases, y=y, asked=asked)


FORM = a.Form(settings="ratings")


@FORM.part
def leaf_mean(g: Training) -> a.Answer:
    leaf, responses = g.asked - 1, g.members(g.asked - 1).values()
    misread = {
        "boundary-misread": g.members(leaf, misplace=True),
        "branches-reversed": g.members(leaf, reverse=True),
    }
    wrongs = [a.Wrong(trap, a.mean(group.values())) for trap, group in misread.items() if group]
    return a.number(a.mean(responses), *wrongs, a.Wrong("leaf-median", median(responses)))


@FORM.part
def leaf_rss(g: Training) -> a.Answer:
    responses = tuple(g.members(g.leaf(g.cases[0])).values())
    return a.magnitude(
        _stumps.rss(responses),
        a.Wrong("absolute-errors", sum(map(abs, a.centred(responses)))),
        a.Wrong("variances-added", a.variance(responses, len(responses)), "averaging the squared residuals"),
        a.Wrong("unsplit-rss", a.squares(y - a.mean(g.y) for y in responses), "using the mean of all cases"),
    )
