"""Reading responses as they arrive. The layout of a file tells which program wrote it."""

from pathlib import Path

from examsmith.errors import InputError
from examsmith.files.tables import read_table
from examsmith.grading.responses import canvas, moodle, sheet, zipgrade
from examsmith.grading.responses.table import Table
from examsmith.grading.results import Submission
from examsmith.grading.students import ClassList

_ROWS_ABOVE_HEADER = 30


def read_responses(path: Path, students: ClassList, dropped: list[str]) -> list[Submission]:
    """A submission for each row that holds answers. The dropped parts may be missing."""
    rows = read_table(path)
    if not rows:
        raise InputError(f"{path} is empty")
    for start, header in enumerate(rows[:_ROWS_ABOVE_HEADER]):
        # Lists that were pasted one under another repeat their headings.
        table = Table(path, header, [row for row in rows[start + 1 :] if row.cells != header.cells])
        if zipgrade.fits(table):
            return zipgrade.read(table, students)
        if canvas.fits(table):
            return canvas.read(table, students)
        if sheet.fits(table):
            return sheet.read(table, students, dropped)
        if moodle.fits(table):
            return moodle.read(table, students)
    raise InputError(
        f"{path}, row {rows[0].number}: these are not the headings of a response sheet (`id`, then "
        "PROBLEM.PART for each part), Canvas's student analysis, Moodle's responses report or ZipGrade's "
        "export with student responses."
    )
