"""Reading responses as they arrive. The layout of a file tells which program wrote it."""

from pathlib import Path

from examsmith.errors import InputError, quoted
from examsmith.files.tables import Row, read_sheets
from examsmith.grading.responses import canvas, moodle, new_quizzes, sheet, zipgrade
from examsmith.grading.responses.table import ResponseTable
from examsmith.grading.results import Submission
from examsmith.grading.students import ClassList
from examsmith.quiz.headings import ROWS_ABOVE_HEADER


def read_responses(path: Path, students: ClassList, dropped: list[str]) -> list[Submission]:
    """A submission for each row that holds answers, on any sheet. The dropped parts may be missing."""
    sheets = read_sheets(path, as_typed=True)
    if not sheets:
        raise InputError(f"{path} is empty")
    sources = {
        f"{path}, sheet {quoted(name)}" if len(sheets) > 1 else str(path): rows
        for name, rows in sheets.items()
    }
    found = {source: _submissions(source, rows, students, dropped) for source, rows in sources.items()}
    unread = [source for source, submissions in found.items() if submissions is None]
    if len(unread) == len(found):
        raise InputError(
            f"{unread[0]}, row {sources[unread[0]][0].number}: these are not the headings of a response "
            "sheet (`id`, then PROBLEM.PART for each part), Canvas's student analysis, Moodle's responses "
            "report or ZipGrade's export with student responses."
        )
    for source in unread:
        students.note(f"{source} has no headings of responses, so it is not graded.")
    return [submission for submissions in found.values() for submission in submissions or ()]


def _submissions(
    source: str, rows: list[Row], students: ClassList, dropped: list[str]
) -> list[Submission] | None:
    for start, header in enumerate(rows[:ROWS_ABOVE_HEADER]):
        # Lists that were pasted one under another repeat their headings.
        table = ResponseTable(source, header, [row for row in rows[start + 1 :] if row.cells != header.cells])
        for platform in (zipgrade, new_quizzes, canvas, moodle):
            if platform.fits(table):
                submissions: list[Submission] = platform.read(table, students)
                return submissions
        if sheet.fits(table):
            return sheet.read(table, students, dropped)
    return None
