"""A formula as plain Unicode: √2, λ₁/(λ₁ + λ₂), and in a display, matrices on several lines."""

import re
import unicodedata
from functools import lru_cache
from xml.etree.ElementTree import Element

from examsmith.rendering.math.reading import ACCENTS, is_fenced, mathml, text_of, tree

_RAISED = dict(
    zip(
        "0123456789+−=()abcdefghijklmnoprstuvwxyzT⊤∗*′″∘",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᵀᵀ**′″°",
        strict=True,
    )
)
_LOWERED = dict(zip("0123456789+−=()aehijklmnoprstuvx,", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ,", strict=True))
_TALL = {"(": "⎛⎜⎝", ")": "⎞⎟⎠", "[": "⎡⎢⎣", "]": "⎤⎥⎦", "{": "⎧⎨⎩", "}": "⎫⎬⎭"}
_UNSPACED = set("()[]{}⟨⟩⌊⌋⌈⌉|‖/!.′″∑∏∫…⋯%")
_PLAINER = {"∣": "|", "⋅": "·", "∗": "*", "\u00a0": " ", "\u2061": "", "\u2062": "", "\u2063": ""}
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\|[^|]*\||‖[^‖]*‖")
_ONE_FACTOR = re.compile(r"\$?[\d.,]+%?|√?[\d.]+|√?[^\W\d][\u0300-\u036f]?(?:_\w+)?[^\x00-\x7fα-ωΑ-Ω√·×−]*")


def width(text: str) -> int:
    """The columns that this text takes in a fixed-width font."""
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in text)


@lru_cache(maxsize=1024)
def unicode_math(tex: str, display: bool = False) -> str:
    lines = _Writer(display).row(list(tree(mathml(tex, display)))).split("\n")
    return "\n".join(line.rstrip() for line in lines) if len(lines) > 1 else lines[0].strip()


def _beside(pieces: list[str]) -> str:
    """Pieces side by side, those of several lines centred on one another."""
    if not any("\n" in piece for piece in pieces):
        return re.sub(r"(?<=\S) {2}(?=\S)", " ", "".join(pieces))
    columns = [piece.split("\n") for piece in pieces]
    height = max(map(len, columns))
    lines = [""] * height
    for column in columns:
        top, wide = (height - len(column)) // 2, max(map(width, column))
        for at in range(height):
            line = column[at - top] if 0 <= at - top < len(column) else ""
            lines[at] += line + " " * (wide - width(line))
    return "\n".join(lines)


def _term(text: str) -> str:
    """In brackets, unless it is a single term."""
    return f"({text})" if re.search(r"[ /]", _without_brackets(text)) else text


def _factor(text: str) -> str:
    """In brackets, unless it is a single factor: 1/2σ would be misread."""
    bare = _without_brackets(text)
    single = _ONE_FACTOR.fullmatch(bare) or re.fullmatch(
        r"(?:[A-Z]{2,}|[A-Za-z]{3,}|[^\W\d][₀-₉]*)[B²]?", bare
    )
    return text if single and not re.fullmatch(r"√?\d.*B.*", bare) else f"({text})"


def _without_brackets(text: str) -> str:
    count = 1
    while count:
        text, count = _BRACKETED.subn("B", text)
    return text


def _script(text: str, small: dict[str, str], sign: str) -> str:
    tight = text.replace(" ", "")
    if all(character in small for character in tight):
        return "".join(small[character] for character in tight)
    return sign + (text if text.isalnum() and (sign == "_" or len(text) == 1) else f"({text})")


def _token(element: Element) -> str:
    # Bold and sans-serif letters are missing from most terminal fonts.
    text = "".join(
        unicodedata.normalize("NFKC", c) if c >= "\U0001d400" else _PLAINER.get(c, c)
        for c in text_of(element)
    )
    if element.tag != "mo" or not text or text_of(element) in _UNSPACED:
        return text
    if text in ",;":
        return text if element.get("rspace") == "0" else text + " "
    unary = text in "+−±∓" and element.get("lspace") == "0"
    return text if unary else f" {text} "


def _is_operand(element: Element) -> bool:
    return element.tag not in ("mo", "mspace", "mtext") or text_of(element) in tuple("([/")


class _Writer:
    def __init__(self, display: bool) -> None:
        self.display = display

    def one(self, element: Element) -> str:
        text = self.write(element)
        return text if "\n" in text else text.strip()

    def row(self, elements: list[Element]) -> str:
        elements = [e for e in elements if e.tag != "mspace" or "width" in e.attrib]
        pieces = []
        for at, element in enumerate(elements):
            piece = self.write(element)
            before, after = elements[max(at - 1, 0) : at], elements[at + 1 : at + 2]
            followed = any(map(_is_operand, after))
            if element.tag == "mfrac":
                divisor = any(text_of(e) in ("/", "÷", "\u2061") for e in before)
                if followed or divisor or any(e.tag != "mo" and _is_operand(e) for e in before):
                    piece = f"({piece})"
            elif followed and (element.tag == "msqrt" or re.search(r"[_^]\w+$|^[∑∏∫]", piece)):
                piece += "" if text_of(after[0]) in "(/" and element.tag != "msqrt" else " "
            elif (
                text_of(element) == "\u2061"
                and after
                and not self.write(after[0]).startswith(("(", "[", "⎛"))
            ):
                piece = " "
            elif element.tag == "mo" and piece.strip() in ("+", "−", "±") and not before:
                piece = piece.strip()
            pieces.append(piece)
        return _beside(pieces)

    def fenced(self, element: Element) -> str:
        body = self.row(list(element)[1:-1])
        height = body.count("\n") + 1
        ends = [_token(end).strip() for end in (element[0], element[-1])]
        if height == 1:
            return ends[0] + body.strip() + ends[1]
        left, right = (
            "\n".join([top, *[middle] * (height - 2), bottom])
            for top, middle, bottom in (_TALL.get(end, [end] * 3) for end in ends)
        )
        return _beside([left, " ", body, " ", right])

    def table(self, element: Element) -> str:
        rows = [[self.row(list(cell)) for cell in row] for row in element]
        aligned = element.get("displaystyle") == "true"
        if not self.display:
            return "; ".join(
                (" " if aligned else ", ").join(filter(None, map(str.strip, row))) for row in rows
            )
        widths: dict[int, int] = {}
        for row in rows:
            for at, cell in enumerate(row):
                widths[at] = max(widths.get(at, 0), *map(width, cell.split("\n")))
        lines = []
        for source, row in zip(element, rows, strict=True):
            pieces = []
            for at, cell in enumerate(row):
                padding = " " * (widths[at] - max(map(width, cell.split("\n"))))
                gap = "  " if at and not aligned else ""
                flush_left = "text-align: left" in source[at].get("style", "")
                pieces += [gap, cell, padding] if flush_left else [gap, padding, cell]
            lines.append(_beside(pieces) if any("\n" in cell for cell in row) else "".join(pieces))
        return "\n".join(lines)

    def attached(self, element: Element) -> str:
        base, *scripts = element
        body, mark = self.one(base), text_of(scripts[0])
        if element.get("accent") == "true" and mark in ACCENTS:
            return "".join(character + ACCENTS[mark][1] for character in body)
        if element.get("accentunder") == "true":
            return body
        if base.tag in ("mfrac", "msqrt"):
            body = f"({body})"
        lowered, raised = (_LOWERED, "_"), (_RAISED, "^")
        kinds = [raised] if element.tag in ("msup", "mover") else [lowered, raised]
        text = "".join(_script(self.one(script), *kind) for script, kind in zip(scripts, kinds, strict=False))
        return _beside([body, text + "\n" * body.count("\n")])

    def write(self, element: Element) -> str:
        match element.tag:
            case "mi" | "mn" | "mo" | "mtext":
                return _token(element)
            case "mspace":
                size = element.get("width", "")
                return "" if not size else " " if size.startswith("0") else "   "
            case "mphantom":
                return ""
            case "mfrac":
                above, below = map(self.one, element)
                if element.get("linethickness") == "0":
                    return f"{above} choose {below}"
                return _beside([_term(above), "/", _factor(below)])
            case "msqrt":
                return "√" + _factor(self.row(list(element)).strip())
            case "mroot":
                return _script(self.one(element[1]), _RAISED, "") + "√" + _factor(self.one(element[0]))
            case "msub" | "msup" | "msubsup" | "munder" | "mover" | "munderover":
                return self.attached(element)
            case "mtable":
                return self.table(element)
        return self.fenced(element) if is_fenced(element) else self.row(list(element))
