"""residual-plots in reverse: finding the plot that shows a fault."""

from examsmith import authoring as a
from examsmith.families.regression import _patterns

NUMERALS = ("I", "II", "III", "IV", "V")
PATTERNS: dict[str, tuple[_patterns.Fault, bool]] = {
    "sound": ("none", False),
    "curve": ("curve", False),
    "widening": ("spread", False),
    "narrowing": ("spread", True),
    "outlier": ("outlier", False),
}


class Panels(a.Givens):
    order: a.Wholes = a.given(
        "The plot, from 1, of: " + ", ".join(PATTERNS), at_least=1, at_most=5, size=5, must="differ"
    )
    scatter: int = a.given("Picks the noise", at_least=0)

    def derive(self) -> None:
        self.numerals = {
            pattern: NUMERALS[place - 1] for pattern, place in zip(PATTERNS, self.order, strict=True)
        }

    def plots(self) -> a.Figure:
        figures = []
        for place, (fault, mirrored) in sorted(zip(self.order, PATTERNS.values(), strict=True)):
            cases = _patterns.residuals(fault, self.scatter + place, mirrored)
            figures.append(a.residual_plot(cases.fitted, cases.values))
        return a.panels("Five plots of residuals against fitted values.", figures, NUMERALS)


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Panels:
    return Panels(order=tuple(draw.shuffled(range(1, 6))), scatter=draw.integer(0, 99_999))


FORM = a.Form(settings="models")


@FORM.part(each=["sound", "curve", "widening", "outlier"])
def plot(g: Panels, pattern: str) -> a.Answer:
    trap = "pattern-misread" if pattern in ("sound", "outlier") else "remedy-mismatched"
    others = [other for other in PATTERNS if other != pattern]
    wrongs = [a.Wrong("noise-as-pattern" if one == "sound" else trap, g.numerals[one]) for one in others]
    options = {numeral: f"Plot {numeral}" for numeral in NUMERALS}
    return a.choice(g.numerals[pattern], options, *wrongs, shuffle=False)
