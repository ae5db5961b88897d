"""Tables laid out as R prints them, with chosen cells left blank. Families know this module as `r`.

A blank is (row, column), both counted from 0, or the name of a figure under the table. Summaries start at
"Coefficients:". Significance stars are left out, as with `options(show.signif.stars = FALSE)`, since they
would give a blanked p-value away.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import accumulate
from typing import Any, SupportsFloat

from examsmith.authoring.algebra import squares as sum_of_squares
from examsmith.authoring.exact import rounded
from examsmith.authoring.r_caret import confusion_matrix
from examsmith.authoring.r_numbers import BLANK, estimates, number, numbers, p_values, statistics, sums
from examsmith.authoring.tabulated import Phi, f_cdf

__all__ = [
    "BLANK",
    "anova",
    "anova_of_models",
    "coefficients",
    "confusion_matrix",
    "estimates",
    "glm_summary",
    "lm_summary",
    "matrix",
    "number",
    "numbers",
    "p_values",
    "prcomp_summary",
]

WIDTH = 80
Blanks = Collection[tuple[int, int] | str]
Values = Sequence[SupportsFloat]


def _f_tail(statistic: float, top: int, bottom: int) -> float:
    """As the lower tail of the reciprocal, which keeps the digits of a tiny p-value."""
    return float(f_cdf(1 / statistic, bottom, top)) if statistic > 0 else 1.0


def _two_sided(statistic: float, df: int | None) -> float:
    return _f_tail(statistic**2, 1, df) if df else 2 * float(Phi(-abs(statistic)))


def _grid(rows: Sequence[str], columns: Mapping[str, Sequence[str]], blanks: Blanks) -> str:
    """Columns that would pass the console's width continue in a block below."""
    labels = [label.ljust(max(map(len, rows))) for label in ("", *rows)]
    blocks = [labels]
    for place, (name, texts) in enumerate(columns.items()):
        width = max(map(len, (name, *texts)))
        cells = [name, *("_" * width if (row, place) in blanks else text for row, text in enumerate(texts))]
        if len(blocks[-1][0]) + 1 + width >= WIDTH:
            blocks.append(labels)
        blocks[-1] = [f"{line} {cell:>{width}}" for line, cell in zip(blocks[-1], cells, strict=True)]
    return "\n".join(line.rstrip() for block in blocks for line in block)


def _hiding(blanks: Blanks) -> Callable[[str, object], object]:
    return lambda name, shown: BLANK if name in blanks else shown


def matrix(rows: Sequence[str], columns: Mapping[str, Values], blanks: Blanks = ()) -> str:
    """print(m, digits = 4)."""
    return _grid(rows, {name: numbers(values) for name, values in columns.items()}, blanks)


def prcomp_summary(sdev: Sequence[Any], blanks: Blanks = ()) -> str:
    """summary(prcomp(...)), from the components' standard deviations in any order."""
    ranked, whole = sorted(sdev, reverse=True), sum_of_squares(sdev)
    shares = [sd**2 / whole for sd in ranked]
    figures = enumerate(zip(ranked, shares, accumulate(shares), strict=True), 1)
    columns = {f"PC{j}": (sd, rounded(own, 5), rounded(kept, 5)) for j, (sd, own, kept) in figures}
    rows = ("Standard deviation", "Proportion of Variance", "Cumulative Proportion")
    return "Importance of components:\n" + matrix(rows, columns, blanks)


def coefficients(
    names: Sequence[str], values: Values, errors: Values, df: int | None = None, blanks: Blanks = ()
) -> str:
    """The table of a summary: t tests on `df` degrees of freedom, or z tests without them."""
    ratios = [float(value) / float(error) for value, error in zip(values, errors, strict=True)]
    texts, letter = estimates([*values, *errors]), "t" if df else "z"
    columns = {
        "Estimate": texts[: len(names)],
        "Std. Error": texts[len(names) :],
        f"{letter} value": statistics(ratios),
        f"Pr(>|{letter}|)": p_values((_two_sided(ratio, df) for ratio in ratios), 3),
    }
    return "Coefficients:\n" + _grid(names, columns, blanks)


