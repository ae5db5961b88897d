"""Which of five class boundaries a tree can follow exactly."""

import math
from itertools import pairwise

from examsmith import authoring as a
from examsmith.families._panels import NUMERALS, numeral_choice
from examsmith.families.trees._regions import NAMES

Outline = list[tuple[float, float]]


class Pictures(a.Givens):
    steps: a.Wholes = a.given("The heights of a staircase, in order", at_least=1, at_most=9, size=(2, 4))
    radius: int = a.given("The size of the other four shapes", at_least=2, at_most=4)
    panel: int = a.given("The staircase's place among the five", at_least=1, at_most=5)

    def validate(self) -> None:
        directions = {(high > low) - (high < low) for low, high in pairwise(self.steps)}
        a.require(directions in ({1}, {-1}), "steps", "must all rise or all fall")

    def outlines(self) -> list[Outline]:
        r, width = self.radius, 10 / len(self.steps)
        turns = [math.tau * i / 36 for i in range(36)]
        stairs = [(width * (i + end), height) for i, height in enumerate(self.steps) for end in (0, 1)]
        others: list[Outline] = [
            [(0, 0), (0, r), (10, 10 - r / 2), (10, 0)],
            [(5 + r * math.cos(turn), 5 + r * math.sin(turn)) for turn in turns],
            [(5 - r, 5), (5, 5 + r), (5 + r, 5), (5, 5 - r)],
            [(0, 0), *((x / 2, r + (x - 10) ** 2 / 20) for x in range(21)), (10, 0)],
        ]
        others = others[r - 2 :] + others[: r - 2]
        return [*others[: self.panel - 1], [(0, 0), *stairs, (10, 0)], *others[self.panel - 1 :]]

    def figure(self) -> a.Figure:
        across, up = (a.Axis(name, 0, 10, ()) for name in NAMES)
        areas = [a.Area(a.xy(*a.transposed(outline)), "dark") for outline in self.outlines()]
        plots = [a.plot("A square with a shaded part.", across, up, area) for area in areas]
        return a.panels("Five squares, each with a shaded part.", plots, NUMERALS)


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Pictures:
    steps = sorted(draw.sample(range(1, 10), draw.integer(2, 4)), reverse=draw.chance(0.5))
    return Pictures(steps=tuple(steps), radius=draw.integer(2, 4), panel=draw.integer(1, 5))


FORM = a.Form(settings="outcomes")


@FORM.part
def exact_fit(g: Pictures) -> a.Answer:
    return numeral_choice(g.panel, "Picture", "tree-shape-misread")


@FORM.part(exam=False)
def fewest_leaves(g: Pictures) -> a.Answer:
    return a.count(
        2 * len(g.steps),
        a.Wrong("splits-for-leaves", 2 * len(g.steps) - 1),
        a.Wrong("tree-shape-misread", len(g.steps) + 1, "taking all of one class as a single leaf"),
        within=(2, None),
    )
