"""What students handed in, and what it earned."""

from typing import Literal

from msgspec import Struct

from examsmith.files.tables import Cell
from examsmith.lms.blanks import Blank
from examsmith.marking import Verdict
from examsmith.model import Problem, TrapValue

Outcome = Verdict | Literal["blank"]
# How far the points that a paper prints may lie above the true ones.
ROUNDING = 0.005


def figure(points: float | None) -> str:
    """Points as a gradebook shows them. No grade is an empty cell."""
    return "" if points is None else f"{points:.4f}".rstrip("0").rstrip(".")


class Student(Struct, frozen=True):
    id: str
    name: str

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.name and self.name != self.id else self.id


class Box(Struct, frozen=True):
    """One answer box as a student filled it, with the numbers that this student was given."""

    problem: Problem
    blank: Blank
    cell: Cell
    # For a written part, the cell where the instructor types its points, if the file has one.
    awarded: Cell | None = None

    @property
    def filled(self) -> bool:
        return bool(self.cell.text or (self.awarded and self.awarded.text))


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
    follow_through: bool = False
    overridden: bool = False
    dropped: bool = False
    # Why the instructor should look at it, in plain text; empty if there is no need.
    review: str = ""

    @property
    def trap(self) -> str | None:
        return self.traps[0].id if self.traps else None

    @property
    def answer(self) -> str:
        texts = [box.cell.text for box in self.boxes]
        return (
            f"({', '.join(text or '–' for text in texts)})"
            if len(texts) > 1 and any(texts)
            else "".join(texts)
        )


class Graded(Struct, frozen=True):
    """One student's marks, by PROBLEM.PART."""

    student: Student
    marks: dict[str, PartMark]
    absent: bool = False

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
