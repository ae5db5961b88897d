"""Bringing a quiz's folder up to date in one step, with nothing stale left and nothing of the user's lost."""

import contextlib
import hashlib
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path

import msgspec

from examsmith.files.reading import read_bytes
from examsmith.files.writing import write_files

# The SHA-256 of each output by its name, which tells a file as we wrote it from one edited since.
_MANIFEST = ".outputs.json"
_MOST_BYTES = 2**40


def unused_archive(folder: Path) -> Path:
    return next(path for n in count(1) if not (path := folder / f"replaced-{n}").exists())


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class Folder:
    """The outputs of earlier builds: those of the usual names, and those listed in the given subfolders."""

    def __init__(self, path: Path, usual_names: Sequence[str], subfolders: Sequence[str]) -> None:
        self.path = path
        self._digests: dict[str, str] = {}
        # With no manifest every output counts as edited, and so is kept.
        with contextlib.suppress(OSError, ValueError):
            self._digests = msgspec.json.decode((path / _MANIFEST).read_bytes(), type=dict[str, str])
        inner = [
            file.relative_to(path).as_posix()
            for name in subfolders
            for file in sorted((path / name).rglob("*"))
        ]
        names = [*usual_names, *(name for name in inner if name in self._digests)]
        self.outputs = [name for name in names if (path / name).is_file()]

    def edited(self, new: Mapping[str, bytes], stale: Sequence[str]) -> list[str]:
        """The files that would be overwritten or removed, and are not as we wrote them."""
        found = []
        for name in (*new, *stale):
            if (self.path / name).is_file():
                content = self._read(name)
                if content != new.get(name) and _digest(content) != self._digests.get(name):
                    found.append(name)
        return found

    def update(
        self,
        outputs: Mapping[str, bytes],
        own_files: Mapping[str, bytes],
        stale: Sequence[str],
        archived: Sequence[str],
        archive: Path,
    ) -> None:
        digests = {name: self._digests[name] for name in self.outputs if name in self._digests}
        digests |= {name: _digest(content) for name, content in outputs.items()}
        for name in stale:
            digests.pop(name, None)
        files = {archive / name: self._read(name) for name in archived if (self.path / name).is_file()}
        files |= {self.path / name: content for name, content in {**outputs, **own_files}.items()}
        files[self.path / _MANIFEST] = msgspec.json.encode(digests, order="sorted")
        write_files(files, remove=[self.path / name for name in stale])
        # Deepest first. A folder that still holds something stays.
        for emptied in sorted({parent for name in stale for parent in Path(name).parents[:-1]}, reverse=True):
            with contextlib.suppress(OSError):
                (self.path / emptied).rmdir()

    def _read(self, name: str) -> bytes:
        return read_bytes(self.path / name, _MOST_BYTES)
