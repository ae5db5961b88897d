"""What the templates of the keys are given, in the document's format."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from examsmith.model import Paper, Part, Problem
from examsmith.model.precision import as_written, shown_places
from examsmith.rendering import problems
from examsmith.rendering.documents.fitting import page_of
from examsmith.rendering.documents.layout import Layout
from examsmith.rendering.documents.views import Markup, arranged

# In characters of the marking key's small type: the page on its side, a name, and the gap between columns.
_ACROSS, _LONGEST_LABEL, _GAP = 150, 34, 2


class AnswerView(Struct):
    part: str
    answer: str
    exact: str
    accept: str


class SolutionView(Struct):
    number: int
    title: str
    answers: list[AnswerView]
    solution: str


class KeyView(Struct):
    label: str
    name: str
    id: str
    section: str
    points: str
    problems: list[SolutionView]
    # Empty where the paper states the time allowed.
    estimated_time: str

    @property
    def has_details(self) -> bool:
        """Whether any answer has an exact form or a range to print beside it."""
        return any(row.exact or row.accept for problem in self.problems for row in problem.answers)


class AnswerGrid(NamedTuple):
    """Some of the parts, for every paper. The first column names the paper."""

    heading: list[str]
    # In characters.
    widths: list[int]
    rows: list[list[str]]
    # No cell needs a second line.
    one_line: bool


def _accepted(part: Part) -> str:
    if part.kind != "number" or part.options or not part.intervals:
        return ""
    low, high = part.intervals[0]
    if low == high:
        return ""
    # Rounded inward, so that every number in the printed range is accepted.
    places = shown_places(as_written(part.shown), part.unit)
    scale, form = 10**places, f",.{places}f"
    low, high = math.ceil(low * scale - 1e-6) / scale, math.floor(high * scale + 1e-6) / scale
    return f"{low:{form}} to {high:{form}}".replace("-", "−")


def solution_view(number: int, problem: Problem, markup: Markup, *, brief_traps: bool) -> SolutionView:
    def cell(text: str) -> str:
        return text and markup.prose(" ".join(text.split()), inline=True)

    answers = [
        AnswerView(
            f"{number}{problems.label(problem, index)}",
            cell(problems.answer(part)),
            "" if part.options else cell(problems.exact(part)),
            cell(_accepted(part)),
        )
        for index, part in enumerate(problem.parts)
    ]
    # A step at a time, since a class's solutions share far more steps than wholes.
    blocks = problems.solution_blocks(problem, "brief" if brief_traps else "explained")
    page = page_of(Layout("", paper=markup.layout.paper))
    images = problem.images
    solution = "\n\n".join([arranged(block, images, markup, page) for block in blocks])
    return SolutionView(number, markup.plain(problem.title), answers, solution)


def _brief_answers(paper: Paper) -> dict[tuple[int, str], str]:
    return {
        (number, problems.label(problem, index)): (
            "".join(option.label for option in part.options if option.correct)
            or problems.decimal(part).replace(", up to sign", " ±")
        )
        for number, problem in enumerate(paper.problems, 1)
        for index, part in enumerate(problem.parts)
        if part.kind != "written"
    }


def answer_grids(papers: Sequence[Paper], labels: Sequence[str], markup: Markup) -> list[AnswerGrid]:
    """One row a paper. Parts that do not fit across the page go to a further grid."""
    from examsmith.rendering.figures.drawing import text_width

    answers = list(map(_brief_answers, papers))
    names = ["Paper", *labels]
    first = min(_LONGEST_LABEL, max(map(len, names))) + _GAP
    groups: list[list[tuple[int, list[str]]]] = []
    for number, label in sorted({part for row in answers for part in row}):
        cells = [f"{number}{label}", *(row.get((number, label), "") for row in answers)]
        width = min(_ACROSS - first, max(map(len, cells)) + _GAP)
        if not groups or width + sum(taken for taken, _ in groups[-1]) > _ACROSS:
            groups.append([(first, names)])
        groups[-1].append((width, cells))
    grids = []
    for group in groups:
        widths, columns = zip(*group, strict=True)
        heading, *rows = ([markup.plain(cell) for cell in row] for row in zip(*columns, strict=True))
        one_line = all(text_width(cell) < 5.5 * width - 6 for width, cells in group for cell in cells)
        grids.append(AnswerGrid(heading, list(widths), rows, one_line))
    return grids
