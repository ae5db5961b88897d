"""Replacing a folder's outputs in one step, with nothing stale left and nothing of the user's lost."""

import contextlib
import hashlib
import json
import os
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from pathlib import Path

import msgspec

from examsmith.errors import InputError
from examsmith.files.locking import JOURNAL_NAME, locked
from examsmith.files.reading import read_bytes
from examsmith.files.writing import Content, write_files
from examsmith.phrases import some

_MANIFEST = ".outputs.json"
_MOST_BYTES = 2**40


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _is_free(archive: Path) -> bool:
    """A killed run can leave one with only hidden copies in it."""
    if archive.is_dir() and not archive.is_symlink():
        return not any(path.is_file() for path in archive.rglob("[!.]*"))
    return not os.path.lexists(archive)


def cached_manifest(output: Path) -> Path:
    """Where to keep the manifest of a file that goes among the user's own, so as to leave no litter."""
    from platformdirs import user_cache_path

    name = _digest(os.fsencode(os.path.realpath(output)))
    return user_cache_path("examsmith", appauthor=False) / "outputs" / f"{name}.json"


class Folder:
    """A manifest holds each output's SHA-256, which tells a file as we wrote it from one edited since."""

    def __init__(self, path: Path, manifest: Path | None = None) -> None:
        self.path, self._outside_manifest = path, manifest
        self._digests: dict[str, str] = {}
        # With no manifest every output counts as edited, and so is kept.
        with locked(path), contextlib.suppress(OSError, ValueError, RecursionError):
            stored = (manifest or path / _MANIFEST).read_bytes()
            self._digests = msgspec.convert(json.loads(stored), dict[str, str])

    def existing(self, names: Iterable[str]) -> list[str]:
        return [name for name in names if os.path.isfile(self.path / name)]  # noqa: PTH113

    def wrote(self, name: str) -> bool:
        return name in self._digests

    def written_in(self, *subfolders: str) -> list[str]:
        """The earlier outputs in these subfolders."""
        files = (file for name in subfolders for file in sorted((self.path / name).rglob("*")))
        names = (file.relative_to(self.path).as_posix() for file in files)
        return self.existing(filter(self.wrote, names))

    def edited(self, new: Mapping[str, bytes], stale: Sequence[str]) -> list[str]:
        """The files that would be overwritten or removed, and are not as we wrote them."""
        return [
            name
            for name in self.existing([*new, *stale])
            if (content := self.read(name)) not in (b"", new.get(name))
            and _digest(content) != self._digests.get(name)
        ]

    def read(self, name: str) -> bytes:
        return read_bytes(self.path / name, _MOST_BYTES)

    def update(
        self,
        outputs: Mapping[str, bytes],
        stale: Sequence[str],
        kept: Iterable[str],
        unlisted: Mapping[str, Content] | None = None,
    ) -> list[str]:
        """Write all or nothing, with a copy of each kept file set aside. Returns a note that says where.

        The `unlisted` files are written too, but stay out of the manifest.
        """
        kept = self.existing(dict.fromkeys(kept))
        archive = next(path for n in count(1) if _is_free(path := self.path / f"replaced-{n}"))
        files: dict[Path, Content] = {archive / name: self.read(name) for name in kept}
        files |= {self.path / name: content for name, content in {**outputs, **(unlisted or {})}.items()}
        manifest = self._manifest_after(outputs, stale)
        if not self._outside_manifest:
            files[self.path / _MANIFEST] = manifest
        with locked(self.path):
            journal = None if self._outside_manifest else self.path / JOURNAL_NAME
            write_files(files, [self.path / name for name in stale], journal)
        if self._outside_manifest:
            with contextlib.suppress(InputError):
                write_files({self._outside_manifest: manifest})
        self._remove_emptied(stale)
        return [f"Kept the earlier {some(kept)} in {archive}."] if kept else []

    def _manifest_after(self, outputs: Mapping[str, bytes], stale: Sequence[str]) -> bytes:
        digests = {name: self._digests[name] for name in self._digests.keys() - set(stale)}
        digests |= {name: _digest(content) for name, content in outputs.items()}
        # Python's own JSON, since a file's name may hold bytes that are not text.
        return json.dumps(digests, sort_keys=True).encode()

    def _remove_emptied(self, stale: Sequence[str]) -> None:
        # Deepest first. A folder that still holds something stays.
        for emptied in sorted({parent for name in stale for parent in Path(name).parents[:-1]}, reverse=True):
            with contextlib.suppress(OSError):
                (self.path / emptied).rmdir()
