"""Whole documents: students' papers and their keys, for one worksheet or for a class."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from examsmith.errors import unknown
from examsmith.model import Paper
from examsmith.rendering.documents.base import Document, Format, Kind
from examsmith.rendering.documents.formats import FORMATS, Pdf
from examsmith.rendering.documents.layout import Layout
from examsmith.rendering.documents.timing import estimated_minutes
from examsmith.workers import Job, under_way

__all__ = [
    "FORMATS",
    "Document",
    "Layout",
    "draft",
    "estimated_minutes",
    "paper_pdf_jobs",
    "render_all",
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


def render_all(drafts: Sequence[Format], *, share_out: bool = True) -> Iterator[Document]:
    """The documents in order. With `share_out`, the pieces of all are made side by side."""
    jobs = [one.jobs() for one in drafts]
    if not share_out:
        yield from (one.finished(job() for job in own) for one, own in zip(drafts, jobs, strict=True))
        return
    with under_way(list(chain(*jobs))) as results:
        yield from (one.finished(islice(results, len(own))) for one, own in zip(drafts, jobs, strict=True))


def _render(*drafts: Format) -> list[Document]:
    return list(render_all(drafts, share_out=drafts[0].is_slow))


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
