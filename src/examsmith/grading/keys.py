"""How the report and the feedback show a key."""

from collections.abc import Sequence

from examsmith.grading.results import Box
from examsmith.rendering import problems


def key_prose(boxes: Sequence[Box]) -> str:
    """The right answer to a part's boxes, as Markdown, with the scale in which a platform asked for it."""
    keys = []
    for box in boxes:
        blank = box.blank
        coordinate = blank.label and f" for the {blank.label}"
        scale = f", entered times {10**blank.power:,}" if blank.power else ""
        keys.append(problems.answer(blank.asked) + coordinate + scale)
    return "; ".join(keys)
