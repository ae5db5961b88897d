"""Moodle's responses report, downloaded with the question text.

Each question has the columns "Question N" and "Response N", in the teacher's language. A row is an attempt,
and "-" is no answer.
"""

import contextlib
import re
from datetime import datetime

from examsmith.errors import InputError, quoted
from examsmith.files.tables import Cell, Row
from examsmith.grading.responses.online import Questions, boxes_of
from examsmith.grading.responses.table import ResponseTable, texts
from examsmith.grading.results import Submission
from examsmith.grading.students import ClassList
from examsmith.lms.tags import has_tag
from examsmith.quiz.headings import ID_ROLES

_QUESTION = re.compile(r"Question \d+", re.IGNORECASE)
_RESPONSE = re.compile(r"Response \d+", re.IGNORECASE)
# Without knowing the language, only a heading of one word is surely no "Right answer 1".
_ONE_WORD = re.compile(r"\S+\s*\d+")
_GRADE = re.compile(r".+/\d+(?:[.,]\d+)?")
_NUMBERED = re.compile(r"[^\d./]+\d+")
_UNFINISHED = ("in progress", "overdue", "never submitted", "not started")
_WEEKDAY = re.compile(r"^\w+day,")
_TIMES = [f"{day} {time}" for day in ("%d %B %Y", "%B %d %Y") for time in ("%I:%M %p", "%H:%M")]
# As a workbook's dates are read.
_TIMES.append("%Y-%m-%d %H:%M:%S")


def fits(table: ResponseTable) -> bool:
    return any(map(_RESPONSE.fullmatch, table.header.texts)) or bool(_tagged_columns(table))


def _tagged_columns(table: ResponseTable) -> list[int]:
    numbered = [column for column, text in enumerate(table.header.texts) if _NUMBERED.fullmatch(text)]
    return [column for column in numbered if any(has_tag(row.cell(column).text) for row in table.rows)]


def _question_columns(table: ResponseTable) -> list[int]:
    """Where the question texts are. Each response is in the next column."""
    header, tagged = table.header, _tagged_columns(table)
    options = "In the Responses report, tick both “question text” and “response”, and download it again."
    if not tagged:
        raise InputError(
            f"{table.place(header)}: no question's text is here with its [ref …] tag, which tells whose "
            f"numbers each student had. {options}"
        )
    for column in tagged:
        following = header.cell(column + 1).text
        if column + 1 in tagged or not _NUMBERED.fullmatch(following):
            raise InputError(f"{table.place(header, column)}: no response follows this question. {options}")
        # With both there, the response comes before the right answer.
        both = header.cell(column + 2).text[-1:] == following[-1]
        if not (both or _ONE_WORD.fullmatch(following)):
            raise InputError(
                f"{table.place(header, column)}: no response follows this question, to judge by the heading "
                f"{quoted(following)}. In the Responses report, tick all three boxes, and download it again."
            )
    return [n for n, text in enumerate(header.texts) if n in tagged or _QUESTION.fullmatch(text)]


def read(table: ResponseTable, students: ClassList) -> list[Submission]:
    columns, questions = _question_columns(table), Questions(students)
    names = table.with_role("first", "last") or table.with_role("name") or [1, 0]
    addresses = [n for n in range(columns[0]) if any("@" in row.cell(n).text for row in table.rows)]
    ids = list(dict.fromkeys(table.with_role(*ID_ROLES) + addresses))
    times = table.headed("started", "startedon", "completed")
    state = table.headed("state", "status")
    grade = [n for n, text in enumerate(table.header.texts[: columns[0]]) if _GRADE.fullmatch(text)]

    def submission(row: Row) -> Submission | None:
        place = table.place(row)
        student = students.identify(texts(row, ids), " ".join(texts(row, names)), place)
        students.enrol(student, "moodle", {table.header.cell(n).text: row.cell(n).text for n in names + ids})
        status = "".join(texts(row, state)).casefold()
        # In any language, an attempt that was begun and not submitted has a dash for its grade.
        if texts(row, grade) == ["-"] and row.cell(columns[0]).text != "-" and status != "finished":
            status = status if status in _UNFINISHED else "unfinished"
        if status in (*_UNFINISHED, "unfinished"):
            students.note(f"{place}: the attempt of {student} is {status}, so it has no grade.")
            return questions.submission(student, place, ())
        boxes = []
        for column in columns:
            text, response = row.cell(column).text, row.cell(column + 1)
            if text not in ("", "-") and (tagged := questions.find(text, column, table.place(row, column))):
                response = Cell("") if response.text == "-" else response
                if len(tagged.blanks) > 1 and response.text and ":" not in response.text:
                    raise InputError(
                        f"{table.place(row, column + 1)}: {quoted(response.text)} is not how Moodle joins "
                        "several answers, “part 1: …; part 2: …”. Download the report again."
                    )
                boxes += boxes_of(tagged, response)
        return questions.submission(student, place, boxes, _order(texts(row, times)))

    return table.submissions(submission)


def _order(times: list[str]) -> int | None:
    """A number that grows with when an attempt started, and within one minute with when it ended."""
    for form in _TIMES:
        with contextlib.suppress(ValueError):
            moments = [datetime.strptime(_WEEKDAY.sub("", time).replace(",", ""), form) for time in times]
            digits = [f"{moment:%y%m%d%H%M}" for moment in moments]
            return int(digits[0] + digits[-1][2:]) if digits else None
    return None
