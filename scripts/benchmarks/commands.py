"""The commands that are timed as whole processes, with their targets."""

from functools import partial

from benchmarks.inputs import CORE, FIGURES, build, fresh_name, grade, scan, term, warm_up
from benchmarks.timing import Row, Wanted, print_table

# Students and format: our target, and what R/exams 2.4-2 takes, both in yardsticks.
_CLASSES = {
    (30, "md"): (1.37, 16.4),
    (30, "moodle"): (1.32, 13.2),
    (30, "pdf"): (2.55, 89),
    (300, "md"): (3.8, 152),
    (300, "moodle"): (4.1, 122),
    (300, "pdf"): (13.5, 875),
}
_DOCUMENTS = ("md", "tex", "html", "pdf", "docx")
_FORMATS = (*_DOCUMENTS, "moodle", "mbz", "canvas", "sheets")
_PAGES = 60


def _command(arguments: str, target: float = 0, runs: int = 3) -> Row:
    return Row(f"`{arguments}`", lambda: arguments, target, runs=runs)


def _class(students: int, format: str, runs: int = 3) -> Row:
    target, peer = _CLASSES.get((students, format), (0, 0))
    return Row(f"{students:,} students, {format}", partial(build, students, format), target, "", peer, runs)


def _with_figures(students: int, format: str) -> Row:
    plain = _class(students, format).name
    return Row(f"{plain}, figures", partial(build, students, format, FIGURES), 2, plain)


def targets(wanted: Wanted) -> None:
    warm_up()
    rows = [
        _command("--help", 0.19, runs=5),
        *(_command(f"show {family}", 0.6) for family in CORE),
        *(_class(students, format, runs=5 if students < 100 else 3) for students, format in _CLASSES),
        _with_figures(30, "pdf"),
        Row("`grade`, 300 students", partial(grade, 300), 8),
        Row("An SRM mock and its key, pdf", lambda: f"worksheet --blueprint srm -o {fresh_name()}.pdf", 4),
        Row(f"`scan`, {_PAGES} pages", partial(scan, _PAGES), 0.14 * _PAGES, peer=1.4 * _PAGES),
        _command("drill -o drill.html", 50, runs=1),
    ]
    print_table(rows, wanted)


def others(wanted: Wanted) -> None:
    warm_up()
    commands = [
        "list",
        "traps",
        "mark confusion-matrix --answer accuracy=0.5",
        "show error-cost --count 1000 --format json",
        *(f"worksheet -n {count} -o sheet.{format}" for format in _DOCUMENTS for count in (8, 200)),
        "drill -n 1 --history history.sqlite",
        "progress --history history.sqlite",
        "check eigenvalue-share",
    ]
    platforms = ("moodle", "canvas")
    rows = [
        *map(_command, commands),
        Row("`init`", lambda: f"init {fresh_name()}.toml"),
        Row("`new`", lambda: f"new own -o {fresh_name()}"),
        *(_class(30, format) for format in _FORMATS if format not in ("md", "pdf")),
        *(_with_figures(30, format) for format in platforms),
        _class(300, "md"),
        _with_figures(300, "md"),
        Row("30 students, pdf, `--split`", lambda: f"{build(30, 'pdf')} --split"),
        Row("`grade --split`, 30 students", lambda: f"{grade(30)} --split"),
        Row("`term`, 4 quizzes of 30 students", partial(term, 30, 4)),
        Row("`term`, 4 quizzes of 300 students", partial(term, 300, 4), runs=1),
    ]
    print_table(rows, wanted)


def scaling(wanted: Wanted) -> None:
    warm_up()
    formats = (*_FORMATS, "md,moodle,mbz,canvas")
    jobs = {format: partial(build, format=format) for format in formats} | {"`grade`": grade}
    rows = []
    for name, job in jobs.items():
        rows.append(Row(f"300 students, {name}", partial(job, 300), runs=1))
        rows.append(Row(f"3,000 students, {name}", partial(job, 3000), 11, rows[-1].name, runs=1))
    print_table(rows, wanted)
