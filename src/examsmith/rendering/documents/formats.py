"""How each format turns papers into a file."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from urllib.parse import quote

from msgspec import Struct

from examsmith.errors import InputError, quoted
from examsmith.model import Figure, Paper
from examsmith.model.precision import PRECISION_NOTE
from examsmith.rendering import problems
from examsmith.rendering.documents import templates, views
from examsmith.rendering.documents.layout import Layout
from examsmith.rendering.prose import escape_markdown, to_html, to_latex, to_markdown, to_typst
from examsmith.rendering.prose.latex import as_typed
from examsmith.rendering.prose.latex_characters import latex_can_print
from examsmith.rendering.prose.parsing import one_line
from examsmith.rendering.prose.writer import NO_FIGURES, Figures

# Typst keeps about 2 MB a problem for its last ten compilations, so a class is compiled in pieces.
_PROBLEMS_PER_PDF = 24


class Document(Struct, frozen=True):
    name: str
    content: bytes
    # Pictures that the document refers to, by their paths from its folder.
    pictures: dict[str, bytes] = {}
    # What the user should be told: a name that could not be printed, say.
    notes: tuple[str, ...] = ()

    def files(self, folder: Path) -> dict[Path, bytes]:
        return {
            folder / name: content for name, content in {self.name: self.content, **self.pictures}.items()
        }


class Format(ABC):
    """The making of one document. `kind` is "paper" or "key"."""

    suffix: str
    template_suffix: str

    def __init__(self, kind: str, layout: Layout, name: str) -> None:
        self.kind, self.layout, self.name = kind, layout, name
        self.pictures: dict[str, bytes] = {}
        self.notes: list[str] = []
        self.unprintable: set[str] = set()

    @abstractmethod
    def prose(self, markdown: str, figures: Figures = NO_FIGURES, *, inline: bool = False) -> str: ...

    @abstractmethod
    def plain(self, text: str) -> str: ...

    def render(self, papers: Sequence[Paper]) -> Document:
        content = self.content(papers)
        return Document(f"{self.name}.{self.suffix}", content, self.pictures, tuple(self.notes))

    def content(self, papers: Sequence[Paper]) -> bytes:
        encoded = bytearray()
        for piece in self.source(papers):
            encoded += piece.encode()
        return bytes(encoded)

    def source(self, papers: Sequence[Paper]) -> Iterator[str]:
        layout, for_students = self.layout, self.kind == "paper"
        parts = (part for paper in papers for problem in paper.problems for part in problem.parts)
        return templates.fill(
            f"{self.kind}.{self.template_suffix}.j2",
            layout.templates,
            title=self.plain(layout.title),
            title_text=one_line(layout.title),
            instructions=self.prose(layout.instructions),
            conventions=self.prose(PRECISION_NOTE, inline=True)
            if any(map(problems.wants_numbers, parts))
            else "",
            paper_size=layout.paper,
            duplex=layout.duplex and for_students,
            z_table=f"{self.prose(views.Z_NOTE)}\n\n{self.z_table()}"
            if layout.z_table and for_students
            else "",
            papers=map(self.paper_view, papers),
            **({} if for_students else {"seed": self.plain(layout.seed)}),
        )

    def z_table(self) -> str:
        heading, *rows = views.z_rows()
        lines = [heading, ["--:"] * len(heading), *([f"**{z}**", *values] for z, *values in rows)]
        return self.prose("\n".join(f"| {' | '.join(line)} |" for line in lines))

    def paper_view(self, paper: Paper) -> views.PaperView:
        name, id = ("" if text in self.unprintable else text for text in (paper.name, paper.id))
        view = views.question_view if self.kind == "paper" else views.solution_view
        shown = []
        for number, problem in enumerate(paper.problems, 1):
            try:
                shown.append(view(number, problem, self))
            except InputError as error:
                raise InputError(
                    f"problem {quoted(problem.id) if problem.id else number}: {error}"
                ) from error
        return views.PaperView(
            self.plain(_label(name, id)),
            self.plain(name),
            self.plain(id),
            views.points_of(*paper.problems),
            shown,
        )

    def leave_out(self, names: list[str], cause: str, remedy: str) -> None:
        """Label these students' papers by id alone, and say so."""
        self.unprintable = set(names)
        if names:
            listed = ", ".join(map(quoted, names[:5])) + (
                f" and {len(names) - 5} more" if len(names) > 5 else ""
            )
            self.notes.append(
                f"{cause} {listed}: each such paper shows its id and a line for the name. {remedy}"
            )


