"""Prose as plain Unicode text."""

from textwrap import indent

from examsmith.rendering.math.text_blocks import width
from examsmith.rendering.math.unicode import unicode_math
from examsmith.rendering.prose import parsing
from examsmith.rendering.prose.parsing import Alignment, Node
from examsmith.rendering.prose.writer import Image, Images, Template, Writer, hanging, markers


def _describe(name: str, image: Image, alt: str) -> str:
    return f"[Figure: {alt}]"


class TextWriter(Writer):
    """The writer of one text. It fills gaps as it goes, as columns and indents depend on them."""

    emphasis = strong = ("", "")
    line_break = "\n"
    rule = "─" * 20

    def __init__(self, markdown: str, images: Images) -> None:
        outline, self._lifted = parsing.lift(markdown)
        self._images = images
        self._math = self.math
        self.nodes = parsing.parse(outline).children

    def filled(self, text: str) -> str:
        return self.fill(Template(text), self._lifted, self._images, _describe)

    def block(self, node: Node) -> str:
        return self.filled(super().block(node))

    def line(self, node: Node) -> str:
        return self.filled(super().line(node))

    def text(self, text: str) -> str:
        return text

    def math(self, tex: str, display: bool) -> str:
        return indent(unicode_math(tex, True), "    ") if display else unicode_math(tex)

    code_text = text

    def code_span(self, code: str) -> str:
        return code

    code_block = code_span

    def listing(self, items: list[str], start: int | None) -> str:
        return "\n".join(map(hanging, markers(len(items), start, "•"), items))

    def quotation(self, body: str) -> str:
        return indent(body, "    ")

    def table(self, rows: list[list[str]], alignments: list[Alignment]) -> str:
        widths = [max(map(width, column)) for column in zip(*rows, strict=True)]

        def padded(cell: str, wide: int, alignment: str) -> str:
            spare = wide - width(cell)
            before = {"left": 0, "center": spare // 2, "right": spare}[alignment]
            return " " * before + cell + " " * (spare - before)

        ruled = [rows[0], ["─" * wide for wide in widths], *rows[1:]]
        return "\n".join("  ".join(map(padded, row, widths, alignments)).rstrip() for row in ruled)
