"""Figures. One layout serves SVG, TikZ and PNG, so a figure looks the same in every format."""

import re
import unicodedata
from functools import cache, lru_cache
from html import escape

import jinja2

from examsmith.model import Figure
from examsmith.rendering.figures.layout import lay_out
from examsmith.rendering.math.typst import typst_string
from examsmith.rendering.prose.latex_characters import latex_text
from examsmith.rendering.prose.parsing import one_line
from examsmith.templating import TEMPLATES, environment

__all__ = ["png", "size", "svg", "tikz"]

_PNG_PIXELS_PER_INCH = 192


def _lettering(text: str) -> str:
    """Text for SVG, with subscripts set small and low: few serif fonts have characters for them."""

    def lowered(found: re.Match[str]) -> str:
        after = f'<tspan dy="-2">{found[2]}</tspan>' if found[2] else ""
        return f'<tspan dy="2" font-size="7">{unicodedata.normalize("NFKC", found[1])}</tspan>{after}'

    return re.sub("([₀-ₜᵢⱼ]+)([^₀-ₜᵢⱼ]*)", lowered, escape(one_line(text)))


@cache
def _template(name: str) -> jinja2.Template:
    templates = environment([TEMPLATES / "figures"])
    templates.filters["xml"] = lambda text: escape(one_line(text))
    templates.filters["lettering"] = _lettering
    templates.filters["latex"] = lambda text: latex_text(one_line(text))
    templates.filters["line"] = one_line
    templates.filters["at"] = lambda point: f"{point[0]:.1f},{point[1]:.1f}"
    return templates.get_template(name)


def size(figure: Figure) -> tuple[int, int]:
    """Width and height in points."""
    drawing = lay_out(figure)
    return drawing.width, drawing.height


@lru_cache(maxsize=64)
def svg(figure: Figure, *, inline: bool = False) -> str:
    """Black on white; or inline, in the colour of the text around it, which suits a dark page too."""
    return _template("figure.svg.j2").render(drawing=lay_out(figure), alt=figure.alt, inline=inline).strip()


def tikz(figure: Figure) -> str:
    return _template("figure.tikz.j2").render(drawing=lay_out(figure), alt=figure.alt).strip()


@lru_cache(maxsize=64)
def png(figure: Figure) -> bytes:
    """At twice the screen's resolution: show it `size(figure)` points wide."""
    from examsmith.rendering.pdf import compile_png

    page = "#set page(width: auto, height: auto, margin: 0pt)"
    return compile_png(
        f'{page}\n#image(bytes({typst_string(svg(figure))}), format: "svg")', _PNG_PIXELS_PER_INCH
    )
