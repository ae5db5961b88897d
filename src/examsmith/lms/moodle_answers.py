"""The answers that Moodle is told of for one box, so that it gives the marks that `grade` would."""

from collections.abc import Iterator, Sequence
from decimal import ROUND_DOWN, ROUND_HALF_UP, Context, Decimal

from examsmith.lms.cloze import Answer
from examsmith.lms.intervals import digits, last_place, right_bands, trap_bands
from examsmith.lms.question_html import QuestionHtml, mistakes
from examsmith.marking import Reading
from examsmith.marking.verdicts import imprecise, roundable
from examsmith.model import Part, TrapValue

_NO_TRAP = "This is not the answer. Compare your steps with the worked solution."
_SHORTENINGS = [[Context(figures, way) for way in (ROUND_HALF_UP, ROUND_DOWN)] for figures in range(2, 12)]


def option_answers(part: Part, html: QuestionHtml, *, in_gap: bool) -> list[Answer]:
    """The right options of a select-all share the mark, and a wrong one forfeits it."""
    answers = []
    for option in part.options:
        traps = part.traps_behind(option)
        if part.select_all:
            share = 1 / sum(other.correct for other in part.options) if option.correct else -1.0
        else:
            share = 1.0 if option.correct else _credit(traps)
        answers.append(Answer(html.option(option, figures=not in_gap), share, mistakes(traps)))
    return answers


def number_answers(part: Part, imprecise_credit: float, *, in_gap: bool) -> list[Answer]:
    """The first that matches counts."""
    answers = [Answer(band.centre, 1.0, "", band.margin) for band in right_bands(part)]
    # A gap's feedback is put in a pop-up after the page's math is typeset, so it is plain text.
    for band, traps in trap_bands(part):
        answers.append(Answer(band.centre, traps[0].credit, mistakes(traps, plain=in_gap), band.margin))
    shortened = {
        typed: Answer(typed, trap.credit, mistakes([trap], plain=in_gap), "0")
        for trap in sorted(part.traps, key=lambda trap: trap.credit)
        if trap.credit
        for typed in _rounded_too_far(part, trap)
    }
    for typed in _rounded_too_far(part, part):
        shortened[typed] = Answer(typed, imprecise_credit, imprecise(part).message, "0")
    return [*answers, *shortened.values(), Answer("*", 0.0, _NO_TRAP)]


def _credit(traps: Sequence[TrapValue]) -> float:
    return max((trap.credit for trap in traps), default=0.0)


def _rounded_too_far(part: Part, target: Part | TrapValue) -> Iterator[str]:
    """Its value, rounded or cut, wherever that leaves its interval and still counts as that value."""
    (value,), (low, high) = roundable(part, target.value), target.intervals[0]
    exact = Decimal(repr(value))
    for ways in _SHORTENINGS if value else ():
        outside = [short for way in ways if not low <= float(short := way.normalize(exact)) <= high]
        if not outside:
            return
        for short in outside:
            figures = len((typed := digits(short)).replace(".", "").lstrip("-0"))
            if Reading(float(short), digits=figures, last_place=last_place(short)).shortens(value, 2):
                yield typed
