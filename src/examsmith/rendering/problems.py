"""One problem as prose, for the terminal, a notebook or a Markdown file."""

import re
from collections.abc import Iterable
from functools import lru_cache
from html import escape
from typing import Literal

from examsmith.model import Part, Problem, TrapValue, Unit, part_label, solution
from examsmith.model.precision import as_written, precision_note, typeset
from examsmith.model.solution import TRAPS_HEADING
from examsmith.rendering.prose import escape_markdown, to_html, to_markdown

TrapDetail = Literal["explained", "brief", "none"]
_LONGEST_EXACT = 80
# Digits cannot wrap, so more would run over the key's next column.
_LONG_NUMBER = re.compile(r"\d{11}")
_RATIO = re.compile(r"(-?) ?\\[dt]?frac\{(\d+)\}\{(\d+)\}")
_BREAK = "\n\n"


def label(problem: Problem, index: int) -> str:
    return part_label(index) if len(problem.parts) > 1 else ""


def wants_numbers(part: Part) -> bool:
    return part.kind in ("number", "vector") and not part.options


def conventions(parts: Iterable[Part]) -> str:
    """The precision that these parts want, or nothing if none takes a typed number."""
    units = {part.unit for part in parts if wants_numbers(part)}
    return precision_note(money="money" in units) if units else ""


def decimal(part: Part) -> str:
    """The shown answer to a number or a vector, with a true minus, and money with its sign and commas."""
    money = part.unit == "money" and part.kind == "number"
    text = typeset(as_written(part.shown), "money") if money else part.shown
    if part.kind == "vector" and "," not in text:
        # To an actuary, a lone number in brackets is negative.
        text = text.strip("()")
    return text.replace("-", "−") + ("" if part.signed else ", up to sign")


def exact(part: Part) -> str:
    """The exact answer as prose, or nothing where the decimal already is that or it would fill lines."""
    if not 0 < len(part.exact_tex) <= _LONGEST_EXACT or part.kind not in ("number", "vector"):
        return ""
    if _decimal_is_exact(part) or _LONG_NUMBER.search(part.exact_tex):
        return ""
    if ratio := _RATIO.fullmatch(part.exact_tex):
        return f"{ratio[1] and '−'}{ratio[2]}/{ratio[3]}"
    return f"\\(\\displaystyle {part.exact_tex}\\)"


def _decimal_is_exact(part: Part) -> bool:
    values = part.value if isinstance(part.value, tuple) else (part.value,)
    return tuple(map(float, part.shown.strip("()").split(","))) == values


def answer(part: Part) -> str:
    """The answer in brief, as prose: a decimal, or the right option."""
    right = part.right_option
    if part.select_all:
        return f"**{part.shown or 'None'}**"
    if part.kind == "written":
        return "See the model answer."
    if not right:
        return decimal(part)
    return f"**{right.label}.** {right.text}" + (f" ({decimal(part)})" if right.span else "")


def marking_guide(part: Part, label: str = "") -> str:
    """A written part's model answer and rubric, as prose."""
    guide = (
        [f"**Model answer{' to ' + label if label else ''}.** {part.model_answer}"]
        if part.model_answer
        else []
    )
    if part.rubric:
        guide += [
            "A full answer makes these points:",
            "\n".join(f"- {' '.join(point.split())}" for point in part.rubric),
        ]
    return "\n\n".join(guide)


def working(problem: Problem) -> str:
    """The solution without its list of traps."""
    return solution.working(problem.steps, problem.conclusion)


@lru_cache(maxsize=8192)
def _typeset(value: float, unit: Unit) -> str:
    return typeset(as_written(value), unit)


def _wrong_answer(part: Part, trap: TrapValue) -> str:
    for option in part.options:
        if not option.correct and option.holds(trap.value):
            return option.label
    if isinstance(trap.value, str):
        return escape_markdown(trap.value)
    if isinstance(trap.value, tuple):
        shown = ", ".join(_typeset(value, part.unit) for value in trap.value)
    else:
        shown = _typeset(trap.value, part.unit)
    return f"({shown})" if part.kind == "vector" else shown


