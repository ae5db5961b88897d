"""All the sheets that have been scanned for a quiz, and what they say together."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from examsmith.notices import Notice
from examsmith.phrases import some, student_label
from examsmith.quiz.ids import borrower, papers_by_clue
from examsmith.quiz.record import Record
from examsmith.scanning.identifying import problem_codes
from examsmith.scanning.rescans import with_writing_told_apart
from examsmith.sheets.store import Sheet, agreed, counting, disagreements

# A student's id and their paper's: a row of scanned.csv.
Owner = tuple[str, str]
# By PROBLEM.PART, the text and the doubt.
Answers = dict[str, tuple[str, str]]

_PUT_THE_ID = "Its row's id is {}: put the student's there."


def ids_are_expected(sheets: Iterable[Sheet]) -> bool:
    """A class in which everyone has a version of their own need give no student numbers."""
    return any(not sheet.nameless for sheet in sheets)


class Pile:
    def __init__(self, record: Record, sheets: list[Sheet]) -> None:
        self.record, self.papers = record, {paper.id: paper for paper in record.papers}
        self.sheets: dict[Owner, list[Sheet]] = {}
        for sheet in sheets:
            self.sheets.setdefault((sheet.student, sheet.paper), []).append(sheet)
        self.notices: list[Notice] = []
        self.repeats = 0

    def all(self) -> list[Sheet]:
        return [sheet for own in self.sheets.values() for sheet in own]

    def label(self, owner: Owner) -> str:
        student, paper = owner
        return (
            student_label(student, self.papers[paper].name)
            if student == paper
            else f"{student} (paper {paper})"
        )

    def is_shared(self, owner: Owner) -> bool:
        """Whether its student gave their own id, as on sheets that were printed before any roster."""
        student, paper = owner
        return not self.record.roster.students or student != paper or self.sheets[owner][0].nameless

    def answers(self) -> dict[Owner, Answers]:
        """Without those to problems that have changed since."""
        found = {}
        for owner, sheets in self.sheets.items():
            if paper := self.papers.get(owner[1]):
                found[owner] = {
                    key: agreed([reading for _, reading in readings])
                    for key, problem in problem_codes(paper).items()
                    if (readings := counting(sheets, key, problem))
                }
        return found

    def add(self, sheets: list[Sheet], path_of: Callable[[str], Path]) -> set[Owner]:
        """Returns whose they are. `path_of` finds a sheet's picture."""
        owners, sheets = set(), with_writing_told_apart(sheets, self.all(), path_of)
        for sheet in sheets:
            if sheet.nameless:
                sheet = replace(sheet, student=self._stand_in(sheet, sheets))
            owners.add(owner := (sheet.student, sheet.paper))
            self._add(owner, sheet)
        return owners

    def _add(self, owner: Owner, sheet: Sheet) -> None:
        own = self.sheets.setdefault(owner, [])
        earlier = [other for other in own if (other.side, other.questions) == (sheet.side, sheet.questions)]
        if twin := next((other for other in earlier if _said(other) == _said(sheet)), None):
            self.repeats += 1
            own[own.index(twin)] = replace(twin, picture=sheet.picture, readings=sheet.readings)
            return
        own.append(sheet)
        if rival := next((other for other in own if disagreements(other, sheet)), None):
            self.notices.append(
                Notice(
                    "two-sheets",
                    f"{self.label(owner)} has two different sheets with one code: {rival.source} and "
                    f"{sheet.source}. They disagree on {some(disagreements(rival, sheet))}.",
                )
            )
        elif earlier:
            self.repeats += 1
        elif not any(reading.text for reading in sheet.readings.values()):
            message = f"{sheet.source}, the sheet of {self.label(owner)}, has no answers on it."
            self.notices.append(Notice("no-answers", message))

    def _stand_in(self, sheet: Sheet, arriving: list[Sheet]) -> str:
        """The id of a sheet that gives none: its paper's, unless another student's sheet may have that."""
        rows = {student: own for (student, paper), own in self.sheets.items() if paper == sheet.paper}
        for student, own in rows.items():
            alike = [s for s in own if s.nameless and s.side == sheet.side]
            if alike and not any(disagreements(other, sheet) for other in alike):
                return student
        known = [
            s for own in (*rows.values(), arriving) for s in own if s.nameless and s.paper == sheet.paper
        ]
        firsts = {s.side: s for s in known}
        shared = any(disagreements(s, firsts[s.side]) for s in known)
        plain = rows.get(sheet.paper, [])
        # Two sides with no number are one sheet's, unless either may be a side that another student lacks.
        wanted = (
            self._sides_lacking(sheet.paper, arriving, {s.side for s in (sheet, *plain)}) if plain else False
        )
        if not (shared or wanted) and all(s.nameless for s in plain):
            if not plain and ids_are_expected([*self.all(), *arriving]):
                text = f"{sheet.source} has no student number that can be read."
                self.notices.append(Notice("no-id", f"{text} {_PUT_THE_ID.format(sheet.paper)}"))
            return sheet.paper
        names = (f"{sheet.paper}-sheet-{number}" if number > 1 else sheet.paper for number in count(1))
        name = next(name for name in names if name not in rows)
        message = (
            f"{sheet.source} is one of several different sheets with the code of paper {sheet.paper}, and "
            f"has no student number that can be read. {_PUT_THE_ID.format(name)}"
        )
        self.notices.append(Notice("no-id", message))
        return name

    def _sides_lacking(self, paper: str, arriving: list[Sheet], sides: set[int]) -> bool:
        numbered = {
            (s.student, s.side) for s in (*self.all(), *arriving) if s.paper == paper and not s.nameless
        }
        return any((student, side) not in numbered for student, _ in numbered for side in sides)

    def missing(self, spares: dict[str, str], ids: list[str]) -> Iterator[Notice]:
        """Students with no sheet, and sheets that lack a side.

        `spares` has the name typed for each, and `ids` are those in the rows of shared sheets.
        """
        record, used = self.record, {paper for _, paper in self.sheets}
        roster = record.roster.students
        typed = [*spares.values(), *(ids if roster else ())]
        owners = papers_by_clue(record.papers if typed else (), record.roster)
        unneeded = {*used, *(borrower(name, owners) for name in typed), *record.spares, *record.dropped}
        expected = (paper for paper in record.papers if paper.id in roster or not roster)
        if absent := [student_label(p.id, p.name) for p in expected if p.id not in unneeded]:
            what = "" if roster else "paper "
            nameless = [spare for spare, name in spares.items() if not name]
            hint = f" No name is typed yet for {some(nameless)}." if nameless else ""
            yield Notice("missing", f"No sheet yet for {what}{', '.join(absent)}.{hint}")
        for owner, answers in self.answers().items():
            if lacking := [key for key in problem_codes(self.papers[owner[1]]) if key not in answers]:
                yield Notice("missing", f"{self.label(owner)} has no page yet with {some(lacking)}.")


def _said(sheet: Sheet) -> dict[str, tuple[str, ...]]:
    return {key: (reading.text, reading.doubt, reading.writing) for key, reading in sheet.readings.items()}
