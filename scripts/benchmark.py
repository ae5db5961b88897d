"""Time examsmith against its targets. Usage: python scripts/benchmark.py [SECTION ...]

Commands run as whole processes, on seeds that are fresh each time. A yardstick is the time of
`python -c "import sympy"`, taken in the same run.
"""

import csv
import json
import os
import random
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import examsmith
from examsmith.drill.history import History
from examsmith.drill.scheduler import Scheduler
from examsmith.engine import fresh_seed
from examsmith.model import DIFFICULTIES

CORE = ("eigenvalue-share", "normal-classification", "confusion-matrix", "error-cost")
# Students and format: our target, and what R/exams 2.4-2 takes for the same work, both in yardsticks.
CLASSES = {
    (30, "md"): (2.7, 16.4),
    (30, "tex"): (2.7, 16.4),
    (30, "html"): (2.7, 15.9),
    (30, "moodle"): (2.6, 13.2),
    (30, "pdf"): (3.6, 89),
    (300, "md"): (7.6, 152),
    (300, "moodle"): (8.1, 122),
    (300, "pdf"): (22, 875),
}
FORMATS = ("md", "tex", "html", "pdf", "docx", "moodle", "canvas")
# Without compiled bytecode every timing is wrong.
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}


def process(*arguments: object) -> tuple[float, float]:
    """The seconds that a Python process takes, and the peak megabytes of it or its largest child."""
    command = [sys.executable, *map(str, arguments)]
    with tempfile.TemporaryFile() as errors:
        started = time.perf_counter()
        child = subprocess.Popen(
            command, env=ENVIRONMENT, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=errors
        )
        megabytes = float("nan")
        if hasattr(os, "wait4"):
            _, status, usage = os.wait4(child.pid, 0)
            child.returncode = os.waitstatus_to_exitcode(status)
            megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        if child.wait():
            errors.seek(0)
            raise SystemExit(f"{command} failed:\n{errors.read().decode()}")
        return time.perf_counter() - started, megabytes


class Table:
    """Rows of whole-process timings."""

    def __init__(self) -> None:
        print("| Job | Seconds | Yardsticks | Target | Times R/exams | MB |\n|---|--:|--:|--:|--:|--:|")

    def row(
        self, job: str, command: Callable[[], str], target: float = 0, peer: float = 0, runs: int = 5
    ) -> float:
        """Prints the median of the runs, each beside its own yardstick, and returns it in yardsticks."""
        timings, yardsticks = [], []
        for _ in range(runs):
            arguments = command().split()
            yardsticks += [process("-c", "import sympy")[0] for _ in range(1 if runs > 1 else 5)]
            timings.append(process("-m", "examsmith", *arguments))
        seconds = statistics.median(seconds for seconds, _ in timings)
        taken = seconds / statistics.median(yardsticks)
        against = f"{target:.3g}{' (missed)' if taken > target else ''}" if target else ""
        speed_up = f"{peer / taken:.1f}" if peer else ""
        memory = max(megabytes for _, megabytes in timings)
        print(f"| {job} | {seconds:.2f} | {taken:.2f} | {against} | {speed_up} | {memory:.0f} |", flush=True)
        return taken


def build(students: int, format: str, families: tuple[str, ...] = CORE) -> str:
    """The arguments that build a new quiz for a roster, into a new folder."""
    seed = fresh_seed()
    problems = "".join(f'[[problem]]\nfamily = "{family}"\n' for family in families)
    Path("quiz.toml").write_text(f'title = "Quiz"\nseed = "{seed}"\n{problems}', "utf-8")
    Path("roster.csv").write_text(
        "id,name\n" + "".join(f"{n:05},Student {n}\n" for n in range(students)), "utf-8"
    )
    return f"build quiz.toml --roster roster.csv -f {format} -o {seed}"


