"""Solving for the four cells of a confusion matrix from three of its rates."""

from collections.abc import Mapping, Sequence

from examsmith.authoring import Exact, Fraction, ratio, rounded
from examsmith.families.confusion._table import Table

# Each rate is the sum of some cells over the sum of others.
SUMS = {
    "sensitivity": (("tp",), ("tp", "fn")),
    "prevalence": (("tp", "fn"), Table._fields),
    "specificity": (("tn",), ("tn", "fp")),
    "precision": (("tp",), ("tp", "fp")),
    "accuracy": (("tp", "tn"), Table._fields),
    "npv": (("tn",), ("tn", "fn")),
}


def terms(table: Table, name: str) -> list[Exact]:
    """A rate's numerator and denominator."""
    return [sum(getattr(table, cell) for cell in cells) for cells in SUMS[name]]


def measure(table: Table, name: str) -> Exact:
    return ratio(*terms(table, name))


def _determinant(rows: Sequence[Sequence[int]]) -> int:
    (a, b, c), (d, e, f), (g, h, i) = rows
    return a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g)


def rebuild(total: int, rates: Mapping[str, Fraction]) -> Table | None:
    """The table with these three rates, by Cramer's rule. None unless they fix exactly one."""
    rows = [
        [
            rate.denominator * (cell in SUMS[name][0]) - rate.numerator * (cell in SUMS[name][1])
            for cell in Table._fields
        ]
        for name, rate in rates.items()
    ]
    weights = [(-1) ** i * _determinant([row[:i] + row[i + 1 :] for row in rows]) for i in range(4)]
    return Table(*(Fraction(total * weight, sum(weights)) for weight in weights)) if sum(weights) else None


def before_rounding(solved: Table, rates: Mapping[str, Fraction]) -> Table | None:
    """The whole counts close to `solved`, if each rate is theirs rounded to two or more decimals."""
    near = Table(*(Fraction(round(cell)) for cell in solved))
    if any(4 * abs(a - b) >= 1 for a, b in zip(near, solved, strict=True)):
        return None
    for name, rate in rates.items():
        value = measure(near, name)
        if value is None or rate not in (value, *(rounded(value, places) for places in range(2, 9))):
            return None
    return near
