"""Drawing each problem for the papers that lack it, on several cores where that pays."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from examsmith.engine import Catalogue, Request, Series
from examsmith.errors import InputError
from examsmith.model import Problem
from examsmith.quiz.quizfile import Drawn

# Fewer draws than this take less time than another process needs to start.
_DRAWS_A_PROCESS = 300


class Order(Struct, frozen=True):
    """The variants wanted of one problem. No order depends on another, so any process can fill it."""

    entry: Drawn
    # Names the problem in a message.
    place: str
    seed: str
    keys: tuple[str, ...]
    # Variants that earlier papers have or had, which the new ones must match in parts and not repeat.
    earlier: tuple[Problem, ...] = ()
    main_trap: str | None = None


class Filled(Struct, frozen=True):
    problems: tuple[Problem, ...]
    main_trap: str | None


@contextlib.contextmanager
def placed(place: str) -> Iterator[None]:
    """Say where in the quiz file an error comes from."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from error


def fill_orders(
    orders: Sequence[Order], folders: Sequence[Path], jobs: int, advance: Callable[[float], None]
) -> list[Filled]:
    """The same results for any number of jobs. `advance` is told each share of the work that is done."""
    # Every problem is checked before the first is drawn for a whole class.
    started = _start(orders, folders)
    processes = min(jobs, len(orders), sum(len(order.keys) for order in orders) // _DRAWS_A_PROCESS)
    if processes < 2:
        return _fill(started, advance)
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    with ProcessPoolExecutor(processes - 1, get_context("spawn")) as pool:
        pending = [pool.submit(_fill_elsewhere, orders[n::processes], folders) for n in range(1, processes)]
        filled = [_fill(started[::processes], advance)]
        filled += [msgspec.msgpack.decode(future.result(), type=list[Filled]) for future in pending]
    return [filled[n % processes][n // processes] for n in range(len(orders))]


def _fill_elsewhere(orders: Sequence[Order], folders: Sequence[Path]) -> bytes:
    return msgspec.msgpack.encode(_fill(_start(orders, folders), lambda share: None))


def _start(orders: Sequence[Order], folders: Sequence[Path]) -> list[tuple[Order, Series]]:
    catalogue = Catalogue(folders)
    return [(order, _series(order, catalogue)) for order in orders]


def _fill(started: Sequence[tuple[Order, Series]], advance: Callable[[float], None]) -> list[Filled]:
    total = sum(len(order.keys) for order, _ in started)
    filled = []
    for order, series in started:
        problems = []
        with placed(order.place):
            for key in order.keys:
                problems.append(replace(series.draw(key), id=order.entry.id))
                advance(1 / total)
        filled.append(Filled(tuple(problems), series.main_trap))
    return filled


def _series(order: Order, catalogue: Catalogue) -> Series:
    entry = order.entry

    def series_for(parts: Sequence[str], trap: str | None) -> Series:
        family = catalogue.family(entry.family)
        request = Request(
            family, entry.difficulty, entry.set, parts, entry.explain, entry.choices, entry.ranges, trap
        )
        return Series(request, f"{order.seed}/{entry.id}")

    with placed(order.place):
        series = series_for(entry.parts, entry.trap)
        if order.earlier:
            # A later release, or an edited family, may choose otherwise than the record did.
            parts = tuple(part.name for part in order.earlier[0].parts)
            if (series.parts, series.main_trap) != (parts, order.main_trap):
                series = series_for(parts, order.main_trap)
    for problem in order.earlier:
        series.exclude(problem)
    return series
