"""A formula as plain Unicode: √2, λ₁/(λ₁ + λ₂), and in a display, matrices on several lines."""

import re
import unicodedata
from functools import lru_cache
from itertools import accumulate, zip_longest
from xml.etree.ElementTree import Element

from examsmith.rendering.math.reading import ACCENTS, is_fenced, mathml, text_of, tree
from examsmith.rendering.math.text_blocks import beside, bracketed, width

_RAISED = str.maketrans(
    "0123456789+−=()abcdefghijklmnoprstuvwxyzT⊤*′″∘", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᵀᵀ*′″°"
)
_LOWERED = str.maketrans("0123456789+−=()aehijklmnoprstuvx,", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ,")
_OPENING, _CLOSING = tuple("([{⟨⌊⌈"), tuple(")]}⟩⌋⌉")
_UNSPACED = (*_OPENING, *_CLOSING, *"|‖/!.′″∑∏∫%")
_APPLIED = "\u2061"
_PLAINER = {"∣": "|", "⋅": "·", "∗": "*", "\u00a0": " ", _APPLIED: "", "\u2062": "", "\u2063": ""}
_SCRIPTED = ("msub", "msup", "msubsup", "munder", "mover", "munderover")
# Letters that name a function when a bracket follows. Any other, as in n(n − 1), is a factor.
_FUNCTIONS = ("P", "E", "Φ", "f", "φ", "ϕ")


@lru_cache(maxsize=1024)
def unicode_math(tex: str, display: bool = False) -> str:
    lines = _Writer(display).row(_members(tree(mathml(tex, display)))).split("\n")
    if len(lines) == 1:
        return lines[0].strip()
    lines = [line.rstrip() for line in lines]
    # The sentence's own stop would hang halfway up a closing bracket.
    middle = (len(lines) - 1) // 2
    if re.search(r"[⎞⎟⎤⎥][.,]$", lines[middle]):
        lines[middle], lines[-1] = lines[middle][:-1], lines[-1] + lines[middle][-1]
    return "\n".join(lines)


def _members(element: Element) -> list[Element]:
    """What stands side by side in an element, with the grouping that shows nothing taken away."""
    if element.tag not in ("math", "mrow", "mpadded", "mtd", "mstyle", "menclose"):
        return [element]
    if element.tag == "mrow" and is_fenced(element):
        return [element]
    return _inside(list(element))


def _inside(children: list[Element]) -> list[Element]:
    return [
        member
        for child in children
        if child.tag != "mspace" or "width" in child.attrib
        for member in _members(child)
    ]


def _outside_brackets(members: list[Element]) -> list[Element]:
    """The members with each bracketed stretch reduced to its closing bracket."""
    signs = [text_of(m[0] if m.tag in _SCRIPTED else m) for m in members]
    depths = accumulate((sign in _OPENING) - (sign in _CLOSING) for sign in signs)
    return [member for member, depth in zip(members, depths, strict=True) if depth <= 0]


def _is_term(members: list[Element]) -> bool:
    """Whether this needs no brackets before a slash."""
    outside = _outside_brackets(members)
    bars = tuple("|‖") if len(outside) < 5 else ()
    signs = [m for m in outside[text_of(outside[0]) == "−" :] if m.tag == "mo"] if outside else []
    plain = all(text_of(sign) in (*_CLOSING, *bars, _APPLIED, "!") for sign in signs)
    return plain and not any(
        m.tag == "mfrac" or " " in _token(m).strip()
        for m in outside
        if m.tag != "mrow" and m.tag not in _SCRIPTED and m.tag != "msqrt"
    )


def _is_factor(members: list[Element]) -> bool:
    """Whether this needs no brackets after a slash or a root sign: 1/2σ would be misread."""
    outside = _outside_brackets(members)
    texts = [text_of(m[0] if m.tag in _SCRIPTED else m) for m in outside]
    called = (
        len(texts) > 1
        and texts[-1] in _CLOSING
        and (texts[1:-1] == [_APPLIED] or (len(texts) == 2 and texts[0] in _FUNCTIONS))
    )
    return _is_term(members) and (len(outside) == 1 or called or (len(texts) == 2 and texts[0] == "$"))


def _script(text: str, small: dict[int, int], sign: str) -> str:
    tight = text.replace(" ", "")
    if all(ord(character) in small for character in tight):
        return tight.translate(small)
    return sign + (text if text.isalnum() and (sign == "_" or len(text) == 1) else f"({text})")


def _token(element: Element) -> str:
    # Bold and sans-serif letters are missing from most terminal fonts.
    return "".join(
        unicodedata.normalize("NFKC", c) if c >= "\U0001d400" else _PLAINER.get(c, c)
        for c in text_of(element)
    )


def _operator(element: Element, before: Element | None) -> str:
    text = _token(element)
    if not text or text_of(element) in _UNSPACED:
        return text
    if text in ",;":
        return text + " "
    opens = before is None or (before.tag == "mo" and text_of(before) not in (*_CLOSING, *"|‖!%′."))
    return text if text in "+−±∓" and opens else f" {text} "


def _joins(element: Element | None, signs: tuple[str, ...]) -> bool:
    """Whether this neighbour binds as tightly as a slash does."""
    if element is None or text_of(element) == ".":
        return False
    return element.tag not in ("mo", "mspace", "mtext") or text_of(element) in signs


class _Writer:
    def __init__(self, display: bool) -> None:
        self.display = display

    def one(self, members: list[Element], bare: bool = True) -> str:
        text = self.row(members)
        return bracketed("(", text, ")") if not bare else text if "\n" in text else text.strip()

    def row(self, members: list[Element]) -> str:
        pieces: list[str] = []
        solid: list[Element | None] = [None, *(m for m in members if m.tag != "mspace"), None]
        at = 0
        for member in members:
            at += member.tag != "mspace"
            before, after = solid[at - 1], solid[at + 1]
            piece = _operator(member, before) if member.tag == "mo" else self.write(member)
            multiplies = _joins(after, (*_OPENING, *"|‖∑∏∫"))
            if member.tag == "mfrac":
                enclosed = (
                    before is not None
                    and after is not None
                    and text_of(before) == "("
                    and after.tag in _SCRIPTED
                    and text_of(after[0]) == ")"
                )
                if not enclosed and (multiplies or _joins(before, (*_CLOSING, "/", "÷", _APPLIED))):
                    piece = f"({piece})"
            elif text_of(member) == _APPLIED:
                piece = "" if after is None or self.write(after).startswith((*_OPENING, "⎛")) else " "
            elif multiplies and (member.tag in ("msqrt", "mroot") or re.search(r"[_^]\w+$|^[∑∏∫]", piece)):
                piece += " "
            if (
                pieces
                and pieces[-1].endswith(" ")
                and piece.startswith(" ")
                and piece.strip(" ") == piece.strip()
            ):
                piece = piece if "\n" in piece else piece[1:]
            pieces.append(piece)
        return beside(pieces)

    def table(self, element: Element) -> str:
        rows = [[self.row(_members(cell)) for cell in row] for row in element]
        aligned = element.get("displaystyle") == "true"
        if not self.display:
            return "; ".join(
                (" " if aligned else ", ").join(filter(None, map(str.strip, row))) for row in rows
            )
        widths = [max(map(width, column)) for column in zip_longest(*rows, fillvalue="")]
        lines = []
        for source, row in zip(element, rows, strict=True):
            pieces = []
            for at, cell in enumerate(row):
                gap, padding = "  " if at and not aligned else "", " " * (widths[at] - width(cell))
                flush_left = "text-align: left" in source[at].get("style", "")
                pieces += [gap, cell, padding] if flush_left else [gap, padding, cell]
            lines.append(beside(pieces))
        return "\n".join(lines)

    def attached(self, element: Element) -> str:
        base, *scripts = element
        members = _members(base)
        compound = (
            any(m.tag in ("mfrac", "msqrt", "msup") for m in members) or base.get("accentunder") == "true"
        )
        body, mark = self.one(members, bare=not compound), text_of(scripts[0])
        if element.get("accent") == "true" and mark in ACCENTS:
            return "".join(character + ACCENTS[mark][1] for character in body)
        if element.get("accentunder") == "true":
            return body
        kinds = [(_RAISED, "^")] if element.tag in ("msup", "mover") else [(_LOWERED, "_"), (_RAISED, "^")]
        text = "".join(
            _script(self.one(_members(script)), *kind) for script, kind in zip(scripts, kinds, strict=False)
        )
        return beside([body, text + "\n" * body.count("\n")])

    def root(self, members: list[Element]) -> str:
        plain = _is_factor(members) and not any(
            member.tag in ("msup", "msubsup", "msqrt") for member in members
        )
        return beside(["√", self.one(members, plain)])

    def write(self, element: Element) -> str:
        match element.tag:
            case "mspace":
                return " " if element.get("width", "").startswith("0") else "   "
            case "mphantom":
                return ""
            case "mfrac":
                above, below = map(_members, element)
                if element.get("linethickness") == "0":
                    return f"{self.one(above)} choose {self.one(below)}"
                return beside([self.one(above, _is_term(above)), "/", self.one(below, _is_factor(below))])
            case "msqrt":
                return self.root(_inside(list(element)))
            case "mroot":
                return _script(self.one(_members(element[1])), _RAISED, "") + self.root(_members(element[0]))
            case "mtable":
                return self.table(element)
            case "mrow":
                return bracketed(
                    _token(element[0]), self.row(_inside(list(element)[1:-1])), _token(element[-1])
                )
        return self.attached(element) if element.tag in _SCRIPTED else _token(element)
