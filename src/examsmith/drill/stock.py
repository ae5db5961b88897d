"""The problems that go into the page: all different, mixed in difficulty, and enough for every trap."""

from collections.abc import Iterator, Sequence
from itertools import count, cycle

from examsmith.drill.questions import Questions, starting_at, tested
from examsmith.engine import Family
from examsmith.model import Difficulty, Problem

_MIX: tuple[Difficulty, ...] = ("medium", "easy", "medium", "hard")
_MOCK_EVERY = 4
# Each trap is to be tested by at least one in this many of its family's problems.
_RAREST = 6


def stock(
    families: Sequence[Family], seed: str, trap: str | None, difficulty: Difficulty | None
) -> Iterator[tuple[Problem, bool]]:
    """Each problem, and whether it is for mocks. Families take turns, so it is even wherever it is cut."""
    supplies = [
        [_supply(family, Questions(seed, exam=exam), trap, difficulty) for exam in (False, True)]
        for family in families
    ]
    turns = count()
    while supplies:
        mock_turn = next(turns) % _MOCK_EVERY == 1
        for practice, exam in list(supplies):
            if mock_turn and (problem := next(exam, None)):
                yield problem, True
            elif problem := next(practice, None):
                yield problem, False
            else:
                supplies.remove([practice, exam])


def _supply(
    family: Family, questions: Questions, only: str | None, difficulty: Difficulty | None
) -> Iterator[Problem]:
    """Problems as the family likes to draw them, topped up for a trap that those rarely test."""
    seen_at: dict[str, list[Difficulty]] = {trap: [] for trap in family.traps}
    for turn, level in enumerate(cycle(_MIX)):
        lagging = (trap for trap, levels in seen_at.items() if len(levels) < turn // _RAREST)
        trap = only or (None if questions.exam else next(lagging, None))
        if trap and not only:
            # Searching a difficulty that lacks the trap is slow, so start where it has turned up.
            level = seen_at[trap][-1] if seen_at[trap] else "hard"
        levels = [difficulty] if difficulty else starting_at(level)
        if problem := questions.testing(family, trap, levels, repeats=False):
            for found in seen_at.keys() & tested(problem):
                seen_at[found].append(problem.difficulty)
            yield problem
        elif trap and not only:
            del seen_at[trap]
        else:
            return
