"""How each format turns papers into a file."""

import copy
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from html import escape
from typing import Any
from urllib.parse import quote

from examsmith.distributions import printed_table
from examsmith.errors import quoted
from examsmith.model import Figure, Paper, Picture, TableName
from examsmith.rendering import tables
from examsmith.rendering.documents import templates
from examsmith.rendering.documents.base import Document, Format, Solved
from examsmith.rendering.pdfium import joined_pdf
from examsmith.rendering.pictures import SUFFIXES
from examsmith.rendering.pieces import in_pieces
from examsmith.rendering.prose import escape_markdown, to_html, to_latex, to_markdown, to_typst
from examsmith.rendering.prose.latex import as_typed
from examsmith.rendering.prose.latex_characters import latex_can_print
from examsmith.rendering.prose.parsing import one_line
from examsmith.rendering.prose.writer import NO_IMAGES, Image, Images
from examsmith.workers import Job

# Typst takes about 2 MB a problem and pandoc 1 MB.
_PROBLEMS_PER_PDF = 40
_PROBLEMS_PER_DOCX = 160
_ROWS_PER_MARKING_KEY = 500
_TABLE_TYPE = {"compact": 7, "snug": 7, "roomy": 9.5}
_WORDS_AND_NUMBERS = re.compile(r"[\w.,−]+(?<!\.)")


def _names(papers: Sequence[Paper]) -> list[str]:
    return list(dict.fromkeys(text for paper in papers for text in (paper.name, paper.id, paper.section)))


def _pieces(document: Format, problems: int) -> Iterator[Sequence[Paper]]:
    if document.kind == "marking-key":
        return in_pieces(document.papers, lambda _: 1, _ROWS_PER_MARKING_KEY)
    return in_pieces(document.papers, lambda paper: len(paper.problems), problems)


def _file(document: Format, folder: str, content: bytes, suffix: str) -> str:
    """Files are numbered, since an image's own name may give its answer away. Papers share equal ones."""
    return document.picture_paths.setdefault(content, f"{folder}{len(document.picture_paths) + 1}.{suffix}")


class Html(Format):
    suffix = template_suffix = "html"

    def prose(
        self, markdown: str, images: Images = NO_IMAGES, *, inline: bool = False, scale: float = 1
    ) -> str:
        return to_html(markdown, images, math="wrapping", inline=inline)

    def plain(self, text: str) -> str:
        return escape(one_line(text))

    def beside(self, table: str, image: str, share: float) -> str:
        return f'<div class="beside" style="--share:{share:.0%}">{table}\n{image}</div>'


class Markdown(Format):
    suffix = template_suffix = "md"
    # It has no pages, so nothing is measured.
    fullest = math.inf

    def prose(
        self, markdown: str, images: Images = NO_IMAGES, *, inline: bool = False, scale: float = 1
    ) -> str:
        return to_markdown(markdown, images, image=self.address, inline=inline)

    def plain(self, text: str) -> str:
        if _WORDS_AND_NUMBERS.fullmatch(text) and "_" not in text:
            return text
        return to_markdown(escape_markdown(text), inline=True)

    def beside(self, table: str, image: str, share: float) -> str:
        return f"{table}\n\n{image}"

    def address(self, name: str, image: Image) -> str:
        from examsmith.rendering.figures import svg

        file = (
            (svg(image).encode(), "svg")
            if isinstance(image, Figure)
            else (image.data, SUFFIXES[image.format])
        )
        return quote(_file(self, f"{self.name}-figures/", *file), errors="surrogateescape")


class Docx(Markdown):
    suffix, template_suffix = "docx", "docx.md"
    # The reader's fonts are unknown.
    fullest = 0.92
    is_slow = True

    def prose(
        self, markdown: str, images: Images = NO_IMAGES, *, inline: bool = False, scale: float = 1
    ) -> str:
        return to_markdown(markdown, images, image=self.address, reader="pandoc", inline=inline, scale=scale)

    def beside(self, table: str, image: str, share: float) -> str:
        return f"```{{=openxml}}\n<!--beside {share:.3f}-->\n```\n\n{table}\n\n{image}"

    def address(self, name: str, image: Image) -> str:
        from examsmith.rendering.figures import png

        file = (png(image), "png") if isinstance(image, Figure) else (image.data, SUFFIXES[image.format])
        return _file(self, "", *file)

    def jobs(self) -> list[Job[Any]]:
        from examsmith.rendering.documents.docx import convert, find_pandoc

        pandoc = find_pandoc()

        def piece(some: Sequence[Paper]) -> object:
            own = copy.copy(self)
            own.picture_paths = {}
            markdown = "".join(own.source(some)).encode()
            headers = [""] if self.kind == "marking-key" else [one_line(self.label(paper)) for paper in some]
            return convert(pandoc, markdown, own.pictures, headers, self.layout, self.kind)

        return [partial(piece, some) for some in _pieces(self, _PROBLEMS_PER_DOCX)]

    def finished(self, results: Iterable[Any]) -> Document:
        from examsmith.rendering.documents.docx_joining import joined

        return self._document(joined(results))


