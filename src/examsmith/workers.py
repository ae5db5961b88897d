"""Sharing tasks between this process and helpers, which each take the next one when they are free."""

import atexit
import contextlib
import gc
import importlib
import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from examsmith.interrupts import as_task, stop_only_in_tasks, stoppable

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Task = TypeVar("Task")
Result = TypeVar("Result")
Whole = TypeVar("Whole")

Job = Callable[[], Result]

_inherited: ContextVar[Sequence[Job[Any]]] = ContextVar("inherited")
_forking = ContextVar("forking", default=False)
_PROBLEMS_A_FORK = 100


def usable_cores() -> int:
    """Each process holds its own copy of the libraries, so a large machine is not filled."""
    return min(os.cpu_count() or 1, 4)


def collect_seldom() -> None:
    """Problems hold no cycles. Searching them and sympy for some, also at exit, costs a sixth of a run."""
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)


def can_fork() -> bool:
    """A copy of this process starts at once, with all loaded. That is safe on Linux with one thread."""
    threads = Path("/proc/self/task")
    return sys.platform == "linux" and threads.is_dir() and len(list(threads.iterdir())) == 1


def keep_freed_memory() -> None:
    """glibc would hand back what is freed after each page or piece, only to fetch it again for the next."""
    import ctypes

    # M_MXFAST, M_TRIM_THRESHOLD, M_TOP_PAD and M_MMAP_THRESHOLD. Other C libraries have no such settings.
    with contextlib.suppress(AttributeError):
        for setting, size in {1: 0, -1: 2**30, -2: 2**24, -3: 2**25}.items():
            ctypes.CDLL(None).mallopt(setting, size)


def _start_worker(inherited: Sequence[Job[Any]]) -> None:
    # Each core has a process already, so Typst's own threads would only wait for each other.
    os.environ["RAYON_NUM_THREADS"] = "1"
    if inherited:
        keep_freed_memory()
    stop_only_in_tasks()
    collect_seldom()
    # Searching what was inherited would copy all of its pages.
    gc.freeze()
    _inherited.set(inherited)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A parent that is killed outright cannot stop its workers, which would wait for ever."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def worker_pool(workers: int, inherited: Sequence[Job[Any]] = ()) -> "Executor":
    """Other processes. Submit `as_task` to them, before starting any thread."""
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    context = get_context("fork") if can_fork() else get_context("spawn")
    return ProcessPoolExecutor(workers, context, _start_worker, (inherited,))


@contextlib.contextmanager
def forking(allowed: bool) -> Iterator[None]:
    """Whether `under_way` may copy this process. Another's program is not copied unless it asks for that."""
    outer = _forking.set(allowed)
    try:
        yield
    finally:
        _forking.reset(outer)


def _will_fork() -> bool:
    return _forking.get() and can_fork()


def worth_forking(problems: int) -> bool:
    """Whether to share out the writing of so many problems as text, which threads would not speed up."""
    return problems >= _PROBLEMS_A_FORK and _will_fork()


@contextlib.contextmanager
def under_way(jobs: Sequence[Job[Result]]) -> Iterator[Iterator[Result]]:
    """Starts the jobs, and gives their results in order. A job may be a closure, and must change nothing.

    They run in copies of this process where those can be had, since Typst's threads share their locks.
    Otherwise two run at a time in threads, which suits jobs that leave Python for most of their time.
    """
    from concurrent.futures import ThreadPoolExecutor

    forks = min(usable_cores(), len(jobs)) if _will_fork() else 0
    pool = worker_pool(forks, jobs) if forks else ThreadPoolExecutor(2)
    try:
        running = deque(
            pool.submit(as_task, _run_inherited, number) if forks else pool.submit(stoppable(job))
            for number, job in enumerate(jobs)
        )
        yield (running.popleft().result() for _ in jobs)
    finally:
        pool.shutdown(cancel_futures=True)


def _run_inherited(number: int) -> Any:
    return _inherited.get()[number]()


def results_of(jobs: Sequence[Job[Result]]) -> list[Result]:
    with under_way(jobs) as results:
        return list(results)


class Work(Generic[Result]):
    """Jobs that other processes can do, and how their results, in order, make a whole."""

    def __init__(self, jobs: Sequence[Job[Any]], finished: Callable[[Iterator[Any]], Result]) -> None:
        self.jobs, self.finished = jobs, finished

    @staticmethod
    def ready(whole: Whole) -> "Work[Whole]":
        return Work((), lambda _: whole)

    def then(self, step: Callable[[Result], Whole]) -> "Work[Whole]":
        return Work(self.jobs, lambda results: step(self.finished(results)))

    def done(self) -> Result:
        """All in this thread."""
        return self.finished(job() for job in self.jobs)


def side_by_side(works: Sequence[Work[Result]]) -> Iterator[Result]:
    """The wholes in order, with the jobs of all under way together."""
    with under_way([job for work in works for job in work.jobs]) as results:
        for work in works:
            own = islice(results, len(work.jobs))
            yield work.finished(own)
            # What it left unread must not pass for the next one's.
            deque(own, maxlen=0)


def share_out(
    tasks: Sequence[Task], here: Callable[[Task], Result], there: Callable[[Task], Result], helpers: int
) -> list[Result]:
    """The results in order. `there` runs in another process, so it must be a module's own function."""
    if not helpers:
        return [here(task) for task in tasks]
    from concurrent.futures import ThreadPoolExecutor

    waiting = deque(enumerate(tasks))
    results: dict[int, Result] = {}

    def work(run: Callable[[Task], Result]) -> None:
        try:
            for number, task in iter(take, None):
                results[number] = run(task)
        finally:
            # After a failure or an interrupt, no further task starts.
            waiting.clear()

    def take() -> tuple[int, Task] | None:
        try:
            return waiting.popleft()
        except IndexError:
            return None

    def feed(helper: "Executor", loaded: "Future[None]") -> None:
        # It takes no task until it has loaded, so that none waits for it.
        loaded.result()
        work(lambda task: helper.submit(as_task, there, task).result())

    with worker_pool(helpers) as pool, ThreadPoolExecutor(helpers) as threads:
        # Started from this thread: another would wait for the interpreter at every system call.
        loading = [pool.submit(as_task, _load, there.__module__) for _ in range(helpers)]
        feeders = [threads.submit(stoppable(feed), pool, loaded) for loaded in loading]
        work(here)
        for feeder in feeders:
            feeder.result()
    return [results[number] for number in range(len(tasks))]


def _load(module: str) -> None:
    importlib.import_module(module)
