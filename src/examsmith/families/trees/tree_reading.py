"""Following cases down a drawn regression tree."""

from itertools import permutations

from examsmith import authoring as a
from examsmith.families.trees import _best_model, _boundaries, _leaf_means, _regions, _tree

NUMERALS = ("I", "II", "III")
ORDERS = {"_".join(order).lower(): " < ".join(order) for order in permutations(NUMERALS)}


class Reading(_tree.Tree):
    leaves: a.Numbers = a.given("The leaves' predictions, from left to right", size=(2, 10))
    cases: a.Matrix = a.given("Three cases to rank and one to predict: a row of predictors each", size=4)

    def validate(self) -> None:
        super().validate()
        a.require(len(self.leaves) == len(self.ends), "leaves", f"needs {len(self.ends)} numbers")
        _tree.check_cases(self.cases)

    def predicted(self, **slips: bool) -> list[a.Fraction]:
        return [self.leaves[self.leaf(case, **slips)] for case in self.cases]


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Reading:
    size = draw.length("leaves", {"easy": 5, "medium": 6, "hard": 7}[difficulty])
    signs = {"easy": ["below"], "medium": ["below", "at-most"], "hard": ["at-most", "at-least"]}[difficulty]
    tree = _tree.draw_tree(draw, size, signs)
    size, on_cut = len(tree.ends), 0 if difficulty == "easy" else 0.6
    ends = (draw.shuffled(range(size)) * 2)[:4]
    cases = tuple(_tree.draw_case(draw, tree, leaf, on_cut) for leaf in ends)
    leaves = draw.given("leaves", draw.shuffled(draw.numbers(size, 200, 950, 10, distinct=True)))
    return Reading(splits=tree.splits, sign=tree.sign, leaves=leaves, cases=cases)


FAMILY = a.Family(
    title="Reading a tree",
    settings="ratings",
    forms=[_leaf_means.FORM, _regions.FORM, _boundaries.FORM, _best_model.FORM],
)


@FAMILY.part
def prediction(g: Reading) -> a.Answer:
    right, *slips = (g.predicted(**slip)[3] for slip in ({}, {"reverse": True}, {"misplace": True}))
    offered = sorted(list(dict.fromkeys([right, *slips, *g.leaves]))[:5])
    return a.choice(
        str(right),
        {str(value): a.num(value) for value in offered},
        a.Wrong("branches-reversed", str(slips[0])),
        a.Wrong("boundary-misread", str(slips[1]) if slips[1] != right else None),
        shuffle=False,
    )


def order(values: list[a.Fraction]) -> str | None:
    ranked = sorted(zip(values, NUMERALS, strict=False))
    return "_".join(numeral for _, numeral in ranked).lower() if len(set(values[:3])) == 3 else None


@FAMILY.part(unless="two of the cases have the same prediction")
def ranking(g: Reading) -> a.Answer:
    right, misplaced = order(g.predicted()), order(g.predicted(misplace=True))
    wrongs = [
        a.Wrong("branches-reversed", order(g.predicted(reverse=True))),
        a.Wrong("boundary-misread", misplaced if misplaced != right else None),
        a.Wrong("order-reversed", order([-value for value in g.predicted()])),
    ]
    # Of the six orders, one that no mistake leads to is left out.
    spare = [name for name in ORDERS if name not in (right, *(wrong.value for wrong in wrongs))]
    dropped = spare[int(sum(map(sum, g.cases))) % len(spare)]
    return a.choice(right, {name: ORDERS[name] for name in ORDERS if name != dropped}, *wrongs, shuffle=False)
