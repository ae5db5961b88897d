"""Writing several files so that a failure leaves none of them half written."""

import contextlib
import os
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from examsmith.errors import InputError

Content = bytes | str | Iterable[bytes]


def write_files(files: Mapping[Path, Content], remove: Collection[Path] = ()) -> None:
    """Write and remove these files, or on any failure or interrupt leave all as they were. Text is UTF-8."""
    with contextlib.ExitStack() as undo:
        path = Path()
        try:
            for path, content in files.items():
                _stage(path, content, undo)
            for path in files:
                _swap_in(path, undo)
            for path in remove:
                _set_aside(path, undo)
        except OSError as error:
            raise InputError(f"cannot write {path}: {error.strerror or error}") from error
        undo.pop_all()
    for path in [*files, *remove]:
        _beside(path, "old").unlink(missing_ok=True)


def _beside(path: Path, role: str) -> Path:
    return path.with_name(f".{path.name}.{os.getpid()}.{role}")


def _stage(path: Path, content: Content, undo: contextlib.ExitStack) -> None:
    if path.is_dir():
        raise InputError(f"cannot write {path}: it is a folder")
    for folder in reversed(path.parents):
        if not folder.exists():
            folder.mkdir()
            undo.callback(folder.rmdir)
    if isinstance(content, str):
        content = content.encode(errors="surrogateescape")
    with _beside(path, "new").open("wb") as staged:
        undo.callback(_beside(path, "new").unlink, missing_ok=True)
        staged.writelines([content] if isinstance(content, bytes) else content)
    if path.exists():
        _beside(path, "new").chmod(path.stat().st_mode)


def _swap_in(path: Path, undo: contextlib.ExitStack) -> None:
    if path.exists():
        _set_aside(path, undo)
    else:
        undo.callback(path.unlink, missing_ok=True)
    _beside(path, "new").replace(path)


def _set_aside(path: Path, undo: contextlib.ExitStack) -> None:
    undo.callback(_restore, path)
    path.replace(_beside(path, "old"))


def _restore(path: Path) -> None:
    with contextlib.suppress(FileNotFoundError):
        _beside(path, "old").replace(path)
