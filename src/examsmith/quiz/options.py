"""What a build can be asked for."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from examsmith.errors import unknown
from examsmith.notices import Notice, Refused
from examsmith.quiz.record import Remembered

DOCUMENT_FORMATS = ("pdf", "tex", "md", "html", "docx")
PLATFORM_FILES = {
    "mbz": "moodle.mbz",
    "moodle": "moodle.xml",
    "canvas": "canvas.zip",
    "zipgrade": "zipgrade-key.csv",
}
FORMATS = (*DOCUMENT_FORMATS, *PLATFORM_FILES, "sheets")
MOST_PAPERS = 10_000
# In `redraw`, in place of a paper's id.
EVERY_PAPER = "all"
HANDED_OUT = "The papers may have been handed out. Undo that, build into another folder, or add `replace`."


@dataclass(frozen=True, kw_only=True)
class BuildOptions:
    """The options of `examsmith build`, under the same names. None leaves one as the last build had it."""

    # With neither, the record's papers are kept, or a first build makes one version.
    roster: Path | None = None
    versions: int | None = None
    id_column: str | None = None
    name_column: str | None = None
    # Roles or statuses on the roster that do and do not get a paper.
    include: Sequence[str] = ()
    exclude: Sequence[str] = ()
    # Papers whose student is still the same person, under another name or id.
    renamed: Sequence[str] = ()
    spares: int = 0
    # Pairs of a paper's id and a problem's id.
    redraw: Sequence[tuple[str, str]] = ()
    replace: bool = False
    formats: Sequence[str] = ("pdf",)
    split: bool = False
    # Pads each paper to an even number of pages.
    duplex: bool | None = None
    canvas_versions: bool | None = None
    attach_sheets: bool | None = None
    # False goes back to the built-in ones.
    templates: Path | Literal[False] | None = None
    families: Sequence[Path] = ()
    # Above 1, a large class starts other processes, so a script needs `if __name__ == "__main__":`.
    jobs: int = 1

    def __post_init__(self) -> None:
        for name in self.formats:
            if name not in FORMATS:
                raise unknown("format", name, FORMATS)
        about_roster = self.id_column or self.name_column or self.include or self.exclude or self.renamed
        if about_roster and not self.roster:
            raise _refused("`id_column`, `name_column`, `include`, `exclude` and `renamed` need `roster`")
        if self.versions is not None and not 1 <= self.versions <= MOST_PAPERS:
            raise _refused(f"`versions` must be from 1 to {MOST_PAPERS:,}")
        if not 0 <= self.spares <= MOST_PAPERS:
            raise _refused(f"`spares` must be from 0 to {MOST_PAPERS:,}")
        if self.split and not set(self.formats) & set(DOCUMENT_FORMATS):
            raise _refused(f"`split` needs one of these formats: {', '.join(DOCUMENT_FORMATS)}")
        if self.canvas_versions and "canvas" not in self.formats:
            raise _refused("`canvas_versions` needs `formats` canvas")
        if self.attach_sheets and "sheets" not in self.formats:
            raise _refused("`attach_sheets` needs `formats` sheets")

    def over(self, earlier: Remembered, folder: Path) -> Remembered:
        """These options, and for each that is left out, the last build's."""
        given = {name: getattr(self, name) for name in earlier.__struct_fields__}
        if self.templates is not None:
            given["templates"] = seen_from(folder, self.templates) if self.templates else ""
        for name, opposite in (("include", self.exclude), ("exclude", self.include)):
            statuses = dict.fromkeys([*getattr(earlier, name), *given[name]])
            given[name] = tuple(status for status in statuses if status not in opposite)
        return replace(earlier, **{name: value for name, value in given.items() if value is not None})


def seen_from(folder: Path, target: Path) -> str:
    """Relative, so that a course's folder can be moved. On Windows, another drive has no such path."""
    real = Path(target).resolve()
    if real.drive == folder.resolve().drive:
        real = Path(os.path.relpath(real, folder.resolve()))
    return os.fsencode(real.as_posix()).decode(errors="replace")


def _refused(rule: str) -> Refused:
    return Refused(Notice("option", "", rule))


def remembered_templates(folder: Path, remembered: Remembered) -> Path:
    return Path(os.path.realpath(folder / os.fsdecode(remembered.templates.replace("\0", "").encode())))
