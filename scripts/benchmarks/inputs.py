"""Quizzes, answers and scans on fresh seeds. Each public function gives a command's arguments."""

import csv
import json
import os
import random
import shutil
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path

from benchmarks.timing import run

CORE = ("eigenvalue-share", "normal-classification", "confusion-matrix", "error-cost")
FIGURES = ("roc-auc", "normal-boundary", "variance-cutoff", "pca-loadings")
_SCAN_DPI = 300


def fresh_name() -> str:
    return f"q{os.urandom(4).hex()}"


def _apart(job: Callable[[Path], None], folder: Path) -> None:
    """In another process, since the peak memory of each later command starts at this one's."""
    with ProcessPoolExecutor(1) as pool:
        pool.submit(job, folder).result()


def build(students: int, format: str, families: tuple[str, ...] = CORE) -> str:
    """A new quiz for a roster, into a new folder, which is the last argument."""
    name = fresh_name()
    problems = "".join(f'[[problem]]\nfamily = "{family}"\n' for family in families)
    Path(f"{name}.toml").write_text(f'title = "Quiz {name}"\n{problems}', "utf-8")
    rows = "".join(f"{n:05},Student {n}\n" for n in range(students))
    Path("roster.csv").write_text(f"id,name\n{rows}", "utf-8")
    return f"build {name}.toml --roster roster.csv -f {format} -o {name}"


def _built(students: int, format: str) -> Path:
    run(arguments := build(students, format))
    return Path(arguments.split()[-1])


def _write_answers(folder: Path) -> None:
    rows = []
    for paper in json.loads((folder / "record.json").read_bytes())["papers"]:
        rows.append({"id": paper["id"]})
        for problem in paper["problems"]:
            for part in problem["parts"]:
                wrong = [trap["value"] for trap in part["traps"]] or [12345]
                answer = random.choice(wrong) if random.random() < 1 / 3 else part["shown"]
                rows[-1][f"{problem['id']}.{part['name']}"] = answer
    with folder.with_suffix(".csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


def grade(students: int) -> str:
    """A new class, in which a third of the answers are mistakes."""
    folder = _built(students, "md")
    _apart(_write_answers, folder)
    return f"grade {folder} {folder}.csv"


@cache
def graded(students: int, number: int = 0) -> str:
    run(arguments := grade(students))
    return arguments.split()[1]


def term(students: int, quizzes: int) -> str:
    return f"term {' '.join(graded(students, number) for number in range(quizzes))} -o {fresh_name()}"


def _write_scans(folder: Path) -> None:
    """A copier's PDF: each sheet filled in with a pen, slightly turned and speckled, as a grey JPEG."""
    from PIL import Image, ImageChops
    from support.scan_trial import some_number
    from support.scans import DPI, Printed, noise

    printed = Printed(*((folder / f"answer-sheets.{suffix}").read_bytes() for suffix in ("pdf", "json")))
    rng, pages = random.Random(), []
    for index in range(len(printed.sheets)):
        sheet = printed.sheet(index, rng=rng)
        for part, columns in sheet.parts.items():
            sheet.answer(
                part, some_number(rng, len(columns)) if len(columns) > 1 else rng.choice([*columns[0]])
            )
        page = sheet.picture().rotate(rng.uniform(-1, 1), Image.Resampling.BILINEAR, fillcolor=255)
        page = page.resize([round(side * _SCAN_DPI / DPI) for side in page.size], Image.Resampling.BILINEAR)
        pages.append(ImageChops.subtract(page, noise(rng, page.size, 10, 2)))
    pages[0].save(folder.with_suffix(".pdf"), save_all=True, append_images=pages[1:], resolution=_SCAN_DPI)


@cache
def _scanned(pages: int) -> Path:
    # On some seeds the answers need a second side, which would be another job.
    for folder in (_built(pages, "sheets") for _ in range(20)):
        if len(json.loads((folder / "answer-sheets.json").read_bytes())["sheets"]) == pages:
            _apart(_write_scans, folder)
            return folder
    raise SystemExit("No seed gave each student one side, as the benchmark expects")


def scan(pages: int) -> str:
    """The first scan into a copy of the folder."""
    return f"scan {shutil.copytree(_scanned(pages), fresh_name())} {_scanned(pages)}.pdf"


def warm_up() -> None:
    """Compiles the modules and templates, as a user's first run does."""
    run(build(2, "md,pdf,moodle"))
    run(f"worksheet --blueprint srm -o {fresh_name()}.pdf")
