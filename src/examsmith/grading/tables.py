"""grades.csv for the instructor, and gradebook.csv for the platform."""

from collections.abc import Sequence

from examsmith.files.tables import csv_bytes
from examsmith.grading.results import Graded, PartMark, figure
from examsmith.quiz.record import Roster


def grades_csv(students: Sequence[Graded], columns: Sequence[str]) -> bytes:
    """Each part's points, and after them each part's verdict."""
    header = ["id", "name", "score", "max", "status", *columns, *(f"{column} verdict" for column in columns)]
    rows = [
        [
            *(
                graded.student.id,
                graded.student.name,
                figure(graded.score),
                figure(graded.max),
                _status(graded),
            ),
            *("" if mark.dropped else figure(mark.points) for mark in graded.marks.values()),
            *("" if graded.absent else _verdict(mark) for mark in graded.marks.values()),
        ]
        for graded in students
    ]
    return csv_bytes([header, *rows])


def _status(graded: Graded) -> str:
    if graded.absent:
        return "absent"
    return f"{len(graded.pending)} to mark" if graded.pending else "final"


def _verdict(mark: PartMark) -> str:
    flags = {"follow-through": mark.follow_through, "overridden": mark.overridden, "dropped": mark.dropped}
    verdict = f"trap: {mark.trap}" if mark.trap else mark.verdict
    return ", ".join([verdict, *(flag for flag, applies in flags.items() if applies)])


def gradebook_csv(
    grades: Sequence[tuple[Graded, float | None]], roster: Roster, title: str, most: float, column: str | None
) -> bytes:
    """The roster's identity columns and one of grades. The students must be the roster's, if it has any."""
    if roster.platform == "plain":
        rows = [[graded.student.id, graded.student.name, figure(grade)] for graded, grade in grades]
        return csv_bytes([["id", "name", column or title], *rows])
    rows = [[*roster.students[graded.student.id], figure(grade)] for graded, grade in grades]
    if roster.platform == "canvas":
        rows.insert(0, ["    Points Possible", *[""] * (len(roster.columns) - 1), figure(most)])
    if roster.platform == "blackboard":
        title = f"{title} [Total Pts: {figure(most)}]"
    return csv_bytes([[*roster.columns, column or title], *rows])
