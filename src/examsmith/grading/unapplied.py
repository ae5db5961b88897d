"""Telling the instructor of marks that they gave, and that do not count."""

from collections.abc import Iterator, Mapping, Sequence

from examsmith.grading.marks import mark_part
from examsmith.grading.overrides import Overrides
from examsmith.grading.results import Graded, PartMark, Student, Submission
from examsmith.notices import Notice
from examsmith.phrases import some


def on_unapplied(
    students: Sequence[Graded], attempts: Mapping[Student, list[Submission]], overrides: Overrides
) -> Iterator[Notice]:
    if unapplied := [str(g.student) for g in students if g.absent and g.student.id in overrides.given]:
        yield Notice("note", f"With no answers here, the overrides of {some(unapplied)} are not applied.")
    gone = sorted(overrides.given.keys() - {student.id for student in attempts})
    astray = [f"{id} ({column})" for id in gone for column, _ in overrides.given[id].particular]
    outranked = []
    for student, made in attempts.items():
        if made and (given := overrides.given.get(student.id)):
            found = [given.only_for(submission) for submission in made]
            outranked += [f"{student.id} ({c})" for c in given.general if all(c in own for own in found)]
            astray += [
                f"{student.id} ({column})"
                for (column, _), one in given.particular.items()
                if all(own.get(column) is not one for own in found)
            ]
    if outranked:
        yield Notice(
            "note", f"The spare's or attempt's override counts, not the student's, for {some(outranked)}."
        )
    if astray:
        yield Notice(
            "note", f"An override for one attempt fits no answer, and is not applied: {some(astray)}."
        )
    if all(graded.absent for graded in students):
        yield Notice(
            "note", "The responses hold no answers, so no one has a grade. Are they in another file?"
        )


def on_overruled_points(present: Sequence[Graded]) -> Iterator[Notice]:
    if overruled := [
        f"{g.student.id} ({c})" for g in present for c, mark in g.marks.items() if _overrules(mark)
    ]:
        text = f"Your override counts, and not the points in the table, for {some(overruled)}."
        yield Notice("note", text, "To count those, remove the override.")


def _overrules(mark: PartMark) -> bool:
    has_both = mark.overridden and mark.boxes and mark.boxes[0].awarded
    return bool(has_both) and mark_part(mark.boxes, mark.max, 0).points not in (None, mark.points)
