"""The run in which a row first came, so that reading it again does not make it a newer sitting."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence

from examsmith.grading.likeness import Cells, answers_of, text_in
from examsmith.grading.sittings import is_unread
from examsmith.quiz.kept import Sitting


def _with_points(row: Sitting) -> Cells:
    points = ((box.column, -1, box.awarded.text) for box in row.boxes if box.awarded and box.awarded.text)
    return answers_of(row).union(points)


def _digest(row: Sitting, said: object) -> str:
    return hashlib.sha256(ascii((row.source, row.student, said)).encode()).hexdigest()[:16]


def _of_cells(row: Sitting, cells: Cells) -> str:
    return _digest(row, sorted(map(ascii, cells)))


def _of_spelling(row: Sitting) -> str:
    """As answers.json had it up to 0.4.2. The rows are gone, so it cannot be migrated."""
    filled = filter(text_in, row.boxes)
    return _digest(row, sorted((b.column, b.coordinate or 0, b.cell.text, is_unread(b)) for b in filled))


def remembered(rows: Iterable[Sitting]) -> dict[str, int]:
    """For `Kept.outranked`."""
    return {_of_cells(row, said(row)): row.run for row in rows for said in (answers_of, _with_points)}


def first_read(
    row: Sitting, before: Sequence[Sitting], outranked: Mapping[str, int]
) -> tuple[int | None, bool]:
    """The run in which its file first had these answers, and whether it has other points since."""
    for old in before:
        if old.source == row.source and answers_of(old) == answers_of(row):
            return old.run, _with_points(old) != _with_points(row)
    if not outranked:
        return None, False
    if (run := outranked.get(_of_cells(row, _with_points(row)))) is not None:
        return run, False
    return outranked.get(_of_cells(row, answers_of(row)), outranked.get(_of_spelling(row))), True
