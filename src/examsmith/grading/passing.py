"""Rows that pass to another student with their answers unchanged: a corrected id, or a spare's name."""

from collections.abc import Collection, Mapping, Sequence

from msgspec import Struct

from examsmith.grading.results import Student, Submission, subject_of
from examsmith.quiz.ids import same_person
from examsmith.quiz.kept import Sitting


class Passed(Struct, frozen=True):
    old_id: str
    new_id: str
    paper: str


def _row(sitting: Sitting) -> object:
    answers = tuple((b.paper, b.question, b.cell.text, b.awarded and b.awarded.text) for b in sitting.boxes)
    # A place also names the file, as it was spelt in that run.
    return sitting.source, sitting.place.rpartition(" ")[2], answers


def passed_rows(reread: Sequence[Sitting], new: Sequence[Sitting], spares: Collection[str]) -> list[Passed]:
    """A scanned row that names its sheet needs no following."""
    now, ids = {_row(row): row for row in new}, {row.student for row in new}

    def is_followed(old: Sitting, row: Sitting) -> bool:
        # With no name to go by, a mark was given to whoever has the id.
        is_same = same_person(old.name, row.name) and (old.name or old.student not in ids)
        return row.student != old.student and bool(is_same or old.boxes[0].paper in spares)

    return [
        Passed(old.student, row.student, old.boxes[0].paper)
        for old in reread
        if old.boxes and not old.boxes[0].sheet and (row := now.get(_row(old))) and is_followed(old, row)
    ]


def passed_answers(
    attempts: Mapping[Student, list[Submission]], rows: Sequence[Passed]
) -> dict[tuple[str, str, str], str]:
    """Who has each of their answers now, by the old id, part and subject."""
    made = {student.id: own for student, own in attempts.items()}
    return {
        (row.old_id, column, subject_of(boxes)): row.new_id
        for row in rows
        for submission in made.get(row.new_id, ())
        if row.paper in submission.papers
        for column, boxes in submission.boxes.items()
    }
