"""All the sheets that have been scanned for a quiz, and what they say together."""

from collections.abc import Callable, Iterator
from pathlib import Path

from msgspec.structs import replace

from examsmith.notices import Notice
from examsmith.phrases import some, student_label
from examsmith.quiz.ids import borrower, loose_id, papers_by_clue
from examsmith.quiz.record import Record
from examsmith.scanning.filing import Filing
from examsmith.scanning.identifying import problem_codes
from examsmith.scanning.rescans import with_writing_told_apart
from examsmith.sheets.store import Sheet, agreed, counting, disagreements

# A student's id and their paper's: a row of scanned.csv.
Owner = tuple[str, str]
# By PROBLEM.PART, the text and the doubt.
Answers = dict[str, tuple[str, str]]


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

    def is_shared(self, sheet: Sheet) -> bool:
        """Whether its student gave their own id, as on sheets that were printed before any roster."""
        return not self.record.roster.students or sheet.nameless or sheet.student != sheet.paper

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
        filing = Filing(self.sheets, sheets)
        for sheet in sheets:
            if self.is_shared(sheet):
                sheet = replace(sheet, student=filing.row(sheet))
            owners.add(owner := (sheet.student, sheet.paper))
            self._add(owner, sheet)
        self.notices += filing.notices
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

    def missing(self, spares: dict[str, str], ids: dict[Owner, str]) -> Iterator[Notice]:
        """Students with no sheet, and sheets that lack a side.

        `spares` has the name typed for each, and `ids` are those in the rows of shared sheets.
        """
        record, used = self.record, {paper for _, paper in self.sheets}
        roster = record.roster.students
        typed = [*spares.values(), *(ids.values() if roster else ())]
        owners = papers_by_clue(record.papers if typed else (), record.roster)
        unneeded = {*used, *(borrower(name, owners) for name in typed), *record.spares, *record.dropped}
        expected = (paper for paper in record.papers if paper.id in roster or not roster)
        if absent := [student_label(p.id, p.name) for p in expected if p.id not in unneeded]:
            what = "" if roster else "paper "
            nameless = [spare for spare, name in spares.items() if not name]
            hint = f" No name is typed yet for {some(nameless)}." if nameless else ""
            yield Notice("missing", f"No sheet yet for {what}{', '.join(absent)}.{hint}")
        joined: dict[Owner, tuple[str, set[str]]] = {}
        for (student, paper), answers in self.answers().items():
            id = ids.get((student, paper)) or student
            whose = loose_id(id) if (student, paper) in ids else id, paper
            joined.setdefault(whose, (id, set()))[1].update(answers)
        for (_, paper), (id, found) in joined.items():
            if lacking := [key for key in problem_codes(self.papers[paper]) if key not in found]:
                yield Notice("missing", f"{self.label((id, paper))} has no page yet with {some(lacking)}.")


def _said(sheet: Sheet) -> dict[str, tuple[str, ...]]:
    return {key: (reading.text, reading.doubt, reading.writing) for key, reading in sheet.readings.items()}
