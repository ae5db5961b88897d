"""The F test of a reduced linear model against a full one."""

import math
from typing import Any

from examsmith import authoring as a
from examsmith.families.regression import _fits


class Nested(a.Givens):
    rss_reduced: a.Fraction = a.given("The reduced model's residual sum of squares", above=0)
    rss_full: a.Fraction = a.given("The full model's", above=0)
    q: int = a.given("The number of coefficients tested", at_least=1, at_most=1000)
    df_full: int = a.given("The full model's residual degrees of freedom", at_least=1, at_most=10**6)
    kept: int = a.given("The number of predictors in the reduced model", default=1, at_least=0)
    target: a.Fraction | None = a.given("Another value of F, to solve for the RSS", default=None, above=0)

    def validate(self) -> None:
        a.require(self.gain >= 0, "rss_full", "cannot exceed rss_reduced, since the models are nested")

    def derive(self) -> None:
        self.gain = self.rss_reduced - self.rss_full
        self.p = self.kept + self.q
        self.n = self.df_full + self.p + 1

    @property
    def f(self) -> a.Fraction:
        return self.gain / self.q / (self.rss_full / self.df_full)

    @property
    def critical(self) -> Any:
        return a.f_quantile(a.Fraction("0.95"), self.q, self.df_full)

    @property
    def gains(self) -> list[Any]:
        """The tested terms' sums of squares, as a sequential table shares them out."""
        later = [self.gain // (self.q + step) for step in range(1, self.q)]
        return [self.gain - sum(later), *later]

    def compared(self, response: str, terms: list[str]) -> str:
        formulas = [f"{response} ~ {' + '.join(terms[:size]) or 1}" for size in (self.kept, self.p)]
        dfs, blanks = [self.df_full + self.q, self.df_full], [(1, column) for column in range(2, 6)]
        return a.r.anova_of_models(formulas, dfs, [self.rss_reduced, self.rss_full], blanks)

    def in_sequence(self, response: str, terms: list[str]) -> str:
        sums = [*(self.rss_reduced // (term + 2) for term in range(self.kept)), *self.gains, self.rss_full]
        blanks = [(row, column) for row in range(self.p) for column in (2, 3, 4)]
        return a.r.anova(
            response, terms[: self.p], [1] * self.p + [self.df_full], sums, [*blanks, (self.p, 2)]
        )


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Nested:
    q = draw.given("q", draw.shape("q", (1, 2, 3) if difficulty == "easy" else (2, 3, 4)))
    df = draw.choice((*range(12, 31), 40, 50, 60), name="df_full")
    growth = 1 + draw.decimal(0.6, 6.2, 0.1) * q / df
    full = draw.decimal(600, 3000, 20, name="rss_full")
    if reduced := draw.given("rss_reduced"):
        full = draw.given("rss_full", a.significant(reduced / growth, 4))
    kept = draw.shape("kept", (0, 1, 2) if difficulty == "easy" else (1, 2))
    reduced, target = reduced or math.ceil(full * growth / 10) * 10, draw.decimal(7, 12, 0.5)
    g = Nested(rss_reduced=reduced, rss_full=full, q=q, df_full=df, kept=kept, target=target)
    draw.prefer(abs(g.f - float(g.critical)) > 0.1)
    return g


def from_table(*columns: a.Numbers) -> dict[str, Any]:
    """The reduced model keeps the first predictor."""
    *predictors, y = columns
    reduced, full = a.least_squares(predictors[:1], y).rss, a.least_squares(predictors, y).rss
    q, df = len(predictors) - 1, len(y) - len(columns)
    return {"rss_reduced": reduced, "rss_full": full, "q": q, "df_full": df, "kept": 1}


FAMILY = a.Family(
    title="Comparing nested regressions", settings="models", data=_fits.table(from_table, least=3)
)


@FAMILY.part
def f_statistic(g: Nested) -> a.Answer:
    df = g.df_full + g.q
    return a.magnitude(
        g.f,
        a.Wrong("reduced-below", g.f * g.rss_full / g.rss_reduced, "putting the reduced model's RSS below"),
        a.Wrong("q-dropped", g.f * g.q),
        a.Wrong("wrong-df", g.f * df / g.df_full, f"using the reduced model's {df} degrees of freedom"),
        a.Wrong("sums-for-mean-squares", g.gain / g.rss_full, "ignoring the degrees of freedom"),
    )


@FAMILY.part(chapter=0)
def partial_r2(g: Nested) -> a.Answer:
    return a.proportion(
        g.gain / g.rss_reduced,
        a.Wrong("reduced-below", g.gain / g.rss_full, "putting the full model's RSS below"),
        a.Wrong("unexplained-share", g.rss_full / g.rss_reduced, "giving the share that is left"),
    )


@FAMILY.part(exam=False, when=lambda g: g.q <= 6, unless="the F table has no entry for this q")
def decision(g: Nested) -> a.Answer:
    right, other = ("reject", "keep") if g.critical < g.f else ("keep", "reject")
    undivided = a.Wrong("q-dropped", "reject" if g.critical < g.f * g.q else None)
    mistake = undivided if undivided.value == other else a.Wrong("p-value-reversed", other)
    return a.choice(right, ["reject", "keep"], mistake, follows=["f_statistic"], tables=["f"])


@FAMILY.part(needs=["target"], exam=False)
def full_rss(g: Nested) -> a.Answer:
    assert g.target is not None
    growth, df = g.q * g.target / g.df_full, g.df_full + g.q
    return a.number(
        g.rss_reduced / (1 + growth),
        a.Wrong("reduced-below", g.rss_reduced * (1 - growth) if growth < 1 else None),
        a.Wrong("q-dropped", g.rss_reduced / (1 + growth / g.q)),
        a.Wrong("wrong-df", g.rss_reduced / (1 + g.q * g.target / df), f"using {df} degrees of freedom"),
        within=(0, g.rss_reduced),
    )
