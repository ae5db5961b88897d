"""Prose as LaTeX. The environments that it uses are defined in the documents' preamble."""

import re

from examsmith.rendering.math.reading import checked_tex, may_overflow
from examsmith.rendering.prose.latex_characters import latex_formula, latex_text
from examsmith.rendering.prose.parsing import DISPLAY, OPEN, Alignment
from examsmith.rendering.prose.writer import Writer, curled

_LIGATURE = re.compile(r"(?<=-)(?=-)|(?<=,)(?=,)")
# A line that is all bold heads what follows.
_LEAD_IN = re.compile(r"\\textbf\{[^{}]*\}")
# A column with a cell longer than this wraps.
_WIDE_CELL = 45


def as_typed(text: str) -> str:
    """Plain text, such as a name, with straight quotation marks and no ligatures made of its hyphens."""
    return _LIGATURE.sub("{}", re.sub(r"(?<!\\)'", r"\\textquotesingle{}", latex_text(text)))


def _environment(name: str, body: str, arguments: str = "") -> str:
    return f"\\begin{{{name}}}{arguments}\n{body}\n\\end{{{name}}}"


class LatexWriter(Writer):
    emphasis = ("\\emph{", "}")
    strong = ("\\textbf{", "}")
    line_break = "\\leavevmode\\newline\n"
    rule = "\\noindent\\hrulefill"

    def join(self, blocks: list[str]) -> str:
        # A blank line before a display would add an empty line to the page.
        return "\n\n".join(blocks).replace(f"\n\n{OPEN}{DISPLAY}", f"\n{OPEN}{DISPLAY}")

    def paragraph(self, runs: list[tuple[str, bool]]) -> str:
        text = "\n".join(text for text, _ in runs)
        return text + "\\par\\nopagebreak" if _LEAD_IN.fullmatch(text) else text

    def text(self, text: str) -> str:
        return latex_text(curled(text))

    def math(self, tex: str, display: bool) -> str:
        formula = latex_formula(checked_tex(tex, display))
        if not display:
            return f"\\({formula}\\)"
        return f"\\[ \\fitted{{{formula}}} \\]" if may_overflow(tex) else f"\\[ {formula} \\]"

    def code_text(self, text: str) -> str:
        return as_typed(text).replace("{[}", "[").replace("{]}", "]")

    def code_span(self, code: str) -> str:
        return f"\\texttt{{{code}}}"

    def code_block(self, code: str) -> str:
        return _environment("printout", code)

    def listing(self, items: list[str], start: int | None) -> str:
        lines = [f"\\item {item}" for item in items]
        if start is None:
            return _environment("bullets", "\n".join(lines))
        return _environment("steps", "\n".join(lines), "" if start == 1 else f"[{start}]")

    def quotation(self, body: str) -> str:
        return _environment("quote", body)

    def table(self, rows: list[list[str]], alignments: list[Alignment]) -> str:
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        wrapped = [width > _WIDE_CELL for width in widths] if sum(widths) > 2 * _WIDE_CELL else []
        columns = "".join(
            f"p{{{0.6 / sum(wrapped):.2f}\\linewidth}}" if wrapped and wrapped[at] else alignment[0]
            for at, alignment in enumerate(alignments)
        )
        head, *body = (re.sub(r"^\*", "{*}", " & ".join(row)) + " \\\\" for row in rows)
        return _environment("datatable", "\n".join([head, "\\midrule", *body]), f"{{{columns}}}")
