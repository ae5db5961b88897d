"""Prose as Markdown that GitHub and pandoc both show rightly."""

import re

from examsmith.rendering.math.reading import checked_tex
from examsmith.rendering.prose.parsing import CLOSE, FIGURE, INLINE, NUMBER, OPEN, Alignment, Node
from examsmith.rendering.prose.writer import Writer, hanging, markers

_SPECIAL = re.compile(r"[\\`*_\[\]<>|~^@#{}$]|&(?=#?\w+;)|-(?=-)")
_OPENS_A_BLOCK = re.compile(
    rf"^(?:(\(?(?:{OPEN}{NUMBER}\d+{CLOSE}|\d+|[A-Za-z]|[IVXivx]+))(?=[.)](?: |$))|(?=[-+=:%]))", re.M
)
_FORMULA = f"{OPEN}{INLINE}\\d+{CLOSE}"
# GitHub sees a formula only after a space or a bracket, and neither reader sees one before a digit.
_GLUED_FORMULA = re.compile(rf"(?<=[^\s(*]){_FORMULA}|{_FORMULA}(?=[\w{OPEN}])")
_DOLLAR = re.compile(r"(`+).*?\1|\\\\|(\\\$)")
_AMOUNT = re.compile(r"(-?)(\\\$)?(\d[\d.]*(?:\{,\}[\d.]+)*)(\\%)?")
# GitHub reads a formula as Markdown first, which would eat a backslash before punctuation, and take
# stars, tildes and bars for its own. Each has a spelling that it leaves alone.
_SPELLINGS = {
    "\\,": "\\ ",
    "\\;": "\\ ",
    "\\:": "\\ ",
    "\\!": "",
    "\\{": "\\lbrace ",
    "\\}": "\\rbrace ",
    "\\|": "\\Vert ",
    "\\%": "％",
    "\\$": "＄",
    "\\&": "＆",
    "\\#": "＃",
    "\\_": "＿",
    "\\operatorname*": "\\mathrm",
    "\\operatorname": "\\mathrm",
    "*": "\\ast ",
    "~": "\\ ",
    "|": "\\vert ",
    "<": " < ",
    ">": " > ",
    "](": "] (",
    "_": " _ ",
}
_RESPELT = re.compile(
    r"\\\\(?:\[[\d.]+[a-z]{2}\])?|\\[,;:!{}|%$&#_]|\\operatorname\*?|[*~|<>]|\]\(|_(?<![A-Za-z0-9]_)"
)
_ROW_END = re.compile(r"\\\\ *(?=([-+] |[=>]|\d+[.)] )?)")
_WORDS = re.compile(r"(\\text\w*\{[^{}]*\})")


def _respell(found: re.Match[str]) -> str:
    return _SPELLINGS.get(found[0], "\\\\")


def _respell_in_words(found: re.Match[str]) -> str:
    spelling = _respell(found)
    return " " if found[0] in ("\\,", "\\;", "\\:", "~") else found[0] if "\\" in spelling else spelling


class PandocWriter(Writer):
    """For pandoc alone, on the way to DOCX: formulas stay as they were written."""

    emphasis = ("*", "*")
    strong = ("**", "**")
    line_break = "\\\n"
    rule = "* * *"

    def text(self, text: str) -> str:
        return _SPECIAL.sub(r"\\\g<0>", text)

    def spans(self, node: Node) -> str:
        text = super().spans(node)
        return _GLUED_FORMULA.sub(r"<span>\g<0></span>", text) if node.type == "inline" else text

    def paragraph(self, runs: list[tuple[str, bool]]) -> str:
        return self.join([_OPENS_A_BLOCK.sub(r"\1\\", text) for text, _ in runs])

    def math(self, tex: str, display: bool) -> str:
        return self.delimited(checked_tex(tex, display), display)

    def delimited(self, tex: str, display: bool) -> str:
        # No space may stand before the closing sign, not even that of a control space.
        tex = (tex + "{}" if tex.endswith("\\ ") else tex).strip()
        if "\n" in tex:
            return f"$$\n{tex}\n$$"
        return "" if not tex else f"$${tex}$$" if display else f"${tex}$"

    def code_text(self, text: str) -> str:
        return text

    def code_span(self, code: str) -> str:
        ticks = "`" * (1 + max(map(len, re.findall("`+", code)), default=0))
        return f"{ticks} {code} {ticks}" if "`" in code else f"`{code}`"

    def code_block(self, code: str) -> str:
        fence = "`" * (1 + max(map(len, re.findall("``+", code)), default=2))
        return f"{fence}text\n{code}\n{fence}"

    def listing(self, items: list[str], start: int | None) -> str:
        between = "\n\n" if any("\n" in item for item in items) else "\n"
        return between.join(map(hanging, markers(len(items), start, "-"), items))

    def quotation(self, body: str) -> str:
        return "\n".join(f"> {line}".rstrip() for line in body.split("\n"))

    def table(self, rows: list[list[str]], alignments: list[Alignment]) -> str:
        rules = [{"left": ":--", "center": ":-:", "right": "--:"}[to] for to in alignments]
        lines = ([re.sub(r"(?<!\\)\|", r"\\|", cell) for cell in row] for row in [rows[0], rules, *rows[1:]])
        return "\n".join(f"| {' | '.join(line)} |" for line in lines)


class MarkdownWriter(PandocWriter):
    def spans(self, node: Node) -> str:
        text = super().spans(node)
        if node.type != "inline" or (
            text.count("$") < 2 and not re.search(f"{OPEN}[^{NUMBER}{FIGURE}]", text)
        ):
            return text
        # A backslash does not stop GitHub from pairing this dollar sign with another; a span does.
        return _DOLLAR.sub(lambda found: f"<span>{found[2]}</span>" if found[2] else found[0], text)

    def math(self, tex: str, display: bool) -> str:
        tex = checked_tex(tex, display)
        if not display and (amount := _AMOUNT.fullmatch(tex)) and (amount[2] or amount[4]):
            sign, dollar, digits, percent = amount.groups()
            dollar = "<span>\\$</span>" if dollar else ""
            return ("−" if sign else "") + dollar + digits.replace("{,}", ",") + ("%" if percent else "")
        if _RESPELT.search(tex):
            pieces = enumerate(_WORDS.split(tex))
            tex = "".join(
                _RESPELT.sub(_respell_in_words if at % 2 else _respell, text) for at, text in pieces
            )
            tex = tex.replace("  ", " ")
            if display:
                # GitHub keeps a row's closing \\ only at the end of a line. A sign would then start a list.
                tex = _ROW_END.sub(lambda found: "\\\\\n" + ("{}" if found[1] else ""), tex)
        return self.delimited(tex, display)
