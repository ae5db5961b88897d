"""A class's marks as they stand, kept up to date a student at a time while a person works through them."""

from pathlib import Path

from examsmith.desk.changes import Changed, fingerprint, stamps
from examsmith.errors import InputError, quoted
from examsmith.files.locking import locked
from examsmith.grading import Query, Results, assess, query, remarked, set_override
from examsmith.grading.results import Graded, Override
from examsmith.quiz.kept import KEPT_NAME
from examsmith.quiz.overrides import OVERRIDES_NAME
from examsmith.quiz.record import GRADED_NAME, RECORD_NAME
from examsmith.sheets.store import READINGS_NAME, SCANS_NAME

_SOURCES = (RECORD_NAME, OVERRIDES_NAME, f"{GRADED_NAME}/{KEPT_NAME}", f"{SCANS_NAME}/{READINGS_NAME}")


def version_of(one: Query) -> str:
    """Changes with the question, the answer or what a person has said of it."""
    boxes = [(box.paper.id, box.question, box.cell.text) for box in one.mark.boxes]
    return fingerprint(repr((boxes, one.max, one.override and one.override.said)))


class Marks:
    def __init__(self, folder: Path, within: Path) -> None:
        self._folder, self._within = folder, within
        self._assess()

    def _assess(self) -> None:
        with locked(self._folder):
            self._stamps = stamps(self._folder, _SOURCES)
            self._results = assess(self._folder, within=self._within)
        self._present = {graded.student.id: graded for graded in self._results.present}
        # What has been saved since, by student and part.
        self._changes: dict[str, dict[str, Override | None]] = {}
        self._remarked: dict[str, Graded] = {}

    def is_current(self, folder: Path) -> bool:
        return folder == self._folder and stamps(folder, _SOURCES) == self._stamps

    @property
    def results(self) -> Results:
        if self._changes:
            self._assess()
        return self._results

    def answer(self, student: str, column: str, trial: Override | None = None) -> Query:
        """With a `trial`, as it would be under that override."""
        if student not in self._present or column not in self._results.worth:
            raise InputError(f"There is no answer by {quoted(student)} to {quoted(column)}.")
        graded = self._remarked.get(student, self._present[student])
        return query(self._results, self._with(student, column, trial) if trial else graded, column)

    def _with(self, student: str, column: str, override: Override | None) -> Graded:
        changes = self._changes.get(student, {}) | {column: override}
        return remarked(self._results, self._present[student], changes)

    def save(self, shown: Query, new: Override) -> Query:
        with locked(self._folder):
            if not self.is_current(self._folder):
                raise Changed("The quiz's files have just changed, so this mark was not saved.")
            saved = set_override(
                self._folder, shown, points=new.points, answer=new.answer, comment=new.comment
            )
            self._stamps = stamps(self._folder, _SOURCES)
        student, column = shown.student.id, shown.column
        self._changes.setdefault(student, {})[column] = saved.override
        self._remarked[student] = self._with(student, column, saved.override)
        return self.answer(student, column)
