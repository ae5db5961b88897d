"""Parsing prose.

Formulas, figures and numbers are lifted out first and leave numbered gaps. That keeps Markdown's rules
out of the formulas, and gives the variants of a problem one shape, which is parsed and written once.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from operator import itemgetter
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

Node = SyntaxTreeNode
# Pieces of text, and between them the kind of what was lifted there, or else what has to stay.
Outline = tuple[str, ...]

# A gap is OPEN, a letter for its kind, its index and CLOSE. Unicode reserves both for a program's own use.
OPEN, CLOSE = "\ufdd0", "\ufdd1"
NUMBER, INLINE, DISPLAY, FIGURE, CODE = "nidfc"
GAP = re.compile(f"{OPEN}(.)(\\d+){CLOSE}")
_BLOCK_GAP = re.compile(f"({OPEN}[{DISPLAY}{FIGURE}]\\d+{CLOSE})")

_SAME_PARAGRAPH = r"\n(?![ \t]*\n)"
# The first character comes first, so that the search skips quickly over plain words.
_LIFTED = re.compile(
    rf"""
    ([\\!&\n0-9] (?:
      (?<=[0-9]) [0-9]*+(?:[.,][0-9]++)*+
    | (?<=\\) \( (?:[^\\`\n]++|\\[^()]|{_SAME_PARAGRAPH})++ \\\)
    | (?<=\\) \[ (?:[^\\`\n]++|\\[^\[\]]|{_SAME_PARAGRAPH})++ \\\]
    | (?<=!) \[ (?:(?!!\[)[^\n]|{_SAME_PARAGRAPH})*? \]\((?:figure|picture):[^\s()]+\)
    | (?<=\\) [\\!] | (?<=&) \#?\w+;                    # escapes and entities stay
    | (?<=\n) (?:[ \t>*+-]*+[0-9]{{1,9}}[.)](?=\s))++   # and so do the numbers of a list
    ))""",
    re.VERBOSE,
)
_BEFORE_BOLD = re.compile(r"\n\n(?=\*\*\w)")
_HEADED_LIST = re.compile(r"(\*\*\w+\.\*\*)\n((?:\n- \*\w.*)+)")
_opening = itemgetter(slice(2))
_KINDS = {"\\(": INLINE, "\\[": DISPLAY, "![": FIGURE} | {
    first + second: NUMBER for first in "0123456789" for second in ("", *"0123456789.,")
}
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef\ufffe\uffff]")

Alignment = Literal["left", "center", "right"]
_ALIGNMENTS: dict[object, Alignment] = {"text-align:center": "center", "text-align:right": "right"}


def printable(text: str) -> str:
    """Without the control characters that would break a document or steer a terminal."""
    # The test is several times quicker than the search.
    return text if text.replace("\n", " ").isprintable() else _UNPRINTABLE.sub("", text)


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def steps(markdown: str) -> list[str]:
    """The prose cut before each paragraph that opens in bold. Each piece parses as it does in the whole."""
    if "\n\n**" not in markdown or "```" in markdown or "~~~" in markdown:
        return [markdown]
    return _BEFORE_BOLD.split(markdown.lstrip("\n"))


def bullets(markdown: str) -> list[str]:
    """If it is a bold word over one-line items that open in italics: that word, then each item."""
    found = _HEADED_LIST.fullmatch(markdown)
    return [found[1], *found[2].split("\n- ")[1:]] if found else []


def lift(markdown: str) -> tuple[Outline, list[str]]:
    pieces = _LIFTED.split("\n" + printable(markdown))
    lifted = pieces[1::2]
    pieces[1::2] = map(_KINDS.get, map(_opening, lifted), lifted)
    return tuple(pieces), lifted


def shape_of(outline: Outline) -> str:
    """Markdown with a gap for each thing that was lifted."""
    return "".join(
        f"{OPEN}{piece}{at // 2}{CLOSE}" if at % 2 and piece.isalpha() else piece
        for at, piece in enumerate(outline)
    )


@cache
def _parser() -> MarkdownIt:
    text_only = ["link", "image", "autolink", "reference", "html_block", "html_inline"]
    return MarkdownIt("commonmark").enable("table").disable(text_only)


@lru_cache(maxsize=64)
def parse(outline: Outline) -> Node:
    return Node(_parser().parse(shape_of(outline)))


def as_code(text: str) -> str:
    """Text in which every gap is to be filled with what was typed."""
    return GAP.sub(f"{OPEN}{CODE}\\2{CLOSE}", text)


def as_inline(text: str) -> str:
    """Text in which displayed formulas run in the line, as they must in a heading or a cell."""
    return text.replace(OPEN + DISPLAY, OPEN + INLINE)


def runs(paragraph: str) -> Iterator[tuple[str, bool]]:
    """A paragraph's text, cut around displays and figures, and for each piece whether it is one."""
    for at, piece in enumerate(_BLOCK_GAP.split(paragraph)):
        if piece := piece.strip(" \n"):
            yield piece, at % 2 == 1


def figure_reference(lifted: str) -> tuple[str, str]:
    """The name and alt text in `![alt](figure:NAME)` or `![alt](picture:NAME)`."""
    alt, _, address = lifted[2:-1].rpartition("](")
    return address.partition(":")[2], alt


def shows_image(markdown: str) -> bool:
    return "](figure:" in markdown or "](picture:" in markdown


def cells(table: Node) -> tuple[list[list[Node]], list[Alignment]]:
    """A table's rows, the heading first, and each column's alignment."""
    rows = [row.children for section in table.children for row in section.children]
    return rows, [_ALIGNMENTS.get(cell.attrs.get("style"), "left") for cell in rows[0]]


def list_start(node: Node) -> int | None:
    """The first number of a numbered list; None for bullets."""
    return int(node.attrs.get("start", 1)) if node.type == "ordered_list" else None
