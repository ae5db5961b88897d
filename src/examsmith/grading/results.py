"""What students handed in, and what it earned."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from examsmith.files.tables import Cell
from examsmith.lms.blanks import Blank
from examsmith.lms.tags import problem_code
from examsmith.marking import Verdict
from examsmith.model import Paper, Problem, TrapValue, part_label
from examsmith.phrases import student_label

Outcome = Verdict | Literal["blank"]
EMPTY_BOX = "–"


def figure(points: float | None) -> str:
    """Points as a gradebook shows them. No grade is an empty cell."""
    return "" if points is None else f"{points:.4f}".rstrip("0").rstrip(".")


def percent(share: float) -> str:
    return f"{int(share * 100 + 0.5 + 1e-9)}%"


def points_meant(typed: float, worth: float) -> float | None:
    """None if out of range. All of a part's points, or half, stay exact however print rounded them."""
    for points, places in ((worth, 2), (worth, 3), (worth, 4), (worth / 2, 4)):
        if 0 < typed == round(typed, places) and abs(typed - points) <= 0.5 / 10**places + 1e-12:
            return points
    return float(typed) if 0 <= typed <= worth else None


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


class Override(Struct, frozen=True):
    """What overrides.toml says of one student's part."""

    points: float | None = None
    answer: str | None = None
    comment: str = ""
    # The code of the question that it was given for, once that is known.
    question: str = ""
    # The student's id as the file spells it.
    ids: frozenset[str] = frozenset()

    @property
    def said(self) -> str:
        return repr((self.points, self.answer, self.comment))

    def fits(self, boxes: Sequence[Box]) -> bool:
        return not (self.question and boxes) or self.question == boxes[0].question


class Submission(Struct, frozen=True):
    student: Student
    # The file and row.
    place: str
    # By PROBLEM.PART. Online, a vector has a box for each coordinate.
    boxes: dict[str, list[Box]]
    attempt: int | None = None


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
    # Even one that is set aside, as it was for another question.
    override: Override | None = None

    @property
    def applied(self) -> Override:
        return self.override if self.override and self.override.fits(self.boxes) else Override()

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
