"""Each student's remedial paper: for each of their mistakes, a problem that they have not met."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace as changed

from msgspec.structs import replace

from examsmith.engine import Catalogue, Family, NoVariant, Request, draw
from examsmith.errors import InputError
from examsmith.interrupts import raise_if_stopped
from examsmith.model import DIFFICULTIES, Paper, Part, Problem, Step, TrapValue, part_label
from examsmith.questions.mistakes import TOPIC as OWN
from examsmith.questions.problems import written_part
from examsmith.rendering.problems import answer
from examsmith.rendering.prose import escape_markdown
from examsmith.term.history import Run, Student, Term
from examsmith.term.own_questions import recorded_family
from examsmith.term.quizzes import GradedQuiz, Slip, likenesses

_TRIES = 25


def _trap_in(problem: Problem, key: str) -> TrapValue | None:
    return next((trap for part in problem.parts for trap in part.tested_traps if trap.key == key), None)


def _testing(problem: Problem, key: str) -> list[Part]:
    return [part for part in problem.parts if any(trap.key == key for trap in part.traps)]


class Remedies:
    def __init__(self, term: Term, catalogue: Catalogue, most: int) -> None:
        self._term, self._catalogue, self._most = term, catalogue, most
        # Another set of quizzes gives other numbers. No quiz's own seed goes in.
        self._seed = "term/" + "/".join(quiz.summary.quiz for quiz in term.quizzes)
        self._held_back: set[bytes] = set().union(*(quiz.held_back for quiz in term.quizzes))
        self._families: dict[tuple[int, str], Family | None] = {}
        self._barren: set[tuple[object, ...]] = set()
        self._missing: dict[str, None] = {}

    @property
    def notices(self) -> list[str]:
        text = "so it gives no new problems. Name the folder of your families, or the quiz file."
        return [f"The family {name} was not found, {text}" for name in self._missing]

    def paper(self, student: Student) -> Paper | None:
        """None for a student who has fallen for nothing."""
        raise_if_stopped()
        person = student.person
        seen = self._held_back.union(*(entry.seen for entry in person.entries.values()))
        runs = [run for run in student.runs if run.fell][: self._most]
        # With room to spare, a mistake that keeps coming back gets a second problem.
        again = [run for run in runs if run.persists][: self._most - len(runs)]
        problems: list[Problem] = []
        for run in runs:
            quiz = self._term.quizzes[run.last_fall]
            if (slip := person.entries[run.last_fall].slips.get(run.trap.key)) is None:
                continue
            if (fresh := self._fresh(run, slip, f"{self._seed}/{person}", seen)) is None:
                problems.append(_correction(run, slip, quiz))
                continue
            problems.append(_with_reminder(fresh, run, slip, quiz))
            if run in again and (second := self._fresh(run, slip, f"{self._seed}/{person}/again", seen)):
                problems.append(second)
        if not problems:
            return None
        large = any(entry.large_print for entry in person.entries.values())
        return Paper(person.id, person.name, tuple(problems), person.section, large_print=large)

    def _fresh(self, run: Run, slip: Slip, seed: str, seen: set[bytes]) -> Problem | None:
        """A problem that tests the trap and is like none in `seen`, which it joins."""
        for request in self._requests(run, slip):
            asked = (request.family, request.difficulty, tuple(request.parts), request.trap)
            try:
                for attempt in range(0 if asked in self._barren else _TRIES):
                    problem = draw(request, f"{seed}/{run.trap.key}/{attempt}")
                    if seen.isdisjoint(marks := likenesses(problem)) and _trap_in(problem, run.trap.key):
                        seen |= marks
                        return problem
            except NoVariant:
                self._barren.add(asked)
        return None

    def _requests(self, run: Run, slip: Slip) -> Iterator[Request]:
        """The parts that caught the student, at their difficulty; then anything that tests the trap."""
        old, trap = slip.problem, run.trap
        levels = sorted(DIFFICULTIES, key=lambda level: level != old.difficulty)

        def tests_it(family: Family) -> bool:
            return trap.id in family.traps and family.trap(trap.id).key == trap.key

        if (family := self._family(run.last_fall, old)) and tests_it(family):
            caught = sorted(_testing(old, trap.key), key=lambda part: part.name != slip.part)[:2]
            names = {name for part in caught for name in (part.name, *part.follows)}
            request = Request(family, old.difficulty, trap=trap.id)
            # A later release, or an edited family, may not have those parts.
            with suppress(InputError):
                request = changed(request, parts=[part.name for part in old.parts if part.name in names])
            yield request
            yield from (Request(family, level, trap=trap.id) for level in levels)
        if old.topic != OWN and old.family:
            for other in filter(tests_it, self._catalogue.families()):
                yield from (Request(other, level, trap=trap.id) for level in levels)

    def _family(self, position: int, problem: Problem) -> Family | None:
        if (position, problem.id) not in self._families:
            found = recorded_family(self._term.quizzes[position], problem)
            if not found and problem.family:
                with suppress(InputError):
                    found = self._catalogue.family(problem.family)
                if not found or (found.topic == OWN) != (problem.topic == OWN):
                    found, self._missing[problem.family] = None, None
            self._families[position, problem.id] = found
        return self._families[position, problem.id]


def _place(quiz: GradedQuiz, slip: Slip) -> str:
    return f"{escape_markdown(quiz.title)}, problem {slip.number}"


def _sentence(title: str) -> str:
    return escape_markdown(title.rstrip(".")) + "."


def _with_reminder(problem: Problem, run: Run, slip: Slip, quiz: GradedQuiz) -> Problem:
    old, new = _trap_in(slip.problem, run.trap.key), _trap_in(problem, run.trap.key)
    # An instructor's remedy may quote the variant's numbers, or its answer.
    remedy = new.remedy if old and new and old.remedy == new.remedy else ""
    reminder = f"**From {_place(quiz, slip)}: {_sentence(run.trap.title)}** {remedy}"
    return replace(problem, statement=f"{reminder.strip()}\n\n{problem.statement}")


def _correction(run: Run, slip: Slip, quiz: GradedQuiz) -> Problem:
    """With no new numbers to be had, the student puts their own paper right."""
    old = slip.problem
    caught = _testing(old, run.trap.key)
    labels = [part_label(old.parts.index(part)) if len(old.parts) > 1 else "" for part in caught]
    keys = " ".join(f"{label} {answer(part)}" for label, part in zip(labels, caught, strict=True))
    trap = _trap_in(old, run.trap.key)
    model_answer = f"{trap.message} {trap.remedy}".strip() if trap else ""
    task = written_part("correction", "Say what went wrong, and work that problem again.", model_answer)
    return replace(
        old,
        id="",
        title="Correct your work",
        statement=f"**From {_place(quiz, slip)}: {_sentence(run.trap.title)}** Take out your marked answers.",
        parts=(task,),
        steps=(Step("", f"The answer to {_place(quiz, slip)}: {keys.strip()}"), *old.steps),
        tables=(),
    )
