"""Each seat's paper: recorded problems as they are, and new ones only where there are none."""

from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from examsmith.errors import InputError, quoted, unknown
from examsmith.model import Paper, Problem
from examsmith.quiz.drawing import Order, fill_orders, placed
from examsmith.quiz.enrolment import Seat
from examsmith.quiz.ids import IdIndex
from examsmith.quiz.questions import dollar_formula, fixed_problem
from examsmith.quiz.quizfile import Drawn, Entry, Question, Quiz, problem_place
from examsmith.quiz.record import Record

MOST_DRAWS = 60_000
# In the key of a redrawn variant, and so in its seed.
_REDRAW = "/redraw "


class PaperMaker:
    """Holds the problems so far, by problem id and then by paper id."""

    def __init__(
        self, quiz: Quiz, path: Path, seats: Sequence[Seat], old: Record, kept: Collection[str]
    ) -> None:
        if (size := len(seats) * len(quiz.entries)) > MOST_DRAWS:
            raise InputError(
                f"the papers would hold {size:,} problems in all, and the limit is {MOST_DRAWS:,}"
            )
        self._entries = {entry.id: entry for entry in quiz.entries}
        self._places = {e.id: problem_place(path, n, e.id) for n, e in enumerate(quiz.entries, 1)}
        self._seats = {seat.id: seat for seat in seats}
        self._problems: dict[str, dict[str, Problem]] = {name: {} for name in self._entries}
        # For each paper whose problem is vetoed now, the key of its new one.
        self._redraw_keys: dict[tuple[str, str], str] = {}
        self.vetoed = [problem for problem in old.vetoed if problem.id in kept]
        self.main_traps = {name: trap for name, trap in old.main_traps.items() if name in kept}
        for paper in old.papers:
            for problem in paper.problems:
                if problem.id in kept:
                    self._problems[problem.id][paper.id] = problem
        for entry in quiz.entries:
            if isinstance(entry, Question):
                with placed(self._places[entry.id]):
                    self._problems[entry.id] = dict.fromkeys(self._seats, fixed_problem(entry))

    def locate(self, typed_paper: str, typed_problem: str) -> tuple[str, str]:
        """The ids of a paper and a problem to redraw. A problem also goes by its printed number."""
        paper_id = IdIndex(self._seats).find(typed_paper)
        if paper_id is None:
            raise InputError(f"cannot redraw: no paper has the id {quoted(typed_paper)}")
        names = {str(n): name for n, name in enumerate(self._entries, 1)} | {n: n for n in self._entries}
        if (problem_id := names.get(typed_problem)) is None:
            raise unknown("problem", typed_problem, self._entries, "cannot redraw")
        if isinstance(self._entries[problem_id], Question):
            raise InputError(f"cannot redraw '{problem_id}': your own question is the same on every paper")
        if paper_id not in self._problems[problem_id]:
            raise InputError(f"cannot redraw '{problem_id}': paper {paper_id} has no recorded variant of it")
        return paper_id, problem_id

    def was_redrawn(self, paper_id: str, problem_id: str) -> bool:
        return _REDRAW in self._problems[problem_id][paper_id].seed

    def veto(self, paper_id: str, problem_id: str) -> None:
        self.vetoed.append(self._problems[problem_id].pop(paper_id))
        times = sum(problem.id == problem_id for problem in self.vetoed)
        self._redraw_keys[problem_id, paper_id] = f"{self._seats[paper_id].key}{_REDRAW}{times}"

    def draw(self, seed: str, folders: Sequence[Path], jobs: int, advance: Callable[[float], None]) -> None:
        lacking = {
            entry.id: (entry, seats)
            for entry in self._entries.values()
            if isinstance(entry, Drawn)
            and (seats := [seat for seat in self._seats.values() if seat.id not in self._problems[entry.id]])
        }
        orders = [self._order(entry, seats, tuple(folders), seed) for entry, seats in lacking.values()]
        for (entry, seats), filled in zip(lacking.values(), fill_orders(orders, jobs, advance), strict=True):
            self._problems[entry.id] |= {s.id: p for s, p in zip(seats, filled.problems, strict=True)}
            if filled.main_trap:
                self.main_traps[entry.id] = filled.main_trap

    def _order(self, entry: Drawn, seats: Sequence[Seat], folders: tuple[Path, ...], seed: str) -> Order:
        keys = tuple(self._redraw_keys.get((entry.id, seat.id), seat.key) for seat in seats)
        vetoed = tuple(problem for problem in self.vetoed if problem.id == entry.id)
        earlier = (*self._problems[entry.id].values(), *vetoed)
        return Order(
            entry, self._places[entry.id], folders, seed, keys, earlier, self.main_traps.get(entry.id), vetoed
        )

    def papers(self) -> tuple[Paper, ...]:
        return tuple(
            Paper(
                seat.id,
                seat.name,
                tuple(
                    _with_points(self._problems[name][seat.id], entry)
                    for name, entry in self._entries.items()
                ),
            )
            for seat in self._seats.values()
        )

    def shortfalls(self) -> Iterator[str]:
        """A note for each problem that may not be what the instructor meant."""
        for name, entry in self._entries.items():
            if isinstance(entry, Question):
                if formula := dollar_formula(entry):
                    yield f"Problem '{name}' prints {formula} as typed. For math, write \\( \\), not $ $."
                continue
            problems = [self._problems[name][paper_id] for paper_id in self._seats]
            if entry.explain and all(part.kind != "written" for part in problems[0].parts):
                yield f"Problem '{name}' has `explain = true`, but {entry.family} has no written part."
            variants = {tuple(problem.givens.values()) for problem in problems}
            if len(variants) < len(self._seats):
                yield f"Problem '{name}' has too few variants: the papers share {len(variants)}."


def _with_points(problem: Problem, entry: Entry) -> Problem:
    each = 1.0 if entry.points is None else entry.points / len(problem.parts)
    if all(part.points == each for part in problem.parts):
        return problem
    return replace(problem, parts=tuple(replace(part, points=each) for part in problem.parts))
