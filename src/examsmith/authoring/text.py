"""Numbers as they appear in prose. Each function serves inside and outside math alike."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

from examsmith.authoring.exact import Exact, as_fraction, is_symbolic, latex, plain, rounded
from examsmith.authoring.tabulated import Tabulated
from examsmith.model.precision import fixed, typeset

# A fraction slash, which `finish` turns into a stacked fraction in math and "/" elsewhere.
_OVER = "⁄"
_RATIONAL = (int, Fraction)
_MATH = re.compile(r"(\\\(.*?\\\)|\\\[.*?\\\])", re.DOTALL)
# A bare $ or %, a comma between thousands, or a minus.
_SIGN = re.compile(r"[$%,−](?:(?<=[$%])(?<!\\.)|(?<=\d,)(?=\d{3})|(?<=−))")
_SIGN_OR_FRACTION = re.compile(rf"{_SIGN.pattern}|([\d,]*\d){_OVER}(\d+)")
_BLANK_LINES = re.compile(r"\n{3,}")
_MATH_FORMS = {"$": r"\$", "%": r"\%", ",": "{,}", "−": "-"}


@lru_cache(maxsize=8192)
def _digits(numerator: int, denominator: int, at_least: int = 0, group_from: int = 10_000) -> str:
    places = next((places for places in range(16) if 10**places % denominator == 0), None)
    if places is None:
        return f"{numerator}{_OVER}{denominator}".replace("-", "−")
    value, grouped = Fraction(numerator, denominator), abs(numerator) >= group_from * denominator
    return fixed(value, max(places, at_least) if places else 0, grouped=grouped).replace("-", "−")


def num(value: Any) -> str:
    """The value exactly: 0.64, 12,500 or 40/7. An irrational one is LaTeX, for use in math."""
    if type(value) not in _RATIONAL:
        if is_symbolic(plain(value)):
            return latex(value)
        value = as_fraction(value)
    return _digits(*value.as_integer_ratio())


def paren(value: Exact) -> str:
    """`num`, in brackets where a power or a product needs them."""
    text = num(value)
    return text if re.fullmatch(r"[\d.,]+", text) else f"({text})"


def signed(value: Exact) -> str:
    """A term after another: "+ 3" or "− 3"."""
    return f"{'−' if value < 0 else '+'} {num(abs(value))}"


def dec(value: Exact | float, places: int | None = None) -> str:
    """Rounded as a key is shown (0.7500), or to the decimals given."""
    fraction = as_fraction(value)
    return typeset(fraction) if places is None else fixed(fraction, places).replace("-", "−")


def equals(value: Exact | float, places: int | None = None) -> str:
    r"""The end of a calculation, in math: "= 0.7500" or "\approx 0.6333"."""
    # Far out in a tail, Φ is 0 or 1 to every digit that is kept, but never exactly.
    fraction = as_fraction(value)
    exact = rounded(fraction, places) == fraction and not isinstance(value, Tabulated)
    sign = "=" if exact else r"\approx"
    return f"{sign} {dec(fraction, places)}"


def result(value: Exact | float) -> str:
    r"""`equals` without trailing zeros, for a step on the way: "= 0.8" or "\approx 1.4142"."""
    fraction = as_fraction(value)
    return f"= {num(fraction)}" if rounded(fraction) == fraction else equals(value)


def pct(value: Exact | float, places: int | None = None) -> str:
    """A percentage: exact (80%, 0.125%), or rounded to the decimals given (83.33%)."""
    numerator, denominator = as_fraction(value).as_integer_ratio()
    percent = Fraction(100 * numerator, denominator)
    return (num(percent) if places is None else dec(percent, places)) + "%"


def money(value: Exact) -> str:
    """An exact amount: $3,900 or $12.50."""
    numerator, denominator = as_fraction(value).as_integer_ratio()
    return ("−$" if numerator < 0 else "$") + _digits(abs(numerator), denominator, 2, 1000)


def cents(value: Exact | float) -> str:
    """An amount rounded to the cent: $43.33."""
    return typeset(as_fraction(value), "money")


def cell(value: Any) -> Any:
    """What a template prints for a value: numbers by `num`, the rest as it is."""
    if type(value) is str:
        return value
    if value is None:
        raise ValueError("an undefined value (None) is printed")
    return num(value) if type(value) in _RATIONAL or is_symbolic(value) else value


def joined(values: Iterable[Any], separator: str = ", ") -> str:
    return separator.join([str(cell(value)) for value in values])


def listed(values: Iterable[Any], last: str = "and") -> str:
    """1, 2 and 3."""
    *most, final = values
    return f"{joined(most)} {last} {cell(final)}" if most else str(cell(final))


def vec(values: Iterable[Any]) -> str:
    return f"({joined(values)})"


def matrix(rows: Iterable[Iterable[Any]]) -> str:
    return r"\begin{pmatrix} " + r" \\ ".join(joined(row, " & ") for row in rows) + r" \end{pmatrix}"


def plural(amount: Exact, one: str, many: str = "") -> str:
    """1 claim, 3 claims."""
    return f"{num(amount)} {one if amount == 1 else many or one + 's'}"


def numbered(prefix: str, count: int) -> list[str]:
    """PC1, PC2, ..."""
    return [f"{prefix}{number}" for number in range(1, count + 1)]


def table(header: Sequence[Any], rows: Iterable[Sequence[Any]], align: str = "") -> str:
    """A Markdown table. `align` has l, c or r for each column; by default all but the first are r."""
    rules = {"l": ":--", "c": ":-:", "r": "--:"}
    lines = [header, [rules[side] for side in align or "l" + "r" * (len(header) - 1)], *rows]
    cells = [list(line) for line in lines]
    # Markdown would drop the cells past the heading's, and leave a column with none empty.
    if (longest := max(map(len, cells[2:]), default=len(header))) != len(header):
        raise ValueError(f'a table has {len(header)} headings, but rows of {longest}. An empty cell is ""')
    return "\n".join(f"| {joined(line, ' | ')} |" for line in cells)


def _in_math(match: re.Match[str]) -> str:
    return rf"\tfrac{{{match[1]}}}{{{match[2]}}}" if match.lastindex else _MATH_FORMS[match[0]]


@lru_cache(maxsize=1024)
def finish(markdown: str) -> str:
    """Write the signs that these functions leave ($, %, −, commas, fractions) as math needs them."""
    text = markdown.strip()
    if "\\" in text:
        # A search for fractions stops at every digit, and few texts have one.
        fixes, pieces = _SIGN_OR_FRACTION if _OVER in text else _SIGN, _MATH.split(text)
        pieces[1::2] = [fixes.sub(_in_math, formula) for formula in pieces[1::2]]
        text = "".join(pieces)
    return (_BLANK_LINES.sub("\n\n", text) if "\n\n\n" in text else text).replace(_OVER, "/")


_FILTERS: tuple[Any, ...] = (
    *(num, paren, signed, dec, equals, pct, money, cents),
    *(listed, vec, matrix, plural, rounded),
)
FILTERS: dict[str, Any] = {
    "frac": latex,
    "join": joined,
    "result": result,
    **{f.__name__: f for f in _FILTERS},
}
