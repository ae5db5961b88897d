"""Choosing the next question: the most urgent trap, in a topic and a family that were not just asked."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from examsmith.authoring.draw import Stream
from examsmith.drill.questions import Questions, starting_at, tested
from examsmith.drill.standing import Standing
from examsmith.engine import Family
from examsmith.errors import InputError
from examsmith.model import Difficulty, Problem

# Questions that pass before a trap is aimed at again: straight after its feedback, it would be no test.
REST = 3
_MISSED, _DUE, _UNSEEN, _CLEAR = range(4)


class Scheduler:
    def __init__(
        self,
        families: Sequence[Family],
        seed: str,
        *,
        trap: str | None = None,
        difficulty: Difficulty | None = None,
        exam: bool = False,
    ) -> None:
        self._targets = [(family, id) for family in families for id in family.traps if trap in (None, id)]
        self._trap, self._difficulty, self._exam = trap, difficulty, exam
        self._questions = Questions(seed, exam=exam)
        self._stream = Stream(seed)
        self._asked: list[Problem] = []

    def next(self, standings: Mapping[str, Standing], now: datetime) -> Problem:
        recent = self._asked[-REST:]
        resting = {trap for problem in recent for trap in tested(problem)}
        topics = {problem.topic: age for age, problem in enumerate(recent, 1)}
        families = {problem.family: age for age, problem in enumerate(self._asked, 1)}

        def rank(target: tuple[Family, str]) -> tuple[float, ...]:
            family, trap = target
            urgency, order = _urgency(standings.get(trap), now)
            # A mock goes through the families before it takes any twice.
            spread = families.get(family.name, 0) if self._exam else 0
            interleaving = topics.get(family.topic, 0), order, families.get(family.name, 0)
            return spread, trap in resting, urgency, *interleaving, self._stream.random()

        for family, trap in sorted(self._targets, key=rank):
            if problem := self._questions.testing(family, trap, self._difficulties(standings.get(trap))):
                self._asked.append(problem)
                return problem
        kind = "five-option question" if self._exam else "question"
        level = f" at {self._difficulty}" if self._difficulty else ""
        raise InputError(f"no {kind} of these families tests {self._trap or 'a trap'}{level}")

    def _difficulties(self, standing: Standing | None) -> list[Difficulty]:
        if self._difficulty:
            return [self._difficulty]
        # A trap that has been put off for days comes back in a harder question.
        return starting_at("hard" if standing and standing.settled else "medium")


def _urgency(standing: Standing | None, now: datetime) -> tuple[int, float]:
    """How urgent a trap is, and its order among those as urgent."""
    if standing is None or not standing.judged:
        return _UNSEEN, standing.met if standing else 0
    due = standing.card.due
    return _MISSED if standing.missed else _DUE if due <= now else _CLEAR, due.timestamp()
