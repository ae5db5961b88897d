"""Figures. One layout serves SVG, TikZ, PNG and the terminal, so a figure looks the same in each."""

from collections.abc import Sequence
from functools import cache, lru_cache
from html import escape

import jinja2

from examsmith.model import Figure
from examsmith.rendering.figures.drawing import DASHES, circles, in_outlines
from examsmith.rendering.figures.layout import PHONE, lay_out, lay_out_panels
from examsmith.rendering.figures.svg import write_svg
from examsmith.rendering.math.typst import typst_string
from examsmith.rendering.pdfium import grey_pngs
from examsmith.rendering.prose.latex_characters import latex_text
from examsmith.rendering.prose.parsing import one_line
from examsmith.templating import TEMPLATES, environment

__all__ = ["html", "png", "pngs", "size", "svg", "tikz"]

_PNG_PIXELS_PER_INCH = 192


def size(figure: Figure) -> tuple[int, int]:
    """Width and height in points."""
    drawing = lay_out(figure)
    return drawing.width, drawing.height


@lru_cache(maxsize=64)
def svg(figure: Figure, scale: float = 1) -> str:
    """A file, in black on white."""
    return write_svg(lay_out(figure), figure.alt, scale=scale)


@lru_cache(maxsize=64)
def html(figure: Figure) -> str:
    """In the colour of the text around it, which suits a dark page too. Panels wrap to fit the screen."""
    if not figure.panels:
        return write_svg(lay_out(figure), figure.alt, "display:block;margin:auto;max-width:100%;height:auto")
    drawings = lay_out_panels(figure)
    share = 50 if max(drawing.width for drawing in drawings) <= PHONE / 2 else 100
    style = f"display:inline-block;vertical-align:top;margin:0 0 0.4em;max-width:{share}%;height:auto"
    alt = escape(one_line(figure.alt))
    title = f"<b>{escape(one_line(figure.title))}</b><br>" * bool(figure.title)
    panels = "".join(write_svg(drawing, None, style) for drawing in drawings)
    return (
        f'<span role="img" aria-label="{alt}" style="display:block;text-align:center">{title}{panels}</span>'
    )


@cache
def _tikz_template() -> jinja2.Template:
    templates = environment([TEMPLATES / "figures"])
    templates.filters["latex"] = lambda text: latex_text(one_line(text))
    templates.filters["at"] = lambda point: f"{point[0]:.1f},{point[1]:.1f}"
    return templates.get_template("figure.tikz.j2")


def tikz(figure: Figure, scale: float = 1) -> str:
    drawing = lay_out(figure)
    polygons, lines = in_outlines(drawing)
    shapes = {"polygons": polygons, "lines": lines, "circles": circles(drawing)}
    values = {"drawing": drawing, "alt": one_line(figure.alt), "dashes": DASHES, "scale": scale}
    return _tikz_template().render(shapes | values).strip()


def pngs(figures: Sequence[Figure]) -> list[bytes]:
    """At twice the screen's resolution: show each `size(figure)` points wide. Together they share fonts."""
    from examsmith.rendering.pdf import compile_pdf

    setting = "#set page(width: auto, height: auto, margin: 0pt)\n"
    pages = (f'#page(image(bytes({typst_string(svg(figure))}), format: "svg"))' for figure in figures)
    return grey_pngs(compile_pdf(setting + "".join(pages)), _PNG_PIXELS_PER_INCH) if figures else []


@lru_cache(maxsize=64)
def png(figure: Figure) -> bytes:
    return pngs([figure])[0]
