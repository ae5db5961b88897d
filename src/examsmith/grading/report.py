"""report.html: one file for the instructor, with no script and nothing fetched."""

import shlex
from functools import cache
from pathlib import Path

from markupsafe import Markup

from examsmith.grading.classwork import Results
from examsmith.grading.keys import key_prose
from examsmith.grading.overriding import override_lines
from examsmith.grading.results import figure, percent
from examsmith.grading.review import Query, review_queue
from examsmith.grading.statistics import FEWEST_FOR_CORRELATION, TrapRate, groups
from examsmith.model import Problem
from examsmith.phrases import counted
from examsmith.quiz.overrides import OVERRIDES_NAME
from examsmith.rendering import problems
from examsmith.rendering.pictures import data_address
from examsmith.rendering.prose import to_html
from examsmith.templating import TEMPLATES, environment


def report_html(results: Results) -> str:
    pages = environment([TEMPLATES / "grading"], autoescape=True)
    pages.filters |= {
        "prose": _prose,
        "points": figure,
        "percent": percent,
        "counted": counted,
        "key": key_prose,
        "guide": problems.marking_guide,
        "address": data_address,
    }
    queue, present = review_queue(results), results.present
    # Student by student, since a scanned page is decoded once for all its answers.
    pictures = {
        (one.student.id, one.column): one.seen.picture()
        for one in sorted(queue, key=lambda one: one.student.id)
        if one.seen
    }
    return pages.get_template("report.html.j2").render(
        results=results,
        present=present,
        unmarked=_by_part([one for one in queue if one.points is None]),
        doubtful=_by_part([one for one in queue if one.points is not None]),
        groups={"Section": groups(present, "section"), "Version": groups(present, "version")},
        pictures=pictures,
        override_lines=override_lines,
        practice=_practice,
        overrides_name=OVERRIDES_NAME,
        fewest=FEWEST_FOR_CORRELATION,
    )


def _prose(markdown: str, problem: Problem | None = None, inline: bool = True) -> Markup:
    return Markup(to_html(markdown, problem.images if problem else {}, inline=inline))


def _by_part(queue: list[Query]) -> dict[str, list[Query]]:
    parts: dict[str, list[Query]] = {}
    for one in queue:
        parts.setdefault(one.column, []).append(one)
    return parts


def _practice(trap: TrapRate) -> str:
    """The trap's id for a command line, if the catalogue has a worksheet on it."""
    return shlex.quote(trap.id) if trap.key == trap.id and _built_in() & set(trap.families) else ""


@cache
def _built_in() -> frozenset[str]:
    """By file name, since grading loads no family."""
    files = (Path(__file__).parents[1] / "families").glob("*/*")
    return frozenset(file.stem.replace("_", "-") for file in files)
