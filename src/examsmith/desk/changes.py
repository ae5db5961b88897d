"""Telling that a file is no longer as a page showed it."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from examsmith.errors import InputError


class Changed(InputError):
    """Another tab or program got there first, and nothing was written."""


def fingerprint(shown: str) -> str:
    """For a page to send back, to say what it showed."""
    return hashlib.sha256(shown.encode()).hexdigest()[:16]


def changed_at(path: Path) -> int:
    """0 if there is no such file."""
    return path.stat().st_mtime_ns if path.exists() else 0


def stamps(folder: Path, names: Iterable[str]) -> list[tuple[int, ...]]:
    found = [(folder / name).stat() for name in names if (folder / name).exists()]
    return [(status.st_ino, status.st_size, status.st_mtime_ns) for status in found]
