"""One run at a time in a folder, which starts from whole files even if the last one was killed."""

import contextlib
import os
import sys
import threading
import time
from collections.abc import Iterator
from pathlib import Path

from examsmith.errors import InputError
from examsmith.files.writing import finish_write, writing

JOURNAL_NAME = ".writing.json"
_PATIENCE_SECONDS = 60


class _Held(threading.local):
    def __init__(self) -> None:
        self.folders: set[Path] = set()


_held = _Held()


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Waits for any other run. The system frees the lock when its process dies. It may be nested."""
    real = Path(os.path.realpath(folder))
    if real in _held.folders or not real.is_dir():
        yield
        return
    descriptor = _wait_for_lock(folder)
    _held.folders.add(real)
    try:
        finish_write(folder / JOURNAL_NAME)
        yield
    finally:
        _held.folders.remove(real)
        os.close(descriptor)


def settle(*folders: Path) -> None:
    """For a reader that takes no lock: a write that is under way here, or was killed, is finished first."""
    for folder in folders:
        if os.path.lexists(folder / JOURNAL_NAME):
            with locked(folder):
                pass


@contextlib.contextmanager
def made(folder: Path) -> Iterator[None]:
    """A folder must exist to be locked. One that is made for this goes again if it stays empty."""
    missing = [path for path in (folder, *folder.parents) if not path.exists()]
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    try:
        yield
    finally:
        with contextlib.suppress(OSError):
            for path in missing:
                path.rmdir()


def _wait_for_lock(folder: Path) -> int:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with contextlib.suppress(BlockingIOError, FileExistsError):
            return _lock(folder)
        time.sleep(0.05)
    raise InputError(f"{folder} is in use by another run of examsmith. Try again when that has ended.")


def _lock(folder: Path) -> int:
    if sys.platform == "win32":
        return os.open(folder / ".lock", os.O_CREAT | os.O_EXCL | os.O_TEMPORARY)
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(descriptor)
        raise
    except OSError:
        # Some network drives have no locks, and are still fit to work in.
        pass
    return descriptor
