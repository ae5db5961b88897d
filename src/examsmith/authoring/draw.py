"""The random source that a family samples from."""

import hashlib
import inspect
import random
from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from operator import mul
from pathlib import Path
from typing import Any, TypeVar

from examsmith.authoring.algebra import factor_covariance
from examsmith.authoring.declared import Declared
from examsmith.authoring.givens import Matrix
from examsmith.errors import unknown

T = TypeVar("T")
_TRIES = 200
_parsed = lru_cache(maxsize=1024)(Fraction)


class Redraw(Exception):
    """These numbers make a poor problem: the engine draws again."""


class Stream:
    """Random choices keyed by text. All rest on `random()`, the one method that Python keeps stable."""

    def __init__(self, key: str) -> None:
        self.random = random.Random(key.encode(errors="surrogatepass")).random

    def integer(self, low: int, high: int, step: int = 1) -> int:
        """A whole number from low to high, both included."""
        if high < low:
            raise Redraw
        return low + step * int(self.random() * ((high - low) // step + 1))

    def decimal(self, low: Any, high: Any, step: Any) -> Fraction:
        """An exact number on a grid, both ends included: decimal(0.2, 0.9, 0.05)."""
        low, high, step = (_parsed(str(end)) for end in (low, high, step))
        return Fraction(low + step * self.integer(0, (high - low) // step))

    def choice(self, options: Sequence[T]) -> T:
        return options[self.integer(0, len(options) - 1)]

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.random())

    def sample(self, items: Iterable[T], size: int) -> list[T]:
        """This many of the items, none twice."""
        return self.shuffled(items)[:size]


class Draw(Stream):
    """One variant's stream of numbers, with its shape and whatever the user has set.

    A draw that is given the `name` of a given returns the user's value for it, if there is one.
    """

    def __init__(self, key: str, shape_key: str, settings: Sequence[Any], pinned: Mapping[str, Any]) -> None:
        super().__init__(key)
        self.key = key
        self.shape_key = shape_key
        self.pinned = pinned
        self.setting: Any = self.shape("setting", settings) if settings else None
        self.lenient = False
        # The seed of the mock exam that this is a question of, if it is one.
        self.exam = ""
        # The givens of the form that is drawn, its module, and the givens of all the family's forms.
        self.declared: Mapping[str, Declared] = {}
        self.source: Path | None = None
        self.known: Collection[str] = ()

    def shape(self, name: str, options: Sequence[T]) -> T:
        """A choice that every paper of a quiz shares, such as a table's size. It must not decide an answer.

        The same name and options give the same choice in `sample` and in the template.
        """
        return shared_choice(self.shape_key, name, options)

    def given(self, name: str, drawn: Any = None) -> Any:
        """The value that the user set for this given, or else `drawn`, so that the rest can suit it."""
        return self.pinned[name] if self._is_set(name) else drawn

    def length(self, name: str, drawn: int) -> int:
        """The length that set givens force on this list or matrix, or else `drawn`."""
        if value := self.given(name):
            return len(value)
        for other, declared in self.declared.items():
            for how, tied in declared.ties:
                if tied == name and how != "place_in" and (value := self.pinned.get(other)):
                    return len(value if how == "size" else value[0])
        return drawn

    def _is_set(self, name: str) -> bool:
        """A helper module may serve families with other givens, so only the form's own names are checked."""
        if name and name not in self.known and self.source:
            frame = inspect.currentframe()
            while frame and frame.f_code.co_filename == __file__:
                frame = frame.f_back
            if frame and Path(frame.f_code.co_filename).name == self.source.name:
                raise LookupError(unknown("given", name, self.known))
        return name in self.pinned

    def integer(self, low: int, high: int, step: int = 1, *, name: str = "") -> int:
        return self.pinned[name] if self._is_set(name) else Stream.integer(self, low, high, step)

    def decimal(self, low: Any, high: Any, step: Any, *, name: str = "") -> Fraction:
        return self.pinned[name] if self._is_set(name) else Stream.decimal(self, low, high, step)

    def choice(self, options: Sequence[T], *, name: str = "") -> T:
        return self.pinned[name] if self._is_set(name) else Stream.choice(self, options)

    def number(self, options: str, *, name: str = "") -> Fraction:
        """One of the exact numbers in text such as "0.5 2/3 4"."""
        return self.pinned[name] if self._is_set(name) else _parsed(self.choice(options.split()))

    def numbers(
        self, count: int, low: Any, high: Any, step: Any = 1, *, distinct: bool = False, name: str = ""
    ) -> tuple[Fraction, ...]:
        """Exact numbers on a grid. Distinct ones ascend."""
        if self._is_set(name):
            return tuple(self.pinned[name])
        low, high, step = (_parsed(str(end)) for end in (low, high, step))
        grid = range((high - low) // step + 1)
        places = sorted(self.sample(grid, count)) if distinct else [self.choice(grid) for _ in range(count)]
        return tuple(low + step * place for place in places)

    def covariance(self, directions: Sequence[tuple[int, int]], largest: int = 60) -> Matrix:
        """A whole 2x2 matrix with whole eigenvalues up to `largest`, and PC1 along one of the directions."""
        x, y = self.choice(directions)
        stretch = self.integer(1, max(1, (largest - 2) // (x * x + y * y)))
        gap = stretch * (x * x + y * y)
        return factor_covariance([self.integer(1, max(1, min(gap, largest - gap)))] * 2, (stretch, (x, y)))

    def uncorrelated(self, count: int, reaches: tuple[int, int]) -> tuple[list[int], list[int]]:
        """Two columns of whole numbers within their reaches of 0, with means and a covariance of 0."""
        if count < 3 or min(reaches) < 1:
            raise ValueError("uncorrelated columns need three or more rows, and reaches of 1 or more")
        for _ in range(_TRIES):
            first, second = (self._centred(count, reach) for reach in reaches)
            for _ in range(2 * count):
                if sum(map(mul, first, second := self.shuffled(second))) == 0:
                    return first, second
        raise Redraw

    def _centred(self, count: int, reach: int) -> list[int]:
        while True:
            column = [self.integer(-reach, reach) for _ in range(count - 1)]
            if abs(sum(column)) <= reach and any(column):
                return self.shuffled([*column, -sum(column)])

    def insist(self, condition: object) -> None:
        """Draw again unless the condition holds. It is waived where set givens rule it out."""
        if not condition and not self.lenient:
            raise Redraw

    def prefer(self, condition: object) -> None:
        """`insist`, unless the user has set a given: for tidiness that is not worth a search."""
        if not self.pinned:
            self.insist(condition)


@lru_cache(maxsize=256)
def _hashed(text: str) -> int:
    return int.from_bytes(hashlib.sha256(text.encode(errors="surrogatepass")).digest()[:8])


def shared_choice(shape_key: str, name: str, options: Sequence[T]) -> T:
    return options[_hashed(f"{shape_key}\0{name}") % len(options)]
