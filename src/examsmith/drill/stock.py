"""The problems that go into the page: all different, mixed in difficulty, and enough for every trap."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from examsmith.drill.page_data import problem_data
from examsmith.drill.questions import Questions, starting_at, tested
from examsmith.engine import Catalogue, Family
from examsmith.model import Difficulty, Problem
from examsmith.workers import share_out

_MIX: tuple[Difficulty, ...] = ("medium", "easy", "medium", "hard")
_MOCK_EVERY = 4
# Each trap is to be tested by at least one in this many of its family's problems.
_RAREST = 6
# Fewer problems than this take less time than another process needs to start.
_PROBLEMS_A_PROCESS = 150


class Wanted(NamedTuple):
    seed: str
    trap: str | None
    difficulty: Difficulty | None
    # Where another process finds the user's own families.
    folders: tuple[Path, ...]


class Variant(NamedTuple):
    family: str
    # The problem as JSON for the page's script.
    data: bytes
    tests: list[str]
    mock: bool


def stock(families: Sequence[Family], wanted: Wanted, count: int, jobs: int) -> list[Variant]:
    """The same for any number of jobs. Families take turns, so it is even wherever it is cut."""
    named = {family.name: family for family in families}
    shelves = {family.name: _Shelf(family, wanted) for family in families}
    # A family that runs out leaves its share to the rest, on the next pass.
    while (missing := count - sum(len(shelf.variants) for shelf in shelves.values())) > 0:
        unfinished = [shelf for shelf in shelves.values() if not shelf.spent][:missing]
        if not unfinished:
            break
        for shelf in unfinished:
            shelf.target += math.ceil(missing / len(unfinished))
        helpers = max(0, min(jobs, len(unfinished), missing // _PROBLEMS_A_PROCESS) - 1)
        filled = share_out(unfinished, lambda shelf: shelf.fill(named[shelf.name]), _fill_elsewhere, helpers)
        shelves.update({shelf.name: shelf for shelf in filled})
    turns = [turn for shelf in shelves.values() for turn in enumerate(shelf.variants)]
    return [variant for _, variant in sorted(turns, key=lambda turn: turn[0])][:count]


class _Shelf:
    """One family's variants so far. It keeps only the family's name, so that it can go to another process."""

    def __init__(self, family: Family, wanted: Wanted) -> None:
        self.name, self.wanted = family.name, wanted
        self.variants: list[Variant] = []
        self.target = 0
        self._practice, self._exam = (_Supply(family, wanted, exam) for exam in (False, True))

    @property
    def spent(self) -> bool:
        return self._practice.spent

    def fill(self, family: Family) -> "_Shelf":
        while len(self.variants) < self.target:
            for_mock = self._exam.take(family) if len(self.variants) % _MOCK_EVERY == 1 else None
            if not (problem := for_mock or self._practice.take(family)):
                break
            data = msgspec.json.encode(problem_data(problem))
            self.variants.append(Variant(self.name, data, tested(problem), mock=bool(for_mock)))
        return self


def _fill_elsewhere(shelf: _Shelf) -> _Shelf:
    return shelf.fill(Catalogue(shelf.wanted.folders).family(shelf.name))


class _Supply:
    """Problems as the family likes to draw them, topped up for a trap that those rarely test."""

    def __init__(self, family: Family, wanted: Wanted, exam: bool) -> None:
        self._wanted, self._questions = wanted, Questions(wanted.seed, exam=exam)
        self._seen_at: dict[str, list[Difficulty]] = {trap: [] for trap in family.traps}
        self._turn = 0
        self.spent = False

    def take(self, family: Family) -> Problem | None:
        only, difficulty, seen_at = self._wanted.trap, self._wanted.difficulty, self._seen_at
        while not self.spent:
            level = _MIX[self._turn % len(_MIX)]
            lagging = (trap for trap, levels in seen_at.items() if len(levels) < self._turn // _RAREST)
            trap = only or (None if self._questions.exam else next(lagging, None))
            self._turn += 1
            if trap and not only:
                # Searching a difficulty that lacks the trap is slow, so start where it has turned up.
                level = seen_at[trap][-1] if seen_at[trap] else "hard"
            levels = [difficulty] if difficulty else starting_at(level)
            if problem := self._questions.testing(family, trap, levels, repeats=False):
                for found in seen_at.keys() & tested(problem):
                    seen_at[found].append(problem.difficulty)
                return problem
            if trap and not only:
                del seen_at[trap]
            else:
                self.spent = True
        return None
