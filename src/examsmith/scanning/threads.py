"""Reading pages three at a time."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from examsmith.interrupts import raise_if_stopped, stoppable

Made = TypeVar("Made")

# Three keep two cores busy while one waits for the interpreter. Each holds a page in memory.
_THREADS = 3
_MAKERS = ThreadPoolExecutor(_THREADS)
_AHEAD = _THREADS + 1


def made(jobs: Iterable[Callable[[], Made]]) -> Iterator[Made]:
    """The results in order, of jobs that leave Python for most of their time. Few are taken in advance."""
    running: deque[Future[Made]] = deque()
    try:
        for job in jobs:
            raise_if_stopped()
            running.append(_MAKERS.submit(stoppable(job)))
            if len(running) > _AHEAD:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        for waiting in running:
            waiting.cancel()
