"""From a scatter plot, whether a GLM or a tree-based model suits the data."""

import math
from typing import Literal, get_args

from examsmith import authoring as a

Shape = Literal["line", "parabola", "growth", "steps", "flat"]
SHAPES = get_args(Shape)
SIZE = 70
LEVELS = ((14, 40, 22, 50), (46, 16, 36, 12), (30, 50, 12, 38))


class Cloud(a.Givens):
    pattern: Shape = a.given("How the mean response depends on x")
    scatter: int = a.given("Picks the noise", at_least=0)

    def points(self) -> list[tuple[float, float]]:
        draw = a.Draw(f"cloud {self.scatter}", "", (), {})
        levels, is_mirrored = draw.choice(LEVELS), draw.chance(0.5)
        points = []
        for case in range(SIZE):
            u, noise = (case + draw.random()) / SIZE, sum(draw.random() for _ in range(3)) - 1.5
            response = {
                "line": 12 + 36 * u + 6 * noise,
                "parabola": 50 - 120 * (u - 0.45) ** 2 + 5 * noise,
                "growth": 4 * math.exp(2.4 * u + 0.5 * noise),
                "steps": levels[int(4 * u)] + 3 * noise,
                # Pairs that mirror each other leave no slope to be seen by chance.
                "flat": 30 + 5 * abs(noise) * (-1) ** case,
            }[self.pattern]
            points.append((round(20 * (1 - u if is_mirrored else u), 2), round(response, 2)))
        return points

    def figure(self) -> a.Figure:
        dots = a.Points(a.xy(*a.transposed(self.points())), "ring")
        return a.plot(f"A scatter plot of y against x for {SIZE} cases.", "x", "y", dots)


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Cloud:
    return Cloud(pattern=draw.choice(SHAPES), scatter=draw.integer(0, 99_999))


FORM = a.Form(settings="amounts")


@FORM.part
def best_model(g: Cloud) -> a.Answer:
    wrongs = [
        a.Wrong("trees-against-lines" if "steps" in (shape, g.pattern) else "scatter-misread", shape)
        for shape in SHAPES
        if shape != g.pattern
    ]
    return a.choice(g.pattern, SHAPES, *wrongs)


@FORM.part(exam=False)
def tree_shape(g: Cloud) -> a.Answer:
    options = ("level", "slope", "mean", "zero")
    return a.choice("level", options, *(a.Wrong("tree-shape-misread", name) for name in options[1:]))
