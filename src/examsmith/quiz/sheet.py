"""Files laid out as the response sheet, brought up to date without losing what has been typed into them."""

from collections.abc import Sequence
from pathlib import Path

from examsmith.errors import InputError
from examsmith.files.reading import read_bytes
from examsmith.files.tables import Cell, Row, csv_bytes, read_sheets
from examsmith.quiz.headings import ID_ROLES, PAPER_HEADINGS, by_spelling, plain_heading, role_of
from examsmith.quiz.ids import borrower, loose_id
from examsmith.quiz.outdated import Outdated
from examsmith.quiz.points import points_in, same_share
from examsmith.quiz.record import Record, part_columns
from examsmith.quiz.workbook import workbook_bytes

SHEET_NAMES = ("response-sheet.csv", "response-sheet.xlsx")
_TAB = "Responses"
_EMPTY = Cell("")

Grid = list[list[Cell]]
# A column goes by our name for it, or by its position if the instructor added it.
Line = dict[str | int, Cell]


class AnswerFile:
    """Gains the rows and columns that are missing. Other rows, their order, and added columns all stay."""

    def __init__(self, path: Path, outdated: Outdated, lists_everyone: bool) -> None:
        self._path, self._outdated, self._lists_everyone = path, outdated, lists_everyone
        self._is_workbook = path.suffix.lower() == ".xlsx"
        # How many typed cells answer a question that the record no longer has.
        self.displaced = 0
        self.loses_formatting = False
        # Pairs of a student's loose id and a paper that is not their own.
        self.sat: list[tuple[str, str]] = []

    def updated(self) -> bytes | None:
        """The file's new content. None leaves it as it is."""
        path, old, new = self._path, self._outdated.old, self._outdated.new
        is_blank = not path.exists() or (old.papers and read_bytes(path) == self._blank(old))
        if is_blank or not (tabs := read_sheets(path, as_typed=True)):
            content = self._blank(new) if self._lists_everyone else None
            return None if path.exists() and content == read_bytes(path) else content
        sheets = {
            name: _Sheet(rows, self._outdated) for name, rows in tabs.items() if _header_at(rows, old) >= 0
        }
        if not sheets:
            raise InputError(
                f"{path} has no row with `id` and the parts' names, so its answers cannot be kept. "
                "Put that row back, or move the file out of the folder."
            )
        if self._lists_everyone:
            listed = {paper_id for sheet in sheets.values() for paper_id in sheet.listed}
            next(iter(sheets.values())).add_rows([p.id for p in new.papers if p.id not in listed])
        self.displaced = sum(sheet.displaced for sheet in sheets.values())
        self.sat = [pair for sheet in sheets.values() for pair in sheet.sat]
        if not any(sheet.changed for sheet in sheets.values()):
            return None
        for row in (row for name in sheets for row in tabs[name]):
            if any(cell.kind == "merged" for cell in row.cells):
                raise InputError(
                    f"{path}, row {row.number}: unmerge its cells, so that each answer can be kept."
                )
        self.loses_formatting = self._is_workbook
        return self._bytes(
            {name: sheets[name].grid() if name in sheets else _grid(rows) for name, rows in tabs.items()}
        )

    def _blank(self, record: Record) -> bytes:
        columns = part_columns(record.papers[0])
        rows = [[Cell(paper.id), Cell(paper.name), *[_EMPTY] * len(columns)] for paper in record.papers]
        return self._bytes({_TAB: [list(map(Cell, ["id", "name", *columns])), *rows]})

    def _bytes(self, tabs: dict[str, Grid]) -> bytes:
        if self._is_workbook:
            return workbook_bytes(tabs)
        return csv_bytes([cell.text for cell in row] for grid in tabs.values() for row in grid)


def _grid(rows: Sequence[Row]) -> Grid:
    return [list(row.cells) for row in rows]


def _header_at(rows: Sequence[Row], old: Record) -> int:
    known = {plain_heading(column) for paper in old.papers[:1] for column in part_columns(paper)}

    def is_header(texts: Sequence[str]) -> bool:
        has_parts = not known.isdisjoint(map(plain_heading, texts))
        return any(role_of(text) in ID_ROLES for text in texts) and (has_parts or not old.papers)

    return next((n for n, row in enumerate(rows) if is_header(row.texts)), -1)


