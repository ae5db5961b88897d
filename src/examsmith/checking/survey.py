"""Drawing many variants of a family, for the rules to look at."""

import shlex
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from examsmith.engine import Family, Request
from examsmith.engine.assembly import assemble
from examsmith.engine.search import Found, find
from examsmith.engine.variant import Variant
from examsmith.errors import InputError
from examsmith.model import Difficulty, Problem


@dataclass(frozen=True)
class Finding:
    kind: str
    message: str
    # The options of `examsmith show FAMILY` that reproduce it.
    picks: str
    is_fault: bool = True
    # What it shares with other findings of the same mistake, where that is not its message less the numbers.
    cause: str = ""


@dataclass(frozen=True)
class Sample:
    variant: Variant
    # As drawn by default, and then with every part, as five options.
    problem: Problem
    whole: Problem

    def picks(self, more: str = "") -> str:
        return picks(self.problem.difficulty, self.problem.seed, more)


WHOLE = "--parts all --explain --choices 5"


def picks(difficulty: Difficulty, seed: str, more: str = "") -> str:
    return f"--difficulty {difficulty} --seed {shlex.quote(seed)} {more}".strip()


def prose(problem: Problem) -> Iterator[str]:
    yield from (problem.statement, problem.solution)
    for part in problem.parts:
        yield from (part.prompt, part.hint, part.model_answer, *part.rubric)
        yield from (option.text for option in part.options)


@dataclass
class Survey:
    """The variants of one family at one difficulty."""

    family: Family
    difficulty: Difficulty
    samples: list[Sample] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    seconds: float = 0.0

    @property
    def request(self) -> Request:
        return Request(self.family, self.difficulty)

    @contextmanager
    def trying(self, kind: str, picks: str) -> Iterator[None]:
        """Record a failure as a finding, and go on."""
        try:
            yield
        except InputError as error:
            self.findings.append(Finding(kind, str(error), picks))


def survey(family: Family, difficulty: Difficulty, size: int) -> Survey:
    result = Survey(family, difficulty)
    request = result.request
    with_options = replace(request, choices=5)
    for seed in map(str, range(1, size + 1)):
        if len(result.findings) >= 10:
            break
        problem = None
        with result.trying("crash", picks(difficulty, seed)):
            started = time.process_time()
            found = find(request, seed)
            problem = assemble(request, seed, found)
            # The first draw pays for imports and for compiling the template.
            result.seconds += time.process_time() - started if result.samples else 0
        if problem is not None:
            with result.trying("crash", picks(difficulty, seed, WHOLE)):
                every = Found(found.variant, tuple(filter(found.variant.defines, found.variant.form.parts)))
                result.samples.append(Sample(found.variant, problem, assemble(with_options, seed, every)))
    return result
