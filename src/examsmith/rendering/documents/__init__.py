"""Whole documents: students' papers and their keys, for one worksheet or for a class."""

from collections.abc import Sequence

from examsmith.errors import unknown
from examsmith.model import Paper
from examsmith.rendering.documents.base import Document, Format, Kind
from examsmith.rendering.documents.formats import FORMATS, Pdf
from examsmith.rendering.documents.layout import Layout
from examsmith.rendering.documents.timing import estimated_minutes
from examsmith.workers import Job, Work, side_by_side

__all__ = [
    "FORMATS",
    "Document",
    "Layout",
    "draft",
    "estimated_minutes",
    "paper_pdf_jobs",
    "render_keys",
    "render_marking_key",
    "render_papers",
    "render_papers_and_keys",
]


def draft(kind: Kind, papers: Sequence[Paper], layout: Layout, format: str, name: str) -> Format:
    """A document to be rendered, and saved as NAME.FORMAT."""
    if format not in FORMATS:
        raise unknown("format", format, FORMATS)
    return FORMATS[format](kind, papers, layout, name)


def _render(*drafts: Format) -> list[Document]:
    works = [Work(one.jobs(), one.finished) for one in drafts]
    return list(side_by_side(works) if drafts[0].is_slow else map(Work.done, works))


def render_papers(papers: Sequence[Paper], layout: Layout, format: str, name: str = "papers") -> Document:
    """The students' file. Its template is never given a key, a seed or a trap."""
    return _render(draft("paper", papers, layout, format, name))[0]


def render_keys(papers: Sequence[Paper], layout: Layout, format: str, name: str = "keys") -> Document:
    """For each paper a table of answers, then worked solutions."""
    return _render(draft("key", papers, layout, format, name))[0]


def render_marking_key(
    papers: Sequence[Paper], layout: Layout, format: str, name: str = "marking-key"
) -> Document:
    """The answers alone, one row a paper."""
    return _render(draft("marking-key", papers, layout, format, name))[0]


def render_papers_and_keys(
    papers: Sequence[Paper], layout: Layout, format: str, names: tuple[str, str] = ("papers", "keys")
) -> list[Document]:
    return _render(
        draft("paper", papers, layout, format, names[0]), draft("key", papers, layout, format, names[1])
    )


def paper_pdf_jobs(papers: Sequence[Paper], layout: Layout) -> list[Job[bytes]]:
    """Each makes one paper's PDF."""
    return Pdf("paper", papers, layout, "papers").jobs(problems=1)
