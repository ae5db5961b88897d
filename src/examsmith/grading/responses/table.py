"""What every reader of responses shares: a table with its header, and errors gathered over its rows."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from examsmith.errors import InputError
from examsmith.files.tables import Cell, Row
from examsmith.grading.results import Box, Submission
from examsmith.lms.blanks import Blank
from examsmith.model import Paper
from examsmith.phrases import first_lines
from examsmith.quiz.headings import Role, plain_heading, role_of
from examsmith.quiz.record import part_columns
from examsmith.quiz.workbook import column_letters


def raise_together(errors: Sequence[str]) -> None:
    """Report several faults in one run, so that each does not cost the instructor another."""
    if errors:
        raise InputError(first_lines(errors))


def paper_boxes(paper: Paper, cells: Sequence[Cell]) -> dict[str, list[Box]]:
    """The boxes of a printed paper, from a cell for each part. A written part's cell holds its points."""
    blanks = [(problem, Blank(n, part)) for problem in paper.problems for n, part in enumerate(problem.parts)]
    return {
        column: [Box(paper, problem, blank, *((Cell(""), cell) if blank.part.kind == "written" else (cell,)))]
        for column, (problem, blank), cell in zip(part_columns(paper), blanks, cells, strict=True)
    }


class ResponseTable(Struct, frozen=True):
    # The file, and in a workbook of several sheets, which one.
    source: str
    header: Row
    rows: list[Row]

    def place(self, row: Row, column: int | None = None) -> str:
        where = f"{self.source}, row {row.number}"
        return where if column is None else f"{where}, column {column_letters(column)}"

    def headed(self, *headings: str) -> list[int]:
        """The columns with these headings, as `plain_heading` spells them, in the order asked for."""
        plain = [plain_heading(text) for text in self.header.texts]
        return [plain.index(heading) for heading in headings if heading in plain]

    def with_role(self, *roles: Role) -> list[int]:
        found = [role_of(text) for text in self.header.texts]
        return [column for role in roles for column, own in enumerate(found) if own == role]

    def submissions(self, read: Callable[[Row], Submission | None]) -> list[Submission]:
        submissions, errors = [], []
        for row in self.rows:
            try:
                if submission := read(row):
                    submissions.append(submission)
            except InputError as error:
                errors.append(str(error))
        raise_together(errors)
        return submissions


def texts(row: Row, columns: Sequence[int]) -> list[str]:
    """What these columns hold in this row, where they hold anything."""
    return [text for column in columns if (text := row.cell(column).text)]
