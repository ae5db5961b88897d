"""The rows of answers whose student or paper only a person can be sure of."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from examsmith.model import Paper
from examsmith.quiz.ids import borrower, loose_id, papers_by_clue
from examsmith.quiz.record import Record
from examsmith.quiz.sheet import SHEET_NAMES
from examsmith.scanning.pile import Owner, Pile
from examsmith.scanning.table import ScannedTable
from examsmith.sheets import SCANNED_NAME, SHEET_HEADING
from examsmith.sheets.store import Sheet, read_sheets

_TYPED_NAME = SHEET_NAMES[0]


@dataclass(frozen=True)
class Sitter:
    # The name of the table, and the row in it.
    table: str
    owner: Owner
    # As the table has them now. The paper is empty where it is yet to be said.
    id: str
    name: str
    paper: str
    # One for each side. A row that was typed has none.
    sheets: list[Sheet]
    # Why it cannot be a student's as it stands, if so.
    doubt: str = ""
    is_repeated: bool = False


class Sitters:
    def __init__(self, folder: Path, record: Record) -> None:
        self._record, self._unowned = record, record.unowned
        self._sheets = Pile(record, read_sheets(folder, record.reassigned)).sheets
        students = {SCANNED_NAME: [student for student, _ in self._sheets], _TYPED_NAME: None}
        self.tables = {name: ScannedTable(folder / name, record, own) for name, own in students.items()}
        self._papers = {paper.id: paper for paper in record.papers if paper.id in record.roster.students}
        self._enrolled = papers_by_clue(self._papers.values(), record.roster)

    def rows(self) -> list[Sitter]:
        """Those in doubt come first."""
        rows = [*self._scanned(), *self._typed()] if self._unowned else []
        return sorted(rows, key=lambda one: (not (one.doubt or one.is_repeated), len(one.id), one.id))

    def _scanned(self) -> list[Sitter]:
        table = self.tables[SCANNED_NAME]
        # The others would lose their sheets with their ids.
        sheets = {owner: own for owner, own in self._sheets.items() if table.cell(owner, SHEET_HEADING)}
        needs_number = self._enrolled or any(s.number for own in sheets.values() for s in own)
        sides = {o: {(loose_id(table.cell(o, "id")), s.side) for s in own} for o, own in sheets.items()}
        copies = Counter(side for own in sides.values() for side in own)
        found = []
        for owner, own in sheets.items():
            (student, paper), id, name = owner, table.cell(owner, "id"), table.cell(owner, "name")
            if own[0].nameless and id == student:
                is_known = (name and paper in self._record.spares) or (id == paper and not needs_number)
                doubt = "" if is_known else "It has no student number."
            else:
                doubt = self._unlisted(id)
            each = list({sheet.side: sheet for sheet in own}.values())
            is_repeated = any(copies[side] > 1 for side in sides[owner])
            found.append(Sitter(SCANNED_NAME, owner, id, name, paper, each, doubt, is_repeated))
        return found

    def _typed(self) -> list[Sitter]:
        table, found = self.tables[_TYPED_NAME], []
        for owner in table.rows:
            if owner[0] not in self._record.spares and table.has_answers(owner):
                id, name = table.cell(owner, "id"), table.cell(owner, "name")
                paper = owner[1] if table.cell(owner, "paper") or owner[1] in self._unowned else ""
                found.append(Sitter(_TYPED_NAME, owner, id, name, paper, [], self._unlisted(id)))
        return found

    def enrolled(self, id: str) -> Paper | None:
        """The own paper of the student on the roster who has this id."""
        return self._papers.get(borrower(id, self._enrolled) or "")

    def _unlisted(self, id: str) -> str:
        is_stranger = self._enrolled and not self.enrolled(id)
        return "No one on the class list has this id." if is_stranger else ""