def _traps_in_brief(problem: Problem) -> str:
    """Each wrong answer by name, for looking up while marking."""
    lines = []
    for index, part in enumerate(problem.parts):
        titles: dict[str, list[str]] = {}
        for trap in part.tested_traps:
            titles.setdefault(_wrong_answer(part, trap), []).append(escape_markdown(trap.title))
        if traps := "; ".join(f"{wrong}:\u00a0{' or '.join(named)}" for wrong, named in titles.items()):
            lines.append(f"{label(problem, index)} {traps}.".lstrip())
    return "\\\n".join([TRAPS_HEADING, *lines]) if lines else ""


def solution_blocks(problem: Problem, traps: TrapDetail) -> list[str]:
    written = ((at, part) for at, part in enumerate(problem.parts) if part.model_answer or part.rubric)
    guides = (marking_guide(part, label(problem, at)) for at, part in written)
    listed = _traps_in_brief(problem) if traps == "brief" else ""
    explained = solution.traps_explained(problem.parts) if traps == "explained" else ""
    return list(
        filter(None, [*solution.step_texts(problem.steps, problem.conclusion), listed, explained, *guides])
    )


def worked_solution(problem: Problem, *, traps: TrapDetail = "explained") -> str:
    return "\n\n".join(solution_blocks(problem, traps))


def prompt(part: Part) -> str:
    """With a word on how to answer, where a student could not tell."""
    if not part.select_all or re.search(
        r"(?i)all that apply|(select|choose|mark|tick) (all|every)", part.prompt
    ):
        return part.prompt
    ends_in_words = re.fullmatch(r"\w.*[.?:]", part.prompt.strip().rpartition(_BREAK)[2], re.DOTALL)
    return f"{part.prompt.strip()}{' ' if ends_in_words else _BREAK}*Select all that apply.*".strip()


def led_by(lead: str, prose: str) -> str:
    """The lead runs into a first paragraph, or stands above a table or a list."""
    between = " " if prose[:1].isalnum() or prose.startswith(("\\(", "*", "$", "“")) else _BREAK
    return f"{lead}{between}{prose}" if lead else prose


def part_prose(part: Part, label: str = "") -> str:
    """A part's prompt and options."""
    asked = led_by(label and f"**{label}**", prompt(part))
    options = "\\\n".join(f"**{option.label}.** {option.text.strip()}" for option in part.options)
    return f"{asked.strip()}\n\n{options}".strip()


def question_prose(problem: Problem) -> str:
    parts = (part_prose(part, label(problem, index)) for index, part in enumerate(problem.parts))
    note = conventions(problem.parts)
    return "\n\n".join([problem.statement, *parts, *([f"*{note}*"] if note else [])])


def key_prose(problem: Problem) -> str:
    answers = (
        " ".join(
            filter(None, [label(problem, index), answer(part), exact(part) and f"(exactly {exact(part)})"])
        )
        for index, part in enumerate(problem.parts)
    )
    heading = "**Answers**" if len(problem.parts) > 1 else "**Answer**"
    worked = worked_solution(problem)
    return "\\\n".join([heading, *answers]) + (f"\n\n**Solution**\n\n{worked}" if worked else "")


def problem_markdown(problem: Problem, *, key: bool = True) -> str:
    """Markdown for GitHub and pandoc. Having no files beside it, it draws a figure in characters."""
    title = [f"## {to_markdown(escape_markdown(problem.title), inline=True)}"] if problem.title else []
    texts = [question_prose(problem), *([key_prose(problem)] if key else [])]
    return "\n\n".join([*title, *(to_markdown(text, problem.images) for text in texts)]) + "\n"


def problem_html(problem: Problem) -> str:
    """For a notebook: the question, with its solution folded away."""
    question, key = (to_html(text, problem.images) for text in (question_prose(problem), key_prose(problem)))
    # These classes keep a notebook's MathJax from reading two dollar amounts as a formula.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><h4>{escape(problem.title)}</h4>\n{question}\n'
        f"<details><summary>Answers and solution</summary>\n{key}\n</details></div>"
    )
