"""ZipGrade's export with student responses. Question N is the Nth part of the paper."""

import re

from examsmith.errors import InputError, quoted
from examsmith.files.tables import Cell, Row
from examsmith.grading.responses.table import ResponseTable, paper_boxes, texts
from examsmith.grading.results import Student, Submission
from examsmith.grading.students import ClassList
from examsmith.model import Paper
from examsmith.quiz.headings import plain_heading
from examsmith.quiz.record import part_columns
from examsmith.quiz.zipgrade import KEY_LETTERS, right_letters

# The web site, its newer layout and the mobile app each spell the headings their own way.
_ANSWER = re.compile(r"stu(\d{1,3})|(\d{1,3})studentresponse")
_KEY = re.compile(r"(?:pri)?key(\d{1,3})|(\d{1,3})primaryanswer")
_IDS = ("customid", "externalid", "externalref", "studentid", "zipgradeid")
_NAMES = ("firstname", "lastname", "studentfirstname", "studentlastname")
_NUMBERED = {str(number): letter for number, letter in enumerate(KEY_LETTERS, 1)}


def _numbered(table: ResponseTable, pattern: re.Pattern[str]) -> dict[int, int]:
    """Question number to column."""
    matches = (pattern.fullmatch(plain_heading(text)) for text in table.header.texts)
    return {int(match[1] or match[2]): column for column, match in enumerate(matches) if match}


def fits(table: ResponseTable) -> bool:
    return 1 in _numbered(table, _ANSWER)


def read(table: ResponseTable, students: ClassList) -> list[Submission]:
    return table.submissions(_Scans(table, students).submission)


class _Scans:
    def __init__(self, table: ResponseTable, students: ClassList) -> None:
        self.table, self.students, record = table, students, students.record
        if not record.key_letters:
            raise InputError(
                f"{table.source} is a ZipGrade export, but this quiz was not built for ZipGrade."
            )
        self.answers, self.keys = _numbered(table, _ANSWER), _numbered(table, _KEY)
        self.numbers = range(1, len(part_columns(record.papers[0])) + 1)
        if missing := [number for number in self.numbers if number not in self.answers]:
            raise InputError(
                f"{table.place(table.header)}: there is no column for question {missing[0]}, and this quiz "
                f"has {len(self.numbers)}. Is the export from another quiz?"
            )
        self.ids, self.names = table.headed(*_IDS), table.headed(*_NAMES)
        self.letter = table.headed("keyversion")
        # Students who share a version share its letter.
        self.papers: dict[str, list[Paper]] = {}
        for paper in record.papers:
            self.papers.setdefault(record.key_letters.get(paper.id, ""), []).append(paper)
        self.papers.pop("", None)

    def submission(self, row: Row) -> Submission:
        place, letter = self.table.place(row), "".join(texts(row, self.letter))
        # Some answer sheets number their key versions.
        numbered = letter in _NUMBERED
        papers = self.papers.get(_NUMBERED.get(letter, letter), [])
        if letter and not papers:
            raise InputError(f"{place}: no paper of this quiz has the key version {quoted(letter)}.")
        # ZipGrade writes 0 for an id that was not filled in.
        ids, name = (
            [text for text in texts(row, self.ids) if text.strip("0")],
            " ".join(texts(row, self.names)),
        )
        if len(papers) == 1 and papers[0].id in self.students.record.roster.students and not (ids or name):
            student = Student(papers[0].id, papers[0].name)
        else:
            student = self.students.identify(ids, name, place)
        paper = self._paper(student, min(papers, key=lambda p: p.id != student.id, default=None), place)
        self._check_key(row, [paper] if numbered else [paper, self.students.record.papers[0]])
        cells = [Cell(row.cell(self.answers[number]).text, "verbatim") for number in self.numbers]
        return Submission(student, place, paper_boxes(paper, cells))

    def _paper(self, student: Student, bubbled: Paper | None, place: str) -> Paper:
        record = self.students.record
        if not self.students.has_roster:
            if bubbled is None and len(record.papers) > 1:
                raise InputError(f"{place}: {student} filled in no key version. Type it into the export.")
            return bubbled or record.papers[0]
        if bubbled and bubbled.id != student.id and bubbled.id not in record.spares and not bubbled.version:
            raise InputError(
                f"{place}: {student} filled in the key version of {Student(bubbled.id, bubbled.name)}, and "
                f"their own is {record.key_letters.get(student.id)}. Correct the id or the key version."
            )
        return bubbled or self.students.papers[student.id]

    def _check_key(self, row: Row, candidates: list[Paper]) -> None:
        """The export repeats the key that ZipGrade marked by, which shows an export from another quiz."""
        used = {number: text for number, column in self.keys.items() if (text := row.cell(column).text)}
        for candidate in candidates:
            ours = right_letters(candidate)
            agreed = sum(letters[0] in used.get(number, "") for number, letters in enumerate(ours, 1))
            if not used or (max(used) <= len(ours) and 2 * agreed > len(used)):
                return
        raise InputError(
            f"{self.table.place(row)}: the key in this row is not this quiz's. Is it from another quiz?"
        )
