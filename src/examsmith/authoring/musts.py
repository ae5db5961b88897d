"""What a given may be declared to do beyond keeping to its bounds: `must="sum to 1"`."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, pairwise
from typing import Any, Literal

from examsmith.authoring.algebra import Rows, total
from examsmith.authoring.text import finish, num

Must = Literal["vary", "differ", "ascend", "not be 0", "sum to 1", "be symmetric", "be a covariance"]
_INDEFINITE = "is not positive semi-definite:"


def _vary(values: Sequence[Any]) -> Iterator[str]:
    if len(set(values)) == 1:
        alike = "has rows that are all alike" if isinstance(values[0], tuple) else "is constant"
        yield f"{alike}, but must vary"


def _differ(values: Sequence[Any]) -> Iterator[str]:
    if len(set(values)) < len(values):
        yield "must all differ"


def _ascend(values: Sequence[Any]) -> Iterator[str]:
    if any(low >= high for low, high in pairwise(values)):
        yield "must ascend"


def _not_zero(value: Any) -> Iterator[str]:
    if not (any(value) if isinstance(value, tuple) else value):
        yield "must not be all zero" if isinstance(value, tuple) else "must not be 0"


def _sum_to_one(values: Sequence[Any]) -> Iterator[str]:
    if sum(values) != 1:
        yield f"must sum to 1, not {finish(num(total(values)))}"


def _symmetric(rows: Rows) -> Iterator[str]:
    if len(rows[0]) != len(rows):
        yield f"must be square, but it is {len(rows)} by {len(rows[0])}"
    for i, j in combinations(range(len(rows)), 2):
        if rows[i][j] != rows[j][i]:
            yield f"is not symmetric: {_place(i, j)} is {rows[i][j]}, but {_place(j, i)} is {rows[j][i]}"


def _covariance(rows: Rows) -> Iterator[str]:
    yield from _symmetric(rows)
    span = range(len(rows))
    if not any(map(any, rows)):
        yield "is all zero, so there is no variance to share"
    for i in span:
        if rows[i][i] < 0:
            yield f"{_INDEFINITE} the variance in row {i + 1} is negative"
    for i, j in combinations(span, 2):
        if rows[i][j] ** 2 > rows[i][i] * rows[j][j]:
            too_large = "is larger in size than the product of the two standard deviations"
            yield f"{_INDEFINITE} the covariance in {_place(i, j)} {too_large}"
    if len(rows) > 2 and not _is_semidefinite(rows):
        yield f"{_INDEFINITE} a weighted sum would have a negative variance"


def _is_semidefinite(rows: Rows) -> bool:
    """By taking out one variable at a time: what is left of the others must have a covariance matrix too."""
    while rows:
        (pivot, *first), *rest = rows
        if pivot < 0 or (pivot == 0 and any(first)):
            return False
        rows = [[x - row[0] * y / (pivot or 1) for x, y in zip(row[1:], first, strict=True)] for row in rest]
    return True


def _place(row: int, column: int) -> str:
    return f"row {row + 1}, column {column + 1}"


# The depths of the givens that each suits, and what yields its faults. Only the first fault is taken.
MUSTS: dict[str, tuple[tuple[int, ...], Callable[[Any], Iterator[str]]]] = {
    "vary": ((1, 2), _vary),
    "differ": ((1, 2), _differ),
    "ascend": ((1,), _ascend),
    "not be 0": ((0, 1), _not_zero),
    "sum to 1": ((1,), _sum_to_one),
    "be symmetric": ((2,), _symmetric),
    "be a covariance": ((2,), _covariance),
}