def grade(students: int) -> str:
    """The arguments that grade a new class, in which a third of the answers are mistakes."""
    arguments = build(students, "moodle").split()
    process("-m", "examsmith", *arguments)
    folder = Path(arguments[-1])
    rows = []
    for paper in json.loads((folder / "record.json").read_bytes())["papers"]:
        rows.append({"id": paper["id"]})
        for problem in paper["problems"]:
            for part in problem["parts"]:
                wrong = [trap["value"] for trap in part["traps"]] or [12345]
                answer = random.choice(wrong) if random.random() < 1 / 3 else part["shown"]
                rows[-1][f"{problem['id']}.{part['name']}"] = answer
    with Path("answers.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return f"grade {folder} answers.csv"


def targets() -> None:
    table = Table()
    table.row("`--help`", lambda: "--help", 0.3)
    for family in CORE:
        table.row(f"One problem, {family}", lambda family=family: f"show {family}", 1.6, 1.3)
    for (students, format), (target, peer) in CLASSES.items():
        table.row(f"{students} students, {format}", lambda s=students, f=format: build(s, f), target, peer)
    table.row("`grade`, 300 students", lambda: grade(300), 15, runs=3)


def scaling() -> None:
    table = Table()
    jobs = {format: lambda students, format=format: build(students, format) for format in FORMATS}
    for name, job in (jobs | {"`grade`": grade}).items():
        base = table.row(f"300 students, {name}", lambda job=job: job(300), runs=1)
        table.row(f"3,000 students, {name}", lambda job=job: job(3000), 12 * base, runs=1)


def commands() -> None:
    table = Table()
    figures = ("roc-auc", "normal-boundary", "variance-cutoff", "pca-loadings")
    jobs = [
        "list",
        "traps",
        "mark confusion-matrix --answer accuracy=0.5",
        "show error-cost --count 1000 --format json",
    ]
    jobs += [f"worksheet -n {count} -o sheet.{format}" for format in FORMATS[:5] for count in (8, 200)]
    jobs += [
        "drill -n 1 --history history.sqlite",
        "progress --history history.sqlite",
        "drill -o drill.html",
    ]
    for job in [*jobs, "check eigenvalue-share"]:
        table.row(f"`{job}`", lambda job=job: job, runs=3)
    table.row("`init`", lambda: f"init {fresh_seed()}.toml", runs=3)
    table.row("`new`", lambda: f"new own -o {fresh_seed()}", runs=3)
    table.row("30 students, pdf, `--split`", lambda: f"{build(30, 'pdf')} --split", runs=3)
    table.row("`grade --split`, 30 students", lambda: f"{grade(30)} --split", runs=3)
    for format in ("pdf", "moodle", "canvas"):
        table.row(f"30 students, figures, {format}", lambda f=format: build(30, f, figures), runs=3)


def milliseconds(job: Callable[[], object], runs: int) -> float:
    job()
    started = time.perf_counter()
    for _ in range(runs):
        job()
    return (time.perf_counter() - started) / runs * 1000


def variants() -> None:
    print("| Family, ms a variant | Easy | Medium | Hard | Target |\n|---|--:|--:|--:|--:|")
    for family in examsmith.list_families():
        times = [
            milliseconds(lambda f=family, d=d: examsmith.generate(f, difficulty=d), 300) for d in DIFFICULTIES
        ]
        target = 2 if family.name in CORE else 10
        cells = " | ".join(f"{taken:.1f}" for taken in times)
        print(
            f"| {family.name} | {cells} | {target}{' (missed)' if max(times) > target else ''} |", flush=True
        )


def calls() -> None:
    print("| Call, warm | ms |\n|---|--:|")
    problems = examsmith.generate_many("confusion-matrix", 1300, parts="accuracy,precision")
    jobs: dict[str, Callable[[], object]] = {
        "`generate`, by name": lambda: examsmith.generate("confusion-matrix"),
        "`generate`, five options": lambda: examsmith.generate("confusion-matrix", choices=5),
        "`generate`, ranges": lambda: examsmith.generate("confusion-matrix", ranges=True),
        "`mark`": lambda: examsmith.mark(problems[0], {"accuracy": f"{random.random():.4f}"}),
    }
    for format in ("text", "md", "html", "tex"):
        jobs[f"`render`, {format}, with the key"] = lambda f=format: examsmith.render(
            problems.pop(), f, key=True
        )
    for name, job in jobs.items():
        print(f"| {name} | {milliseconds(job, 300):.2f} |")
    print(f"| Next drill question, 100,000 attempts stored (target 50) | {_next_question():.1f} |")


def _next_question() -> float:
    path = Path("long.sqlite")
    command = [sys.executable, "-m", "examsmith", "drill", "-n", "60", "--history", str(path)]
    subprocess.run(command, input=b"A\n0.5\n(1, 2)\n(1, 2, 3)\n" * 300, capture_output=True, check=True)
    history = History(path)
    with closing(sqlite3.connect(path)) as database:
        columns = ", ".join([row[1] for row in database.execute("PRAGMA table_info(attempts)")][1:])
        while missing := 100_000 - history.attempts():
            with database:
                database.execute(
                    f"INSERT INTO attempts ({columns}) SELECT {columns} FROM attempts LIMIT {missing}"
                )
    scheduler = Scheduler(examsmith.list_families(), fresh_seed())
    return milliseconds(lambda: scheduler.next(history.standings(), datetime.now(UTC)), 100)


# A child's peak memory starts at this process's, so the sections that fill this one come last.
SECTIONS = {section.__name__: section for section in (targets, commands, scaling, variants, calls)}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= SECTIONS.keys():
        raise SystemExit(f"The sections are: {', '.join(SECTIONS)}")
    home = Path.cwd()
    for name in [name for name in SECTIONS if name in sys.argv[1:]] or SECTIONS:
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            # Once untimed, to compile the modules and templates.
            process("-m", "examsmith", *build(2, "md,pdf,moodle").split())
            print(f"\n## {name}\n")
            SECTIONS[name]()
            os.chdir(home)
