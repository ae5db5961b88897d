"""How the report and the feedback show a key."""

from examsmith.grading.results import Box
from examsmith.rendering import problems


def key_prose(box: Box) -> str:
    """The right answer to this box, as Markdown, and the scale in which a platform asked for it."""
    scale = f", entered times {10**box.blank.power:,}" if box.blank.power else ""
    return problems.answer(box.blank.asked) + scale
