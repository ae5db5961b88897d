"""k-fold cross-validation. Other forms: leave-one-out, the one-standard-error rule and the bootstrap."""

from examsmith import authoring as a
from examsmith.families.resampling import _inclusion, _leave_one_out, _one_standard_error


class Folds(a.Givens):
    fold_sse: a.Numbers = a.given("Each held-out fold's sum of squared errors", at_least=0, size=(2, 20))
    fold_size: int = a.given("The observations in each fold", at_least=1)

    def derive(self) -> None:
        self.errors = [total / self.fold_size for total in self.fold_sse]
        self.departures = [departure**2 for departure in a.centred(self.errors)]


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Folds:
    folds = draw.shape("folds", (3, 4) if difficulty == "easy" else (5,))
    size, level = draw.choice((10, 20, 25, 40, 50), name="fold_size"), draw.integer(10, 40)
    errors = draw.numbers(folds, level - 6, level + 6)
    draw.insist(sum(errors) % folds == 0 and len(set(errors)) > 2)
    return Folds(fold_sse=tuple(size * error for error in errors), fold_size=size)


FAMILY = a.Family(
    title="Resampling",
    settings="studies",
    forms=[_leave_one_out.FORM, _one_standard_error.FORM, _inclusion.FORM],
)


@FAMILY.part
def k_fold(g: Folds) -> a.Answer:
    sums, best = a.Wrong("sums-averaged", a.mean(g.fold_sse)), a.Wrong("best-fold", min(g.errors))
    return a.magnitude(a.mean(g.errors), sums, best)


@FAMILY.part(follows=["k_fold"])
def standard_error(g: Folds) -> a.Answer:
    k, spread = len(g.errors), a.variance(g.errors)
    sd = a.sqrt(float(spread))
    return a.magnitude(
        a.sqrt(spread / k),
        a.Wrong("sd-for-se", sd),
        a.Wrong("divisor-n", sd * (k - 1) ** 0.5 / k, f"taking the variance with divisor {k}"),
        a.Wrong("sums-averaged", g.fold_size * sd / k**0.5),
    )
