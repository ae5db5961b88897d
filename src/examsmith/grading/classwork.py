"""A graded class."""

from pathlib import Path
from typing import Any

from msgspec import Struct

from examsmith.grading.gradebook import Gradebook
from examsmith.grading.results import Graded, PartMark
from examsmith.grading.statistics import Distribution, PartStatistics, TrapRate
from examsmith.model import PaperSize
from examsmith.notices import Notice
from examsmith.quiz.kept import Kept
from examsmith.sheets.store import Seen


class Results(Struct, frozen=True, kw_only=True):
    title: str
    students: list[Graded]
    # What each part is worth, by PROBLEM.PART, and the parts that count for no one.
    worth: dict[str, float]
    dropped: list[str]
    # Each part as the paper numbers it: 2(c).
    labels: dict[str, str]
    traps: list[TrapRate]
    parts: list[PartStatistics]
    scores: Distribution | None
    notices: list[Notice]
    # Whether the responses look like another quiz's.
    suspect: bool
    gradebook: Gradebook
    # What the scanner saw, by student id and part.
    scanned: dict[str, dict[str, Seen]]
    paper_size: PaperSize
    imprecise_credit: float
    folder: Path
    responses: list[Path]
    output: Path
    # What the next run will add to.
    kept: Kept
    # Whether answers that counted in the last run no longer do.
    displaces: bool

    @property
    def present(self) -> list[Graded]:
        return [graded for graded in self.students if not graded.absent]

    @property
    def max(self) -> float:
        return self.gradebook.most

    def as_json(self) -> dict[str, Any]:
        """For scripts."""
        return {
            "students": [
                {
                    "id": graded.student.id,
                    "name": graded.student.name,
                    "section": graded.section,
                    "version": graded.version,
                    "score": graded.score,
                    "max": graded.max,
                    "pending": graded.pending,
                    "marks": {column: _mark_json(mark) for column, mark in graded.marks.items()},
                }
                for graded in self.students
            ],
            "traps": [{"id": t.id, "met": t.met, "fell": len(t.fell), "rate": t.rate} for t in self.traps],
            "parts": [
                {
                    "part": p.column,
                    "marked": p.marked,
                    "difficulty": p.difficulty,
                    "discrimination": p.discrimination,
                }
                for p in self.parts
            ],
            "notices": list(map(str, self.notices)),
        }


def _mark_json(mark: PartMark) -> dict[str, Any]:
    fields = ("verdict", "trap", "points", "max", "follow_through", "overridden", "dropped")
    return {field: getattr(mark, field) for field in fields} | {
        "review": mark.review or None,
        "comment": mark.comment or None,
    }
