"""Resampling, in four forms: k folds, leave-one-out, the one-standard-error rule and the bootstrap."""

import math
from functools import cached_property
from statistics import mean, variance
from typing import Any, NamedTuple

from examsmith import authoring as a
from examsmith.families.resampling import _leave_one_out, _one_standard_error
from examsmith.families.resampling._traps import TRAPS


class Setting(NamedTuple):
    response: str
    predictor: str
    cases: str


SETTINGS = (
    Setting("repair cost", "vehicle age", "claims"),
    Setting("days to settlement", "the number of documents", "claims"),
    Setting("yearly claim count", "fleet size (in tens of vehicles)", "fleets"),
    Setting("days to recovery", "length of stay", "patients"),
    Setting("weekly sales", "the number of agents", "branches"),
    Setting("maintenance cost", "roof age", "buildings"),
)


class Form(NamedTuple):
    """A pair of givens, and the pair of parts that they answer."""

    givens: tuple[str, str]
    parts: tuple[str, str]


FORMS = {
    "folds": Form(("fold_sse", "fold_size"), ("k_fold", "standard_error")),
    "line": Form(("x", "y"), ("training_error", "loocv")),
    "sizes": Form(("cv_errors", "standard_errors"), ("limit", "one_se")),
    "bootstrap": Form(("n", "samples"), ("inclusion", "out_of_bag")),
}
FORMS_AT: dict[a.Difficulty, tuple[str, ...]] = {
    "easy": ("folds", "sizes", "bootstrap"),
    "medium": tuple(FORMS),
    "hard": ("line", "sizes"),
}


class Resampling(a.Givens):
    fold_sse: a.Numbers | None = a.given(
        "Each held-out fold's sum of squared errors", default=None, at_least=0, size=(2, 20)
    )
    fold_size: int | None = a.given("The observations in each fold", default=None, at_least=1)
    x: a.Numbers | None = a.given("The predictor, for leave-one-out", default=None, size=(3, 20))
    y: a.Numbers | None = a.given("The response, for leave-one-out", default=None, size=(3, 20))
    cv_errors: a.Numbers | None = a.given(
        "The errors of models with 1, 2, ... predictors", default=None, at_least=0, size=(2, 20)
    )
    standard_errors: a.Numbers | None = a.given(
        "The standard errors of cv_errors", default=None, at_least=0, size=(2, 20)
    )
    n: int | None = a.given("The observations, for the bootstrap", default=None, at_least=2, at_most=10**9)
    samples: int | None = a.given("The number of bootstrap samples", default=None, at_least=1)

    def validate(self) -> None:
        for form in FORMS.values():
            first, second = (getattr(self, name) for name in form.givens)
            names = " and ".join(form.givens)
            a.require((first is None) == (second is None), names, "must be given together")
            if isinstance(second, tuple):
                a.require(len(first) == len(second), names, "must be equally long")
        a.require(self.x is None or len(set(self.x)) > 1, "x", "needs two different values to fit a line")

    @cached_property
    def line(self) -> _leave_one_out.Line | None:
        return _leave_one_out.Line(self.x, self.y) if self.x and self.y else None


def _draw_form(draw: a.Draw, form: str, difficulty: a.Difficulty) -> dict[str, Any]:
    if form == "line":
        return _leave_one_out.sample(draw)
    if form == "sizes":
        return _one_standard_error.sample(draw, {"easy": 5, "medium": 6, "hard": 8}[difficulty])
    if form == "bootstrap":
        # Small enough that the chance differs visibly from its limit.
        return {
            "n": draw.integer(4, 8 if difficulty == "easy" else 20),
            "samples": draw.integer(50, 1000, 50),
        }
    folds = draw.shape("folds", (3, 4) if difficulty == "easy" else (5,))
    size, level = draw.given("fold_size", draw.choice((10, 20, 25, 40, 50))), draw.integer(10, 40)
    errors = [level + draw.integer(-6, 6) for _ in range(folds)]
    draw.insist(sum(errors) % folds == 0 and len(set(errors)) > 2)
    return {"fold_sse": [size * error for error in errors], "fold_size": size}


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Resampling:
    forms = [name for name, form in FORMS.items() if any(given in draw.pinned for given in form.givens)]
    drawn: dict[str, Any] = {}
    for form in forms or [draw.shape("form", FORMS_AT[difficulty])]:
        drawn |= _draw_form(draw, form, difficulty)
    return Resampling(**(drawn | dict(draw.pinned)))


def _folds(sums: a.Numbers, size: int) -> a.Answers:
    errors, k = [total / size for total in sums], len(sums)
    spread = variance(errors)
    return {
        "k_fold": a.number(
            mean(errors),
            a.Wrong("sums-averaged", mean(sums)),
            a.Wrong("best-fold", min(errors)),
            within=(0, None),
        ),
        "standard_error": a.number(
            a.sqrt(spread / k),
            a.Wrong("sd-for-se", math.sqrt(spread)),
            a.Wrong("divisor-n", math.sqrt(spread * (k - 1)) / k, f"taking the variance with divisor {k}"),
            a.Wrong("sums-averaged", size * math.sqrt(spread / k)),
            within=(0, None),
            follows=["k_fold"],
        ),
    }


def _bootstrap(n: int, samples: int) -> a.Answers:
    missed = a.power(1 - a.Fraction(1, n), n)
    mistaken = {
        "in-for-out": 1 - math.exp(n * math.log1p(-1 / n)),
        "one-draw": 1 - 1 / n,
        "large-sample-limit": math.exp(-1),
    }
    return {
        "inclusion": a.proportion(1 - missed, *(a.Wrong(trap, 1 - out) for trap, out in mistaken.items())),
        "out_of_bag": a.number(
            samples * missed,
            *(a.Wrong(trap, samples * out) for trap, out in mistaken.items()),
            within=(0, samples),
            follows=["inclusion"],
        ),
    }


def solve(g: Resampling) -> a.Answers:
    answers = {
        part: a.undefined(f"it needs the givens {' and '.join(form.givens)}")
        for form in FORMS.values()
        for part in form.parts
    }
    if g.fold_sse and g.fold_size:
        answers |= _folds(g.fold_sse, g.fold_size)
    if g.line:
        answers |= _leave_one_out.solve(g.line)
    if g.cv_errors and g.standard_errors:
        answers |= _one_standard_error.solve(g.cv_errors, g.standard_errors)
    if g.n and g.samples:
        answers |= _bootstrap(g.n, g.samples)
    return answers


FAMILY = a.Family(
    name="cross-validation",
    topic="resampling",
    title="Resampling",
    givens=Resampling,
    sample=sample,
    solve=solve,
    parts=[part for form in FORMS.values() for part in form.parts],
    traps=TRAPS,
    asks={level: [" ".join(FORMS[form].parts) for form in forms] for level, forms in FORMS_AT.items()},
    settings=SETTINGS,
)
