"""Exact statistics and linear algebra. Floats give floats, so a trap can use the same calls."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import chain
from typing import Any, TypeVar

from examsmith.authoring.exact import ratio, sqrt

T = TypeVar("T")
Rows = Sequence[Sequence[Any]]
_RATIONAL = frozenset({int, Fraction})


def _over_one_denominator(ratios: Sequence[tuple[int, int]]) -> Fraction:
    """Their sum. Fractions would be reduced after each term, which is several times slower."""
    common = math.lcm(*[bottom for _, bottom in ratios])
    return Fraction(sum([top * (common // bottom) for top, bottom in ratios]), common)


def total(values: Iterable[Any]) -> Any:
    terms = list(values)
    if _RATIONAL.issuperset(map(type, terms)):
        return _over_one_denominator([term.as_integer_ratio() for term in terms])
    return sum(terms, Fraction(0))


def mean(values: Iterable[Any]) -> Any:
    entries = list(values)
    return total(entries) / len(entries)


def centred(values: Sequence[Any]) -> tuple[Any, ...]:
    centre = mean(values)
    return tuple(value - centre for value in values)


def differences(left: Iterable[Any], right: Iterable[Any]) -> tuple[Any, ...]:
    return tuple(a - b for a, b in zip(left, right, strict=True))


def dot(left: Iterable[Any], right: Iterable[Any]) -> Any:
    pairs = list(zip(left, right, strict=True))
    if _RATIONAL.issuperset(map(type, chain(*pairs))):
        return _over_one_denominator(
            [(a.numerator * b.numerator, a.denominator * b.denominator) for a, b in pairs]
        )
    return total(a * b for a, b in pairs)


def squares(values: Iterable[Any]) -> Any:
    """The sum of squares."""
    entries = list(values)
    return dot(entries, entries)


def covariance(left: Sequence[Any], right: Sequence[Any], divisor: int | None = None) -> Any:
    """With divisor n − 1, unless another is given."""
    return ratio(dot(centred(left), centred(right)), len(left) - 1 if divisor is None else divisor)


def variance(values: Sequence[Any], divisor: int | None = None) -> Any:
    return covariance(values, values, divisor)


def factor_covariance(own: Sequence[Any], *factors: tuple[Any, Sequence[Any]]) -> tuple[tuple[Any, ...], ...]:
    """Of variables that have variances of their `own`, and share factors: each (variance, weights)."""
    span = range(len(own))
    return tuple(
        tuple(own[i] * (i == j) + total(size * w[i] * w[j] for size, w in factors) for j in span)
        for i in span
    )


def transposed(rows: Rows) -> tuple[tuple[Any, ...], ...]:
    return tuple(zip(*rows, strict=True))


def times(rows: Rows, vector: Sequence[Any]) -> tuple[Any, ...]:
    """A matrix times a vector."""
    return tuple(dot(row, vector) for row in rows)


def diagonal(rows: Rows) -> tuple[Any, ...]:
    return tuple(row[place] for place, row in enumerate(rows))


def centroid(points: Rows) -> tuple[Any, ...]:
    return tuple(map(mean, transposed(points)))


def squared_distance(left: Iterable[Any], right: Iterable[Any]) -> Any:
    return squares(differences(left, right))


def unit(vector: Sequence[Any]) -> tuple[Any, ...]:
    """The same direction, with length 1."""
    length = sqrt(squares(vector))
    return tuple(entry / length for entry in vector)


def simplest(vector: Sequence[Any]) -> tuple[Any, ...]:
    """The same direction with its first non-zero entry positive, and in lowest whole numbers if rational."""
    scale = Fraction(1 if next(entry for entry in vector if entry != 0) > 0 else -1)
    if all(isinstance(entry, int | Fraction) for entry in vector):
        scale *= math.lcm(*(entry.denominator for entry in vector))
        scale /= math.gcd(*(entry.numerator for entry in vector))
    return tuple(entry * scale for entry in vector)


def grouped(values: Iterable[T], labels: Iterable[Any]) -> dict[Any, list[T]]:
    """The values that have each label, in the order of the labels."""
    groups: dict[Any, list[T]] = {}
    for value, label in zip(values, labels, strict=True):
        groups.setdefault(label, []).append(value)
    return {label: groups[label] for label in sorted(groups)}


def least(labels: Sequence[T], scores: Iterable[Any], tie: T | None = None) -> T | None:
    """The label with the lowest score, or `tie` if it is shared. A score of None is out of the running."""
    running = [(label, score) for label, score in zip(labels, scores, strict=True) if score is not None]
    lowest = min((score for _, score in running), default=None)
    winners = [label for label, score in running if score == lowest]
    return winners[0] if len(winners) == 1 else tie


def _reduced(rows: Rows) -> tuple[Fraction, list[list[Fraction]]]:
    """Gauss-Jordan elimination of the leading square, and its determinant. Importing sympy costs far more."""
    table, product = [list(map(Fraction, row)) for row in rows], Fraction(1)
    for column in range(len(table)):
        below = next((place for place in range(column, len(table)) if table[place][column]), None)
        if below is None:
            return Fraction(0), table
        table[column], table[below] = table[below], table[column]
        pivot = table[column][column]
        product *= pivot if below == column else -pivot
        lead = table[column] = [entry / pivot for entry in table[column]]
        for place, row in enumerate(table):
            if place != column and row[column]:
                table[place] = [entry - row[column] * other for entry, other in zip(row, lead, strict=True)]
    return product, table


def _square(rows: Rows) -> Rows:
    if any(len(row) != len(rows) for row in rows):
        raise ValueError("the matrix must be square")
    return rows


def determinant(rows: Rows) -> Fraction:
    """Of a rational matrix."""
    return _reduced(_square(rows))[0]


def inverse(rows: Rows) -> tuple[tuple[Fraction, ...], ...] | None:
    """Of a rational matrix; None if it is singular."""
    span = range(len(_square(rows)))
    product, table = _reduced([[*rows[i], *(int(i == j) for j in span)] for i in span])
    return tuple(tuple(row[len(rows) :]) for row in table) if product else None


def solve(rows: Rows, targets: Sequence[Any]) -> tuple[Fraction, ...] | None:
    """The x for which `times(rows, x)` is the targets; None if the rational matrix is singular."""
    product, table = _reduced([[*row, target] for row, target in zip(_square(rows), targets, strict=True)])
    return tuple(row[-1] for row in table) if product else None


def rational_eigenvalues(rows: Rows) -> list[Fraction]:
    """Those of a rational matrix's eigenvalues that are rational, each once, in ascending order."""
    from sympy import QQ
    from sympy.polys.matrices import DomainMatrix

    entries = [[QQ(entry.numerator, entry.denominator) for entry in row] for row in rows]
    matrix = DomainMatrix(entries, (len(rows), len(rows[0])), QQ)
    factors = (factor for factor, _ in matrix.charpoly_factor_list())
    roots = (-factor[1] / factor[0] for factor in factors if len(factor) == 2)
    return sorted(Fraction(int(root.numerator), int(root.denominator)) for root in roots)
