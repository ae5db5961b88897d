"""scanned.csv or the response sheet, in which single cells are set and all else stays as it was typed."""

from pathlib import Path

from examsmith.errors import InputError
from examsmith.files.tables import csv_bytes, read_table
from examsmith.quiz.headings import plain_heading
from examsmith.quiz.ids import IdIndex
from examsmith.quiz.record import Record, part_columns
from examsmith.scanning.pile import Owner
from examsmith.sheets import SHEET_HEADING


class ScannedTable:
    """Rows, their order, added columns and any title above the headings all stay."""

    def __init__(self, path: Path, record: Record, students: list[str] | None) -> None:
        """`students` are the ids that a row may have besides a paper's. None takes any."""
        self.names = {paper.id: paper.name for paper in record.papers}
        self._enrolled, self._parts = record.roster.students, part_columns(record.papers[0])
        wanted = ["id", "name", *self._parts]
        lines = [list(row.texts) for row in read_table(path)] if path.exists() else []
        self.is_new = not lines
        if self.is_new:
            lines = [wanted, *([paper.id, paper.name] for paper in record.papers)]
        start = next((n for n, line in enumerate(lines) if "id" in map(plain_heading, line)), None)
        if start is None:
            raise InputError(
                f"{path} has no row with `id` and the parts' names, so its corrections cannot be kept. "
                "Put that row back, or move the file out of the folder."
            )
        self.above, self.header, self.lines = lines[:start], lines[start], lines[start + 1 :]
        self.header += [""] * (max(map(len, lines[start:])) - len(self.header))
        spellings = {plain_heading(name): name for name in (*wanted, "paper", SHEET_HEADING)} | {
            name: name for name in wanted
        }
        self.columns: dict[str, int] = {}
        for at, heading in enumerate(self.header):
            self.columns.setdefault(spellings.get(heading) or spellings.get(plain_heading(heading), ""), at)
        if students is None:
            known = IdIndex(self.names)
            students = [id for line in self.lines if (id := self._get(line, "id")) and not known.find(id)]
        ids, papers = IdIndex([*self.names, *students]), IdIndex(self.names)
        self.rows: dict[Owner, list[str]] = {}
        for line in self.lines:
            student, paper = (
                ids.find(self._get(line, SHEET_HEADING) or self._get(line, "id")),
                self._get(line, "paper"),
            )
            if student:
                self.rows.setdefault((student, papers.find(paper) or student), line)

    def cell(self, owner: Owner, key: str) -> str:
        return self._get(self.rows.get(owner, []), key)

    def has_answers(self, owner: Owner) -> bool:
        return any(self.cell(owner, part) for part in self._parts)

    def put(self, owner: Owner, key: str, text: str) -> None:
        student, paper = owner
        if owner not in self.rows:
            if student != paper:
                self._add_paper_column()
            line = self.rows[owner] = []
            self.lines.append(line)
            self._set(line, "id", student)
            self._set(line, "name", self.names[paper])
            if student != paper or "paper" in self.columns:
                self._set(line, "paper", paper)
        self._set(self.rows[owner], key, text)

    def tie(self, owner: Owner, number: str) -> None:
        """Note whose sheet a row came from, before its id is corrected. `number` is what the sheet gives."""
        if owner in self.rows and not self.cell(owner, SHEET_HEADING):
            self.put(owner, SHEET_HEADING, owner[0])
            self.put(owner, "id", number or owner[0])

    def give(self, owner: Owner, student: str, paper: str) -> None:
        """Make a row another student's, or say that it answers another paper. It keeps its `owner` here."""
        self._add_paper_column()
        self.put(owner, "id", student)
        self.put(owner, "paper", paper)

    def _add_paper_column(self) -> None:
        if "paper" not in self.columns:
            for (_, own), line in self.rows.items():
                # It is not known which paper an enrolled student had, if they could have had a version.
                self._set(line, "paper", "" if own in self._enrolled else own)

    def content(self) -> bytes:
        padded = (line + [""] * (len(self.header) - len(line)) for line in self.lines)
        return csv_bytes([*self.above, self.header, *padded])

    def _get(self, line: list[str], key: str) -> str:
        at = self.columns.get(key, len(line))
        return line[at] if at < len(line) else ""

    def _set(self, line: list[str], key: str, text: str) -> None:
        if key not in self.columns:
            self.columns[key] = len(self.header)
            self.header.append(key)
        line += [""] * (self.columns[key] + 1 - len(line))
        line[self.columns[key]] = text
