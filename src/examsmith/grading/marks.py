"""The mark that one part earns on its own."""

import re
from collections.abc import Sequence

from examsmith.files.tables import Cell
from examsmith.grading.results import Box, Outcome, PartMark, figure
from examsmith.grading.spreadsheets import as_typed, doubt, is_date, lost_zero
from examsmith.marking import Mark, mark
from examsmith.marking.options import picked
from examsmith.marking.spelling import tidy
from examsmith.marking.verdicts import WRONG
from examsmith.model import Part, TrapValue
from examsmith.quiz.points import OUT_OF, points_in
from examsmith.sheets import UNREAD

# A vector whose coordinates were asked one by one takes the first of these that any of them has.
_PRECEDENCE: tuple[Outcome, ...] = ("unreadable", "trap", "wrong", "imprecise", "blank", "right")
_DECIMAL = re.compile(r"-?[\d,.]*\d")
_UNREADABLE = "No answer can be read in this."


def mark_part(boxes: Sequence[Box], worth: float, imprecise_credit: float) -> PartMark:
    """The mark for a part's boxes: one, or online one for each coordinate."""
    if review := next((box.doubt for box in boxes if box.doubt), ""):
        verdict: Outcome = "unreadable" if boxes[0].filled else "blank"
        return PartMark(verdict=verdict, points=None, max=worth, boxes=tuple(boxes), review=review)
    if not boxes or (
        boxes[0].blank.coordinate is not None and len(boxes) < len(boxes[0].blank.part.intervals)
    ):
        review = "The responses do not hold this part. Give it points, or drop it."
        return PartMark(verdict="blank", points=None, max=worth, boxes=tuple(boxes), review=review)
    if boxes[0].blank.part.kind == "written":
        return _written(boxes[0], worth)
    marks = [_marked(b.blank.asked, _unscaled(b), (b,), worth / len(boxes), imprecise_credit) for b in boxes]
    return marks[0] if len(marks) == 1 else _vector(marks, tuple(boxes), worth, imprecise_credit)


def _unscaled(box: Box) -> Cell:
    """The answer meant, where the platform asked for it times a power of ten."""
    text, power = box.cell.text.removeprefix("="), box.blank.power
    if not power or not text or is_date(box.cell) or box.cell.kind == "merged":
        return box.cell
    # An exponent keeps the digits as typed, by which an imprecise answer is known.
    return Cell(f"{text}e-{power}" if _DECIMAL.fullmatch(text) else f"({text})/10^{power}", "verbatim")


def _marked(
    part: Part, cell: Cell, boxes: tuple[Box, ...], worth: float, imprecise_credit: float
) -> PartMark:
    if not cell.text:
        return PartMark(verdict="blank", points=0.0, max=worth, boxes=boxes)
    result = mark(part, as_typed(cell))
    if review := doubt(part, cell, result) or _unreadable(cell, result):
        return PartMark(verdict="unreadable", points=None, max=worth, boxes=boxes, review=review)
    traps = tuple(_form(part, trap, result) for trap in result.traps)
    other_faults = part.select_all and _has_other_faults(part, as_typed(cell))
    # An answer that two mistakes give earns the better credit; two wrong ticks are two mistakes.
    by_rule = (min if part.select_all else max)([trap.credit for trap in traps] or [0.0])
    share = {"right": 1.0, "imprecise": imprecise_credit}.get(
        result.verdict, 0.0 if other_faults else by_rule
    )
    return PartMark(
        verdict=result.verdict,
        points=share * worth,
        max=worth,
        boxes=boxes,
        traps=traps,
        other_faults=other_faults,
        review=lost_zero(part, cell, result),
        message=result.message if result.verdict == "wrong" and result.message != WRONG.message else "",
    )


def _has_other_faults(part: Part, typed: str) -> bool:
    """Whether a right option is left out, or a wrong one is ticked that no trap leads to."""
    ticked = picked(part, tidy(typed))
    return any(
        (option in ticked) != option.correct and not part.traps_behind(option) for option in part.options
    )


def _unreadable(cell: Cell, result: Mark) -> str:
    if result.verdict != "unreadable":
        return ""
    return "A person must read this on the paper." if cell.text == UNREAD else result.doubt or _UNREADABLE


def _form(part: Part, trap: str, result: Mark) -> TrapValue:
    """A trap may have two forms under one id. This is the one whose message the marker chose."""
    return max(
        (form for form in part.traps if form.id == trap), key=lambda form: form.message in result.message
    )


def _vector(marks: list[PartMark], boxes: tuple[Box, ...], worth: float, imprecise_credit: float) -> PartMark:
    """Each coordinate earns its share, as it does on the platform."""
    worst = min(marks, key=lambda one: _PRECEDENCE.index(one.verdict))
    if worst.points is None:
        return PartMark(verdict=worst.verdict, points=None, max=worth, boxes=boxes, review=worst.review)
    points = sum(one.points or 0.0 for one in marks)
    if whole := all(box.problem is boxes[0].problem and box.filled for box in boxes):
        # Only the whole vector shows a direction with its sign turned, or tells two traps apart.
        joined = Cell("; ".join(as_typed(_unscaled(box)) for box in boxes), "verbatim")
        worst = _marked(boxes[0].blank.part, joined, boxes, worth, imprecise_credit)
        points = max(points, worst.points or 0.0)
    verdict = "wrong" if worst.verdict == "blank" and any(box.filled for box in boxes) else worst.verdict
    return PartMark(
        verdict=verdict, points=points, max=worth, boxes=boxes, traps=worst.traps, other_faults=not whole
    )


def _written(box: Box, worth: float) -> PartMark:
    if box.awarded is None and not box.filled:
        return PartMark(verdict="blank", points=0.0, max=worth, boxes=(box,))
    points, review = None, "A written answer, not yet marked."
    if (cell := box.awarded) and cell.text not in ("", UNREAD):
        points, review = points_in(cell, worth), ""
        if box.awarded_of not in (None, worth) and points != 0 and not OUT_OF.fullmatch(cell.text):
            points = None
            review = (
                f"Its cell held {cell.text} when this was out of {figure(box.awarded_of)}. Grade its file "
                f"again with the points out of {figure(worth)}, or give them here."
            )
        elif points is None:
            review = f"This takes points from 0 to {figure(worth)}, and its cell holds: {cell.text}"
    return PartMark(verdict="manual", points=points, max=worth, boxes=(box,), review=review)
