"""The answer sheets as a PDF, and the file that says where each bubble is."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import chain

import jinja2
import msgspec
import zxingcpp
from msgspec.structs import replace

from examsmith.errors import quoted
from examsmith.model import Paper, PaperSize
from examsmith.phrases import some
from examsmith.rendering import pdf
from examsmith.rendering.documents import Layout, paper_pdf_jobs
from examsmith.rendering.math.typst import typst_string
from examsmith.rendering.pdfium import joined_pdf
from examsmith.rendering.pieces import in_pieces
from examsmith.sheets import ATTACHED_NAME, JSON_NAME, PDF_NAME, codes, geometry
from examsmith.sheets.form import Field, Form, form_for
from examsmith.sheets.geometry import Side, Slot
from examsmith.templating import TEMPLATES, environment
from examsmith.workers import results_of

_PAGES_PER_PIECE = 100
_EXAMPLE = "-1.32"


def render_sheets(
    papers: Sequence[Paper], layout: Layout, *, shared: bool = False, attached: bool = False
) -> tuple[dict[str, bytes], list[str]]:
    """Each file by name, and what the instructor should be told.

    With `shared`, each student fills in their id. `attached` adds a file with each paper before its sheet.
    """
    printer = _Printer(papers, layout, form_for(papers, shared))
    pieces = in_pieces(papers, lambda paper: len(printer.sides), _PAGES_PER_PIECE)
    files = {
        PDF_NAME: joined_pdf(results_of([partial(printer.typeset, some) for some in pieces])),
        JSON_NAME: _positions(papers, printer.sides, layout.paper),
    }
    if attached:
        files[ATTACHED_NAME] = joined_pdf(printer.papers_with_sheets(papers), layout.duplex)
    notes = []
    if printer.unprintable:
        listed = some([quoted(name) for name in printer.unprintable])
        notes.append(f"No font on this machine can print {listed}: the answer sheet has a line for the name.")
    return files, notes


@cache
def _templates() -> jinja2.Environment:
    return environment([TEMPLATES / "sheets"])


class _Printer:
    def __init__(self, papers: Sequence[Paper], layout: Layout, form: Form) -> None:
        self.layout, self.form, self.sides = layout, form, geometry.sides(form)
        self.unprintable = pdf.unprintable(dict.fromkeys(t for p in papers for t in (p.name, p.id)))
        # Typeset once and placed as a picture, since a side has some 1,500 bubbles.
        blanks = results_of([partial(pdf.compile_pdf, self._blank(side)) for side in self.sides])
        self.blanks = list(map(pdf.typst_pdf, blanks))

    def _blank(self, side: Side) -> str:
        kinds = {slot.field.kind for slot in side.slots}
        example = geometry.grid(Field("", "Example: −1.32", "number"), 6, geometry.NUMBER_SYMBOLS[:7])
        template = _templates().get_template("blank.typ.j2")
        return template.render(
            g=geometry,
            side=side,
            kinds=kinds,
            example=example.moved(101, 14.2),
            filled=_EXAMPLE,
            s=typst_string,
        )

    def typeset(self, papers: Sequence[Paper]) -> bytes:
        return pdf.compile_pdf(self._source(papers))

    def _source(self, papers: Sequence[Paper]) -> str:
        template = _templates().get_template("sheets.typ.j2")
        return template.render(
            g=geometry,
            size=geometry.PAGE_SIZES[self.layout.paper],
            margins=geometry.margins(self.layout.paper),
            title=pdf.typst_text(self.layout.title),
            blanks=self.blanks,
            shared=self.form.shared,
            pages=[page for paper in papers for page in self._pages(paper)],
        )

    def _pages(self, paper: Paper) -> Iterator[dict[str, object]]:
        name, id = (
            text and text not in self.unprintable and pdf.typst_text(text) for text in (paper.name, paper.id)
        )
        stamps = (
            codes.quiz_stamp(self.layout.seed),
            codes.paper_stamp(paper),
            codes.questions_stamp(paper),
            codes.form_stamp(self.form),
        )
        for side in range(len(self.sides)):
            corners = [_picture(codes.Code(*stamps, side).text(corner)) for corner in range(4)]
            yield {"name": name, "id": id if paper.id != paper.name else "", "side": side, "codes": corners}

    def papers_with_sheets(self, papers: Sequence[Paper]) -> list[bytes]:
        sheets = [partial(self.typeset, [paper]) for paper in papers]
        return results_of(list(chain(*zip(paper_pdf_jobs(papers, self.layout), sheets, strict=True))))


def _picture(text: str) -> str:
    code = zxingcpp.create_barcode(text, zxingcpp.BarcodeFormat.QRCode, ec_level="M")
    return typst_string(code.to_svg(add_quiet_zones=False))


def _positions(papers: Sequence[Paper], sides: Sequence[Side], size: PaperSize) -> bytes:
    left, top = geometry.margins(size)

    def bubbles(slots: list[Slot]) -> msgspec.Raw:
        listed = [
            {"part": slot.field.key, "column": slot.entry * len(slot.columns) + at, "symbol": bubble.symbol}
            | {"x": round(left + bubble.x, 2), "y": round(top + bubble.y, 2)}
            | ({"entry": slot.entry} if slot.field.kind == "vector" else {})
            for slot in slots
            for at, column in enumerate(slot.columns)
            for bubble in column
        ]
        return msgspec.Raw(msgspec.json.encode(listed))

    places = [
        {
            "bubbles": bubbles([slot for slot in side.slots if slot.field.kind != "id"]),
            "id_bubbles": bubbles([slot for slot in side.slots if slot.field.kind == "id"]),
            "no_bubbles": bubbles([_noes_as_letters(slot) for slot in side.slots if slot.noes]),
        }
        for side in sides
    ]
    pages = enumerate(((paper, own) for paper in papers for own in places), 1)
    width, height = geometry.PAGE_SIZES[size]
    sheets = [{"paper": paper.id, "page": page, **own} for page, (paper, own) in pages]
    return msgspec.json.encode(
        {"format": 1, "width": width, "height": height, "radius": geometry.RADIUS, "sheets": sheets}
    )


def _noes_as_letters(slot: Slot) -> Slot:
    """Listed apart, so that `bubbles` has only what can be an answer. Each goes by the letter above it."""
    noes = (replace(no, symbol=above.symbol) for above, no in zip(slot.columns[0], slot.noes, strict=True))
    return replace(slot, columns=(tuple(noes),))
