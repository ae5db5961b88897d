import math
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from examsmith.errors import InputError
from examsmith.rendering.prose import to_html, to_latex, to_markdown, to_text, to_typst

WRITERS = [to_html, to_latex, to_markdown, to_text, to_typst]


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"\frac{0.6 + 0.1}{10}", "(0.6 + 0.1)/10"),
        (r"\frac{\lambda_1}{\lambda_1+\lambda_2}", "λ₁/(λ₁ + λ₂)"),
        (r"\frac{1}{2\sigma^2}", "1/(2σ²)"),
        (r"\frac{1}{(a+b)(c+d)}", "1/((a + b)(c + d))"),
        (r"\frac{1}{n(n-1)}", "1/(n(n − 1))"),
        (r"\frac{P(A)}{P(B)}", "P(A)/P(B)"),
        (r"\frac{-1}{-2}", "−1/(−2)"),
        (r"\tfrac12 x", "(1/2)x"),
        (r"\sqrt{2}x + \sqrt{2x}", "√2 x + √(2x)"),
        (r"e^{-x^2/2}", "e^(−x²/2)"),
        (r"x^\mathsf{T} \mathbf{S} x", "xᵀSx"),
        (r"\operatorname{Var}(X) + \ln 2", "Var(X) + ln 2"),
        (r"\$3{,}900 \approx 80%", "$3,900 ≈ 80%"),
        (r"P(Y=1 \mid x)", "P(Y = 1 | x)"),
        (r"\begin{pmatrix}1&-2\\3&4\end{pmatrix}", "(1, −2; 3, 4)"),
    ],
)
def test_formulas_read_as_unicode(tex, text):
    assert to_text(rf"\({tex}\)") == text


def test_a_displayed_matrix_is_drawn():
    assert to_text(r"\[ S = \begin{pmatrix}1&-2\\30&4\end{pmatrix} \]").split("\n") == [
        "    S = ⎛  1  −2 ⎞",
        "        ⎝ 30   4 ⎠",
    ]


def test_a_stop_after_a_matrix_sits_at_its_foot():
    assert to_text(r"\[ \begin{pmatrix}1\\3\end{pmatrix}. \]").split() == [*"⎛1⎞⎝3", "⎠."]


def _compound(inner):
    """Formulas with their values, worked out here."""
    pairs = st.tuples(inner, inner)
    return st.one_of(
        pairs.map(lambda p: (f"{p[0][0]} + {p[1][0]}", p[0][1] + p[1][1])),
        pairs.map(lambda p: (rf"({p[0][0]})\left({p[1][0]}\right)", p[0][1] * p[1][1])),
        pairs.map(lambda p: (rf"3 \times ({p[1][0]})", 3 * p[1][1])),
        pairs.map(lambda p: (rf"\frac{{{p[0][0]}}}{{{p[1][0]}}}", p[0][1] / p[1][1])),
        pairs.map(lambda p: (rf"\frac{{{p[0][0]}}}{{2}}({p[1][0]})", p[0][1] / 2 * p[1][1])),
        inner.map(lambda a: (rf"2\sqrt{{{a[0]}}}", 2 * math.sqrt(a[1]))),
        inner.map(lambda a: (rf"\left({a[0]}\right)^2", a[1] ** 2)),
    )


@settings(max_examples=150)
@given(st.recursive(st.sampled_from([("2", 2.0), ("0.5", 0.5), ("17", 17.0)]), _compound, max_leaves=6))
def test_unicode_means_the_same_number(formula):
    tex, value = formula
    python = to_text(rf"\({tex}\)").replace("×", "*").replace("²", "**2")
    python = re.sub(r"(?<=[\d)]) ?(?=[(√])", "*", python)
    python = re.sub(r"√([\d.]+)", r"√(\1)", python).replace("√", "sqrt")
    assert eval(python, {"sqrt": math.sqrt}) == pytest.approx(value)


@pytest.mark.parametrize("write", WRITERS)
@pytest.mark.parametrize(
    "tex",
    [
        r"\input{a}",
        r"\text{\input{a}}",
        r"\def\x{\input{a}} y",
        r"\text{^^5cinput{a}}",
        r"x % \input{a}",
        r"\frac{1",
        "x}{",
    ],
)
def test_what_is_not_mathematics_is_refused_by_name(write, tex):
    with pytest.raises(InputError) as refusal:
        write(rf"So \({tex}\).")
    assert tex[:5] in str(refusal.value)


def test_typst_breaks_lines_only_for_an_outermost_alignment():
    aligned = r"\begin{aligned} a &= b \\ c &= d \end{aligned}"
    assert " \\ " in to_typst(rf"\[{aligned}\]")
    assert " \\ " not in to_typst(rf"\[\left\{{ {aligned} \right.\]")


def test_deep_nesting_is_refused():
    with pytest.raises(InputError):
        to_text(r"\(" + r"\sqrt{" * 150 + "x" + "}" * 150 + r"\)")


def test_a_bar_is_drawn_as_the_overline_that_browsers_show():
    assert to_html(r"\(\bar{X}\)") == to_html(r"\(\overline{X}\)")
