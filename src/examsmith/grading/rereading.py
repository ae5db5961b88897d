"""What a row that is read again cannot say for itself, and takes from its earlier reading."""

from collections.abc import Sequence

from msgspec.structs import replace

from examsmith.grading.likeness import text_in
from examsmith.grading.sittings import is_unread
from examsmith.quiz.kept import KeptBox, Sitting


def still_outdated(row: Sitting, earlier: Sequence[Sitting]) -> Sitting:
    """A sheet does not say which question it answers. Cells as before a redraw still answer the old one."""
    boxes = row.boxes
    for old in earlier:
        was = {(box.paper, box.column): box for box in old.boxes}
        pairs = [(box, was.get((box.paper, box.column), box)) for box in boxes]
        redrawn = {
            box.question for box, before in pairs if box.question != before.question and not is_unread(before)
        }
        redone = {box.question for box, before in pairs if text_in(box) not in ("", text_in(before))}
        # Beside a file that still counts, an empty cell may be one that this file never had.
        if old.source != row.source:
            redrawn &= {box.question for box in boxes if text_in(box)}
        boxes = tuple(
            before if box.question in redrawn - redone else _out_of(box, before) for box, before in pairs
        )
    return replace(row, boxes=boxes)


def _out_of(box: KeptBox, before: KeptBox) -> KeptBox:
    """Nor does it say what points are out of. Those that stay as typed are out of what they were."""
    unchanged = before.worth and (box.question, box.awarded) == (before.question, before.awarded)
    return replace(box, worth=before.worth) if unchanged else box
