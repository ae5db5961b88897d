"""Choosing a model's size by the one-standard-error rule."""

from examsmith import authoring as a

TIE = "models with different standard errors tie for the least error"


class Sizes(a.Givens):
    cv_errors: a.Numbers = a.given("The errors of models with 1, 2, ... predictors", at_least=0, size=(2, 20))
    standard_errors: a.Numbers = a.given("The standard errors of cv_errors", at_least=0, size="cv_errors")

    def derive(self) -> None:
        self.models = list(zip(self.cv_errors, self.standard_errors, strict=True))
        # One for each model that has the least error, ascending.
        self.limits = sorted(error + margin for error, margin in self.models if error == min(self.cv_errors))

    def within(self, limit: a.Fraction) -> list[int]:
        return [size for size, error in enumerate(self.cv_errors, 1) if error <= limit]


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Sizes:
    size = draw.length("cv_errors", {"easy": 7, "medium": 8, "hard": 9}[difficulty])
    # The answer first, so that no size is likelier than another.
    chosen, least = draw.integer(1, max(1, size - 2)), draw.decimal(12, 40, 0.1)
    best = min(chosen + draw.choice((0, 1, 1, 2, 2, 3)), max(1, size - 1))
    margins = draw.numbers(size, 0.8, 2.6, 0.1)
    # The error falls to its least, and rises more slowly after it.
    margin, tenth = margins[best - 1], a.Fraction("0.1")
    falling = draw.numbers(best - chosen, tenth, margin - tenth, tenth, distinct=True)
    falling += draw.numbers(chosen - 1, margin + tenth, margin + chosen, tenth, distinct=True)
    rising = draw.numbers(size - best, 0.1, size - best, 0.1, distinct=True)
    errors = tuple(least + gap for gap in (*falling[::-1], a.Fraction(0), *rising))
    draw.insist(least + margin not in errors)
    return Sizes(cv_errors=errors, standard_errors=margins)


FORM = a.Form(settings="studies")


@FORM.part(unless=TIE, exam=False)
def limit(g: Sizes) -> a.Answer:
    least, widest = min(g.cv_errors), max(g.standard_errors)
    possible = (max(0, least - widest), max(g.cv_errors) + widest if widest else None)
    value = g.limits[0] if g.limits[0] == g.limits[-1] else None
    return a.number(value, a.Wrong("limit-below", 2 * least - g.limits[0]), within=possible)


@FORM.part(unless=TIE, follows=["limit"])
def one_se(g: Sizes) -> a.Answer:
    least, within = min(g.cv_errors), g.within(g.limits[0])
    lenient = next(size for size, (error, margin) in enumerate(g.models, 1) if error <= least + margin)
    return a.count(
        within[0] if within[0] == g.within(g.limits[-1])[0] else None,
        a.Wrong("lowest-error", g.cv_errors.index(least) + 1),
        a.Wrong("own-standard-error", lenient),
        a.Wrong("largest-within", within[-1] if g.cv_errors[within[-1] - 1] > least else None),
        within=(1, len(g.cv_errors)),
    )
