"""Drawing each problem for the papers that lack it, on several cores where that pays."""

import dataclasses
import os
from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec import Struct, msgpack
from msgspec.structs import replace

from examsmith.engine import Catalogue, Request, Series, draw
from examsmith.errors import InputError
from examsmith.interrupts import raise_if_stopped
from examsmith.model import Problem
from examsmith.quiz.quizfile import Drawn
from examsmith.quiz.sources import Source
from examsmith.workers import can_fork, share_out

# Fewer draws than this take less time than another process needs to start.
_DRAWS_A_PROCESS, _DRAWS_A_FORK = 300, 50
_DRAWS_WORTH_EVENING = 600
_TRIES_PAST_VETOES = 50


class Order(Struct, frozen=True, kw_only=True):
    """The variants wanted of one problem. No order depends on another, so any process can fill it."""

    source: Source
    folders: tuple[Path, ...]
    quiz_seed: str
    # How often the problem has been redrawn for the whole class.
    round: int
    keys: tuple[str, ...]
    # Variants that earlier papers have or had, which the new ones must not repeat.
    earlier: tuple[Problem, ...]
    vetoed: tuple[Problem, ...]
    # What every paper must ask, once any has been drawn.
    parts: tuple[str, ...]
    main_trap: str | None


class Filled(Struct, frozen=True):
    # Without their pictures, which would travel once a problem.
    problems: tuple[Problem, ...]
    main_trap: str | None

    def __reduce__(self) -> tuple[Callable[[bytes], "Filled"], tuple[bytes]]:
        # Pickling copies default values, which the record would then spell out: its bytes would differ.
        return _unpacked, (msgpack.encode(self),)


def _unpacked(packed: bytes) -> Filled:
    return msgpack.decode(packed, type=Filled)


def fill_orders(orders: Sequence[Order], jobs: int, advance: Callable[[float], None]) -> list[Filled]:
    """The same results for any number of jobs. `advance` is told each share of the work that is done."""
    if not orders:
        return []
    catalogue = Catalogue(orders[0].folders)
    # Every name is checked before the first problem is drawn for a whole class.
    requests = {order.source.entry.id: _request(order, catalogue) for order in orders}
    draws = sum(len(order.keys) for order in orders)
    worth_starting = draws // (_DRAWS_A_FORK if can_fork() else _DRAWS_A_PROCESS)
    processes = max(1, min(len(orders), jobs, worth_starting))
    # A few long orders seldom divide evenly. With a process each, the system shares out the cores.
    is_long = draws >= _DRAWS_WORTH_EVENING and len(orders) <= 2 * processes
    if is_long and 1 < processes == os.cpu_count() and can_fork():
        processes = len(orders)

    def fill_here(order: Order) -> Filled:
        return _fill(order, requests[order.source.entry.id], lambda: advance(processes / draws))

    return share_out(orders, fill_here, _fill_elsewhere, processes - 1)


def solve_again(source: Source, problems: Sequence[Problem]) -> list[Problem]:
    """The same variants of a varying question, under its formulas as they are now."""
    with source.placed():
        request = dataclasses.replace(source.request(Catalogue()), trap=None)
        return [_named(draw(dataclasses.replace(request, pins=p.givens), p.seed), source) for p in problems]


def _request(order: Order, catalogue: Catalogue) -> Request:
    with order.source.placed():
        return order.source.request(catalogue, order.quiz_seed)


def _fill_elsewhere(order: Order) -> Filled:
    return _fill(order, _request(order, Catalogue(order.folders)), lambda: None)


def _fill(order: Order, request: Request, tick: Callable[[], None]) -> Filled:
    source, problems = order.source, []
    with source.placed():
        if source.entry.seed:
            pinned = order.earlier[0] if order.earlier else _pinned(source, request)
            return Filled((_named(pinned, source),) * len(order.keys), request.trap)
        series = _series(order, request)
        for key in order.keys:
            raise_if_stopped()
            problems.append(_named(_draw(order, series, key), source))
            tick()
    return Filled(tuple(problems), series.main_trap)


def _parts_wanted(source: Source) -> int:
    """Where the family chooses the parts, a list of points says how many. Otherwise 0."""
    entry = source.entry
    if not isinstance(entry, Drawn) or entry.parts or not isinstance(entry.points, tuple):
        return 0
    return len(entry.points)


def one_variant(source: Source, request: Request, seed: str) -> Problem:
    """The seed's variant, in the shape that the source is `like`. Its own `seed` draws it again."""
    if source.like in ("", seed):
        return draw(request, seed)
    return Series(request, source.like).draw(seed.removeprefix(f"{source.like}/"))


def _pinned(source: Source, request: Request) -> Problem:
    """Never with fewer parts than `show` printed."""
    seed = source.entry.seed
    problem = one_variant(source, request, seed)
    if (lacking := _parts_wanted(source) - len(problem.parts)) <= 0:
        return problem
    asked = {part.name for part in problem.parts}
    every = draw(dataclasses.replace(request, parts=["all"]), seed).parts
    return draw(request, seed, [part.name for part in every if part.name not in asked][:lacking])


def _named(problem: Problem, source: Source) -> Problem:
    named = replace(problem, id=source.entry.id)
    return replace(named, pictures={}) if named.pictures else named


def _draw(order: Order, series: Series, key: str) -> Problem:
    """A series repeats itself once its family has run out, and must not bring a vetoed variant back."""
    for attempt in range(_TRIES_PAST_VETOES):
        problem = series.draw(key + "+" * attempt)
        if all(problem.givens != vetoed.givens for vetoed in order.vetoed):
            return problem
    raise InputError("it has no variant left besides those vetoed")


def _series(order: Order, request: Request) -> Series:
    secret = f"{order.quiz_seed}/{order.source.entry.id}" + (f"/round {order.round}" if order.round else "")
    seed = order.source.like or secret
    series = Series(request, seed)
    if not order.parts and (wanted := _parts_wanted(order.source)) not in (0, len(series.parts)):
        every = Series(dataclasses.replace(request, parts=["all"]), seed).parts
        plain = Series(dataclasses.replace(request, parts=["all"], explain=False), seed).parts
        written = [name for name in every if name not in plain]
        parts = [name for name in dict.fromkeys([*series.parts, *plain]) if name not in written]
        series = Series(dataclasses.replace(request, parts=parts[: max(1, wanted - len(written))]), seed)
    # A later release, or an edited family, may choose otherwise than the record did.
    if order.parts and (series.parts, series.main_trap) != (order.parts, order.main_trap):
        trap = order.main_trap if order.main_trap in request.family.traps else request.trap
        series = Series(dataclasses.replace(request, parts=order.parts, trap=trap), seed)
    # The shape is settled. The numbers must not follow from anything in the quiz file.
    series.seed = secret
    for problem in order.earlier:
        series.exclude(problem)
    return series
