"""A workbook whose cells are formatted as text, so that a spreadsheet changes nothing that is typed in.

Written from templates: openpyxl takes longer to load than a class takes to draw, and dates its files.
"""

import io
import re
import zipfile
from collections.abc import Mapping, Sequence

from examsmith.files.tables import Cell
from examsmith.templating import TEMPLATES, environment

_PARTS = {
    "[Content_Types].xml": "types",
    "_rels/.rels": "package",
    "xl/workbook.xml": "workbook",
    "xl/_rels/workbook.xml.rels": "relations",
    "xl/styles.xml": "styles",
}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# What a spreadsheet has made a number stays one, which is how grading knows to doubt it.
_NUMBER_STYLES = {"number": 0, "percent": 2}


def workbook_bytes(tabs: Mapping[str, Sequence[Sequence[Cell]]]) -> bytes:
    templates = environment([TEMPLATES / "quiz" / "workbook"], autoescape=True)
    files = {
        name: templates.get_template(f"{part}.xml.j2").render(tabs=list(tabs))
        for name, part in _PARTS.items()
    }
    for number, rows in enumerate(tabs.values(), 1):
        columns = range(max(map(len, rows)))
        widths = [min(40, 3 + max([7, *(len(row[n].text) for row in rows if n < len(row))])) for n in columns]
        files[f"xl/worksheets/sheet{number}.xml"] = templates.get_template("sheet.xml.j2").render(
            rows=rows, widths=widths, letters=list(map(column_letters, columns)), number_styles=_NUMBER_STYLES
        )
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, text in files.items():
            member = zipfile.ZipInfo(name)
            member.create_system = 0
            archive.writestr(member, _NOT_XML.sub(" ", text), zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def column_letters(column: int) -> str:
    """A, B, ... Z, AA: as a spreadsheet heads its columns."""
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)