class Latex(Format):
    suffix = template_suffix = "tex"

    def prose(
        self, markdown: str, images: Images = NO_IMAGES, *, inline: bool = False, scale: float = 1
    ) -> str:
        return to_latex(markdown, images, image=self.address, inline=inline, scale=scale)

    def plain(self, text: str) -> str:
        return as_typed(one_line(text))

    def beside(self, table: str, image: str, share: float) -> str:
        left, right = (
            f"\\begin{{minipage}}{{{width:.3f}\\linewidth}}\n{text}\n\\end{{minipage}}"
            for text, width in ((table, 0.98 - share), (image, share))
        )
        return f"{left}\\hfill\n{right}"

    def address(self, name: str, image: Image) -> str:
        assert isinstance(image, Picture)
        folder = re.sub(r"[^\w-]", "-", self.name, flags=re.ASCII)
        return _file(self, f"{folder}-figures/", image.data, SUFFIXES[image.format])

    def content(self, solved: Solved = ()) -> bytes:
        foreign = [name for name in _names(self.papers) if not latex_can_print(one_line(name))]
        self.leave_out(foreign, "pdfLaTeX cannot print", "The PDF format can.")
        content = super().content(solved)
        if codes := re.findall(rb"\\nofont\{([0-9A-F]+)\}", content):
            characters = "".join(chr(int(code, 16)) for code in dict.fromkeys(codes))
            self.notes.append(
                f"pdfLaTeX cannot print {quoted(characters)}, so the .tex shows code points instead."
            )
        return content


def _small_table(entries: str, size: float) -> str:
    return f"#text(size: {size}pt)[{to_typst(entries)}]"


@cache
def _table_picture(entries: str, size: float) -> str:
    """The table typeset once, as a PDF within the PDF. Setting it for each paper is a tenth slower."""
    from examsmith.rendering import pdf

    page = "#set page(width: auto, height: auto, margin: 1pt)"
    source = "\n".join(["".join(templates.fill("prose.typ.j2", None)), page, _small_table(entries, size)])
    return f"#align(center, image({pdf.typst_pdf(pdf.compile_pdf(source))}))"


class Pdf(Format):
    suffix, template_suffix = "pdf", "typ"
    shares_out = is_slow = True

    def prose(
        self, markdown: str, images: Images = NO_IMAGES, *, inline: bool = False, scale: float = 1
    ) -> str:
        return to_typst(markdown, images, inline=inline, scale=scale)

    def plain(self, text: str) -> str:
        from examsmith.rendering.pdf import typst_text

        return text and typst_text(text)

    def beside(self, table: str, image: str, share: float) -> str:
        columns = f"grid(columns: (1fr, {share:.1%}), align: horizon, [{table}], [{image}])"
        return f"#block(breakable: false, {columns})"

    def table(self, name: TableName, shape: tables.Shape) -> str:
        if shape == "narrow":
            return super().table(name, shape)
        typeset = _table_picture if len(self.papers) > 1 else _small_table
        entries = typeset(tables.entries(name, shape), _TABLE_TYPE[self.layout.spacing])
        return f"{self.prose(printed_table(name).note)}\n\n{entries}"

    def jobs(self, problems: int = _PROBLEMS_PER_PDF) -> list[Job[bytes]]:
        from examsmith.rendering import pdf

        if foreign := pdf.unprintable(_names(self.papers)):
            self.leave_out(foreign, "No font on this machine can print", pdf.font_advice("".join(foreign)))

        def piece(some: Sequence[Paper]) -> bytes:
            source = "".join(self.source(some))
            return pdf.compile_pdf(source, self.layout.templates, tagged=len(self.papers) == 1)

        return [partial(piece, some) for some in _pieces(self, problems)]

    def finished(self, results: Iterable[bytes]) -> Document:
        return self._document(joined_pdf(results, self.duplex))


FORMATS: dict[str, type[Format]] = {kind.suffix: kind for kind in (Markdown, Latex, Pdf, Html, Docx)}
