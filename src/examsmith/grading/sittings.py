"""Adding a run's answers to those of earlier runs."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from examsmith.quiz.kept import KeptBox, Sitting
from examsmith.sheets import UNREAD


class Merged(Struct, frozen=True):
    sittings: list[Sitting]
    # Earlier answers that no longer count: their file has dropped them, or another file has newer ones.
    withdrawn: list[Sitting]
    superseded: list[Sitting]
    # What the files said when they were last graded, unless they are other files under the same names.
    reread: list[Sitting]
    # As `Kept` has them.
    outranked: dict[str, int]


def merge(
    earlier: Sequence[Sitting], new: Sequence[Sitting], sources: Collection[str], outranked: dict[str, int]
) -> Merged:
    """A file graded again replaces what it said before. Any other file adds to the class."""
    run = 1 + max((sitting.run for sitting in earlier), default=0)
    before, arrived = by_student(earlier), by_student(new)
    rest = [sitting for sitting in earlier if sitting.source not in sources]
    withdrawn, reread = [], []
    for source in sources:
        was, now = ([s for s in sittings if s.source == source] for sittings in (earlier, new))
        named = {sitting.student for sitting in now}
        missing = [sitting for sitting in was if sitting.student not in named]
        if 2 * len(missing) <= len(was) or Counter(map(_typed, was)) <= Counter(map(_typed, now)):
            withdrawn += missing
            reread += was
        else:
            # Other students and other answers, so this is another file under the same name.
            rest += [replace(sitting, source=f"{source}#{run}") for sitting in missing]
    for student, rows in arrived.items():
        known = {_digest(s): s.run for s in before[student]}
        # A row that is merely read again does not outrank a makeup that came after it.
        rank = max(known.get(key) or outranked.get(key, run) for key in map(_digest, rows))
        rest += [replace(_still_outdated(row, before[student]), run=rank) for row in rows]
    counting = by_student(current(rest))
    superseded = [
        old
        for old in current(earlier)
        if old.source not in sources
        and not any(_typed(old) == _typed(sitting) for sitting in counting[old.student])
    ]
    in_use = {sitting.source for sittings in counting.values() for sitting in sittings}
    outranked = outranked | {_digest(row): row.run for row in rest if row.source not in in_use}
    return Merged([row for row in rest if row.source in in_use], withdrawn, superseded, reread, outranked)


def _digest(row: Sitting) -> str:
    """Points that are changed, as a rebuild may change them, do not make a row a newer sitting."""
    said = sorted((b.column, b.coordinate or 0, b.cell.text, _unread(b)) for b in row.boxes if _text(b))
    return hashlib.sha256(ascii((row.source, row.student, said)).encode()).hexdigest()[:16]


def by_student(sittings: Iterable[Sitting]) -> dict[str, list[Sitting]]:
    grouped = defaultdict(list)
    for sitting in sittings:
        grouped[sitting.student].append(sitting)
    return grouped


def current(sittings: Iterable[Sitting]) -> list[Sitting]:
    """Each student's latest rows, and the earlier ones that fill in other parts of the same paper."""
    chosen = []
    for rows in by_student(sittings).values():
        rows.sort(key=lambda row: -row.run)
        own = rows[:1]
        for row in rows[1:]:
            if row.run == rows[0].run or all(_complements(row, other) for other in own):
                own.append(row)
        chosen += own
    return chosen


def joined(rows: Sequence[Sitting]) -> list[Sitting]:
    """One student's rows, as one if they complete each other: a scan and typed points, say."""
    if len(rows) == 1 or not all(_complements(a, b) for n, a in enumerate(rows) for b in rows[:n]):
        return list(rows)
    boxes: dict[tuple[str, int | None], KeptBox] = {}
    for box in sorted((box for row in rows for box in row.boxes), key=lambda b: (_unread(b), not _text(b))):
        boxes.setdefault((box.column, box.coordinate), box)
    return [replace(rows[0], boxes=tuple(boxes.values()))]


def _text(box: KeptBox) -> str:
    return box.cell.text or (box.awarded.text if box.awarded else "")


def _unread(box: KeptBox) -> bool:
    return _text(box) in ("", UNREAD)


def _typed(sitting: Sitting) -> frozenset[tuple[str, int | None, str]]:
    return frozenset((box.column, box.coordinate, _text(box)) for box in sitting.boxes if _text(box))


def _complements(one: Sitting, other: Sitting) -> bool:
    # In one file, only the sides of a sheet that were scanned under different ids are parts of a whole.
    one_file, sheets = one.source == other.source, {box.sheet for box in one.boxes + other.boxes}
    if (one_file and len(sheets) < 2) or (one.attempt, other.attempt) != (None, None):
        return False
    first, second = (
        {(b.column, b.question) for b in s.boxes if (_text(b) if one_file else not _unread(b))}
        for s in (one, other)
    )
    return len({box.paper for box in one.boxes + other.boxes}) == 1 and first.isdisjoint(second)


def _still_outdated(row: Sitting, earlier: Sequence[Sitting]) -> Sitting:
    """A sheet does not say which question it answers. Cells as before a redraw still answer the old one."""
    boxes = row.boxes
    for old in earlier:
        was = {(box.paper, box.column): box for box in old.boxes}
        pairs = [(box, was.get((box.paper, box.column), box)) for box in boxes]
        redrawn = {
            box.question for box, before in pairs if box.question != before.question and not _unread(before)
        }
        redone = {box.question for box, before in pairs if _text(box) not in ("", _text(before))}
        # Beside a file that still counts, an empty cell may be one that this file never had.
        if old.source != row.source:
            redrawn &= {box.question for box in boxes if _text(box)}
        boxes = tuple(
            before if box.question in redrawn - redone else _out_of(box, before) for box, before in pairs
        )
    return replace(row, boxes=boxes)


def _out_of(box: KeptBox, before: KeptBox) -> KeptBox:
    """Nor does it say what points are out of. Those that stay as typed are out of what they were."""
    unchanged = before.worth and (box.question, box.awarded) == (before.question, before.awarded)
    return replace(box, worth=before.worth) if unchanged else box
