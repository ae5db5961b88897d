"""The response sheet, brought up to date without losing what has been typed into it."""

from pathlib import Path

from msgspec import Struct

from examsmith.errors import InputError
from examsmith.files.tables import Row, csv_bytes, read_table
from examsmith.model import Paper, Problem
from examsmith.quiz.ids import IdIndex, same_person
from examsmith.quiz.record import Record, part_columns

SHEET_NAME = "response-sheet.csv"


class SheetUpdate(Struct, frozen=True):
    # None leaves the file as it is.
    content: bytes | None
    # How many typed cells answer a question that the record no longer has.
    displaced: int = 0


def updated_sheet(path: Path, old: Record, new: Record) -> SheetUpdate:
    """Add the rows and columns that are missing. Other rows, their order, and added columns all stay."""
    wanted = ["id", "name", *part_columns(new.papers[0])]
    rows = read_table(path) if path.exists() else []
    if not rows:
        return SheetUpdate(
            csv_bytes([wanted, *([p.id, p.name, *[""] * (len(wanted) - 2)] for p in new.papers)])
        )
    start = next((n for n, row in enumerate(rows) if _is_header(row, old)), None)
    if start is None:
        raise InputError(
            f"{path} has no row with `id` and the parts' names, so its answers cannot be kept. "
            "Put that row back, or move the file out of the folder."
        )
    sheet = _Sheet(rows[start:], old, wanted)
    lines = sheet.lines_for(new)
    if not sheet.changed:
        return SheetUpdate(None)
    return SheetUpdate(csv_bytes([*(row.texts for row in rows[:start]), *lines]), sheet.displaced)


def _is_header(row: Row, old: Record) -> bool:
    headings = [text.casefold() for text in row.texts]
    return "id" in headings and (not old.papers or any("." in heading for heading in headings))


def _asked(problem: Problem) -> list[object]:
    """What a student saw, and so what a typed answer answers."""
    return [
        problem.statement,
        problem.givens,
        [(p.prompt, [o.text for o in p.options]) for p in problem.parts],
    ]


class _Sheet:
    def __init__(self, rows: list[Row], old: Record, wanted: list[str]) -> None:
        self.header, *self.rows = rows
        self.old = {paper.id: paper for paper in old.papers}
        self.index = IdIndex(self.old)
        self.displaced = 0
        former = part_columns(old.papers[0]) if old.papers else []
        ours = {name.casefold(): name for name in (*former, *wanted)}
        # Each column goes by our name for it, or by its position if the instructor added it.
        self.keys: list[str | int] = [
            ours.pop(self.header.cell(column).text.casefold(), column)
            for column in range(max(len(row.cells) for row in rows))
        ]
        self.columns: list[str | int] = [*wanted, *(key for key in self.keys if isinstance(key, int))]
        self.changed = set(self.keys) != set(self.columns)

    def lines_for(self, new: Record) -> list[list[str]]:
        papers = {paper.id: paper for paper in new.papers}
        missing = dict(papers)
        lines: list[dict[str | int, str]] = []
        for row in self.rows:
            cells = {key: text for key, text in zip(self.keys, row.texts, strict=False) if text}
            paper_id = self._paper_id(cells)
            missing.pop(paper_id, None)
            if (line := self._carried(cells, self.old.get(paper_id), papers.get(paper_id))) is not None:
                lines.append(line)
        lines += [{"id": paper.id, "name": paper.name} for paper in missing.values()]
        self.changed |= bool(missing or self.displaced)
        header = [self.header.cell(key).text if isinstance(key, int) else key for key in self.columns]
        return [header, *([line.get(key, "") for key in self.columns] for line in lines)]

    def _paper_id(self, cells: dict[str | int, str]) -> str:
        typed = cells.get("id", "")
        if found := self.index.find(typed):
            return found
        # Excel rounds a long id to 1.23457E+11, and cannot tell 0123 from 123; the name may tell.
        if typed and not typed.strip("0123456789.,E+"):
            named = [paper.id for paper in self.old.values() if paper.name == cells.get("name")]
            if len(named) == 1:
                return named[0]
        return typed

    def _carried(
        self, cells: dict[str | int, str], before: Paper | None, after: Paper | None
    ) -> dict[str | int, str] | None:
        """The row without its answers to questions that have changed; None if its paper is gone."""
        typed = [key for key in cells if key not in ("id", "name")]
        if after is None and (before or not self.old):
            self.changed = True
            self.displaced += len(typed)
            return None
        outdated = _outdated_columns(before, after) if self.old else set(self.keys)
        lost = [key for key in typed if key in outdated or key not in self.columns]
        self.displaced += len(lost)
        line = {key: text for key, text in cells.items() if key not in lost}
        if after:
            self.changed |= before is not None and before.name != after.name
            # A spare's row keeps the name that was typed into it.
            line |= {"id": after.id, "name": after.name or cells.get("name", "")}
        return line


def _outdated_columns(before: Paper | None, after: Paper | None) -> set[str | int]:
    if before is None or after is None:
        return set()
    if not same_person(before.name, after.name):
        return set(part_columns(before))
    now = {problem.id: _asked(problem) for problem in after.problems}
    changed = tuple(problem for problem in before.problems if now.get(problem.id) != _asked(problem))
    return set(part_columns(Paper("", "", changed)))
