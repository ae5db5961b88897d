"""The random source that a family samples from."""

import hashlib
import random
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, TypeVar

T = TypeVar("T")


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
        low, high, step = (Fraction(str(end)) for end in (low, high, step))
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
    """One variant's stream of numbers, with its shape and whatever the user has set."""

    def __init__(self, key: str, shape_key: str, settings: Sequence[Any], pinned: Mapping[str, Any]) -> None:
        super().__init__(key)
        self.key = key
        self.shape_key = shape_key
        self.pinned = pinned
        self.setting: Any = self.shape("setting", settings) if settings else None
        self.lenient = False

    def shape(self, name: str, options: Sequence[T]) -> T:
        """A choice that every paper of a quiz shares, such as a table's size. It must not decide an answer.

        The same name and options give the same choice in `sample` and in the template.
        """
        digest = hashlib.sha256(f"{self.shape_key}\0{name}".encode(errors="surrogatepass")).digest()
        return options[int.from_bytes(digest[:8]) % len(options)]

    def given(self, name: str, drawn: Any = None) -> Any:
        """The value that the user set for this given, or else `drawn`, so that the rest can suit it."""
        return self.pinned.get(name, drawn)

    def insist(self, condition: object) -> None:
        """Draw again unless the condition holds. It is waived where set givens rule it out."""
        if not condition and not self.lenient:
            raise Redraw
