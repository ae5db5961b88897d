"""Moving progress between a history and a file that the page also reads and writes."""

from collections.abc import Sequence
from functools import reduce
from operator import or_
from pathlib import Path

from examsmith.drill.database import is_history
from examsmith.drill.history import History
from examsmith.drill.log import Log, decode, encode
from examsmith.engine import Catalogue
from examsmith.errors import InputError
from examsmith.files.reading import read_text
from examsmith.files.writing import save_file


def import_files(history: History, paths: Sequence[Path], catalogue: Catalogue) -> int:
    """All of them or none. Returns how many answers were new."""
    log = reduce(or_, map(_read_log, paths))
    return history.merge(log, {trap.key: trap.title for trap in catalogue.traps()})


def _read_log(path: Path) -> Log:
    """From a progress file, or from another history."""
    if path.is_file() and is_history(path):
        return History(path).log()
    return decode(read_text(path), str(path))


def export(history: History, path: Path) -> None:
    """A progress file that is already there keeps its answers, and any other file is refused."""
    log = history.log()
    if path.is_file() and path.stat().st_size:
        try:
            log |= decode(read_text(path), str(path))
        except InputError as error:
            raise InputError(
                f"{str(error).rstrip('.')}. It was left as it is: export to a new file."
            ) from error
    path.parent.mkdir(parents=True, exist_ok=True)
    save_file(path, encode(log))
