"""Typed rows that pass to another student: a corrected id, or a spare's name. Their marks go with them."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence

from msgspec import Struct

from examsmith.phrases import student_label
from examsmith.quiz.ids import name_key, same_person
from examsmith.quiz.kept import Sitting


class Passed(Struct, frozen=True):
    old: Sitting
    # If someone else has its id and it has no other, a label that is no student's id.
    new_id: str


def _id(row: Sitting) -> str:
    return row.student


def _name(row: Sitting) -> Hashable:
    return name_key(row.name)


def _answers(row: Sitting) -> tuple[tuple[str, str], ...]:
    return tuple((box.cell.text, box.awarded.text if box.awarded else "") for box in row.boxes)


def _line(row: Sitting) -> str:
    """A place also names the file, as it was spelt in that run."""
    return row.place.rpartition(" ")[2]


def _paper(row: Sitting) -> str:
    return row.boxes[0].paper


def _mostly_agree(one: Sitting, other: Sitting) -> bool:
    agree = [a == b for a, b in zip(_answers(one), _answers(other), strict=False) if any(a + b)]
    return 2 * sum(agree) > len(agree)


class _Rows:
    def __init__(self, rows: Iterable[Sitting]) -> None:
        self._found: dict[object, list[Sitting]] = defaultdict(list)
        for row in rows:
            for clue in (_id, _name, _paper, _line, _answers):
                self._found[row.source, clue, clue(row)].append(row)

    def like(self, row: Sitting, clue: Callable[[Sitting], Hashable]) -> list[Sitting]:
        """Those in the same file."""
        return self._found.get((row.source, clue, clue(row)), [])


def passed_rows(reread: Sequence[Sitting], new: Sequence[Sitting], spares: Collection[str]) -> list[Passed]:
    """A scanned row that names its sheet needs no following."""
    typed = [row for row in reread if row.boxes and not row.boxes[0].sheet]
    if not typed:
        return []
    before, now = _Rows(typed), _Rows(row for row in new if row.boxes)

    def only(old: Sitting, clue: Callable[[Sitting], Hashable]) -> list[Sitting]:
        return found if len(found := now.like(old, clue)) == 1 == len(before.like(old, clue)) else []

    def holders(old: Sitting) -> Iterator[str]:
        """The surest first."""
        if _paper(old) in spares:
            yield from (row.student for row in only(old, _paper) if _mostly_agree(old, row))
        staying, nobody = now.like(old, _id), student_label(old.student, old.name)
        for row in only(old, _name) if old.name else ():
            # Where the name went one way and the answers another, a mark may have been for either.
            is_torn = not _mostly_agree(old, row) and any(_answers(r) == _answers(old) for r in staying)
            yield nobody if is_torn else row.student
        yield from (r.student for r in staying if _mostly_agree(old, r) and same_person(old.name, r.name))
        for row in [*only(old, _line), *only(old, _answers)]:
            is_retyped = _line(row) == _line(old) and _answers(row) == _answers(old)
            is_alike = same_person(old.name, row.name) and _mostly_agree(old, row)
            if not before.like(row, _id) and (is_retyped or is_alike):
                yield row.student
        if staying and not any(same_person(old.name, r.name) or _mostly_agree(old, r) for r in staying):
            yield nobody

    found = (Passed(old, next(holders(old), old.student)) for old in typed)
    return [one for one in found if one.new_id != one.old.student]
