"""The mark that one part earns on its own."""

import re
from collections.abc import Sequence

from examsmith.files.tables import Cell
from examsmith.grading.results import ROUNDING, Box, Outcome, PartMark, figure
from examsmith.grading.spreadsheets import as_typed, doubt, is_date, lost_zero
from examsmith.marking import mark, read_number
from examsmith.model import Part

# A vector whose coordinates were asked one by one takes the first of these that any of them has.
_PRECEDENCE: tuple[Outcome, ...] = ("unreadable", "trap", "wrong", "imprecise", "blank", "right")
_DECIMAL = re.compile(r"-?[\d,.]*\d")
_UNREADABLE = "No answer can be read in this."


def mark_part(boxes: Sequence[Box], worth: float, imprecise_credit: float) -> PartMark:
    """The mark for a part's boxes: one, or online one for each coordinate."""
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
    text, power = box.cell.text, box.blank.power
    if not power or not text or is_date(box.cell):
        return box.cell
    # An exponent keeps the digits as typed, by which an imprecise answer is known.
    return Cell(f"{text}e-{power}" if _DECIMAL.fullmatch(text) else f"({text})/10^{power}")


def _marked(
    part: Part, cell: Cell, boxes: tuple[Box, ...], worth: float, imprecise_credit: float
) -> PartMark:
    if not cell.text:
        return PartMark(verdict="blank", points=0.0, max=worth, boxes=boxes)
    result = mark(part, as_typed(cell))
    if review := doubt(part, cell, result) or (_UNREADABLE if result.verdict == "unreadable" else ""):
        return PartMark(verdict="unreadable", points=None, max=worth, boxes=boxes, review=review)
    share = {"right": 1.0, "imprecise": imprecise_credit}.get(result.verdict, 0.0)
    # A trap may have two forms under one id: keep the form whose message the marker chose.
    traps = tuple(
        next(t for t in part.traps if t.id == trap and t.message in result.message) for trap in result.traps
    )
    review = lost_zero(part, cell, result)
    return PartMark(
        verdict=result.verdict, points=share * worth, max=worth, boxes=boxes, traps=traps, review=review
    )


def _vector(marks: list[PartMark], boxes: tuple[Box, ...], worth: float, imprecise_credit: float) -> PartMark:
    """Each coordinate earns its share, as it does on the platform."""
    worst = min(marks, key=lambda one: _PRECEDENCE.index(one.verdict))
    if worst.points is None:
        return PartMark(verdict=worst.verdict, points=None, max=worth, boxes=boxes, review=worst.review)
    points = sum(one.points or 0.0 for one in marks)
    if all(box.problem is boxes[0].problem and box.filled for box in boxes):
        # Only the whole vector shows a direction with its sign turned, or tells two traps apart.
        joined = Cell("; ".join(as_typed(_unscaled(box)) for box in boxes))
        worst = _marked(boxes[0].blank.part, joined, boxes, worth, imprecise_credit)
        points = max(points, worst.points or 0.0)
    verdict = "wrong" if worst.verdict == "blank" and any(box.filled for box in boxes) else worst.verdict
    return PartMark(verdict=verdict, points=points, max=worth, boxes=boxes, traps=worst.traps)


def _written(box: Box, worth: float) -> PartMark:
    verdict: Outcome = "manual" if box.filled else "blank"
    points, review = None, "A written answer, not yet marked."
    if box.awarded is None and not box.filled:
        points, review = 0.0, ""
    elif box.awarded and box.awarded.text:
        readings = () if box.awarded.kind in ("date", "percent") else read_number(box.awarded.text)
        values = {
            reading.value for reading in readings if reading.bare and 0 <= reading.value <= worth + ROUNDING
        }
        if len(values) == 1:
            points, review = min(values.pop(), worth), ""
        else:
            review = f"This takes points from 0 to {figure(worth)}, and its cell holds: {box.awarded.text}"
    return PartMark(verdict=verdict, points=points, max=worth, boxes=(box,), review=review)
