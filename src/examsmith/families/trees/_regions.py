"""A tree on two predictors, as regions of the plane."""

from functools import cached_property

from examsmith import authoring as a
from examsmith.families._panels import NUMERALS, numeral_choice
from examsmith.families.trees import _tree

NAMES = ("X₁", "X₂")
# Which of three nodes each panel has flipped. The pattern is fixed, so it does not point to the right panel.
PATTERN = ({0}, {0, 1}, set[int](), {1, 2}, {2})
Conditions = list[tuple[int, str, a.Fraction]]


def worded(conditions: Conditions) -> str:
    """With only the tightest bound on each side of a predictor."""
    clauses = []
    for predictor, name in enumerate(NAMES, 1):
        lows = [(cut, sign) for p, sign, cut in conditions if p == predictor and sign in ">≥"]
        highs = [(cut, sign) for p, sign, cut in conditions if p == predictor and sign in "<≤"]
        bounds = [f"{name} {sign} {a.num(cut)}" for cut, sign in sorted(lows)[-1:] + sorted(highs)[:1]]
        if lows and highs:
            cut, sign = max(lows)
            bounds = [f"{a.num(cut)} {'<' if sign == '>' else '≤'} {bounds[1]}"]
        clauses += bounds
    return a.listed(clauses) if clauses else "The whole plane"


class Plane(_tree.Tree):
    asked: int = a.given("The leaf asked about, from 1 on the left", at_least=1)
    panel: int = a.given("The place of the tree's own partition among five", at_least=1, at_most=5)

    def validate(self) -> None:
        super().validate()
        a.require(self.asked <= len(self.ends), "asked", f"is past the last of {len(self.ends)} leaves")
        a.require(
            all(p in _tree.GRIDS for p, _ in self.nodes.values()), "splits", "must use predictors 1 and 2"
        )
        try:
            self.plane(NAMES, self.labels)
        except ValueError as error:
            a.require(False, "splits", f"must divide X₁ from 20 to 70 and X₂ from 0 to 12: {error}")

    def derive(self) -> None:
        super().derive()
        self.labels = [f"R{number}" for number in range(1, len(self.ends) + 1)]

    @cached_property
    def flippable(self) -> list[int]:
        """Nodes whose branches can change places: no split below them cuts the same predictor."""
        below = {(n >> up, self.nodes[n][0]) for n in self.nodes for up in range(1, n.bit_length())}
        return [node for node, (predictor, _) in self.nodes.items() if (node, predictor) not in below]

    def flips(self, panel: int) -> list[int]:
        return [self.flippable[at] for at in sorted(PATTERN[panel - 1] ^ PATTERN[self.panel - 1])]

    def panels(self) -> a.Figure:
        planes = [self.plane(NAMES, self.labels, self.flips(panel)) for panel in range(1, 6)]
        return a.panels("Five partitions of the plane of X₁ and X₂.", planes, NUMERALS)

    def region(self, leaf: int) -> str:
        return worded(self.path(leaf))


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Plane:
    size = max(6 if difficulty == "hard" else 5, min(draw.given("asked", 0), 8))
    tree = _tree.draw_tree(draw, size, ["below", "at-most"] + ["at-least"] * (difficulty == "hard"), (1, 2))
    asked = draw.choice([leaf for leaf, end in enumerate(tree.ends, 1) if end > 3 or len(tree.ends) == 2])
    plane = Plane(
        splits=tree.splits, sign=tree.sign, asked=draw.given("asked", asked), panel=draw.integer(1, 5)
    )
    draw.insist(len(plane.flippable) >= 3 and len(region(plane).options) == 5)
    return plane


FORM = a.Form(settings="ratings")


@FORM.part
def region(g: Plane) -> a.Answer:
    path = g.path(g.asked - 1)
    predictor, sign, cut = path[-1]
    sibling = [*path[:-1], (predictor, _tree.OPPOSITE[sign], cut)]
    rivals = [
        (sibling, "branches-reversed"),
        (path[1:], "ancestor-dropped"),
        (sibling[1:], "ancestor-dropped"),
    ]
    rivals += [(g.path((g.asked + step) % len(g.ends)), "branches-reversed") for step in range(len(g.ends))]
    traps = {worded(path): ""}
    for conditions, trap in rivals:
        traps.setdefault(worded(conditions), trap)
    options = {f"option_{at}": text for at, text in enumerate(sorted(list(traps)[:5]), 1)}
    wrongs = [a.Wrong(traps[text], name) for name, text in options.items() if traps[text]]
    return a.choice(next(name for name, text in options.items() if not traps[text]), options, *wrongs)


@FORM.part(unless="the tree is too small to have five different partitions")
def partition(g: Plane) -> a.Answer | None:
    return numeral_choice(g.panel, "Partition", "branches-reversed") if len(g.flippable) >= 3 else None
