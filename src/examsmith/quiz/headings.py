"""Where a roster's headings are, what they mean, and which platform wrote them."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Literal

from examsmith.errors import InputError, quoted
from examsmith.files.reading import read_text
from examsmith.files.tables import Cell, Row
from examsmith.quiz.record import Platform

ROWS_ABOVE_HEADER = 30
_ID_LIKE = re.compile(r"(?=.*[\d@])\S+")

Role = Literal["id", "login", "email", "name", "first", "last", "group"]

# Spelt as `plain_heading` leaves them.
_HEADINGS: dict[Role, str] = {
    "id": "id studentid sid sisuserid sisid idnumber idno studentnumber studentno studentidnumber userid uid "
    "uin candidatenumber rollnumber rollno registrationnumber matriculationnumber orgdefinedid "
    "matrikelnummer idnummer numerodidentification numerodeid",
    "login": "username login loginid sisloginid netid anmeldename nomdutilisateur nombredeusuario",
    "email": "email emailaddress mail studentemail emailadresse adressedecourriel direcciondecorreo",
    "name": "name names student students studentname fullname displayname nomcomplet nombrecompleto",
    "first": "firstname first givenname forename vorname prenom nombre",
    "last": "lastname last surname familyname nachname nom nomdefamille apellido apellidos",
    "group": "section group groups integrationid rootaccount",
}
_ROLES = {heading: role for role, headings in _HEADINGS.items() for heading in headings.split()}
_MOODLE = {"idnumber", "emailaddress", "emailadresse", "adressedecourriel", "direcciondecorreo"}


def plain_heading(text: str) -> str:
    """Without case, accents, spaces or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


def role_of(heading: str) -> Role | None:
    return _ROLES.get(plain_heading(heading))


def platform_of(headings: Collection[str]) -> Platform:
    plain = set(map(plain_heading, headings))
    roles = set(map(role_of, headings))
    if "id" in plain and ("sisloginid" in plain or {"student", "section"} <= plain or "sisuserid" in plain):
        return "canvas"
    if {"first", "last"} <= roles and plain & _MOODLE:
        return "moodle"
    return "blackboard" if {"lastname", "firstname", "username"} <= plain else "plain"


def find_header(rows: Sequence[Row], named: set[str]) -> Row | None:
    """The first of the top rows with the most headings that we know; a title may stand above it."""

    def known(row: Row) -> int:
        return sum(role_of(text) not in (None, "group") or plain_heading(text) in named for text in row.texts)

    best = max(rows[:ROWS_ABOVE_HEADER], key=lambda row: (known(row), len(row.cells)))
    return best if known(best) else None


def supply_header(rows: list[Row], path: Path) -> tuple[Row, list[Row]]:
    """Headings for a file that has none: names alone, ids alone, or an id beside a name."""
    width = max(len(row.cells) for row in rows)
    is_id = [all(_ID_LIKE.fullmatch(row.cell(column).text) for row in rows) for column in range(width)]
    if is_id in ([True], [True, False], [False, True]):
        return Row(0, tuple(Cell("id" if found else "name") for found in is_id)), rows
    if width == 1 or _is_surname_first(rows, path):
        return Row(0, (Cell("name"),)), [Row(row.number, (Cell(", ".join(row.texts)),)) for row in rows]
    raise InputError(
        f"{path}: cannot tell which column is the id. Name it with --id-column (row {rows[0].number} has "
        f"{', '.join(map(quoted, rows[0].texts[:8]))}), or put a row with `id` and `name` at the top."
    )


def _is_surname_first(rows: Sequence[Row], path: Path) -> bool:
    """Whether the commas are those of "Surname, Given name", and part no columns."""
    if path.suffix.lower() == ".xlsx" or any(_ID_LIKE.fullmatch(text) for row in rows for text in row.texts):
        return False
    return not re.search(r",\S|[;\t|]", read_text(path))
