"""The history's SQLite file: opening it safely, its tables, and its earlier format."""

import hashlib
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from examsmith.errors import InputError

FORMAT = 2
# SQLite keeps this at byte 68 of the file, where it can be read without opening a database.
_APPLICATION_ID = b"ExSm"
_FORMAT_1 = (
    f"PRAGMA application_id = {int.from_bytes(_APPLICATION_ID)}",
    """CREATE TABLE attempts (
        number INTEGER PRIMARY KEY, at TEXT NOT NULL, family TEXT NOT NULL, seed TEXT NOT NULL,
        difficulty TEXT NOT NULL, part TEXT NOT NULL, typed TEXT NOT NULL, hinted INTEGER NOT NULL,
        verdict TEXT NOT NULL, tested TEXT NOT NULL, fell_for TEXT NOT NULL)""",
    # The replay of the attempts so far, so that the next question never reads them.
    """CREATE TABLE traps (
        id TEXT PRIMARY KEY, title TEXT NOT NULL, card TEXT NOT NULL, met INTEGER NOT NULL,
        fell INTEGER NOT NULL)""",
)
_FORMAT_2 = (
    "ALTER TABLE attempts ADD COLUMN id TEXT",
    "ALTER TABLE attempts ADD COLUMN asked TEXT",
    "ALTER TABLE attempts ADD COLUMN statements TEXT NOT NULL DEFAULT ''",
    "CREATE UNIQUE INDEX attempts_by_id ON attempts (id)",
    "CREATE INDEX attempts_in_order ON attempts (at, id)",
    "CREATE TABLE tallies (tally TEXT PRIMARY KEY)",
    f"PRAGMA user_version = {FORMAT}",
)
_SECONDS_TO_WAIT_FOR_ANOTHER_DRILL = 30
# SQLite's own words for these mean little to a student.
_CAUSES = {
    "SQLITE_READONLY": "the file or its folder is read-only",
    "SQLITE_CANTOPEN": "no file can be opened or made there",
    "SQLITE_IOERR": "the disk failed, or is full",
    "SQLITE_BUSY": "another program has it locked",
}


class UnusableHistory(InputError):
    """Another file would do."""

    def __init__(self, path: Path, message: str) -> None:
        super().__init__(message)
        self.path = path


def is_history(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(72)[68:] == _APPLICATION_ID


@contextmanager
def transaction(path: Path, *, write: bool) -> Iterator[sqlite3.Connection]:
    """The history in today's format. Reading neither creates the file nor migrates it."""
    try:
        with closing(_connect(path, write)) as database, database:
            database.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            _migrate(database, path)
            yield database
    except (OSError, sqlite3.Error) as error:
        action = "save to" if write else "read"
        raise UnusableHistory(path, f"cannot {action} the history {path}: {_cause(error)}.") from error


def _connect(path: Path, write: bool) -> sqlite3.Connection:
    exists = path.exists() and path.stat().st_size > 0
    # Any other file is refused before SQLite can touch it.
    if exists and not is_history(path):
        raise UnusableHistory(path, f"{path} is not an examsmith history.")
    if write:
        path.parent.mkdir(parents=True, exist_ok=True)
    place = path.absolute() if exists or write else ":memory:"
    database = sqlite3.connect(place, timeout=_SECONDS_TO_WAIT_FOR_ANOTHER_DRILL, isolation_level=None)
    if write and not exists:
        # SQLite writes the header last, so a killed first write would leave what looks like another's file.
        database.execute(_FORMAT_1[0])
    if write or _format(database) >= FORMAT:
        return database
    copy = sqlite3.connect(":memory:", isolation_level=None)
    with closing(database):
        database.backup(copy)
    return copy


def _format(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def _migrate(database: sqlite3.Connection, path: Path) -> None:
    found = _format(database)
    if found > FORMAT:
        raise InputError(
            f"the history {path} has format {found}, and this release reads up to format {FORMAT}. "
            "Upgrade examsmith to use it."
        )
    if found < FORMAT:
        for statement in _FORMAT_2 if found else _FORMAT_1 + _FORMAT_2:
            database.execute(statement)
        database.executemany("UPDATE attempts SET id = ?, asked = ? WHERE number = ?", _identified(database))


def _identified(database: sqlite3.Connection) -> Iterator[tuple[str, str, int]]:
    """Ids come from the rows, so that two copies of a history agree. A question starts at its first part."""
    question, asked = None, ""
    parts: set[str] = set()
    rows = database.execute("SELECT number, at, part, family, seed, difficulty FROM attempts ORDER BY number")
    for number, at, part, *problem in rows.fetchall():
        if problem != question or part in parts:
            question, parts, asked = problem, set(), at
        parts.add(part)
        yield hashlib.sha256(f"{number} {at}".encode()).hexdigest()[:16], asked, number


def _cause(error: OSError | sqlite3.Error) -> str:
    if isinstance(error, OSError):
        return error.strerror or str(error)
    name = getattr(error, "sqlite_errorname", "")
    return next((cause for code, cause in _CAUSES.items() if name.startswith(code)), str(error))
