"""bias-variance as a plot: naming five curves against flexibility, or against something that lowers it."""

from typing import Any, Literal

from examsmith import authoring as a

NAMES = "PQRST"
ROLES = {
    "bias": "squared bias",
    "variance": "variance",
    "noise": "irreducible error",
    "training": "training MSE",
    "test": "test MSE",
}
STYLES: Any = ("solid", "dashed", "dotted", "dash-dot", "long-dash")
AXES = {"flexibility": "Flexibility", "degree": "Degree", "neighbours": "K", "penalty": "λ"}


class Curves(a.Givens):
    order: a.Wholes = a.given(
        "The curve, from 1, of: " + ", ".join(ROLES), at_least=1, at_most=5, size=5, must="differ"
    )
    axis: Literal["flexibility", "degree", "neighbours", "penalty"] = a.given("The horizontal axis")
    most_bias: a.Fraction = a.given("The largest squared bias, if the noise is 1", at_least=1.4, at_most=2)

    def derive(self) -> None:
        self.names = {role: NAMES[place - 1] for role, place in zip(ROLES, self.order, strict=True)}
        self.backwards = self.axis in ("neighbours", "penalty")

    def heights(self, across: float) -> tuple[float, ...]:
        """As for least squares, where fitting takes the variance off the training MSE."""
        flexibility = 1 - across if self.backwards else across
        bias, variance = 0.06 + float(self.most_bias) * (1 - flexibility) ** 4, 0.16 + 0.56 * flexibility**2
        return bias, variance, 1, bias + 1 - variance, bias + 1 + variance

    def plot(self) -> a.Figure:
        grid = [step / 24 for step in range(25)]
        drawn = sorted(zip(self.order, a.transposed(list(map(self.heights, grid))), strict=True))
        curves = [a.Curve(a.xy(grid, ys), STYLES[place - 1], label=NAMES[place - 1]) for place, ys in drawn]
        across = a.Axis(f"{AXES[self.axis]} (increasing)", 0, 1, ())
        up = a.Axis("Squared error", 0, float(self.most_bias) + 1.4, (0,))
        return a.plot("Five curves, labelled P to T.", across, up, *curves)


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Curves:
    axis: Any = draw.shape(
        "axis", ("neighbours", "penalty") if difficulty == "hard" else ("flexibility", "degree")
    )
    return Curves(order=tuple(draw.shuffled(range(1, 6))), axis=axis, most_bias=draw.decimal(1.4, 2, 0.05))


FORM = a.Form(settings="targets")


def confusion(*roles: str) -> str:
    if {*roles} == {"training", "test"}:
        return "training-for-test"
    return "bias-variance-swapped" if {*roles} == {"bias", "variance"} else "error-curve-misnamed"


@FORM.part(each=list(ROLES))
def curve(g: Curves, role: str) -> a.Answer:
    others = [other for other in ROLES if other != role]
    wrongs = [a.Wrong(confusion(role, one), g.names[one], f"choosing the {ROLES[one]}") for one in others]
    return a.choice(g.names[role], {name: f"Curve {name}" for name in NAMES}, *wrongs, shuffle=False)
