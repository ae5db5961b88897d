"""Stopping promptly and tidily on Ctrl-C or a kill, with every thread and worker process."""

import contextlib
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

Result = TypeVar("Result")

_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
_stopped = False


def raise_if_stopped() -> None:
    """For long work outside the main thread, which no signal reaches."""
    if _stopped:
        raise KeyboardInterrupt


@contextlib.contextmanager
def stopping_tidily() -> Iterator[None]:
    """Within this a kill unwinds the stack as Ctrl-C does, so that half-written files are removed."""
    global _stopped
    ours = _SIGNALS if threading.current_thread() is threading.main_thread() else []
    # A signal that is ignored, as under nohup, stays so.
    before = {n: signal.signal(n, _stop) for n in ours if signal.getsignal(n) is not signal.SIG_IGN}
    try:
        yield
    finally:
        _stopped = False
        for number, handler in before.items():
            signal.signal(number, handler)


def die_on_hangup() -> None:
    """For a command with nothing to tidy. Readline can spin on a closed terminal and never run a handler."""
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) is _stop:
        signal.signal(signal.SIGHUP, signal.SIG_DFL)


def _stop(number: int, frame: object) -> None:
    _note(number, frame)
    if multiprocessing := sys.modules.get("multiprocessing"):
        for worker in multiprocessing.active_children():
            with contextlib.suppress(OSError):
                os.kill(worker.pid, signal.SIGINT)
    raise KeyboardInterrupt if number == signal.SIGINT else SystemExit(128 + number)


def _note(number: int, frame: object) -> None:
    global _stopped
    _stopped = True


def stop_only_in_tasks() -> None:
    """For a worker process, whose tasks run through `as_task`."""
    signal.signal(signal.SIGINT, _note)


def as_task(function: Callable[..., Result], *arguments: Any) -> Result:
    """An interrupt ends this task and each later one, but not the worker, which may be sending a result."""
    signal.signal(signal.SIGINT, _stop)
    try:
        raise_if_stopped()
        return function(*arguments)
    finally:
        stop_only_in_tasks()
