"""Wording that the terminal, the page and the progress report share."""

from datetime import datetime

from examsmith.model import Part
from examsmith.phrases import counted
from examsmith.rendering import problems

_LONGEST_EXACT_FORM = 60


def key_text(part: Part) -> str:
    """The right answer as prose, with its exact form where that is short and says more."""
    values = part.value if isinstance(part.value, tuple) else (part.value,)
    rounded = any(isinstance(value, float) and round(value, 4) != value for value in values)
    exact = problems.exact(part) if rounded and not part.options else ""
    return problems.answer(part) + (f" (exactly {exact})" if 0 < len(exact) <= _LONGEST_EXACT_FORM else "")


def due_in(due: datetime, now: datetime) -> str:
    minutes = (due - now).total_seconds() / 60
    if minutes <= 1:
        return "now"
    unit, length = ("minute", 1) if minutes < 60 else ("hour", 60) if minutes < 22 * 60 else ("day", 24 * 60)
    return f"in {counted(round(minutes / length), unit)}"
