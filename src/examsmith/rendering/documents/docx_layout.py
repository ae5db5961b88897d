"""The page layout that pandoc cannot give a DOCX: our styles, parts kept whole, and fitted tables."""

from collections.abc import Iterable
from itertools import pairwise
from xml.etree.ElementTree import Element, TreeBuilder, tostring
from xml.parsers import expat

from examsmith.errors import InputError
from examsmith.rendering.documents import templates
from examsmith.rendering.documents.layout import Layout

# In twentieths of a point: the text between the margins, a generous character, and a cell's padding.
_TEXT_WIDTH = {"letter": 9640, "a4": 9306}
_CHARACTER, _PADDING = 120, 320
_ROWS_KEPT_TOGETHER = 20
# Word cuts off a row that may not break and is taller than a page.
_LONGEST_UNBROKEN_ROW = 500


def lay_out(members: dict[str, bytes], layout: Layout) -> None:
    """Change the files of pandoc's package in place."""
    width = _TEXT_WIDTH[layout.paper]
    styles = "".join(templates.fill("styles.docx.xml.j2", layout.templates, width=width))
    try:
        members["word/styles.xml"] = _restyled(members["word/styles.xml"], styles)
        members["word/document.xml"] = _laid_out(members["word/document.xml"], width)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        raise InputError(f"{layout.templates}: a DOCX template writes broken XML: {cause}") from error


def _parsed(xml: bytes | str) -> Element:
    """Without namespaces, so that every prefix and declaration is written back as it came."""
    builder, parser = TreeBuilder(insert_comments=True), expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler, parser.CommentHandler = builder.data, builder.comment
    parser.Parse(xml, True)
    return builder.close()


def _written(root: Element) -> bytes:
    return f'<?xml version="1.0" encoding="UTF-8"?>{tostring(root, "unicode")}'.encode()


def _restyled(pandocs: bytes, ours: str) -> bytes:
    root = _parsed(pandocs)
    styles = {
        style.get("w:styleId"): style for tree in (root, _parsed(ours)) for style in tree.iter("w:style")
    }
    root[:] = [*(child for child in root if child.tag != "w:style"), *styles.values()]
    return _written(root)


def _laid_out(document: bytes, width: int) -> bytes:
    """Pandoc can neither keep a list or a table with what follows, nor fit a column to its text."""
    root = _parsed(document)
    body = next(root.iter("w:body"))
    # Each paragraph or table, and whether the template's marks tie it to the one before.
    blocks: list[tuple[Element, bool]] = []
    keeping = tied = False
    for child in body:
        if child.tag in ("w:p", "w:tbl"):
            blocks.append((child, tied))
            tied = keeping
        elif child.text == "keep":
            keeping = True
        elif child.text == "release":
            keeping = tied = False
    for (block, _), (following, tied) in pairwise(blocks):
        if tied or _introduces(block, following):
            _keep_with_next(block)
    for block, tied in blocks:
        # A table that a template wrote as XML has its own layout.
        if _style(block, "w:tblStyle") == "Table":
            _keep_rows(block, whole=tied)
            _fit_columns(block, width)
    _mend_formulas(body)
    return _written(root)


def _has(block: Element, *tags: str) -> bool:
    return any(next(block.iter(tag), None) is not None for tag in tags)


def _style(block: Element, tag: str = "w:pStyle") -> str:
    return next((style.get("w:val", "") for style in block.iter(tag)), "")


def _introduces(block: Element, following: Element) -> bool:
    """Whether this is the text that leads into a table, display, figure, list, code, options or room."""
    shown = ("w:tbl", "m:oMathPara", "w:drawing", "w:numPr")
    return not _has(block, "w:sectPr", *shown) and (
        _has(following, *shown) or _style(following).startswith(("SourceCode", "Options", "Room"))
    )


def _properties(parent: Element, tag: str) -> Element:
    if (found := parent.find(tag)) is None:
        parent.insert(0, found := Element(tag))
    return found


def _keep_with_next(block: Element) -> None:
    for paragraph in block.iter("w:p"):
        properties = _properties(paragraph, "w:pPr")
        if not _has(properties, "w:keepNext"):
            # Word wants it straight after the style.
            properties.insert(len(properties.findall("w:pStyle")), Element("w:keepNext"))


def _keep_rows(table: Element, *, whole: bool) -> None:
    rows = table.findall("w:tr")
    for row in rows:
        if len(_text(row)) <= _LONGEST_UNBROKEN_ROW:
            _properties(row, "w:trPr").insert(0, Element("w:cantSplit"))
    for row in rows[: -1 if whole or len(rows) <= _ROWS_KEPT_TOGETHER else 2]:
        _keep_with_next(row)


def _fit_columns(table: Element, width: int) -> None:
    """The widest columns wrap first. If even their longest words do not fit, the type is smaller."""
    if _has(table, "w:drawing", "w:gridSpan"):
        return
    rows = ([_text(cell) for cell in row.findall("w:tc")] for row in table.findall("w:tr"))
    columns = list(zip(*rows, strict=False))
    least = [_widest(word for text in column for word in text.split(" ")) for column in columns]
    wanted = [_widest(column) for column in columns]
    for cap in range(width, 0, -_CHARACTER):
        widths = [max(low, min(high, cap)) for low, high in zip(least, wanted, strict=True)]
        if sum(widths) <= width:
            break
    else:
        widths = [low * width // sum(least) for low in least]
        for style in table.iter("w:pStyle"):
            style.set("w:val", "WideTable")
    _properties(table, "w:tblGrid")[:] = [Element("w:gridCol", {"w:w": str(each)}) for each in widths]
    # LibreOffice follows the grid. Word starts from it, and then measures the text itself.
    properties = _properties(table, "w:tblPr")
    properties[:] = [child for child in properties if child.tag != "w:tblLayout"]
    _properties(properties, "w:tblW").attrib = {"w:type": "auto", "w:w": "0"}


def _mend_formulas(body: Element) -> None:
    """LibreOffice prints an error mark for a bare bar, an empty cell, or an "=" with nothing on its left."""
    as_text = "<m:r><m:rPr><m:nor/></m:rPr><m:t>{}</m:t></m:r>"
    for formula in [*body.iter("m:oMath"), *(cell for row in body.iter("m:mr") for cell in row)]:
        if _text(formula)[:1] in "=≈≠<>≤≥×⋅":
            formula.insert(0, _parsed(as_text.format("\u200b")))
    for run in body.iter("m:r"):
        if run.findtext("m:t") == "|":
            run[:] = _parsed(as_text.format("|"))[:]


def _text(element: Element) -> str:
    return "".join(element.itertext())


def _widest(texts: Iterable[str]) -> int:
    return _PADDING + _CHARACTER * max(map(len, texts))
