"""Each seat's paper: recorded problems as they are, and new ones only where there are none."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from examsmith.errors import InputError, quoted, unknown
from examsmith.model import Problem
from examsmith.notices import Notice
from examsmith.phrases import counted
from examsmith.questions.problems import own_problem
from examsmith.quiz.changes import Changes
from examsmith.quiz.drawing import Order, fill_orders, solve_again
from examsmith.quiz.enrolment import Seat
from examsmith.quiz.ids import IdIndex
from examsmith.quiz.options import EVERY_PAPER
from examsmith.quiz.overlay import Overlay
from examsmith.quiz.quizfile import Drawn
from examsmith.quiz.record import Record, holder
from examsmith.quiz.sources import Source, check_prose

MOST_DRAWS = 60_000
# In the key of a redrawn variant, and so in its seed.
_REDRAW = "/redraw "


class PaperMaker:
    """Holds the problems so far, by problem id and then by holder: a version, or a paper with its own."""

    def __init__(
        self, sources: Sequence[Source], seats: Sequence[Seat], old: Record, changes: Changes
    ) -> None:
        if (size := len(seats) * len(sources)) > MOST_DRAWS:
            raise InputError(
                f"the papers would hold {size:,} problems in all, and the limit is {MOST_DRAWS:,}"
            )
        kept, self._rekeyed = changes.kept, changes.rekeyed & changes.kept
        self._sources = {source.entry.id: source for source in sources}
        self._seats = {seat.id: seat for seat in seats}
        self._keys = {seat.holder: seat.key for seat in seats}
        self._problems: dict[str, dict[str, Problem]] = {name: {} for name in self._sources}
        self._parts: dict[str, tuple[str, ...]] = {}
        # For each holder whose problem is vetoed now, the key of its new one.
        self._redraw_keys: dict[tuple[str, str], str] = {}
        # What a redraw for the whole class replaces.
        self._replaced: dict[str, tuple[Problem, ...]] = {}
        self.vetoed = [problem for problem in old.vetoed if problem.id in kept]
        self.main_traps = {name: trap for name, trap in old.main_traps.items() if name in kept}
        self.rounds = {name: number for name, number in old.rounds.items() if name in kept}
        for paper in old.papers:
            for problem in paper.problems:
                if problem.id in kept:
                    self._problems[problem.id][holder(paper)] = problem
                    self._parts[problem.id] = tuple(part.name for part in problem.parts)

    def locate(self, typed_paper: str, typed_problem: str) -> tuple[str | None, str]:
        """The holder, or None for all, and the id of a problem, which also goes by its printed number."""
        paper_id = IdIndex(self._seats).find(typed_paper)
        owner = self._seats[paper_id].holder if paper_id else typed_paper
        if owner not in self._keys and typed_paper.casefold() != EVERY_PAPER:
            raise InputError(f"cannot redraw: no paper has the id {quoted(typed_paper)}")
        names = {str(n): name for n, name in enumerate(self._sources, 1)} | {n: n for n in self._sources}
        if (problem_id := names.get(typed_problem)) is None:
            raise unknown("problem", typed_problem, self._sources, "cannot redraw")
        source, recorded = self._sources[problem_id], self._problems[problem_id]
        if source.is_fixed or source.entry.seed:
            cause = "your own question is" if source.is_fixed else "its `seed` makes it"
            raise InputError(f"cannot redraw '{problem_id}': {cause} the same on every paper")
        if not recorded or (owner in self._keys and owner not in recorded):
            raise InputError(
                f"cannot redraw '{problem_id}': paper {typed_paper} has no recorded variant of it"
            )
        return owner if owner in self._keys else None, problem_id

    def papers_of(self, owner: str | None) -> tuple[str, ...]:
        return tuple(seat.id for seat in self._seats.values() if owner in (None, seat.holder))

    def was_redrawn(self, owner: str | None, problem_id: str) -> bool:
        if owner is None:
            return problem_id in self.rounds
        return _REDRAW in self._problems[problem_id][owner].seed

    def redraw(self, owner: str | None, problem_id: str) -> None:
        """One variant is vetoed for good. A class's are not, which could use a small family up."""
        if owner is None:
            self._replaced[problem_id] = tuple(self._problems[problem_id].values())
            self._problems[problem_id] = {}
            self.rounds[problem_id] = self.rounds.get(problem_id, 0) + 1
        else:
            self.vetoed.append(self._problems[problem_id].pop(owner))
            times = sum(problem.id == problem_id for problem in self.vetoed)
            self._redraw_keys[problem_id, owner] = f"{self._keys[owner]}{_REDRAW}{times}"

    def draw(self, seed: str, folders: Sequence[Path], jobs: int, advance: Callable[[float], None]) -> None:
        lacking = {}
        for name, source in self._sources.items():
            recorded = self._problems[name]
            # What has been printed once must print again, whatever its markup.
            if name in self._rekeyed or not recorded:
                check_prose(source)
            if source.is_fixed:
                self._problems[name] = self._fixed(source, seed)
                continue
            if name in self._rekeyed:
                recorded.update(zip(recorded, solve_again(source, list(recorded.values())), strict=True))
            if owners := [owner for owner in self._keys if owner not in recorded]:
                lacking[name] = owners
        orders = [self._order(name, owners, tuple(folders), seed) for name, owners in lacking.items()]
        for (name, owners), filled in zip(lacking.items(), fill_orders(orders, jobs, advance), strict=True):
            self._problems[name] |= zip(owners, filled.problems, strict=True)
            if filled.main_trap:
                self.main_traps[name] = filled.main_trap

    def _fixed(self, source: Source, seed: str) -> dict[str, Problem]:
        name, own = source.entry.id, source.own
        assert own
        with source.placed():
            if own.shuffles:
                return {owner: own_problem(own, f"{seed}/{name}/{owner}") for owner in self._keys}
            problem = own_problem(own, "")
        if (printed := next(iter(self._problems[name].values()), None)) and printed.parts[0].kind == "number":
            # This prompt is ours, and a later release may word it otherwise.
            first = replace(problem.parts[0], prompt=printed.parts[0].prompt)
            problem = replace(problem, parts=(first, *problem.parts[1:]))
        return dict.fromkeys(self._keys, problem)

    def _order(self, name: str, owners: Sequence[str], folders: tuple[Path, ...], seed: str) -> Order:
        vetoed = tuple(problem for problem in self.vetoed if problem.id == name)
        return Order(
            source=self._sources[name],
            folders=folders,
            quiz_seed=seed,
            round=self.rounds.get(name, 0),
            keys=tuple(self._redraw_keys.get((name, owner), self._keys[owner]) for owner in owners),
            earlier=(*self._problems[name].values(), *vetoed, *self._replaced.get(name, ())),
            vetoed=vetoed,
            parts=self._parts.get(name, ()),
            main_trap=self.main_traps.get(name),
        )

    def problems(self, credit: Mapping[str, float]) -> dict[str, tuple[Problem, ...]]:
        """Each holder's, finished."""
        first = next(iter(self._keys))
        overlays = {
            name: Overlay(s, self._problems[name][first], credit) for name, s in self._sources.items()
        }
        return {
            owner: tuple(overlay(self._problems[name][owner]) for name, overlay in overlays.items())
            for owner in self._keys
        }

    def shortfalls(self) -> Iterator[Notice]:
        """A notice for each problem that may not be what the instructor meant."""
        for name, source in self._sources.items():
            for text in self._shortfalls(source):
                yield Notice("problem", f"Problem '{name}' {text}.", problem=name)

    def _shortfalls(self, source: Source) -> Iterator[str]:
        entry = source.entry
        problems = [self._problems[entry.id][owner] for owner in self._keys]
        if isinstance(entry, Drawn) and entry.explain and all(p.kind != "written" for p in problems[0].parts):
            yield f"has `explain = true`, but {entry.family} has no written part"
        if source.incomplete_rows:
            yield f"leaves out {counted(source.incomplete_rows, 'row')} of its data with a missing value"
        variants = len({tuple(problem.givens.values()) for problem in problems})
        if variants < len(problems) and not (source.is_fixed or entry.seed):
            yield f"has too few variants: the papers share {variants}"
