"""What is on the paper in each slot, and what all of them together show of how the student marks."""

import math
from collections.abc import Callable, Sequence
from statistics import median

from msgspec import Struct

from examsmith.scanning.exposure import Exposure
from examsmith.scanning.marks import Mark
from examsmith.sheets.form import Field
from examsmith.sheets.store import Crop

# Below this share of a page's marks, a tick or a cross is not that student's way of answering.
_HABIT = 0.2
# Where bleaching has left only patches of this share of the marks, it may have left nothing of others.
# A patch's peak is this many times its tone, as an even grey's is not.
_FADED, _PATCHY = 0.05, 1.15
# Among ticks, a bubble this dark, and this many times a tick's darkness, was rubbed out or cancelled.
_BLOT, _TIMES_A_TICK = 0.5, 1.6
# A student who writes as a rule has written more than this share of their marks.
_WRITES = 0.5
# Where writing is usually this light, a thinner line may have vanished, and where this light, some writing.
_THIN, _VANISHING = 0.55, 0.5
# Rubbed-out writing is under this times the square of the usual weight: only a heavy hand leaves much.
_ERASED, _HEAVIEST = 0.88, 0.9

# The marked bubbles among which one is chosen, by symbol.
Column = dict[str, Mark]


class Inked(Struct, frozen=True):
    """What is on the paper in one slot."""

    field: Field
    crop: Crop
    columns: list[Column]
    # The weight of the writing in each box.
    written: list[float]
    # By the letter above each.
    noes: Column = {}
    visible: bool = True
    # An unmarked row of options has ink around a bubble.
    circled: bool = False
    # The rule is thicker on both sides of a fill.
    struck: bool = False


class Hand(Struct, frozen=True):
    """How the student marks, as this scan shows it."""

    exposure: Exposure
    ticks: bool
    # Beyond this tone a mark is unlike their others.
    darkest: float
    # They write in the boxes as a rule, and this scan shows it.
    writes_letters: bool
    writes_digits: bool
    # The most that writing weighs once it is rubbed out.
    erased_writing: float
    # The scan may have lost whole marks.
    faded: bool
    # Nothing shows that it has kept thin lines, such as writing or a crossing-out.
    may_lose_lines: bool
    # Something shows that it has not.
    loses_lines: bool


def hand_of(slots: Sequence[Inked], exposure: Exposure, has_faded_fills: bool) -> Hand:
    marks, remains = [], 0
    for slot in slots:
        marks += [mark for mark in slot.noes.values() if mark.is_firm]
        for column in slot.columns:
            firm = [mark for mark in column.values() if mark.is_firm]
            marks += firm if len(firm) == 1 or slot.field.kind == "many" else []
            remains += not firm and any(map(_is_patchy, column.values()))
    strokes = sum(mark.shape == "stroke" for mark in marks)
    tone = median([mark.tone for mark in marks] or [0])
    letters, digits = _writing(slots, str.isalpha), _writing(slots, str.isdigit)
    seen = [weight for weight in (*letters, *digits) if weight]
    weight, is_bleached = median(seen or [0]), exposure in ("pale", "dark")
    loses_writing = is_bleached and 0 < weight < _VANISHING
    loses_lines = has_faded_fills or loses_writing
    return Hand(
        exposure,
        ticks=strokes >= max(min(2, len(marks)), _HABIT * len(marks)),
        darkest=max(_BLOT, _TIMES_A_TICK * tone) if 2 * strokes > len(marks) else math.inf,
        writes_letters=_is_habit(letters) and not loses_writing,
        writes_digits=_is_habit(digits) and not loses_writing,
        erased_writing=_ERASED * (weight if len(seen) >= 3 else _HEAVIEST) ** 2,
        faded=exposure != "grey" and remains >= max(3, _FADED * len(marks)),
        may_lose_lines=loses_lines or (is_bleached and weight < _THIN),
        loses_lines=loses_lines,
    )


def _writing(slots: Sequence[Inked], is_wanted: Callable[[str], bool]) -> list[float]:
    """The weight in each box that goes with a firm mark on such a symbol."""
    return [
        weight
        for slot in slots
        for weight, column in zip(slot.written, slot.columns, strict=False)
        if any(is_wanted(symbol) and mark.is_firm for symbol, mark in column.items())
    ]


def _is_habit(weights: list[float]) -> bool:
    return sum(map(bool, weights)) > _WRITES * len(weights)


def _is_patchy(mark: Mark) -> bool:
    return mark.shape == "faint" and mark.peak > _PATCHY * mark.tone