def lm_summary(
    names: Sequence[str],
    values: Values,
    errors: Values,
    *,
    df: int,
    rse: SupportsFloat,
    r2: SupportsFloat,
    blanks: Blanks = (),
) -> str:
    """summary(lm(...)), intercept first. Named blanks: rse, df, r2, adjusted_r2, f_statistic, p_value."""
    slopes, left, show = len(names) - 1, 1 - float(r2), _hiding(blanks)
    f = (1 - left) / slopes / (left / df)
    return (
        f"{coefficients(names, values, errors, df, blanks)}\n\n"
        f"Residual standard error: {show('rse', number(float(f'{float(rse):.4g}')))} "
        f"on {show('df', df)} degrees of freedom\n"
        f"Multiple R-squared:  {show('r2', f'{1 - left:5.4g}')},    "
        f"Adjusted R-squared:  {show('adjusted_r2', f'{1 - left * (df + slopes) / df:5.4g}')}\n"
        f"F-statistic: {show('f_statistic', f'{f:5.4g}')} on {slopes} and {show('df', df)} DF,  "
        f"p-value: {show('p_value', p_values([_f_tail(f, slopes, df)])[0])}"
    )


def glm_summary(
    names: Sequence[str],
    values: Values,
    errors: Values,
    *,
    family: str,
    n: int,
    null_deviance: SupportsFloat,
    deviance: SupportsFloat,
    aic: SupportsFloat | None = None,
    dispersion: SupportsFloat | None = None,
    blanks: Blanks = (),
) -> str:
    """summary(glm(...)), intercept first. An estimated `dispersion` turns the z tests into t tests.

    Named blanks: dispersion, null_deviance, null_df, deviance, df, aic.
    """
    df, show = n - len(names), _hiding(blanks)
    null, residual = numbers([null_deviance, deviance], 5)
    width = max(len(null), len(residual))
    scale = number(1 if dispersion is None else dispersion, 7)
    lines = [
        coefficients(names, values, errors, None if dispersion is None else df, blanks),
        f"\n(Dispersion parameter for {family} family taken to be {show('dispersion', scale)})\n",
        f"    Null deviance: {show('null_deviance', null):>{width}}  "
        f"on {show('null_df', n - 1)}  degrees of freedom",
        f"Residual deviance: {show('deviance', residual):>{width}}  "
        f"on {show('df', df):>{len(str(n - 1))}}  degrees of freedom",
    ]
    return "\n".join(lines if aic is None else [*lines, f"AIC: {show('aic', number(aic, 5))}"])


def anova(
    response: str, terms: Sequence[str], dfs: Sequence[int], squares: Values, blanks: Blanks = ()
) -> str:
    """anova(fit): `dfs` and `squares` hold each term's entry in turn, and then the residuals'."""
    means = [float(square) / df for square, df in zip(squares, dfs, strict=True)]
    ratios = [mean / means[-1] for mean in means[:-1]]
    tails = [_f_tail(ratio, df, dfs[-1]) for ratio, df in zip(ratios, dfs, strict=False)]
    columns = {
        "Df": numbers(dfs, 5),
        "Sum Sq": sums(squares),
        "Mean Sq": sums(means),
        "F value": [*statistics(ratios, 5), ""],
        "Pr(>F)": [*p_values(tails), ""],
    }
    table = _grid([*terms, "Residuals"], columns, blanks)
    return f"Analysis of Variance Table\n\nResponse: {response}\n{table}"


def anova_of_models(formulas: Sequence[str], dfs: Sequence[int], rss: Values, blanks: Blanks = ()) -> str:
    """anova(small, ..., large) for nested linear models, from each one's residual df and RSS."""
    steps = range(1, len(formulas))
    added = [dfs[step - 1] - dfs[step] for step in steps]
    gains = [float(rss[step - 1]) - float(rss[step]) for step in steps]
    ratios = [gain / df / (float(rss[-1]) / dfs[-1]) for gain, df in zip(gains, added, strict=True)]
    tails = [_f_tail(ratio, df, dfs[-1]) for ratio, df in zip(ratios, added, strict=True)]
    columns = {
        "Res.Df": numbers(dfs, 5),
        "RSS": sums(rss),
        "Df": ["", *numbers(added, 5)],
        "Sum of Sq": ["", *sums(gains)],
        "F": ["", *statistics(ratios, 5)],
        "Pr(>F)": ["", *p_values(tails)],
    }
    models = [f"Model {place}: {formula}" for place, formula in enumerate(formulas, 1)]
    table = _grid([str(place + 1) for place in range(len(formulas))], columns, blanks)
    return "\n".join(["Analysis of Variance Table\n", *models, table])
