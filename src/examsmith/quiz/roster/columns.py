"""Which of a roster's columns hold its ids, names and sections. What is not known is asked."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from examsmith.errors import InputError, quoted, unknown
from examsmith.files.reading import read_text
from examsmith.files.tables import Cell, Row
from examsmith.notices import Notice, Refused
from examsmith.quiz.headings import ID_ROLES, Role, plain_heading, platform_of, role_of

_ID_LIKE = re.compile(r"(?=.*[\d@])\S+")
_NAME_LIKE = re.compile(r"[^\W\d]{2}[^\d@]*")
_NO_SECTIONS = ("integrationid", "rootaccount")


class NoSuchColumn(InputError):
    """The roster lacks a column that was named."""


class Columns:
    """Positions of columns, found from their headings and checked against their cells."""

    def __init__(
        self, path: Path, header: Row, rows: Sequence[Row], id_column: str | None, name_column: str | None
    ) -> None:
        self.path, self.headings, self._rows = path, header.texts, rows
        self.platform = platform_of(self.headings)
        self._roles = [self._role(column) for column in range(len(self.headings))]
        self.names = [self._named(name_column)] if name_column else self._name_columns()
        # A student with no id in the first goes by the next.
        self.ids = [self._named(id_column)] if id_column else self._id_columns()
        if not name_column:
            self._check_names()
        self.identifiers = sorted({*self.ids, *self.of(*ID_ROLES)}) if self.ids else self.names
        self.names_alone = len(self.headings) == 1 and not self.ids
        groups = self.of("section", "group")
        self.section = [n for n in groups if plain_heading(self.headings[n]) not in _NO_SECTIONS][:1]
        self.kept = [
            n
            for n, role in enumerate(self._roles)
            if role not in (None, "status") or n in self.ids + self.names
        ]

    def of(self, *roles: Role) -> list[int]:
        return [column for role in roles for column, own in enumerate(self._roles) if own == role]

    def _mostly(self, pattern: re.Pattern[str], column: int) -> bool:
        cells = [text for row in self._rows if (text := row.cell(column).text)]
        return 2 * sum(bool(pattern.fullmatch(text)) for text in cells) > len(cells)

    def _role(self, column: int) -> Role | None:
        """A column headed "Student" may hold either names or ids."""
        if plain_heading(self.headings[column]) in ("student", "students") and self.platform != "canvas":
            return "id" if self._mostly(_ID_LIKE, column) else "name"
        return role_of(self.headings[column])

    def _named(self, heading: str) -> int:
        found = [n for n, text in enumerate(self.headings) if text.casefold() == heading.casefold()]
        found = found or [
            n for n, text in enumerate(self.headings) if plain_heading(text) == plain_heading(heading)
        ]
        if not found:
            raise NoSuchColumn(str(unknown("column", heading, filter(None, self.headings), str(self.path))))
        if len(found) > 1:
            raise InputError(f"{self.path}: {len(found)} columns are headed {quoted(heading)}. Rename one.")
        return found[0]

    def _name_columns(self) -> list[int]:
        whole, first, last = (self.of(role)[:1] for role in ("name", "first", "last"))
        if first and last:
            return first + last
        # Beside a first name, a bare "Name" is the surname, and the other way round.
        if whole and (first or last) and plain_heading(self.headings[whole[0]]) == "name":
            part = (first or last)[0]
            if not all(row.cell(part).text in row.cell(whole[0]).text for row in self._rows):
                return first + whole + last
        return whole or first or last

    def _unexplained(self) -> list[int]:
        return [n for n, role in enumerate(self._roles) if self.headings[n] and not role]

    def _id_columns(self) -> list[int]:
        ids = self.of("id")
        if self.platform == "canvas":
            # Canvas's own ID means nothing to a student, so the college's comes first.
            return sorted(ids, key=lambda column: plain_heading(self.headings[column]) == "id")
        found = ids + self.of("login", "email")
        if len(ids) > 1 or (not found and set(self._unexplained()) - set(self.names)):
            raise _ask(self.path, "id", (self.headings[n] for n in ids or range(len(self.headings))))
        return found

    def _check_names(self) -> None:
        others = [n for n in self._unexplained() if n not in self.ids and self._mostly(_NAME_LIKE, n)]
        if others and not self.names:
            raise _ask(self.path, "name", (self.headings[n] for n in others + self.ids[:1]))


def _ask(path: Path, what: str, headings: Iterable[str]) -> Refused:
    choices = tuple(filter(None, headings))
    text = f"{path}: cannot tell which column is the {what}."
    advice = f"Name one of {', '.join(map(quoted, choices[:12]))} with `{what}_column`."
    return Refused(Notice("roster-column", text, advice, f"{what}_column", choices))


def supply_header(rows: list[Row], path: Path) -> Row:
    """Headings for a file that has none: names alone, ids alone, or an id beside a name."""
    width = max(len(row.cells) for row in rows)
    is_id = [all(_ID_LIKE.fullmatch(row.cell(column).text) for row in rows) for column in range(width)]
    for headings in (["id"], ["id", "name"], ["name", "id"], ["name"]):
        header = Row(0, tuple(map(Cell, headings)))
        fits = is_id[0] == (headings[0] == "id") and is_id[-1] == (headings[-1] == "id")
        if fits and len(headings) <= width and sum(is_id) == headings.count("id"):
            whole = rejoin_names(header, rows, path)
            ids_hide = (
                width > 1
                and "id" not in headings
                and any(_ID_LIKE.fullmatch(t) for r in rows for t in r.texts)
            )
            if not ids_hide and all(len(row.cells) <= len(headings) for row in whole):
                return header
    raise _ask(path, "id", rows[0].texts)


def rejoin_names(header: Row, rows: Sequence[Row], path: Path) -> list[Row]:
    """ "Pell, Ada" with no quotes is one cell, in a file whose other commas have no space after them."""
    names = [column for column, text in enumerate(header.texts) if role_of(text) == "name"]
    wide = {row.number for row in rows if len(row.cells) > len(header.cells)}
    if len(names) != 1 or not wide or path.suffix.lower() == ".xlsx":
        return list(rows)
    lines = {" ".join(line.split()).replace(" ,", ",").rstrip(",") for line in read_text(path).split("\n")}

    def whole(row: Row) -> Row:
        start, end = names[0], names[0] + 1 + len(row.cells) - len(header.cells)
        name = ", ".join(row.texts[start:end])
        typed = ",".join([*row.texts[:start], name, *row.texts[end:]])
        if typed in lines and not any(map(_ID_LIKE.fullmatch, row.texts[start:end])):
            return Row(row.number, (*row.cells[:start], Cell(name), *row.cells[end:]))
        return row

    return [whole(row) if row.number in wide else row for row in rows]
