"""A drawn tree. The root is node 1, and node n has the children 2n and 2n + 1."""

import operator
from collections.abc import Collection, Sequence
from typing import Any, Literal

from examsmith import authoring as a

# The ranges of the two numeric predictors and the steps between their cuts. The third has levels 0 and 1.
GRIDS = {1: (20, 70, 10), 2: (0, 12, 2)}
LEVELS = 3
SIGNS = {"below": "<", "at-most": "≤", "at-least": "≥"}
TESTS = {"<": operator.lt, "≤": operator.le, "≥": operator.ge, ">": operator.gt, "=": operator.eq}
OPPOSITE = {"<": "≥", "≤": ">", "≥": "<", ">": "≤", "=": "≠"}


class Tree(a.Givens):
    splits: a.Matrix = a.given(
        "A row a split: its node (n has children 2n, 2n + 1), predictor and cut", columns=3
    )
    sign: Literal["below", "at-most", "at-least"] = a.given("What sends a case left", default="below")

    def validate(self) -> None:
        nodes = [row[0] for row in self.splits]
        joined = all(n == 1 or (n > 1 and n % 1 == 0 and n // 2 in nodes) for n in nodes)
        a.require(joined and len(set(nodes)) == len(nodes), "splits", "must form one tree from node 1")
        a.require(len(nodes) <= 9, "splits", "can have at most 9 rows")
        for _, predictor, cut in self.splits:
            known = predictor in GRIDS or (predictor == LEVELS and cut in (0, 1))
            a.require(known, "splits", "must cut predictor 1 or 2, or name level 0 or 1 of predictor 3")

    def derive(self) -> None:
        self.nodes = {int(node): (int(predictor), cut) for node, predictor, cut in self.splits}
        # The leaves, from left to right.
        self.ends = sorted(
            {child for n in self.nodes for child in (2 * n, 2 * n + 1)} - set(self.nodes), key=bin
        )

    def test(self, node: int) -> str:
        return "=" if self.nodes[node][0] == LEVELS else SIGNS[self.sign]

    def leaf(self, case: a.Numbers, reverse: bool = False, misplace: bool = False) -> int:
        """Where a case ends, from 0 on the left. `misplace` sends one that is on a cut the wrong way."""
        node = 1
        while node in self.nodes:
            predictor, cut = self.nodes[node]
            on_cut = misplace and predictor != LEVELS and case[predictor - 1] == cut
            node = 2 * node + (TESTS[self.test(node)](case[predictor - 1], cut) == (reverse != on_cut))
        return self.ends.index(node)

    def path(self, leaf: int) -> list[tuple[int, str, a.Fraction]]:
        """The predictor, sign and cut of each condition on the way down to a leaf."""
        end = self.ends[leaf]
        turns = [divmod(end >> up, 2) for up in reversed(range(end.bit_length() - 1))]
        signs = {node: OPPOSITE[self.test(node)] if right else self.test(node) for node, right in turns}
        return [(self.nodes[node][0], sign, self.nodes[node][1]) for node, sign in signs.items()]

    def drawing(
        self, names: Sequence[str], levels: Sequence[str], labels: Sequence[Any], flips: Collection[int] = ()
    ) -> Any:
        """As `a.tree` and `a.partition` take it. The nodes in `flips` have their branches exchanged."""

        def branch(node: int) -> Any:
            if node not in self.nodes:
                return labels[self.ends.index(node)]
            (predictor, cut), flip = self.nodes[node], node in flips
            yes, no = branch(2 * node + flip), branch(2 * node + 1 - flip)
            shown = levels[int(cut)] if predictor == LEVELS else cut
            return a.Split(names[predictor - 1], shown, yes, no, self.test(node))

        return branch(1)

    def figure(self, *words: Sequence[Any]) -> a.Figure:
        return a.tree(self.drawing(*words))

    def plane(self, names: Sequence[str], labels: Sequence[Any], flips: Collection[int] = ()) -> a.Figure:
        across, up = (a.Axis(name, *grid[:2]) for name, grid in zip(names, GRIDS.values(), strict=False))
        return a.partition(self.drawing(names, (), labels, flips), across, up)


def draw_tree(draw: a.Draw, size: int, signs: Sequence[str], predictors: Sequence[int] = (1, 2, 3)) -> Tree:
    """One with `size` leaves, in which no case passes more than three splits and no leaf is empty."""
    sign, splits = draw.given("sign", draw.shape("sign", signs)), []
    ranges = {1: {1: GRIDS[1][:2], 2: GRIDS[2][:2], LEVELS: (-1, 2)}}
    for _ in range(size - 1):
        node, predictor = draw.choice(
            [(n, p) for n in ranges if n < 8 for p in predictors if _cuts(p, ranges[n][p])]
        )
        box = ranges.pop(node)
        (low, high), cut = box[predictor], draw.choice(_cuts(predictor, box[predictor]))
        sides = [(0, 0)] * 2 if predictor == LEVELS else [(low, cut), (cut, high)]
        for child, side in enumerate(sides[::-1] if sign == "at-least" else sides, 2 * node):
            ranges[child] = box | {predictor: side}
        splits.append((node, predictor, cut))
    return Tree(splits=draw.given("splits", sorted(splits)), sign=sign)


def _cuts(predictor: int, ends: tuple[int, int]) -> range:
    step = GRIDS[predictor][2] if predictor in GRIDS else 1
    return range(ends[0] + step, ends[1], step)


def draw_case(draw: a.Draw, tree: Tree, leaf: int, on_cut: float) -> a.Numbers:
    """A case in this leaf. Each of its numbers lies on a cut with the chance `on_cut`, where it can."""
    case = []
    for predictor, (low, high, _) in (GRIDS | {LEVELS: (-1, 2, 1)}).items():
        tests = [(TESTS.get(sign, operator.ne), cut) for p, sign, cut in tree.path(leaf) if p == predictor]
        values = [v for v in range(low + 1, high) if all(test(v, cut) for test, cut in tests)] or [low + 1]
        cuts, wanted = {cut for p, cut in tree.nodes.values() if p == predictor}, draw.chance(on_cut)
        fitting = [v for v in values if predictor == LEVELS or (v in cuts) == wanted]
        case.append(a.Fraction(draw.choice(fitting or values)))
    return tuple(case)


def check_cases(cases: a.Matrix) -> None:
    suit = len(cases[0]) == 3 and all(case[2] in (0, 1) for case in cases)
    a.require(suit, "cases", "needs two numbers and a level, 0 or 1, in each row")
