"""Adding a run's rows to those of earlier runs, so that each student's latest sitting counts."""

import hashlib
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from examsmith.grading.corrections import Corrections
from examsmith.grading.likeness import answers_of, cells_of, text_in, work_of
from examsmith.grading.sittings import by_student, complements, current, is_unread
from examsmith.notices import Notice, Refused
from examsmith.phrases import first_lines, student_label
from examsmith.quiz.kept import Earlier, KeptBox, Sitting

_ADVICE = "Give `earlier` replace if the earlier answers should stop counting, or `earlier` keep if not."


class Merged(Struct, frozen=True):
    sittings: list[Sitting]
    # Earlier answers that no longer count, because another file has newer ones.
    superseded: list[Sitting]
    # As `Kept` has them.
    outranked: dict[str, int]


def merge(files: Corrections, outranked: dict[str, int], choice: Earlier | None) -> Merged:
    """With no `choice`, refuses where it is in doubt whether earlier answers still count."""
    before, rest, doubts = by_student(files.earlier), list(files.staying), list(files.doubts)
    counted = by_student(row for row in current(files.earlier) if row.source not in files.sources)
    for student, rows in by_student(files.new).items():
        rivals = [old for old in counted[student] if not all(complements(old, row) for row in rows)]
        rank = max(_rank(row, before[student], outranked, files.run) for row in rows)
        if rivals and rank == files.run:
            is_old = _is_old_news(rows, rivals, before[student], files)
            if not is_old and (doubt := _doubt(rows, rivals, before[student])):
                doubts.append(doubt)
                is_old = choice != "replace"
            rank = min(old.run for old in before[student]) - 1 if is_old else rank
        rest += [replace(_still_outdated(row, before[student]), run=rank) for row in rows]
    if doubts and not choice:
        raise Refused(Notice("answers-in-doubt", first_lines(doubts), _ADVICE, choices=("keep", "replace")))
    counting = by_student(current(rest))
    withdrawn = set(map(id, files.withdrawn))
    superseded = [
        old
        for rows in counted.values()
        for old in rows
        if id(old) not in withdrawn and not any(cells_of(old) == cells_of(r) for r in counting[old.student])
    ]
    in_use = {sitting.source for sittings in counting.values() for sitting in sittings}
    outranked = outranked | {_digest(row): row.run for row in rest if row.source not in in_use}
    return Merged([row for row in rest if row.source in in_use], superseded, outranked)


def _rank(row: Sitting, before: Sequence[Sitting], outranked: dict[str, int], run: int) -> int:
    """A row that is merely read again, or given points, does not outrank a makeup that came after it."""
    for old in before:
        if old.source == row.source and answers_of(old) == answers_of(row):
            return old.run
    return outranked.get(_digest(row), outranked.get(_first_digest(row), run)) if outranked else run


def _is_old_news(
    rows: Sequence[Sitting], rivals: Sequence[Sitting], before: Sequence[Sitting], files: Corrections
) -> bool:
    """Whether they only repeat, from a copy of its file, a sitting that a later one has replaced."""
    originals = {source for row in rows for source in files.originals[row.source]}
    work = set(map(work_of, rows))
    copied = {work_of(old) for old in before if old.source in originals}
    return work <= copied and any(old.source not in originals or work_of(old) not in work for old in rivals)


def _doubt(rows: Sequence[Sitting], rivals: Sequence[Sitting], before: Sequence[Sitting]) -> str:
    """Why these rows may be no later sitting than their rivals."""
    who, there = student_label(rows[0].student, rows[0].name), rivals[0].place
    newest = max(old.run for old in rivals)
    for row in rows:
        if any(
            old.source == row.source and old.run < newest and not complements(old, rivals[0])
            for old in before
        ):
            return f"{row.place}: the answers of {who} have changed, but later ones came in {there}."
    had, has = ({box.column for r in some for box in r.boxes if box.cell.text} for some in (rivals, rows))
    if 2 * len(had - has) > len(had):
        return (
            f"{rows[0].place} is empty in most of the parts that {who} answered in {there}. To add points "
            "or correct an answer, type it in that row."
        )
    return ""


def _digest(row: Sitting, said: object = None) -> str:
    said = said or sorted(map(ascii, answers_of(row)))
    return hashlib.sha256(ascii((row.source, row.student, said)).encode()).hexdigest()[:16]


def _first_digest(row: Sitting) -> str:
    """As answers.json had it up to 0.4.2. The rows are gone, so it cannot be migrated."""
    filled = filter(text_in, row.boxes)
    return _digest(row, sorted((b.column, b.coordinate or 0, b.cell.text, is_unread(b)) for b in filled))


def _still_outdated(row: Sitting, earlier: Sequence[Sitting]) -> Sitting:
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
