"""What a paper's template is given. Every string is in the document's format, so it is safe as it stands."""

from typing import Protocol

from msgspec import Struct

from examsmith.model import Paper, Part, Problem
from examsmith.phrases import counted
from examsmith.rendering import problems
from examsmith.rendering.documents import fitting
from examsmith.rendering.documents.fitting import Fit, Page
from examsmith.rendering.documents.layout import Layout
from examsmith.rendering.documents.measuring import side_by_side, widest_image
from examsmith.rendering.prose.parsing import shows_image
from examsmith.rendering.prose.writer import NO_IMAGES, Images

# Prose that is taller than this share of a page may break.
_KEPT_TOGETHER = 0.78
_ROWS_OF_POINTS = 14


class Markup(Protocol):
    layout: Layout

    def prose(
        self, markdown: str, images: Images = NO_IMAGES, *, inline: bool = False, scale: float = 1
    ) -> str: ...

    def plain(self, text: str) -> str: ...

    def beside(self, table: str, image: str, share: float) -> str: ...


class OptionView(Struct):
    label: str
    text: str


class PartView(Struct):
    label: str
    prompt: str
    points: str
    options: list[OptionView]
    option_columns: int
    room: int
    answer_line: bool
    long: bool


class QuestionView(Struct):
    number: int
    title: str
    points: str
    statement: str
    parts: list[PartView]
    # The statement may need more than a page, so it must be allowed to break.
    long: bool
    new_page: bool
    # It fits on one page, and must not be split.
    whole: bool


class TableView(Struct):
    title: str
    text: str


class PaperView(Struct):
    # The student's name, id and section, "Paper 3" for a version, and nothing for a worksheet.
    label: str
    # Empty where the student is to write it.
    name: str
    id: str
    section: str
    points: str
    problems: list[QuestionView]
    large_print: bool
    points_table: str
    tables: list[TableView]


def _worth(*asked: Problem) -> float:
    """Only a quiz's problems, which have ids, are for points."""
    return round(sum(part.points for problem in asked if problem.id for part in problem.parts), 2)


def points_of(*asked: Problem) -> str:
    return _points(_worth(*asked))


def _points(points: float) -> str:
    return counted(round(points, 2), "point") if points else ""


def points_table(paper: Paper) -> str:
    """For the cover, as prose. A long one folds into columns."""
    rows = [[str(number), f"{_worth(problem):g}"] for number, problem in enumerate(paper.problems, 1)]
    rows.append(["**Total**", f"**{_worth(*paper.problems):g}**"])
    folds = 1 if paper.large_print else min(3, -(-len(rows) // _ROWS_OF_POINTS))
    deep = -(-len(rows) // folds)
    lines = [["Problem", "Points", "Score"] * folds, [":-:"] * 3 * folds]
    lines += [[cell for row in rows[at::deep] for cell in (*row, "\\_" * 5)] for at in range(deep)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines) if _worth(*paper.problems) else ""


def _fitted(
    markdown: str, images: Images, markup: Markup, page: Page, scale: float, inline: bool = False
) -> str:
    """Images grow with the type, as far as the page lets them."""
    if images and shows_image(markdown):
        scale = page.zoom * min(scale, page.width / widest_image(markdown, images))
    return markup.prose(markdown, images, inline=inline, scale=scale)


def arranged(markdown: str, images: Images, markup: Markup, page: Page, scale: float = 1) -> str:
    """The prose, with a table beside its figure where both fit."""
    if not images:
        return markup.prose(markdown)
    pair = side_by_side(markdown, images, page.width)
    if not pair:
        return _fitted(markdown, images, markup, page, scale)
    smaller = min(scale, pair.scale)
    pieces = (pair.before, scale), (pair.image, smaller), (pair.after, scale)
    before, image, after = (_fitted(text, images, markup, page, size) for text, size in pieces)
    both = markup.beside(markup.prose(pair.table), image, (smaller * pair.width + 1) / page.width)
    return "\n\n".join(filter(None, [before, both, after]))


def question_view(
    number: int, problem: Problem, markup: Markup, fit: Fit, page: Page, bubble_row: int = 0
) -> QuestionView:
    """`bubble_row` is its first part's row on a bubble sheet, if the paper has one."""
    layout, images = markup.layout, page.images(problem)
    statement = arranged(problem.statement, images, markup, page, fit.scale)
    tallest = _KEPT_TOGETHER * page.height

    def part_view(index: int, part: Part) -> PartView:
        options = (_fitted(o.text, images, markup, page, fit.scale, inline=True) for o in part.options)
        row = f"**Bubble row {bubble_row + index}.**" if bubble_row else ""
        return PartView(
            label=problems.label(problem, index),
            prompt=_fitted(problems.led_by(row, problems.prompt(part)), images, markup, page, fit.scale),
            points=_points(part.points) if problem.id and len(problem.parts) > 1 else "",
            options=[OptionView(o.label, text) for o, text in zip(part.options, options, strict=True)],
            option_columns=fitting.option_columns(part, page),
            room=fit.rooms[index],
            answer_line=problems.wants_numbers(part),
            long=fit.height > page.height and fitting.part_height(part, problem, page, fit.scale) > tallest,
        )

    return QuestionView(
        number,
        markup.plain(problem.title),
        points_of(problem),
        statement,
        [part_view(index, part) for index, part in enumerate(problem.parts)],
        fit.height > tallest
        and fitting.prose_height(problem.statement, images, page.width, fit.scale) > tallest,
        number > 1 and problem.id in layout.page_breaks,
        fit.height <= page.height and (number > 1 or bool(layout.cover)),
    )
