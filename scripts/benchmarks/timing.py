"""Timing whole processes, each beside a yardstick: `python -c "import sympy"`."""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from statistics import median
from typing import NamedTuple

# Without compiled bytecode every timing is wrong.
_ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}


class Wanted(NamedTuple):
    names: re.Pattern[str]
    runs: int | None


class Row(NamedTuple):
    name: str
    # Makes the inputs, untimed, and gives the command's arguments.
    prepare: Callable[[], str]
    # In yardsticks, or as a multiple of the row `base`.
    target: float = 0
    base: str = ""
    # What R/exams 2.4-2 takes for the same work, in yardsticks.
    peer: float = 0
    runs: int = 3


class Usage(NamedTuple):
    seconds: float
    # On all cores, with its children's.
    cpu: float
    # The peak of the process or its largest child.
    megabytes: float


def python(*arguments: str) -> Usage:
    command = [sys.executable, *arguments]
    with tempfile.TemporaryFile() as errors:
        started = time.perf_counter()
        child = subprocess.Popen(
            command, env=_ENVIRONMENT, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=errors
        )
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - started
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode:
            errors.seek(0)
            raise SystemExit(f"{command} failed:\n{errors.read().decode()}")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Usage(seconds, usage.ru_utime + usage.ru_stime, megabytes)


def run(arguments: str) -> Usage:
    return python("-m", "examsmith", *arguments.split())


def against(taken: float, target: float) -> str:
    return f"{round(target, 2):g}{' (missed)' if taken > target else ''}" if target else ""


def print_heading(first: str, *others: str) -> None:
    print_row(first, *others)
    print("|---|" + "--:|" * len(others))


def print_row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def _measure(row: Row, runs: int) -> tuple[Usage, Usage]:
    """The medians of the command and of its yardsticks."""
    timings, yardsticks = [], []
    for _ in range(runs):
        arguments = row.prepare()
        # One yardstick can be a third longer than the next.
        yardsticks += [python("-c", "import sympy") for _ in range(max(3, 9 // runs))]
        timings.append(run(arguments))
    return Usage(*map(median, zip(*timings, strict=True))), Usage(*map(median, zip(*yardsticks, strict=True)))


def print_table(rows: Sequence[Row], wanted: Wanted) -> None:
    print_heading("Job", "Seconds", "Yardsticks", "Target", "CPU, in yardsticks", "Times R/exams", "MB")
    chosen = [row for row in rows if wanted.names.search(row.name)]
    bases, taken = {row.base for row in chosen}, {}
    for row in (row for row in rows if row in chosen or row.name in bases):
        usage, yardstick = _measure(row, wanted.runs or row.runs)
        own = taken[row.name] = usage.seconds / yardstick.seconds
        print_row(
            row.name,
            f"{usage.seconds:.2f}",
            f"{own:.2f}",
            against(own, row.target * taken.get(row.base, 1)),
            f"{usage.cpu / yardstick.cpu:.2f}",
            f"{row.peer / own:.1f}" if row.peer else "",
            f"{usage.megabytes:.0f}",
        )
