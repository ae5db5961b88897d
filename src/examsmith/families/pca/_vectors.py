"""Exact arithmetic on vectors."""

import math
from collections.abc import Sequence

from examsmith.authoring import Exact, Fraction, sqrt


def dot(first: Sequence[Exact], second: Sequence[Exact]) -> Exact:
    return sum(a * b for a, b in zip(first, second, strict=True))


def simplest(vector: Sequence[Exact]) -> tuple[Exact, ...]:
    """The same direction with its first non-zero entry positive, and in lowest whole numbers if rational."""
    scale = Fraction(1 if next(entry for entry in vector if entry != 0) > 0 else -1)
    if all(isinstance(entry, int | Fraction) for entry in vector):
        scale *= Fraction(
            math.lcm(*(entry.denominator for entry in vector)),
            math.gcd(*(entry.numerator for entry in vector)),
        )
    return tuple(entry * scale for entry in vector)


def unit(vector: Sequence[Exact]) -> tuple[Exact, ...]:
    length = sqrt(dot(vector, vector))
    return tuple(entry / length for entry in vector)


def cross(u: tuple[Exact, ...], v: tuple[Exact, ...]) -> tuple[Exact, ...]:
    return tuple(u[i - 2] * v[i - 1] - u[i - 1] * v[i - 2] for i in range(3))


def minus(first: Sequence[Exact], second: Sequence[Exact]) -> list[Exact]:
    return [a - b for a, b in zip(first, second, strict=True)]
