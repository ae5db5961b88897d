"""What a build can be asked for."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from examsmith.errors import InputError, unknown

DOCUMENT_FORMATS = ("pdf", "tex", "md", "html", "docx")
PLATFORM_FILES = {"moodle": "moodle.xml", "canvas": "canvas.zip", "zipgrade": "zipgrade-key.csv"}
FORMATS = (*DOCUMENT_FORMATS, *PLATFORM_FILES)
MOST_PAPERS = 10_000


@dataclass(frozen=True, kw_only=True)
class BuildOptions:
    """The options of `examsmith build`, under the same names."""

    # With neither, the record's papers are kept, or a first build makes one version.
    roster: Path | None = None
    versions: int | None = None
    id_column: str | None = None
    name_column: str | None = None
    spares: int = 0
    # Pairs of a paper's id and a problem's id.
    redraw: Sequence[tuple[str, str]] = ()
    replace: bool = False
    formats: Sequence[str] = ("pdf",)
    split: bool = False
    # Pads each paper to an even number of pages.
    duplex: bool = True
    canvas_versions: bool = False
    templates: Path | None = None
    families: Sequence[Path] = ()
    # Above 1, a large class starts other processes, so a script needs `if __name__ == "__main__":`.
    jobs: int = 1

    def __post_init__(self) -> None:
        for name in self.formats:
            if name not in FORMATS:
                raise unknown("format", name, FORMATS)
        if self.roster and self.versions is not None:
            raise InputError("give --roster or --versions, not both")
        if (self.id_column or self.name_column) and not self.roster:
            raise InputError("--id-column and --name-column need --roster")
        if self.versions is not None and not 1 <= self.versions <= MOST_PAPERS:
            raise InputError(f"--versions must be from 1 to {MOST_PAPERS:,}")
        if not 0 <= self.spares <= MOST_PAPERS:
            raise InputError(f"--spares must be from 0 to {MOST_PAPERS:,}")
        if self.split and not set(self.formats) & set(DOCUMENT_FORMATS):
            raise InputError(f"--split needs one of these formats: {', '.join(DOCUMENT_FORMATS)}")
        if self.canvas_versions and "canvas" not in self.formats:
            raise InputError("--canvas-versions needs -f canvas")
