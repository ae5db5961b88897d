"""A quiz as Moodle's questions: a category for each problem, from which the quiz draws one."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from examsmith.lms import cloze
from examsmith.lms.blanks import Blank, blanks_of, machine_marked
from examsmith.lms.cloze import Answer, Gap
from examsmith.lms.images import Images
from examsmith.lms.markup import points_text, short
from examsmith.lms.moodle_answers import number_answers, option_answers
from examsmith.lms.question_html import QuestionHtml, footnote, item_name, problem_pools
from examsmith.lms.reference import Reference
from examsmith.model import Paper, Part
from examsmith.phrases import counted

# The shares of a mark that Moodle's importer and editor allow an answer, unless it is in a gap.
_SHARES = (*(n / 10 for n in range(11)), *(1 / n for n in range(3, 10)), 5 / 6, 3 / 4, 2 / 3, 1 / 20)


class Question(NamedTuple):
    type: Literal["numerical", "multichoice", "cloze", "essay", "description"]
    name: str
    # A cloze's has {#1}, {#2} and so on where its gaps go.
    text: str
    solution: str = ""
    points: float = 0
    answers: Sequence[Answer] = ()
    select_all: bool = False
    gaps: Sequence[Gap] = ()


class Category(NamedTuple):
    name: str
    # Its problem's number. The instructions have 0.
    number: int
    points: float
    questions: Iterator[Question]


def moodle_name(text: str) -> str:
    """Moodle strips what looks like a tag from a name, and shows entities as their characters."""
    escaped = re.sub(r"&(?=#?\w+;)", "&amp;", text).replace("<", "&lt;").replace(">", "&gt;")
    return short(escaped, 235)


def reference_page(reference: Reference) -> Category:
    return Category("00 Instructions", 0, 0, iter([Question("description", "Instructions", reference.whole)]))


def categories(
    papers: Sequence[Paper], images: Images, reference: Reference, imprecise_credit: float, closing: str = ""
) -> Iterator[Category]:
    """A cloze cannot hold an essay, so each gets a category. Every question ends with `closing`."""
    for number, pool in enumerate(problem_pools(papers), 1):
        first = pool[0][1]
        ending = closing + reference.tables_for(problem for _, problem in pool)
        variants = [(paper, QuestionHtml(problem, images)) for paper, problem in pool]
        if marked := machine_marked(first):
            points = sum(blank.asked.points for blank in marked)
            yield _category(number, first.id, points, _marked_questions(variants, ending, imprecise_credit))
        for essay in blanks_of(first):
            if essay.part.kind == "written":
                name = f"{first.id}.{essay.part.name}"
                yield _category(number, name, essay.part.points, _essays(variants, essay.position, ending))


def _category(number: int, name: str, points: float, questions: Iterator[Question]) -> Category:
    worth = counted(float(points_text(points)), "point")
    return Category(f"{moodle_name(f'{number:02} {name}')} ({worth})", number, points, questions)


def _essays(variants: Sequence[tuple[Paper, QuestionHtml]], position: int, ending: str) -> Iterator[Question]:
    for paper, html in variants:
        blank = Blank(position, html.problem.parts[position])
        text = html.tag(blank) + html.statement + html.earlier_parts(blank) + html.prompt(blank)
        text += footnote([], drawn_apart=html.varies and len(html.problem.parts) > 1) + ending
        name = moodle_name(item_name(paper, html.problem, blank))
        yield Question("essay", name, text, html.model_answer(blank.part), blank.part.points)


def _marked_questions(
    variants: Sequence[tuple[Paper, QuestionHtml]], ending: str, imprecise_credit: float
) -> Iterator[Question]:
    def answers(part: Part, html: QuestionHtml, *, in_gap: bool) -> list[Answer]:
        if part.options:
            return option_answers(part, html, in_gap=in_gap)
        return number_answers(part, imprecise_credit, in_gap=in_gap)

    for paper, html in variants:
        name, blanks = moodle_name(item_name(paper, html.problem)), machine_marked(html.problem)
        parts = [blank.asked for blank in blanks]
        opening, closing = html.tag() + html.statement, footnote(parts) + ending
        points = sum(part.points for part in parts)
        if len(parts) == 1 and all(map(_is_allowed, own := answers(parts[0], html, in_gap=False))):
            text, part = opening + html.prompt(blanks[0]) + closing, parts[0]
            if part.options:
                yield Question("multichoice", name, text, html.solution, points, own, part.select_all)
            else:
                yield Question("numerical", name, text, html.solution, points, own)
            continue
        gaps = [
            Gap(weight, cloze.kind_of(part), answers(part, html, in_gap=True))
            for part, weight in zip(parts, cloze.weights([part.points for part in parts]), strict=True)
        ]
        text = cloze.outside_gaps(opening) + _with_gaps(blanks, html) + cloze.outside_gaps(closing)
        yield Question("cloze", name, text, html.solution, points, gaps=gaps)


def _is_allowed(answer: Answer) -> bool:
    return any(abs(abs(answer.share) - share) < 1e-7 for share in _SHARES)


def _with_gaps(blanks: Sequence[Blank], html: QuestionHtml) -> str:
    text = ""
    for number, blank in enumerate(blanks, 1):
        if not blank.coordinate:
            text += cloze.outside_gaps(html.prompt(blank))
        if blank.part.options:
            # A gap cannot hold a file, so figures of its options stand above it.
            text += cloze.outside_gaps(html.pictured_options(blank.part)) + f"<div>{{#{number}}}</div>"
        else:
            text += f"<p>{blank.label or 'Answer'}: {{#{number}}}</p>"
    return text
