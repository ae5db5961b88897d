"""The folder that the desk has open. Every path that the desk uses comes from here, and lies inside it."""

import filecmp
import os
import re
import unicodedata
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import count
from pathlib import Path

from werkzeug.datastructures import FileStorage

from examsmith.errors import InputError, quoted
from examsmith.files.locking import settle
from examsmith.files.names import WINDOWS_DEVICE
from examsmith.files.reading import read_bytes
from examsmith.files.writing import save_file
from examsmith.phrases import some
from examsmith.quiz.record import GRADED_NAME, RECORD_NAME

# The name of the quiz that was built into the open folder itself.
HERE = ".here"
TABLES = (".csv", ".tsv", ".txt", ".xlsx", ".xls")


def plain_stem(text: str) -> str:
    """A file's name that every system takes, and that leads nowhere else."""
    stem = "-".join(re.findall(r"\w+", unicodedata.normalize("NFC", text)))[:50].strip("-")
    return f"file-{stem}".strip("-") if not stem or WINDOWS_DEVICE.fullmatch(stem) else stem


def numbered(stem: str) -> Iterator[str]:
    return (stem if number == 1 else f"{stem}-{number}" for number in count(1))


class Workspace:
    """A quiz called NAME is the file NAME.toml, the folder NAME that it is built into, or both."""

    def __init__(self, root: Path) -> None:
        root.mkdir(parents=True, exist_ok=True)
        self.root = root.resolve()

    def holds(self, path: Path) -> bool:
        return Path(os.path.realpath(path)).is_relative_to(self.root)

    def path(self, relative: str, under: Path | None = None) -> Path:
        steps = relative.split("/")
        is_plain = not re.search(r"[\\\x00]", relative) and all(s and not s.startswith(".") for s in steps)
        if not (is_plain and self.holds(path := (under or self.root).joinpath(*steps))):
            raise InputError(f"{quoted(relative)} is not in the desk's folder.")
        return path

    def quiz_file(self, name: str) -> Path:
        return self.path(f"{name}.toml")

    def folder(self, name: str) -> Path:
        """With whole files, and fit to hand to a job, which would follow a link in it anywhere."""
        folder = self.root if name == HERE else self.path(name)
        self._check_links(folder, set())
        settle(folder, folder / GRADED_NAME)
        return folder

    def has_file(self, name: str) -> bool:
        return name != HERE and self.quiz_file(name).is_file()

    def is_built(self, name: str) -> bool:
        return (self.folder(name) / RECORD_NAME).is_file()

    def _check_links(self, folder: Path, seen: set[str]) -> None:
        if not folder.is_dir() or (real := os.path.realpath(folder)) in seen:
            return
        seen.add(real)
        with os.scandir(folder) as entries:
            for entry in entries:
                if (entry.is_symlink() or entry.is_dir()) and not self.holds(Path(entry.path)):
                    raise InputError(
                        f"{entry.path} is a link that leads out of the desk's folder. Put a copy there."
                    )
                if entry.is_dir() and not entry.name.startswith("."):
                    self._check_links(Path(entry.path), seen)

    def listed(self, suffixes: Collection[str], under: Path | None = None) -> list[Path]:
        return [p for p in self._entries(under or self.root) if p.suffix.lower() in suffixes and p.is_file()]

    def built(self) -> list[str]:
        """The names of the quizzes that have been built."""
        folders = {HERE: self.root} | {path.name: path for path in self._entries(self.root)}
        records = {name: folder / RECORD_NAME for name, folder in folders.items()}
        return [name for name, path in records.items() if self.holds(path) and os.path.isfile(path)]  # noqa: PTH113

    def _entries(self, folder: Path) -> list[Path]:
        found = sorted(folder.iterdir()) if folder.is_dir() else []
        return [p for p in found if not p.name.startswith(".") and p.name.isprintable() and self.holds(p)]

    def free_name(self, title: str) -> str:
        taken = {path.name.casefold().removesuffix(".toml") for path in self.root.iterdir()}
        reserved = {"rosters", "term", "overrides"}
        return next(name for name in numbered(plain_stem(title).lower()) if name not in taken | reserved)

    def shortened(self, message: str) -> str:
        """With paths as they are seen from the folder."""
        return message.replace(f"{self.root}{os.sep}", "")

    @contextmanager
    def received(
        self, uploads: list[FileStorage], into: Path, suffixes: Collection[str], renewed: Collection[str] = ()
    ) -> Iterator[list[Path]]:
        """The uploads as files, with no other file lost. If what follows fails, the new ones go again.

        Of two with one name the newer is numbered, or the older if its suffix is among the `renewed`.
        """
        with ExitStack() as undo:
            if uploads and not into.exists():
                into.mkdir()
                undo.callback(into.rmdir)
            saved: list[Path] = []
            for upload in uploads:
                path, namesake = self._save(upload, into, suffixes, undo)
                if namesake and namesake.suffix in renewed and namesake not in saved:
                    _exchange(namesake, path)
                    undo.callback(_exchange, path, namesake)
                    path = namesake
                saved.append(path)
            yield list(dict.fromkeys(saved))
            undo.pop_all()

    def _save(
        self, upload: FileStorage, into: Path, suffixes: Collection[str], undo: ExitStack
    ) -> tuple[Path, Path | None]:
        """Where it is, and any different file that has its name."""
        given = re.split(r"[/\\]", upload.filename or "")[-1]
        stem, dot, ending = given.rpartition(".")
        if (suffix := dot + ending.lower()) not in suffixes:
            raise InputError(f"{quoted(given)} cannot be used here. It takes {some(list(suffixes), 20)}.")
        earlier = []
        for name in numbered(plain_stem(stem)):
            if not os.path.lexists(path := into / f"{name}{suffix}"):
                break
            earlier.append(path)
        undo.callback(path.unlink, missing_ok=True)
        save_file(path, iter(partial(upload.stream.read, 2**20), b""))
        files = [other for other in earlier if self.holds(other) and other.is_file()]
        for other in files:
            if filecmp.cmp(other, path, shallow=False):
                path.unlink()
                return other, None
        return path, files[0] if files else None


def _exchange(precious: Path, other: Path) -> None:
    """A kill halfway loses only what `other` held."""
    held = read_bytes(other)
    save_file(other, read_bytes(precious))
    save_file(precious, held)
