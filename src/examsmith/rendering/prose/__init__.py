r"""Prose in each format: CommonMark with pipe tables, \( \) and \[ \] math, and a problem's own images.

Those are `![alt](figure:NAME)` and `![alt](picture:NAME)`. Raw HTML, links and other images stay text, and
`$` is money. A formula that cannot be typeset raises InputError. With `inline=True` a lone paragraph is
left unwrapped, to sit in a cell or a label.
"""

import importlib
import re
from collections.abc import Callable
from functools import cache, lru_cache
from html import escape
from typing import Literal

from msgspec.structs import replace

from examsmith.model import Figure
from examsmith.rendering.prose.parsing import one_line
from examsmith.rendering.prose.writer import NO_IMAGES, Image, Images, Writer

__all__ = [
    "escape_markdown",
    "image_size",
    "narrowed",
    "to_html",
    "to_latex",
    "to_markdown",
    "to_text",
    "to_typst",
]

# Given an image's name and the image, the address at which the caller has put its file.
ImageAddress = Callable[[str, Image], str]

_WRITERS = {
    "mathml": "html:HtmlWriter",
    "wrapping": "html:WrappingWriter",
    "tex": "html:PlatformWriter",
    "github": "markdown:MarkdownWriter",
    "pandoc": "markdown:PandocWriter",
    "latex": "latex:LatexWriter",
    "typst": "typst:TypstWriter",
}
_MARKUP = re.compile(r"[\\`*_<>|~#]|!(?=\[)|&(?=#?\w+;)|^[-+=]")
_LIST_NUMBER = re.compile(r"^\d+(?=[.)](?: |$))")


@cache
def _writer(name: str) -> Writer:
    """Loaded when first needed, since a command needs one or two."""
    module, kind = _WRITERS[name].split(":")
    writer: Writer = getattr(importlib.import_module(f"{__name__}.{module}"), kind)()
    return writer


@lru_cache(maxsize=1024)
def escape_markdown(text: str) -> str:
    """Prose that shows this plain text as typed, on one line."""
    return _LIST_NUMBER.sub(r"\g<0>\\", _MARKUP.sub(r"\\\g<0>", one_line(text)))


def image_size(image: Image) -> tuple[int, int]:
    """Width and height in points."""
    from examsmith.rendering.figures import size
    from examsmith.rendering.pictures import picture_size

    return size(image) if isinstance(image, Figure) else picture_size(image)


def narrowed(image: Image) -> Image:
    """For a phone, or for large print."""
    return replace(image, narrow=True) if isinstance(image, Figure) and image.panels else image


def to_html(
    markdown: str,
    images: Images = NO_IMAGES,
    *,
    math: Literal["mathml", "wrapping", "tex"] = "mathml",
    image: ImageAddress | None = None,
    size: Callable[[Image], tuple[int, int]] = image_size,
    inline: bool = False,
) -> str:
    r"""HTML with MathML and its images inside; or, for an LMS, \( \) math and files that `image` places."""

    def show(name: str, shown: Image, alt: str) -> str:
        from examsmith.rendering.figures import html
        from examsmith.rendering.pictures import data_address

        if image:
            source, style = escape(image(name, shown)), "max-width:100%"
        elif isinstance(shown, Figure):
            return html(shown)
        else:
            source, style = data_address(shown), "display:block;margin:auto;max-width:100%;background:#fff"
        pixels = round(size(shown)[0] * 4 / 3)
        return f'<img src="{source}" alt="{escape(alt)}" width="{pixels}" style="{style}">'

    return _writer(math).write(markdown, images, show, inline=inline)


def to_markdown(
    markdown: str,
    images: Images = NO_IMAGES,
    *,
    image: ImageAddress | None = None,
    reader: Literal["github", "pandoc"] = "github",
    inline: bool = False,
    scale: float = 1,
) -> str:
    """Markdown with $ math, for GitHub and pandoc alike. With no `image`, a figure is drawn in characters."""
    writer = _writer(reader)

    def show(name: str, shown: Image, alt: str) -> str:
        if image:
            # The empty span keeps pandoc from printing the alt text as a caption.
            inches = scale * image_size(shown)[0] / 72
            after = "<span></span>" if reader == "github" else f"{{width={inches:.2f}in}}"
            return f"![{writer.text(alt)}]({image(name, shown)}){after}"
        from examsmith.rendering.figures.characters import in_characters

        drawn = f"{writer.code_block(in_characters(shown, 80))}\n\n" if isinstance(shown, Figure) else ""
        return f"{drawn}*Figure: {writer.text(alt)}*"

    return writer.write(markdown, images, show, inline=inline)


def to_latex(
    markdown: str,
    images: Images = NO_IMAGES,
    *,
    image: ImageAddress | None = None,
    inline: bool = False,
    scale: float = 1,
) -> str:
    """For templates/documents/preamble.tex.j2. With no `image`, a picture is its alt text."""

    def show(name: str, shown: Image, alt: str) -> str:
        from examsmith.rendering.figures import tikz

        if isinstance(shown, Figure):
            return tikz(shown, scale)
        if not image:
            return f"\\emph{{Figure: {_writer('latex').text(alt)}}}"
        graphic = f"\\includegraphics[width={scale * image_size(shown)[0]:.0f}pt]{{{image(name, shown)}}}"
        return f"\\par{{\\centering\\sbox{{\\fitbox}}{{{graphic}}}\\usefitbox\\par}}"

    return _writer("latex").write(markdown, images, show, inline=inline)


def to_typst(markdown: str, images: Images = NO_IMAGES, *, inline: bool = False, scale: float = 1) -> str:
    """Typst markup for a document that includes templates/documents/prose.typ.j2."""

    def show(name: str, shown: Image, alt: str) -> str:
        from examsmith.rendering.figures import svg
        from examsmith.rendering.math.typst import typst_string
        from examsmith.rendering.pictures import typst_image

        if isinstance(shown, Figure):
            return f"#picture({typst_string(svg(shown, scale=scale))}, {typst_string(alt)})"
        return f"#block(width: 100%, align(center, {typst_image(shown, alt, scale * image_size(shown)[0])}))"

    return _writer("typst").write(markdown, images, show, inline=inline)


def to_text(markdown: str, images: Images = NO_IMAGES) -> str:
    """Plain Unicode, with no markup and no LaTeX."""
    from examsmith.rendering.prose.text import TextWriter

    writer = TextWriter(markdown, images)
    return writer.blocks(writer.nodes)
