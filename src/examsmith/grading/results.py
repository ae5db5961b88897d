"""What students handed in, and what it earned."""

import hashlib
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from examsmith.files.tables import Cell
from examsmith.lms.blanks import Blank
from examsmith.lms.tags import problem_code
from examsmith.marking import Verdict, read_number
from examsmith.model import Paper, Problem, TrapValue, part_label
from examsmith.phrases import student_label
from examsmith.quiz.ids import loose_id

Outcome = Verdict | Literal["blank"]
EMPTY_BOX = "–"


def figure(points: float | None) -> str:
    """Points as a gradebook shows them. No grade is an empty cell."""
    return "" if points is None else f"{points:.4f}".rstrip("0").rstrip(".")


def percent(share: float) -> str:
    return f"{int(share * 100 + 0.5 + 1e-9)}%"


def part_number(paper: Paper, problem: Problem, position: int) -> str:
    """As the paper prints it: 2(c)."""
    number = next(n for n, own in enumerate(paper.problems, 1) if own is problem)
    return f"{number}{part_label(position)}" if len(problem.parts) > 1 else str(number)


class Student(Struct, frozen=True):
    id: str
    name: str

    def __str__(self) -> str:
        return student_label(self.id, self.name)


class Box(Struct, frozen=True):
    """One answer box as a student filled it, with the numbers that this student was given."""

    paper: Paper
    problem: Problem
    blank: Blank
    cell: Cell
    # For a written part, the cell where the instructor types its points, if the file has one.
    awarded: Cell | None = None
    # Why no mark can be given, where the responses show that already.
    doubt: str = ""
    # What the part was worth when those points were typed, if that is known.
    awarded_of: float | None = None
    # The id under which `scan` filed its sheet, if the row says.
    sheet: str = ""
    # For a written part, those scanned under this code after the first.
    rewritings: frozenset[str] = frozenset()
    # As its `Sitting` has it.
    retake: int = 0

    @property
    def question(self) -> str:
        return problem_code(self.problem)

    @property
    def label(self) -> str:
        return part_number(self.paper, self.problem, self.blank.position)

    @property
    def filled(self) -> bool:
        return bool(self.cell.text or (self.awarded and self.awarded.text))


def answer_in(boxes: Sequence[Box]) -> str:
    texts = [box.cell.text for box in boxes]
    if len(texts) > 1 and any(texts):
        return f"({', '.join(text or EMPTY_BOX for text in texts)})"
    return "".join(texts)


@lru_cache(maxsize=65_536)
def number_gist(text: str) -> str | None:
    """The same for 0.5900 and 0.59. Overrides and answers.json store digests of it."""
    return f"{readings[0].value:.6g}" if (readings := read_number(text)) else None


def _gist(box: Box) -> object:
    """What stays of an answer when a spreadsheet saves it again, or an essay's points are typed."""
    if box.rewritings:
        return sorted(box.rewritings)
    if box.retake and box.blank.part.kind == "written" and not (box.cell.text or box.sheet):
        # A table does not hold the essay, so nothing else tells it from the first sitting's.
        return box.retake, box.filled
    if box.blank.part.kind == "number" and (number := number_gist(box.cell.text)):
        return number
    return "".join(box.cell.text.casefold().split()) or box.filled


def subject_of(boxes: Sequence[Box]) -> str:
    """The question's code, a dot, and a code for this answer, paper and sheet. An override stores it."""
    if not boxes:
        return ""
    answer = repr([boxes[0].paper.id, *map(_gist, boxes), *[loose_id(boxes[0].sheet)] * bool(boxes[0].sheet)])
    return f"{boxes[0].question}.{hashlib.sha256(answer.encode()).hexdigest()[:6]}"


class Override(Struct, frozen=True):
    """What overrides.toml says of one student's part."""

    points: float | None = None
    answer: str | None = None
    comment: str = ""
    # The `subject_of` what it was given for, once that is known. A question's code alone fits any answer.
    question: str = ""
    # The student's id as the file spells it.
    ids: frozenset[str] = frozenset()

    @property
    def said(self) -> str:
        return repr((self.points, self.answer, self.comment))

    def fits(self, boxes: Sequence[Box]) -> bool:
        if not (self.question and boxes) or self.question in (boxes[0].question, subject_of(boxes)):
            return True
        # It may have been given while its row named no sheet.
        if boxes[0].sheet and self.question == subject_of([replace(box, sheet="") for box in boxes]):
            return True
        changes_no_mark = self.points is None and self.answer in (None, answer_in(boxes))
        return changes_no_mark and self.question.partition(".")[0] == boxes[0].question


class Submission(Struct, frozen=True):
    student: Student
    # The file and row.
    place: str
    # By PROBLEM.PART. Online, a vector has a box for each coordinate.
    boxes: dict[str, list[Box]]
    attempt: int | None = None
    retake: int = 0

    @property
    def papers(self) -> set[str]:
        return {box.paper.id for boxes in self.boxes.values() for box in boxes}


class PartMark(Struct, frozen=True, kw_only=True):
    verdict: Outcome
    # None until the instructor has marked it.
    points: float | None
    max: float
    boxes: tuple[Box, ...] = ()
    # Every trap that gives this answer. The first is the one that is named and counted.
    traps: tuple[TrapValue, ...] = ()
    # Whether something is wrong besides them, such as a box left empty.
    other_faults: bool = False
    follow_through: bool = False
    overridden: bool = False
    dropped: bool = False
    # Why the instructor should look at it, in plain text; empty if there is no need.
    review: str = ""
    # What else the marker saw in a wrong answer, such as its sign. Markdown.
    message: str = ""
    # Even one that is set aside, as it was for another question or answer.
    override: Override | None = None
    # With an override, the boxes before it retyped them.
    handed_in: tuple[Box, ...] = ()

    @property
    def subject(self) -> str:
        return subject_of(self.handed_in or self.boxes)

    @property
    def applied(self) -> Override:
        return self.override if self.override and self.override.fits(self.handed_in) else Override()

    @property
    def comment(self) -> str:
        return self.applied.comment

    @property
    def trap(self) -> str | None:
        return self.traps[0].id if self.traps else None

    @property
    def answer(self) -> str:
        return answer_in(self.boxes)


class Graded(Struct, frozen=True):
    """One student's marks, by PROBLEM.PART."""

    student: Student
    marks: dict[str, PartMark]
    absent: bool = False
    section: str = ""
    version: str = ""
    # What was marked, before any override.
    submission: Submission | None = None
    # The parts whose overrides must leave the student's own id free for another attempt's.
    marked_apart: frozenset[str] = frozenset()

    @property
    def paper(self) -> Paper | None:
        """The one that they sat, unless a platform drew their questions from several."""
        papers = {box.paper.id: box.paper for mark in self.marks.values() for box in mark.boxes}
        return papers.popitem()[1] if len(papers) == 1 else None

    @property
    def score(self) -> float | None:
        """The points so far, which are final only when nothing is pending."""
        return None if self.absent else round(sum(mark.points or 0.0 for mark in self.marks.values()), 9)

    @property
    def max(self) -> float:
        return round(sum(mark.max for mark in self.marks.values()), 9)

    @property
    def pending(self) -> list[str]:
        """The parts that wait for the instructor's mark."""
        return [] if self.absent else [column for column, mark in self.marks.items() if mark.points is None]
