"""Points that a person gives: reading them, and keeping their share when a part's worth changes."""

import re

from examsmith.files.tables import Cell

OUT_OF = re.compile(r"(\d+(?:[.,]\d+)?)\s+(?:out\s+)?of\s+(\d+(?:[.,]\d+)?)", re.IGNORECASE)


def points_meant(typed: float, worth: float) -> float | None:
    """None if out of range. All of a part's points, or half, stay exact however print rounded them."""
    # A part's marks outlast a spell in which it is worth nothing.
    if worth == 0 <= typed:
        return 0.0
    for points, places in ((worth, 2), (worth, 3), (worth, 4), (worth / 2, 4)):
        if 0 < typed == round(typed, places) and abs(typed - points) <= 0.5 / 10**places + 1e-12:
            return points
    return float(typed) if 0 <= typed <= worth else None


def points_in(cell: Cell, worth: float) -> float | None:
    """None unless the cell has one meaning that is in range."""
    from examsmith.marking import read_number

    if stated := OUT_OF.fullmatch(cell.text):
        earned, possible = (float(text.replace(",", ".")) for text in stated.groups())
        points = points_meant(earned, possible) if possible else None
        return points and points / possible * worth
    readings = () if cell.kind in ("date", "percent", "merged") else read_number(cell.text)
    # "1/2" may be half a point or one of two, but "=1+0.5" is a sum.
    meant = {points_meant(r.value, worth) for r in readings if r.bare or cell.text.startswith("=")} - {None}
    return meant.pop() if len(meant) == 1 else None


def same_share(points: float, was: float, now: float) -> float:
    return round(points / was * now, 4)
