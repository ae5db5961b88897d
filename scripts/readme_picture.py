"""Make docs/images/worksheet.png: the first page of a worksheet beside that of its key."""

import tempfile
from pathlib import Path

import typst

from examsmith.worksheets import write_worksheet

PICTURE = Path(__file__).parent.parent / "docs" / "images" / "worksheet.png"
SIDE_BY_SIDE = b"""
#set page(width: auto, height: auto, margin: 6pt)
#let first-page(file) = box(stroke: 0.6pt + gray, image(file, page: 1))
#stack(dir: ltr, spacing: 12pt, first-page("sheet.pdf"), first-page("sheet-key.pdf"))
"""


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        write_worksheet(Path(folder, "sheet.pdf"), ["pca-summary", "confusion-matrix"], count=2, seed="4")
        picture = typst.compile(SIDE_BY_SIDE, root=folder, format="png", ppi=96, ignore_system_fonts=True)
    PICTURE.parent.mkdir(exist_ok=True)
    PICTURE.write_bytes(picture)


if __name__ == "__main__":
    main()