def _label(name: str, id: str) -> str:
    if not name:
        return id and f"Paper {id}"
    return f"{name} ({id})" if id and id != name else name


def _names(papers: Sequence[Paper]) -> list[str]:
    return list(dict.fromkeys(text for paper in papers for text in (paper.name, paper.id)))


class Html(Format):
    suffix = template_suffix = "html"

    def prose(self, markdown: str, figures: Figures = NO_FIGURES, *, inline: bool = False) -> str:
        return to_html(markdown, figures, inline=inline)

    def plain(self, text: str) -> str:
        return escape(one_line(text))


class Markdown(Format):
    suffix = template_suffix = "md"

    def prose(self, markdown: str, figures: Figures = NO_FIGURES, *, inline: bool = False) -> str:
        return to_markdown(markdown, figures, image=self.picture, inline=inline)

    def plain(self, text: str) -> str:
        return to_markdown(escape_markdown(text), inline=True)

    def picture(self, name: str, figure: Figure) -> str:
        from examsmith.rendering.figures import svg

        # By number, since a figure's own name may give its answer away.
        path = f"{self.name}-figures/{len(self.pictures) + 1}.svg"
        self.pictures[path] = svg(figure).encode()
        return quote(path)


class Docx(Markdown):
    suffix, template_suffix = "docx", "docx.md"

    def prose(self, markdown: str, figures: Figures = NO_FIGURES, *, inline: bool = False) -> str:
        return to_markdown(markdown, figures, image=self.picture, reader="pandoc", inline=inline)

    def picture(self, name: str, figure: Figure) -> str:
        from examsmith.rendering.figures import png

        path = f"{len(self.pictures) + 1}.png"
        self.pictures[path] = png(figure)
        return path

    def content(self, papers: Sequence[Paper]) -> bytes:
        from examsmith.rendering.documents.docx import convert, find_pandoc

        pandoc = find_pandoc()
        headers = [one_line(_label(paper.name, paper.id)) for paper in papers]
        content = convert(pandoc, super().content(papers), self.pictures, headers, self.layout)
        self.pictures = {}
        return content


class Latex(Format):
    suffix = template_suffix = "tex"

    def prose(self, markdown: str, figures: Figures = NO_FIGURES, *, inline: bool = False) -> str:
        return to_latex(markdown, figures, inline=inline)

    def plain(self, text: str) -> str:
        return as_typed(one_line(text))

    def content(self, papers: Sequence[Paper]) -> bytes:
        foreign = [name for name in _names(papers) if not latex_can_print(one_line(name))]
        self.leave_out(foreign, "pdfLaTeX cannot print", "The PDF format can.")
        content = super().content(papers)
        if codes := re.findall(rb"\\nofont\{([0-9A-F]+)\}", content):
            characters = "".join(chr(int(code, 16)) for code in dict.fromkeys(codes))
            self.notes.append(
                f"pdfLaTeX cannot print {quoted(characters)}, so the .tex shows code points instead."
            )
        return content


class Pdf(Format):
    suffix, template_suffix = "pdf", "typ"

    def prose(self, markdown: str, figures: Figures = NO_FIGURES, *, inline: bool = False) -> str:
        return to_typst(markdown, figures, inline=inline)

    def plain(self, text: str) -> str:
        from examsmith.rendering.pdf import typst_text

        return text and typst_text(text)

    def z_table(self) -> str:
        (_, *decimals), *rows = views.z_rows()
        digit, gap = "#hide[0]", "\u00a0" * 4
        heading = f"{digit}#box(width: 0.78em)[$z$]" + "".join(
            f"{gap}{digit}{decimal}{digit}" for decimal in decimals
        )
        return f"#lined([{heading}], " + ", ".join(f'"{gap.join(row)}"' for row in rows) + ")"

    def content(self, papers: Sequence[Paper]) -> bytes:
        from examsmith.rendering import pdf

        if foreign := pdf.unprintable(_names(papers)):
            self.leave_out(foreign, "No font on this machine can print", pdf.font_advice("".join(foreign)))
        size = max(1, _PROBLEMS_PER_PDF // max([1, *(len(paper.problems) for paper in papers)]))
        sources = ("".join(self.source(papers[at : at + size])) for at in range(0, len(papers) or 1, size))
        duplex = self.layout.duplex and self.kind == "paper"
        return pdf.compile_pdf(sources, self.layout.templates, duplex=duplex, tagged=len(papers) == 1)


FORMATS: dict[str, type[Format]] = {kind.suffix: kind for kind in (Markdown, Latex, Pdf, Html, Docx)}