class _Sheet:
    def __init__(self, rows: Sequence[Row], outdated: Outdated) -> None:
        self._outdated, old = outdated, outdated.old
        start = _header_at(rows, old)
        self._above, self._header = rows[:start], rows[start]
        wanted = ["id", "name", *part_columns(outdated.new.papers[0])]
        self._former = [column for paper in old.papers[:1] for column in part_columns(paper)]
        keys = self._keys([*self._former, *wanted], max(len(row.cells) for row in rows[start:]))
        self._columns: list[str | int] = [*wanted, *(key for key in keys if isinstance(key, int))]
        added = {plain_heading(self._header.cell(key).text): key for key in keys if isinstance(key, int)}
        self._paper_column = next((added[name] for name in PAPER_HEADINGS if name in added), None)
        self.changed = set(keys) - {"name"} != set(self._columns) - {"name"}
        self.displaced = 0
        self.listed: set[str] = set()
        self.sat: list[tuple[str, str]] = []
        self._lines: list[Line] = []
        for row in rows[start + 1 :]:
            # Lists that were pasted one under another repeat their headings.
            if row.cells != self._header.cells:
                self._carry({key: cell for key, cell in zip(keys, row.cells, strict=False) if cell.text})

    def _keys(self, ours: Sequence[str], width: int) -> list[str | int]:
        texts = [self._header.cell(column).text for column in range(width)]
        if "id" not in map(plain_heading, texts):
            roles = list(map(role_of, texts))
            texts[next(roles.index(role) for role in ID_ROLES if role in roles)] = "id"
        found = list(map(by_spelling(ours), texts))
        return [name if name and found.index(name) == n else n for n, name in enumerate(found)]

    def _carry(self, line: Line) -> None:
        """Keep the row without its answers to questions that have changed, unless its own paper is gone."""
        outdated = self._outdated
        own, paper_id = self._whose(line)
        typed = [key for key in line if key not in ("id", "name")]
        if not outdated.old.papers or (own and own not in outdated.papers):
            self.changed = True
            self.displaced += len(typed)
            return
        lost = [
            key
            for key in typed
            if isinstance(key, str)
            and key in self._former
            and (own in outdated.left or outdated.on_paper(paper_id, key))
        ]
        self.displaced += len(lost)
        self.changed |= bool(lost)
        line = {key: self._rescaled(key, cell) for key, cell in line.items() if key not in lost}
        if own:
            self.listed.add(own)
            name = outdated.papers[own].name
            self.changed |= name != outdated.names[own]
            # A spare's row keeps the name that was typed into it.
            line |= {"id": Cell(own), "name": Cell(name) if name else line.get("name", _EMPTY)}
        elif (typed_id := line.get("id", _EMPTY).text) in outdated.papers:
            self.listed.add(typed_id)
        self._lines.append(line)

    def _rescaled(self, key: str | int, cell: Cell) -> Cell:
        """A written part's cell holds points."""
        worths = self._outdated.reweighted.get(str(key)) if key in self._outdated.written else None
        if not (worths and (points := points_in(cell, worths[0]))):
            return cell
        self.changed = True
        return Cell(str(same_share(points, *worths)).removesuffix(".0"))

    def _whose(self, line: Line) -> tuple[str | None, str | None]:
        """The old paper that has the row's id, and the one that the row answers."""
        outdated, old = self._outdated, self._outdated.old
        typed, name = (line.get(key, _EMPTY).text for key in ("id", "name"))
        own = outdated.paper_of(typed, name)
        if self._paper_column in line:
            paper_id = outdated.paper_held(line[self._paper_column].text)
            # With no roster, the ids beside a column of papers are the students' own.
            own = own if old.roster.students else None
            self.sat += [(loose_id(own or typed), paper_id or "")]
            return own, paper_id
        if own in old.spares and (student := borrower(name, outdated.owners)):
            self.sat.append((loose_id(student), own))
        return own, own

    def add_rows(self, paper_ids: Sequence[str]) -> None:
        if self._paper_column is None or self._outdated.new.roster.students:
            self._lines += [
                {"id": Cell(key), "name": Cell(self._outdated.papers[key].name)} for key in paper_ids
            ]
            self.changed |= bool(paper_ids)

    def grid(self) -> Grid:
        header = [self._header.cell(key) if isinstance(key, int) else Cell(key) for key in self._columns]
        lines = ([line.get(key, _EMPTY) for key in self._columns] for line in self._lines)
        return [*_grid(self._above), header, *lines]
