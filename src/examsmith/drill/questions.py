"""Drawing a question that really tests one trap, or with none named, any trap."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from examsmith.authoring.draw import Stream
from examsmith.engine import Family, NoVariant, Request, draw
from examsmith.model import DIFFICULTIES, Difficulty, Part, Problem

# The exams give five options a question.
EXAM_OPTIONS = 5
_SHARE_OF_RANGES = 1 / 3
_TRIES = 3
# Proving that a difficulty lacks a trap takes hundreds of candidates, so each gets a glance first.
_GLANCE = 12


def tested(problem: Problem) -> list[str]:
    """The ids of the traps that the problem tests."""
    return list(dict.fromkeys(trap.id for part in problem.parts for trap in part.tested_traps))


def starting_at(difficulty: Difficulty) -> list[Difficulty]:
    """Every difficulty, since a trap may be tested at only one."""
    return sorted(DIFFICULTIES, key=lambda other: other != difficulty)


class Questions:
    """Draws questions that differ, and remembers what a family cannot supply."""

    def __init__(self, seed: str, *, exam: bool = False) -> None:
        self._seed, self.exam = f"{seed}/mock" if exam else seed, exam
        self._drawn = 0
        self._printed: set[tuple[str, ...]] = set()
        self._impossible: set[tuple[str, str | None, Difficulty]] = set()

    def testing(
        self, family: Family, trap: str | None, difficulties: Sequence[Difficulty], *, repeats: bool = True
    ) -> Problem | None:
        """A question at the first difficulty that has one. With `repeats`, an old one if none is new."""
        repeat = None
        for effort, difficulty in product((_GLANCE, Request.effort), difficulties):
            if (family.name, trap, difficulty) in self._impossible:
                continue
            try:
                for _ in range(_TRIES):
                    if problem := self._draw(Request(family, difficulty, trap=trap, effort=effort)):
                        if problem.printed not in self._printed:
                            self._printed.add(problem.printed)
                            return problem
                        repeat = problem
            except NoVariant:
                if effort != _GLANCE:
                    self._impossible.add((family.name, trap, difficulty))
        return repeat if repeats else None

    def _draw(self, request: Request) -> Problem | None:
        self._drawn += 1
        seed = f"{self._seed}/{self._drawn}"
        problem = _exam_question(request, seed) if self.exam else draw(request, seed)
        return problem if problem and any(_tests(part, request.trap) for part in problem.parts) else None


def _tests(part: Part, trap: str | None) -> bool:
    return any(trap in (None, live.id) for live in part.tested_traps)


def _exam_question(request: Request, seed: str) -> Problem | None:
    """One part, with five options."""
    stream = Stream(seed)
    request = replace(request, choices=EXAM_OPTIONS, ranges=stream.chance(_SHARE_OF_RANGES))
    names = [
        part.name
        for part in draw(request, seed).parts
        if len(part.options) == EXAM_OPTIONS and _tests(part, request.trap)
    ]
    if not names:
        return None
    problem = draw(replace(request, parts=[stream.choice(names)]), seed)
    return problem if len(problem.parts[0].options) == EXAM_OPTIONS else None
