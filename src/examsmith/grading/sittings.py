"""Which of a student's kept rows count, and which of those are parts of one sitting."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from examsmith.grading.likeness import grouped, student_of, text_in
from examsmith.quiz.kept import KeptBox, Sitting
from examsmith.sheets import UNREAD


def by_student(sittings: Iterable[Sitting]) -> dict[str, list[Sitting]]:
    return grouped(sittings, student_of)


def current(sittings: Iterable[Sitting]) -> list[Sitting]:
    """Each student's latest rows, and the earlier ones that fill in other parts of the same paper."""
    chosen = []
    for rows in by_student(sittings).values():
        rows.sort(key=lambda row: -row.run)
        own = rows[:1]
        for row in rows[1:]:
            same = [other for other in own if other.retake == row.retake]
            if row.run == rows[0].run or (same and all(complements(row, other) for other in same)):
                own.append(row)
        chosen += own
    return chosen


def joined(rows: Sequence[Sitting]) -> list[Sitting]:
    """One student's rows, as one where they complete each other: a scan and typed points, say."""
    retakes = dict.fromkeys(row.retake for row in rows)
    return [one for retake in retakes for one in _joined([row for row in rows if row.retake == retake])]


def _joined(rows: Sequence[Sitting]) -> list[Sitting]:
    if len(rows) == 1 or not all(complements(a, b) for n, a in enumerate(rows) for b in rows[:n]):
        return list(rows)
    boxes: dict[tuple[str, int | None], KeptBox] = {}
    for box in sorted(
        (box for row in rows for box in row.boxes), key=lambda b: (is_unread(b), not text_in(b))
    ):
        boxes.setdefault((box.column, box.coordinate), box)
    return [replace(rows[0], boxes=tuple(boxes.values()))]


def is_unread(box: KeptBox) -> bool:
    return text_in(box) in ("", UNREAD)


def complements(one: Sitting, other: Sitting) -> bool:
    # In one file, only the sides of a sheet that were scanned under different ids are parts of a whole.
    one_file, sheets = one.source == other.source, {box.sheet for box in one.boxes + other.boxes}
    if (one_file and len(sheets) < 2) or (one.attempt, other.attempt) != (None, None):
        return False
    first, second = (
        {(b.column, b.question) for b in s.boxes if (text_in(b) if one_file else not is_unread(b))}
        for s in (one, other)
    )
    return len({box.paper for box in one.boxes + other.boxes}) == 1 and first.isdisjoint(second)
