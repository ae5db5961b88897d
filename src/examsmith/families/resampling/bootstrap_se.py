"""The bootstrap's standard error, from its estimates or from the samples themselves."""

from statistics import median

from examsmith import authoring as a


class Replicates(a.Givens):
    replicates: a.Numbers = a.given("The estimate from each bootstrap sample", size=(2, 100))
    estimate: a.Fraction = a.given("The estimate from the original data")


class Resamples(a.Givens):
    original: a.Numbers = a.given("The observations whose median is estimated", size=(3, 15))
    resamples: a.Matrix = a.given("The bootstrap samples, a row each", size=(2, 12), columns="original")

    def validate(self) -> None:
        is_drawn = all(set(row) <= set(self.original) for row in self.resamples)
        a.require(is_drawn, "resamples", "may hold only values of original")

    def derive(self) -> None:
        self.replicates = tuple(median(row) for row in self.resamples)
        self.estimate = median(self.original)


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Replicates:
    size, level = draw.shape("size", (4, 5) if difficulty == "easy" else (10, 20, 25)), draw.integer(15, 60)
    reach = draw.integer(3, 9)
    replicates = draw.numbers(size, level - reach, level + reach, name="replicates")
    draw.prefer(len(set(replicates)) > 2)
    # A quantile's bootstrap estimates fall on the same grid as the original one, and on both sides of it.
    estimate = draw.choice(sorted(set(replicates))[1:-1] or replicates)
    draw.prefer(0 < abs(a.mean(replicates) - estimate) < reach / 3)
    return Replicates(replicates=replicates, estimate=estimate)


def resample(draw: a.Draw, difficulty: a.Difficulty) -> Resamples:
    a.require("original" in draw.pinned or not draw.pinned, "original", "must be set with resamples")
    original = draw.numbers(5, 8, 45, distinct=True, name="original")
    rows = [[draw.choice(original) for _ in original] for _ in range(5)]
    drawn = Resamples(original=original, resamples=draw.given("resamples", rows))
    draw.insist(len(set(drawn.replicates)) > 2)
    return drawn


FORM = a.Form(
    sample=resample,
    settings="studies",
    template="bootstrap-se.md.j2",
    asks={"hard": ["standard_error bias", "standard_error upper_limit"]},
    data=a.Data(givens=["original"], names=["response"], rows=(5, 7), neutral={"cases": "cases"}),
)
FAMILY = a.Family(
    title="The bootstrap's standard error",
    area="",
    settings="studies",
    asks={"easy": ["standard_error bias"], "medium": ["standard_error upper_limit"]},
    forms=[FORM],
)


def _mistaken_errors(g: Replicates | Resamples) -> list[a.Wrong]:
    size, variance = len(g.replicates), float(a.variance(g.replicates))
    about_estimate = a.squares(value - g.estimate for value in g.replicates) / (size - 1)
    wrongs = [
        a.Wrong("replicates-as-sample", a.sqrt(variance / size)),
        a.Wrong(
            "divisor-n", a.sqrt(variance * (size - 1) / size), f"dividing by {size} instead of {size - 1}"
        ),
        a.Wrong("variance-for-se", variance),
        a.Wrong(
            "bootstrap-centre", a.sqrt(float(about_estimate)), "measuring spread from the original estimate"
        ),
    ]
    if isinstance(g, Resamples):
        wrongs.append(a.Wrong("other-statistic", a.sqrt(float(a.variance(list(map(a.mean, g.resamples)))))))
    return wrongs


@FAMILY.part
@FORM.part
def standard_error(g: Replicates | Resamples) -> a.Answer:
    return a.magnitude(a.sqrt(a.variance(g.replicates)), *_mistaken_errors(g))


@FAMILY.part
@FORM.part
def bias(g: Replicates | Resamples) -> a.Answer:
    value = a.mean(g.replicates) - g.estimate
    return a.number(value, a.Wrong("wrong-sign", -value))


@FAMILY.part
@FORM.part
def upper_limit(g: Replicates | Resamples) -> a.Answer:
    error = standard_error(g).value
    margin = 2 * float(error)
    return a.number(
        g.estimate + 2 * error,
        a.Wrong("replicates-as-sample", g.estimate + margin / len(g.replicates) ** 0.5),
        a.Wrong(
            "bootstrap-centre", a.mean(g.replicates) + margin, "centring on the bootstrap estimates' mean"
        ),
        a.Wrong("no-multiplier", g.estimate + margin / 2),
        follows=["standard_error"],
    )
