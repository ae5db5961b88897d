"""Reading residual plots: the fault, its remedy and what it harms."""

from functools import cached_property
from typing import get_args

from examsmith import authoring as a
from examsmith.families.regression import _marked_points, _patterns, _which_plot
from examsmith.families.regression._patterns import Fault

FAULTS: tuple[Fault, ...] = get_args(Fault)


class Plots(a.Givens):
    fault: Fault = a.given("What the residuals show")
    scatter: int = a.given("Picks the noise", at_least=0)
    mirrored: int = a.given("1 reverses the pattern", default=0, at_least=0, at_most=1)

    @cached_property
    def cases(self) -> _patterns.Residuals:
        return _patterns.residuals(self.fault, self.scatter, bool(self.mirrored))

    def against_fit(self) -> a.Figure:
        return a.residual_plot(self.cases.fitted, self.cases.values)

    def in_order(self) -> a.Figure:
        points = tuple(sorted(a.xy(self.cases.order, self.cases.values)))
        alt = f"The same {len(points)} residuals, joined in the order in which the cases were recorded."
        axes = a.Axis("Order of recording", 0, 50), self.against_fit().y
        return a.plot(alt, *axes, a.Guide(y=0), a.Curve(points), a.Points(points))


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Plots:
    mirrored = difficulty != "easy" and draw.chance(0.5)
    return Plots(fault=draw.choice(FAULTS), scatter=draw.integer(0, 99_999), mirrored=int(mirrored))


FAMILY = a.Family(title="Residual plots", settings="pairs", forms=[_which_plot.FORM, _marked_points.FORM])


def misread(g: Plots, trap: str) -> list[a.Wrong]:
    """Each option is named for the fault that it answers."""
    if g.fault == "none":
        return [a.Wrong("noise-as-pattern", other) for other in FAULTS[1:]]
    missed = a.Wrong("pattern-misread", "none", "missing the pattern")
    return [missed, *(a.Wrong(trap, other) for other in FAULTS[1:] if other != g.fault)]


@FAMILY.part
def fault(g: Plots) -> a.Answer:
    return a.choice(g.fault, FAULTS, *misread(g, "pattern-misread"))


@FAMILY.part(follows=["fault"])
def remedy(g: Plots) -> a.Answer:
    return a.choice(g.fault, FAULTS, *misread(g, "remedy-mismatched"))


@FAMILY.part(follows=["fault", "remedy"])
def harm(g: Plots) -> a.Answer:
    return a.choice(g.fault, FAULTS, *misread(g, "assumption-misplaced"))
