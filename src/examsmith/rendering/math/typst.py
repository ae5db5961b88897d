"""A formula as Typst math, written from its MathML so that no character of it can be Typst code."""

import re
from functools import lru_cache
from xml.etree.ElementTree import Element

from examsmith.rendering.math.reading import ACCENTS, is_fenced, mathml, text_of, tree

_NUMBER = re.compile(r"(?<=<mn>)(\d+(?:[.,]\d+)*)(?=</mn>)")
_TIGHT_COMMA = ' class("normal", \\,) '
_GAP = "\ufdd0"
_INVISIBLE = "\u2061\u2062\u2063"
_PRIMES = {"′": 1, "″": 2, "‴": 3}


def typst_string(text: str) -> str:
    """A Typst string literal."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


def typst_math(tex: str, display: bool) -> str:
    pieces = _NUMBER.split(mathml(tex, display))
    # Variants differ in their numbers alone, so one conversion serves them all.
    shape = list(_shape(_GAP.join(pieces[::2])))
    numbers = [number.replace(",", _TIGHT_COMMA) for number in pieces[1::2]]
    shape[1::2] = [numbers[int(index)] for index in shape[1::2]]
    body = "".join(shape)
    return f"$ {body} $" if display else f"${body}$"


@lru_cache(maxsize=4096)
def _shape(markup: str) -> tuple[str, ...]:
    numbered = iter(range(len(markup)))
    root = tree(re.sub(_GAP, lambda _: f"{_GAP}{next(numbered)}{_GAP}", markup))
    # Only the outermost row of an equation may break into lines.
    lines = len(root) == 1 and root[0].tag == "mtable" and root[0].get("displaystyle") == "true"
    body = " \\ ".join(" & ".join(row) for row in _cells(root[0])) if lines else _row(list(root))
    return tuple(body.split(_GAP))


def _row(elements: list[Element]) -> str:
    written = list(filter(None, map(_write, elements)))
    # Typst prints a space that stands beside a string, so there a comment keeps the neighbours apart.
    return ("/**/" if any('")' in piece for piece in written) else " ").join(written) or '""'


def _symbol(text: str) -> str:
    return " ".join(c if c.isalnum() else f"\\{c}" for c in text if c not in _INVISIBLE)


def _word(text: str) -> str:
    return f"upright({typst_string(text)})"


def _token(element: Element) -> str:
    text = text_of(element)
    if element.tag == "mn":
        return text if text.startswith(_GAP) else _word(text)
    if element.tag == "mtext":
        style = {"b": "bold", "i": "italic"}.get(element[0].tag) if len(element) else None
        word = _word(text.replace("\u00a0", " ")) if text else ""
        return f"{style}({word})" if style and word else word
    if len(text) > 1 and text.isalpha():
        return _word(text)
    symbol = _symbol(text)
    if element.get("mathvariant") == "normal":
        return f"upright({symbol})"
    if element.tag == "mi" or not symbol:
        return symbol
    if size := element.get("minsize"):
        return f"stretch({symbol}, size: #{float(size.removesuffix('em'))}em)"
    if text in "|‖/." or (text == "," and element.get("rspace") == "0"):
        return f'class("normal", {symbol})'
    return symbol


def _group(element: Element) -> str:
    children = list(element)
    if is_fenced(element):
        fences = [_symbol(text_of(end)) for end in (children[0], children[-1])]
        return f"lr({fences[0]} {_row(children[1:-1])} {fences[1]})"
    if len(children) > 1 and text_of(children[1]) == "\u2061":
        return f"op({_write(children[0])})/**/" + _row(children[2:])
    body = _row(children)
    return f"display({body})" if element.get("displaystyle") == "true" else body


def _fraction(element: Element) -> str:
    above, below = (_row([side]) for side in element)
    if element.get("linethickness") == "0":
        return f"vec(delim: #none, {above}, {below})"
    fraction = f"frac({above}, {below})"
    style = {"true": "display", "false": "inline"}.get(element.get("displaystyle", ""))
    return f"{style}({fraction})" if style else fraction


def _attached(element: Element) -> str:
    base, *scripts = element
    body, mark = _row([base]), text_of(scripts[0])
    if element.get("accent") == "true" and mark in ACCENTS:
        return f"{ACCENTS[mark][0]}({body})"
    if element.get("accentunder") == "true":
        return f"underbrace({body})" if mark == "⏟" else f"underline({body})"
    if element.tag == "msup" and mark in _PRIMES:
        return f"attach({body}, tr: primes(#{_PRIMES[mark]}))"
    if element.tag == "mover" or (element.tag.startswith("munder") and base.tag != "mo"):
        body = f"limits({body})"
    places = {"msub": "b", "munder": "b", "msup": "t", "mover": "t"}.get(element.tag, "bt")
    attached = ", ".join(f"{place}: {_row([script])}" for place, script in zip(places, scripts, strict=True))
    return f"attach({body}, {attached})"


def _cells(table: Element) -> list[list[str]]:
    return [[_row(list(cell)) for cell in row] for row in table]


def _table(element: Element) -> str:
    rows = _cells(element)
    if element.get("displaystyle") == "true":
        rows = [[" & ".join(row)] for row in rows]
    flush_left = all("text-align: left" in cell.get("style", "") for row in element for cell in row)
    settings = "align: #left, column-gap: #1em" if flush_left else "column-gap: #0.9em"
    return (
        f"mat(delim: #none, row-gap: #0.35em, {settings}, " + "; ".join(", ".join(row) for row in rows) + ")"
    )


def _space(element: Element) -> str:
    width = re.fullmatch(r"([\d.]+)em", element.get("width", ""))
    # Typst puts its own thin space around an operator's name.
    return f"#h({float(width[1]):.3f}em)" if width and width[1] != "0.1667" else ""


def _write(element: Element) -> str:
    match element.tag:
        case "mi" | "mn" | "mo" | "mtext":
            return _token(element)
        case "mspace":
            return _space(element)
        case "mfrac":
            return _fraction(element)
        case "msqrt":
            return f"sqrt({_row(list(element))})"
        case "mroot":
            return f"root({_row([element[1]])}, {_row([element[0]])})"
        case "msub" | "msup" | "msubsup" | "munder" | "mover" | "munderover":
            return _attached(element)
        case "mtable":
            return _table(element)
        case "menclose" if element.get("notation") == "box":
            return f"#box(stroke: 0.5pt, inset: (x: 3pt), outset: (y: 4pt), ${_row(list(element))}$)"
        case "menclose":
            return f"cancel({_row(list(element))})"
        case "mphantom":
            return f"#hide(${_row(list(element))}$)"
    return _group(element)
