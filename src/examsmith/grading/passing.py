"""Typed rows that pass to another student: a corrected id, or a spare's name. Their marks go with them."""

from collections.abc import Collection, Iterator, Sequence

from msgspec import Struct

from examsmith.grading.likeness import (
    Clue,
    Rows,
    cells_of,
    label_of,
    line_of,
    mostly_agree,
    name_of,
    paper_of,
    student_of,
    work_of,
)
from examsmith.quiz.ids import same_person
from examsmith.quiz.kept import Sitting


class Passed(Struct, frozen=True):
    old: Sitting
    # If someone else has its id and it has no other, a label that is no student's id.
    new_id: str


def passed_rows(was: Sequence[Sitting], new: Sequence[Sitting], spares: Collection[str]) -> list[Passed]:
    """Between two readings of one file. A scanned row that names its sheet needs no following."""
    typed = [row for row in was if row.boxes and not row.boxes[0].sheet]
    before, now = Rows(typed), Rows(row for row in new if row.boxes)

    def only(old: Sitting, clue: Clue) -> list[Sitting]:
        return found if len(found := now.like(old, clue)) == 1 == len(before.like(old, clue)) else []

    def holders(old: Sitting) -> Iterator[str]:
        """The surest first."""
        if paper_of(old) in spares:
            yield from (row.student for row in only(old, paper_of) if mostly_agree(old, row))
        staying, nobody = now.like(old, student_of), label_of(old)
        for row in only(old, name_of) if old.name else ():
            # Where the name went one way and the answers another, a mark may have been for either.
            is_torn = not mostly_agree(old, row) and any(cells_of(r) == cells_of(old) for r in staying)
            yield nobody if is_torn else row.student
        yield from (r.student for r in staying if mostly_agree(old, r) and same_person(old.name, r.name))
        for row in [*only(old, line_of), *only(old, cells_of)]:
            is_retyped = line_of(row) == line_of(old) and work_of(row) == work_of(old)
            is_alike = same_person(old.name, row.name) and mostly_agree(old, row)
            if not before.like(row, student_of) and (is_retyped or is_alike):
                yield row.student
        if staying and not any(same_person(old.name, r.name) or mostly_agree(old, r) for r in staying):
            yield nobody

    found = (Passed(old, next(holders(old), old.student)) for old in typed)
    return [one for one in found if one.new_id != one.old.student]
