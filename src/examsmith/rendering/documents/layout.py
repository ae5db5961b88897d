"""The choices that shape a document."""

from pathlib import Path

from msgspec import Struct

from examsmith.model import PaperSize


class Layout(Struct, frozen=True):
    # Plain text.
    title: str
    # Prose.
    instructions: str = ""
    paper: PaperSize = "letter"
    z_table: bool = False
    # A folder whose templates replace ours of the same name.
    templates: Path | None = None
    # Each student's paper starts on a new sheet when printed on both sides.
    duplex: bool = False
    # Printed on keys alone.
    seed: str = ""
