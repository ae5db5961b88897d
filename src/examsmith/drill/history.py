"""A student's answers and standings in SQLite. Each answer is one transaction."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from fsrs import Card
from platformdirs import user_data_path

from examsmith.drill.standing import Attempt, Standing, updated
from examsmith.errors import InputError

FORMAT = 1
# SQLite keeps this at byte 68 of the file, where it can be read without opening a database.
_APPLICATION_ID = b"ExSm"
_SCHEMA = (
    f"PRAGMA application_id = {int.from_bytes(_APPLICATION_ID)}",
    f"PRAGMA user_version = {FORMAT}",
    """CREATE TABLE attempts (
        number INTEGER PRIMARY KEY, at TEXT NOT NULL, family TEXT NOT NULL, seed TEXT NOT NULL,
        difficulty TEXT NOT NULL, part TEXT NOT NULL, typed TEXT NOT NULL, hinted INTEGER NOT NULL,
        verdict TEXT NOT NULL, tested TEXT NOT NULL, fell_for TEXT NOT NULL)""",
    # What the attempts add up to, so that the next question never reads them.
    """CREATE TABLE traps (
        id TEXT PRIMARY KEY, title TEXT NOT NULL, card TEXT NOT NULL, met INTEGER NOT NULL,
        fell INTEGER NOT NULL)""",
)
_SECONDS_TO_WAIT_FOR_ANOTHER_DRILL = 30
# SQLite's own words for these mean little to a student.
_CAUSES = {
    "SQLITE_READONLY": "the file or its folder is read-only",
    "SQLITE_CANTOPEN": "no file can be opened or made there",
    "SQLITE_IOERR": "the disk failed, or is full",
    "SQLITE_BUSY": "another program has it locked",
}


def _cause(error: OSError | sqlite3.Error) -> str:
    if isinstance(error, OSError):
        return error.strerror or str(error)
    name = getattr(error, "sqlite_errorname", "")
    return next((cause for code, cause in _CAUSES.items() if name.startswith(code)), str(error))


class History:
    """The history at a path, or in the user's data folder. Only `prepare` and `record` create it."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or user_data_path("examsmith", appauthor=False) / "history.sqlite"

    def prepare(self) -> None:
        """Find out before the first question whether answers can be saved."""
        with self._transaction(write=True) as database:
            self._standings(database)
            # Rewriting the version is the least write there is.
            database.execute(f"PRAGMA user_version = {FORMAT}")

    def record(self, attempt: Attempt) -> None:
        problem, mark = attempt.problem, attempt.mark
        question = (problem.family, problem.seed, problem.difficulty, attempt.part.name)
        outcome = (attempt.typed, attempt.hinted, mark.verdict, " ".join(attempt.traps), " ".join(mark.traps))
        with self._transaction(write=True) as database:
            database.execute(
                "INSERT INTO attempts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (attempt.at.isoformat(), *question, *outcome),
            )
            database.executemany(
                "REPLACE INTO traps VALUES (?, ?, ?, ?, ?)",
                [
                    (new.id, new.title, new.card.to_json(), new.met, new.fell)
                    for new in updated(self._standings(database), attempt)
                ],
            )

    def standings(self) -> dict[str, Standing]:
        with self._transaction(write=False) as database:
            return self._standings(database)

    def attempts(self) -> int:
        with self._transaction(write=False) as database:
            return int(database.execute("SELECT count(*) FROM attempts").fetchone()[0])

    def _standings(self, database: sqlite3.Connection) -> dict[str, Standing]:
        rows = database.execute("SELECT id, title, card, met, fell FROM traps ORDER BY id")
        try:
            return {
                trap: Standing(trap, title, Card.from_json(card), int(met), int(fell))
                for trap, title, card, met, fell in rows
            }
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(f"the history {self.path} is damaged: a trap's row cannot be read") from error

    @contextmanager
    def _transaction(self, *, write: bool) -> Iterator[sqlite3.Connection]:
        try:
            exists = self._exists()
            if write:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            place = self.path.absolute() if exists or write else ":memory:"
            connection = sqlite3.connect(
                place, timeout=_SECONDS_TO_WAIT_FOR_ANOTHER_DRILL, isolation_level=None
            )
            with closing(connection), connection as database:
                database.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                self._settle_format(database)
                yield database
        except (OSError, sqlite3.Error) as error:
            action = "save to" if write else "read"
            raise InputError(
                f"cannot {action} the history {self.path}: {_cause(error)}. Name another file with --history."
            ) from error

    def _exists(self) -> bool:
        """Whether a history is there. Any other file is refused before SQLite can touch it."""
        if not self.path.exists():
            return False
        with self.path.open("rb") as file:
            header = file.read(72)
        if header and header[68:] != _APPLICATION_ID:
            raise InputError(f"{self.path} is not an examsmith history. Name another file with --history.")
        return bool(header)

    def _settle_format(self, database: sqlite3.Connection) -> None:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version == 0:
            for statement in _SCHEMA:
                database.execute(statement)
        elif version != FORMAT:
            raise InputError(
                f"the history {self.path} has format {version}, and this release reads format {FORMAT}. "
                "Upgrade examsmith to use it."
            )
