"""The pieces of a question that both platforms share, as HTML."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from html import escape

from examsmith.lms.blanks import Blank
from examsmith.lms.images import Images
from examsmith.lms.markup import short
from examsmith.lms.tags import lettered, problem_code, tag
from examsmith.model import Option, Paper, Part, Problem, TrapValue, part_label
from examsmith.rendering import problems
from examsmith.rendering.prose import image_size, narrowed, to_html, to_text
from examsmith.rendering.prose.parsing import shows_image
from examsmith.rendering.prose.writer import NO_IMAGES, Image

_DECIMALS = (
    "Type a decimal with a point, such as 0.1234 or -12.5: four decimals, or three significant digits if "
    "that takes more, and money to the cent. A fraction, a formula, a percentage, a dollar sign or a comma "
    "will be misread."
)
_WHOLE_NUMBERS = "Type a whole number, with digits only."
_SIGN = "Of the two opposite directions, give the one whose first non-zero coordinate is positive."
_DRAWN_APART = "Use the numbers in this question. Other questions may set the same scene with other numbers."
_ASKED_EARLIER = "For reference only: what comes before this part."
_OWN_TOPIC = "own"
_EMOTICON = re.compile(r"\((?<!\\\()([hny])\)")
_CENTRED = r'<p style="text-align:center">\(\displaystyle {}\)</p>'
_DISPLAY_MATH = re.compile(r"<p>\\\[([^<]*)\\\]</p>")


def problem_pools(papers: Sequence[Paper]) -> list[list[tuple[Paper, Problem]]]:
    """For each problem of the quiz, every paper's variant of it."""
    pools: dict[str, list[tuple[Paper, Problem]]] = {}
    for paper in papers:
        for problem in paper.problems:
            pools.setdefault(problem.id, []).append((paper, problem))
    return list(pools.values())


def item_name(paper: Paper, problem: Problem, blank: Blank | None = None) -> str:
    """The name that only the teacher sees."""
    return f"{short(blank.name(problem) if blank else problem.id)}, paper {short(paper.id, 80)}"


def footnote(parts: Sequence[Part], *, drawn_apart: bool = False) -> str:
    """What a student must know to enter these answers."""
    notes = [_DRAWN_APART] if drawn_apart else []
    if units := {part.unit for part in parts if part.kind == "number" and not part.options}:
        notes.append(_WHOLE_NUMBERS if units == {"count"} else _DECIMALS)
    return f"<p><em>{' '.join(notes)}</em></p>" if notes else ""


def prose_html(
    markdown: str,
    shown: Mapping[str, Image] = NO_IMAGES,
    images: Images | None = None,
    *,
    inline: bool = False,
) -> str:
    """An image that is not among those `shown` leaves its description."""
    fitted = shown and {name: narrowed(image) for name, image in shown.items()}
    address, size = (images.address, images.size) if images else (None, image_size)
    return _past_filters(to_html(markdown, fitted, math="tex", image=address, size=size, inline=inline))


def mistakes(traps: Sequence[TrapValue], *, plain: bool = False) -> str:
    """A paragraph on each trap: how it gives its value, and how to avoid it."""
    return "".join([f"<p>{_sentence(t.message, plain)} {_sentence(t.remedy, plain)}</p>" for t in traps])


@lru_cache(maxsize=4096)
def _sentence(markdown: str, plain: bool) -> str:
    html = to_html(markdown, math="tex", inline=True)
    return _past_filters(escape(to_text(markdown)) if plain and "\\" in html else html)


def _past_filters(html: str) -> str:
    r"""Canvas loads MathJax for \( but not \[, MathJax opens math at $$, and Moodle draws (h) as a heart."""
    # Functions, since `re` prepares a replacement text anew at each call.
    if "(" in html:
        html = _EMOTICON.sub(lambda found: f"&#40;{found[1]})", html)
    if "\\[" in html:
        html = _DISPLAY_MATH.sub(lambda found: _CENTRED.format(found[1]), html)
    return html.replace("$$", "$<span>$</span>")


def _labelled(label: str, html: str) -> str:
    """The label runs into the first paragraph, or stands above a table or a list."""
    return f"<p>{label}{html[3:]}" if html.startswith("<p>") else f"<p>{label}</p>{html}"


class QuestionHtml:
    """One paper's problem. What several items repeat is rendered once."""

    def __init__(self, problem: Problem, images: Images) -> None:
        self.problem = problem
        self._images = images
        self._code = problem_code(problem)

    def _html(self, markdown: str, *, inline: bool = False, figures: bool = True) -> str:
        return prose_html(markdown, self.problem.images if figures else {}, self._images, inline=inline)

    @property
    def varies(self) -> bool:
        return bool(self.problem.family)

    @cached_property
    def statement(self) -> str:
        return self._html(self.problem.statement)

    @cached_property
    def solution(self) -> str:
        return self._html(self.problem.solution)

    def tag(self, blank: Blank | None = None) -> str:
        """It opens the question, where a report that cuts the text short still has it."""
        return f"<p><small>{tag(self._code, blank)}</small></p>\n"

    def prompt(self, blank: Blank) -> str:
        html = self._html(problems.prompt(blank.part))
        if len(self.problem.parts) > 1:
            html = _labelled(_past_filters(f"<strong>{part_label(blank.position)}</strong> "), html)
        if blank.coordinate is not None and not blank.part.signed:
            html += f"<p>{_SIGN}</p>"
        return html

    def earlier_parts(self, blank: Blank) -> str:
        """For a part asked by itself. A family's parts stand alone, but an instructor's may share givens."""
        if self.problem.topic != _OWN_TOPIC and self.varies:
            return ""
        earlier = enumerate(self.problem.parts[: blank.position])
        prompts = "".join(self.prompt(Blank(position, part)) for position, part in earlier)
        return prompts and f"<blockquote><p><em>{_ASKED_EARLIER}</em></p>{prompts}</blockquote>"

    def option(self, option: Option, *, figures: bool = True) -> str:
        return lettered(option) + self._html(option.text, inline=True, figures=figures)

    def pictured_options(self, part: Part) -> str:
        """The options that show a figure."""
        pictured = (self.option(option) for option in part.options if shows_image(option.text))
        return "".join(f"<div>{html}</div>" for html in pictured)

    def model_answer(self, part: Part) -> str:
        rubric = "".join(f"<li>{self._html(point, inline=True)}</li>" for point in part.rubric)
        return self._html(part.model_answer) + (rubric and f"<p>A full answer:</p><ul>{rubric}</ul>")
