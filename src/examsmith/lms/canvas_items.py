"""Canvas items. Each holds one blank, since Canvas has no question with several numbers."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from examsmith.errors import InputError, quoted
from examsmith.lms.blanks import Blank
from examsmith.lms.intervals import Band, canvas_band
from examsmith.lms.question_html import QuestionHtml, footnote, item_name, mistakes
from examsmith.model import Paper

# Canvas replaces a text of over 16,384 characters with an error, and its own rewriting adds a few.
_LONGEST_TEXT = 16_000


class Choice(NamedTuple):
    text: str
    right: bool
    feedback: str


class Item(NamedTuple):
    type: str
    title: str
    text: str
    points: float = 0
    solution: str = ""
    # Shown after any wrong number. Canvas would give full marks to a trap that was listed as an answer.
    mistakes: str = ""
    band: Band | None = None
    choices: Sequence[Choice] = ()

    @property
    def texts(self) -> list[str]:
        of_choices = (text for choice in self.choices for text in (choice.text, choice.feedback))
        return [self.text, self.solution, self.mistakes, *of_choices]


def question(paper: Paper, html: QuestionHtml, blank: Blank, *, drawn_apart: bool = False) -> Item:
    """Each has the statement, since New Quizzes may drop an item that asks nothing."""
    part = blank.asked
    request = blank.label and f"<p>Enter only the {blank.label} of your answer.</p>"
    title = item_name(paper, html.problem, blank)
    if part.kind == "written":
        item = Item("essay_question", title, "", solution=html.model_answer(part))
    elif part.options:
        choices = [
            Choice(html.option(option), option.correct, mistakes(part.traps_behind(option)))
            for option in part.options
        ]
        kind = "multiple_answers_question" if part.select_all else "multiple_choice_question"
        item = Item(kind, title, "", solution=html.solution, choices=choices)
    else:
        band, power = canvas_band(part)
        blank = replace(blank, power=power)
        if power:
            request += f"<p><strong>Multiply your answer by {10**power:,} before you enter it.</strong></p>"
        listed = (
            f"<p>See whether your answer is one of these:</p>{mistakes(part.traps)}" if part.traps else ""
        )
        item = Item("numerical_question", title, "", solution=html.solution, mistakes=listed, band=band)
    text = html.tag(blank) + html.statement + (html.earlier_parts(blank) if drawn_apart else "")
    text += html.prompt(blank) + request + footnote([part], drawn_apart=drawn_apart)
    return item._replace(text=_within_limit(text, paper, html), points=part.points)


def _within_limit(text: str, paper: Paper, html: QuestionHtml) -> str:
    if len(text) > _LONGEST_TEXT:
        raise InputError(
            f"problem {quoted(html.problem.id)} of paper {quoted(paper.id)} is {len(text):,} characters "
            f"of HTML, and a Canvas question holds {_LONGEST_TEXT:,}. Shorten it, or split it in two."
        )
    return text
