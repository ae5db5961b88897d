"""The head of a scanned sheet, where a student writes their name and number."""

from pathlib import Path

from examsmith.model import Picture
from examsmith.sheets.geometry import CODE_SIDE, WIDTH
from examsmith.sheets.store import Seen


def head_of(picture: Path) -> Picture:
    """The strip between the upper codes."""
    from examsmith.scanning.finding import MARGIN, SCALE

    left, top, right, foot = (
        round((MARGIN + mm) * SCALE) for mm in (CODE_SIDE + 1, -2, WIDTH - CODE_SIDE - 1, 15)
    )
    return Seen("", "", ((picture, (left, top, right, foot)),)).picture()
