"""Writing files so that a failure or a kill leaves none of them half written."""

import contextlib
import json
import os
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path

import msgspec

from examsmith.errors import InputError
from examsmith.phrases import some

Content = bytes | str | Iterable[bytes]


class _Journal(msgspec.Struct):
    process: int
    # Each file by its name in the journal's folder, with the time of its last change before the write.
    written: dict[str, int | None]
    removed: dict[str, int | None]


def write_files(
    files: Mapping[Path, Content], remove: Collection[Path] = (), journal: Path | None = None
) -> None:
    """Write and remove these files, or on any failure or interrupt leave all as they were. Text is UTF-8.

    After a kill, `finish_write` can do the rest from the `journal`, whose folder must hold all the files.
    """
    _sweep([*files, *filter(None, [journal])], "new")
    with contextlib.ExitStack() as undo:
        for path, content in files.items():
            _stage(path, content, undo)
        if journal:
            _stage(journal, _journal_text(journal.parent, files, remove), undo)
            _swap_in(journal, undo)
        for path in files:
            _swap_in(path, undo)
        for path in remove:
            _set_aside(path, undo)
        undo.pop_all()
    _sweep([*files, *remove], "old")
    if journal:
        journal.unlink()


def save_file(path: Path, content: Content) -> None:
    """One file, which is whole at every moment, and on the disk by the time that this returns."""
    _sweep([path], "new")
    with contextlib.ExitStack() as undo, writing(path):
        _stage(path, content, undo)
        _sync(_beside(path, "new"))
        _beside(path, "new").replace(path)
        undo.pop_all()
        if sys.platform != "win32":
            _sync(path.parent)


@contextlib.contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror or error}") from error


def finish_write(journal: Path) -> None:
    """Do the rest of a write that was killed. A file that has been edited since then is kept too."""
    if not journal.exists():
        return
    left, kept = _read_journal(journal), []
    for name, changed in (left.written | left.removed).items():
        path = journal.parent / name
        staged = _beside(path, "new", left.process)
        if name in left.removed or staged.exists():
            if _changed(path) not in (None, changed):
                kept.append(str(path.replace(path.with_stem(f"{path.stem}-edited-{left.process}"))))
            path.unlink(missing_ok=True) if name in left.removed else staged.replace(path)
        _beside(path, "old", left.process).unlink(missing_ok=True)
    journal.unlink()
    if kept:
        raise InputError(
            f"the last run in {journal.parent} was cut short, and has now been finished. What was edited "
            f"in between is in {some(kept)}. Copy back what still applies, and run this again."
        )


def _journal_text(folder: Path, written: Iterable[Path], removed: Iterable[Path]) -> str:
    def times(paths: Iterable[Path]) -> dict[str, int | None]:
        return {path.relative_to(folder).as_posix(): _changed(path) for path in paths}

    # Python's own JSON, since a file's name may hold bytes that are not text.
    return json.dumps(msgspec.structs.asdict(_Journal(os.getpid(), times(written), times(removed))))


def _read_journal(journal: Path) -> _Journal:
    try:
        left = msgspec.convert(json.loads(journal.read_bytes()), _Journal)
        home = journal.parent.resolve()
        for name in left.written | left.removed:
            (home / name).resolve().parent.relative_to(home)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{journal} is damaged: {error}. Delete it, and build again.") from error
    return left


def _changed(path: Path) -> int | None:
    return path.stat().st_mtime_ns if path.exists() else None


def _beside(path: Path, role: str, process: int | None = None) -> Path:
    return path.with_name(f".{path.name}.{process or os.getpid()}.{role}")


def _sweep(paths: Collection[Path], role: str) -> None:
    """Removes these files' hidden copies, also those that a killed run left."""
    ours = set(paths)
    for folder in {path.parent for path in paths}:
        with contextlib.suppress(OSError):
            for copy in folder.glob(f".*.[0-9]*.{role}"):
                if folder / copy.name[1:].rsplit(".", 2)[0] in ours:
                    copy.unlink()


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDWR if sys.platform == "win32" else os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _stage(path: Path, content: Content, undo: contextlib.ExitStack) -> None:
    if isinstance(content, str):
        content = content.encode(errors="surrogateescape")
    with writing(path):
        if path.is_dir():
            raise InputError(f"cannot write {path}: it is a folder")
        for folder in reversed(path.parents):
            if not folder.exists():
                folder.mkdir()
                undo.callback(folder.rmdir)
        with _beside(path, "new").open("xb") as staged:
            undo.callback(_beside(path, "new").unlink, missing_ok=True)
            staged.writelines([content] if isinstance(content, bytes) else content)
        if path.exists():
            _beside(path, "new").chmod(path.stat().st_mode)


def _swap_in(path: Path, undo: contextlib.ExitStack) -> None:
    if path.exists():
        _set_aside(path, undo)
    else:
        undo.callback(path.unlink, missing_ok=True)
    with writing(path):
        _beside(path, "new").replace(path)


def _set_aside(path: Path, undo: contextlib.ExitStack) -> None:
    undo.callback(_restore, path)
    with writing(path):
        path.replace(_beside(path, "old"))


def _restore(path: Path) -> None:
    with contextlib.suppress(FileNotFoundError):
        _beside(path, "old").replace(path)
