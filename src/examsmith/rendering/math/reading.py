"""Checking a LaTeX formula and reading it as MathML."""

import re
from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring

import math_core

from examsmith.errors import InputError

MAX_FORMULA_LENGTH = 5000
_MAX_DEPTH = 100

_CONVERTER = math_core.LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)
# The converter refuses every command that it does not know, \input among them. These it knows,
# but they could smuggle another past it, or reach outside the formula.
_NOT_MATHEMATICS = re.compile(
    r"\^\^|\\(?:[gex]?def|let|futurelet|global|(?:re)?newcommand|providecommand|DeclareMathOperator"
    r"|csname|href|url|verb|label|(?:eq)?ref|tag|(?:text)?color)(?![a-zA-Z])"
)
_ONES = bytes.maketrans(b"0123456789", b"1" * 10)
_BARE_SIGN = re.compile(r"(\\.)|([%$#])")
_PAGE_ENVIRONMENT = re.compile(r"\\(begin|end)\{(align|gather|equation)\*?\}")
_NESTED_ENVIRONMENT = {"align": "aligned", "gather": "gathered", "equation": "gathered"}
_GROUPED_DIGITS = re.compile(r'</mn><mo[^>]*rspace="0">,</mo><mn>(?=\d{3}(?!\d))')
# XML has neither entity, and few fonts have the selector that follows a calligraphic letter.
_RESPELT = {"&ApplyFunction;": "\u2061", "&nbsp;": "\u00a0", "\ufe00": "", "\ufe01": ""}


def _refusal(source: str, cause: str) -> InputError:
    typed = "".join(filter(str.isprintable, " ".join(source[:81].split())))
    return InputError(f"cannot typeset the formula \\({typed[:80]}{'…' * (len(source) > 80)}\\): {cause}")


def _cleaned(source: str) -> str:
    tex = " ".join(source.split())
    if len(tex) > MAX_FORMULA_LENGTH:
        raise _refusal(source, f"it is longer than {MAX_FORMULA_LENGTH} characters")
    if not tex.isprintable():
        tex = "".join(filter(str.isprintable, tex))
    if tex.endswith("\\") and (len(tex) - len(tex.rstrip("\\"))) % 2:
        tex = tex[:-1]
    if found := _NOT_MATHEMATICS.search(tex):
        raise _refusal(source, f"{found[0]} is not allowed in a formula")
    if "%" in tex or "$" in tex or "#" in tex:
        tex = _BARE_SIGN.sub(lambda sign: sign[1] or "\\" + sign[2], tex)
    if "\\begin" in tex:
        tex = _PAGE_ENVIRONMENT.sub(lambda found: f"\\{found[1]}{{{_NESTED_ENVIRONMENT[found[2]]}}}", tex)
    return tex


@lru_cache(maxsize=4096)
def _read(source: str, display: bool) -> str:
    try:
        return _CONVERTER.convert_with_local_state(_cleaned(source), displaystyle=display)
    except math_core.LatexError as error:
        raise _refusal(source, str(error).partition(": ")[2] or str(error)) from error


def checked_tex(source: str, display: bool = False) -> str:
    """The formula on one line, with a bare % or $ escaped, once it is known to be only mathematics."""
    try:
        # Variants differ in their digits alone, so one check serves them all.
        if _is_clean(source.encode().translate(_ONES), display):
            return source
    except InputError:
        _read(source, display)
    return _cleaned(source)


@lru_cache(maxsize=4096)
def _is_clean(encoded: bytes, display: bool) -> bool:
    _read(source := encoded.decode(), display)
    return _cleaned(source) == source


def mathml(source: str, display: bool = False) -> str:
    markup = _read(source, display)
    for old, new in _RESPELT.items():
        markup = markup.replace(old, new)
    # 3{,}900 is one number.
    return _GROUPED_DIGITS.sub(",", markup) if "{,}" in source else markup


def may_overflow(tex: str) -> bool:
    """Whether a displayed formula is long enough that it might be wider than the page."""
    return len(re.sub(r"\\[a-zA-Z]+", "x", tex).translate(str.maketrans("", "", "{}^_ "))) > 50


def tree(markup: str) -> Element:
    root = fromstring(markup)
    level = [root]
    for _ in range(_MAX_DEPTH):
        if not (level := [child for element in level for child in element]):
            return root
    raise InputError(f"a formula is nested more than {_MAX_DEPTH} deep")


def text_of(element: Element) -> str:
    return "".join(element.itertext())


def is_fenced(row: Element) -> bool:
    r"""Whether this row is what \left and \right, or a matrix's brackets, make."""
    return len(row) > 1 and all(
        end.tag == "mo" and end.get("stretchy") != "false" and "minsize" not in end.attrib
        and text_of(end) in tuple("()[]{}|‖⟨⟩⌊⌋⌈⌉\u2063")
        for end in (row[0], row[-1])
    )  # fmt: skip


# The accent as MathML has it: its name in Typst, and the combining character for plain text.
ACCENTS = {
    "ˆ": ("hat", "\u0302"),
    "\u0302": ("hat", "\u0302"),
    "¯": ("macron", "\u0304"),
    "\u0332": ("overline", "\u0305"),
    "‾": ("overline", "\u0305"),
    "˜": ("tilde", "\u0303"),
    "~": ("tilde", "\u0303"),
    "\u0303": ("tilde", "\u0303"),
    "˙": ("dot", "\u0307"),
    "¨": ("dot.double", "\u0308"),
    "→": ("arrow", "\u20d7"),
    "\u20d7": ("arrow", "\u20d7"),
    "ˇ": ("caron", "\u030c"),
    "˘": ("breve", "\u0306"),
    "⏞": ("overbrace", ""),
}
