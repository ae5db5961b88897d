"""The walk through parsed prose that every format shares."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import lru_cache
from types import MappingProxyType

from examsmith.model import Figure, Picture
from examsmith.rendering.prose import parsing
from examsmith.rendering.prose.parsing import Alignment, Node

Image = Figure | Picture
Images = Mapping[str, Image]
NO_IMAGES: Images = MappingProxyType({})
# Given an image's name, the image and its alt text, the markup that shows it.
ShowImage = Callable[[str, Image, str], str]


class Template:
    """Written prose that still has its gaps."""

    def __init__(self, text: str) -> None:
        cut = parsing.GAP.split(text)
        self.indices = list(map(int, cut[2::3]))
        # The gaps that take more than the digits as they stand, each by its place among the pieces.
        self.worked = [(2 * at + 1, kind) for at, kind in enumerate(cut[1::3]) if kind != parsing.NUMBER]
        del cut[2::3]
        self.pieces = cut


class Writer(ABC):
    """A format. Its methods get text that is already in the format, apart from `text` and the code ones."""

    def __init__(self) -> None:
        self._template = lru_cache(maxsize=2048)(self._write_template)
        # A class's papers repeat their prompts, options and most formulas word for word.
        self._short = lru_cache(maxsize=4096)(self._write)
        self._math: Callable[[str, bool], str] = lru_cache(maxsize=4096)(self.math)

    def write(self, markdown: str, images: Images, show: ShowImage, *, inline: bool = False) -> str:
        """The prose in this format. `inline` leaves a lone paragraph unwrapped, to run on in a line."""
        # A class's solutions share far more steps and traps than wholes.
        if not inline and "\n\n" in markdown:
            if len(steps := parsing.steps(markdown)) > 1:
                return self.join([self.write(step, images, show) for step in steps])
            if listed := parsing.bullets(markdown):
                heading, *items = (self.write(text, images, show) for text in listed)
                return self.join([heading, self.listing(items, None)])
        if len(markdown) < 400 and not (images and parsing.shows_image(markdown)):
            return self._short(markdown, inline)
        return self._write(markdown, inline, images, show)

    def _write(
        self, markdown: str, inline: bool, images: Images = NO_IMAGES, show: ShowImage = lambda *_: ""
    ) -> str:
        outline, lifted = parsing.lift(markdown)
        return self.fill(self._template(outline, inline), lifted, images, show)

    def _write_template(self, outline: parsing.Outline, inline: bool) -> Template:
        blocks = parsing.parse(outline).children
        if inline and len(blocks) == 1 and blocks[0].type == "paragraph":
            return Template(self.line(blocks[0]))
        return Template(self.blocks(blocks))

    def fill(self, template: Template, lifted: list[str], images: Images, show: ShowImage) -> str:
        written = template.pieces.copy()
        written[1::2] = map(lifted.__getitem__, template.indices)
        for at, kind in template.worked:
            text = written[at]
            if kind == parsing.CODE:
                text = self.code_text(text)
            elif kind == parsing.FIGURE:
                name, alt = parsing.figure_reference(text)
                image = images.get(name)
                alt = parsing.one_line(image.alt if isinstance(image, Figure) else alt)
                text = show(name, image, alt) if image else self.text(alt)
            else:
                text = self._math(text[2:-2], kind == parsing.DISPLAY)
            if kind != parsing.CODE and "\n" in text:
                # Its later lines take the indent of the list or quotation that it is in.
                text = text.replace("\n", "\n" + re.sub("[^>]", " ", written[at - 1].rpartition("\n")[2]))
            written[at] = text
        return "".join(written)

    def blocks(self, nodes: list[Node]) -> str:
        return self.join([self.block(node) for node in nodes])

    def block(self, node: Node) -> str:
        match node.type:
            case "paragraph":
                return self.paragraph(list(parsing.runs(self.spans(node))))
            case "heading":
                return self.heading(self.line(node))
            case "bullet_list" | "ordered_list":
                items = [self.blocks(item.children) for item in node.children]
                return self.listing(items, parsing.list_start(node))
            case "blockquote":
                return self.quotation(self.blocks(node.children))
            case "table":
                rows, alignments = parsing.cells(node)
                return self.table([[self.line(cell) for cell in row] for row in rows], alignments)
            case "hr":
                return self.rule
        return self.code_block(self.code_text(parsing.as_code(node.content.rstrip("\n").expandtabs(4))))

    def line(self, node: Node) -> str:
        return parsing.as_inline(self.spans(node))

    def spans(self, node: Node) -> str:
        match node.type:
            case "text":
                return self.text(node.content)
            case "softbreak":
                return " "
            case "hardbreak":
                return self.line_break
            case "code_inline":
                return self.code_span(self.code_text(parsing.as_code(node.content)))
        inner = "".join(map(self.spans, node.children))
        if node.type in ("em", "strong"):
            before, after = self.emphasis if node.type == "em" else self.strong
            # A display or a figure ends the paragraph, which emphasis cannot span.
            return (
                before
                + parsing.as_inline(inner).replace(parsing.OPEN + parsing.FIGURE, parsing.OPEN + parsing.CODE)
                + after
            )
        return inner

    emphasis: tuple[str, str]
    strong: tuple[str, str]
    line_break: str
    rule: str

    def join(self, blocks: list[str]) -> str:
        return "\n\n".join(blocks)

    def paragraph(self, runs: list[tuple[str, bool]]) -> str:
        return self.join([text for text, _ in runs])

    def heading(self, text: str) -> str:
        """A heading within a problem is a bold line, as it must rank below the document's own."""
        return self.paragraph([(self.strong[0] + text + self.strong[1], False)]) if text else ""

    @abstractmethod
    def text(self, text: str) -> str: ...

    @abstractmethod
    def math(self, tex: str, display: bool) -> str: ...

    @abstractmethod
    def code_text(self, text: str) -> str: ...

    @abstractmethod
    def code_span(self, code: str) -> str: ...

    @abstractmethod
    def code_block(self, code: str) -> str: ...

    @abstractmethod
    def listing(self, items: list[str], start: int | None) -> str: ...

    @abstractmethod
    def quotation(self, body: str) -> str: ...

    @abstractmethod
    def table(self, rows: list[list[str]], alignments: list[Alignment]) -> str: ...


def curled(text: str) -> str:
    """With typographic quotation marks, for print."""
    text = re.sub(r'(?:^|(?<=[\s(]))"(?=[^\s.,;:)])', "“", text).replace('"', "”")
    return re.sub(r"(?:^'(?!s\b)|(?<=[\s(“])')(?=[^\s.,;:)])", "‘", text).replace("'", "’")


def hanging(marker: str, body: str) -> str:
    """A list item in a text file: its later lines are indented to clear the marker."""
    first, *rest = body.split("\n")
    return "\n".join([marker + first, *(line and " " * len(marker) + line for line in rest)])


def markers(count: int, start: int | None, bullet: str) -> list[str]:
    return [f"{bullet} " if start is None else f"{start + at}. " for at in range(count)]
