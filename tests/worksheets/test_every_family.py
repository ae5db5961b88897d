"""Every family at every difficulty goes through the real programs."""

import re

import pytest
from support.documents import pandoc_html, pdf_pages, pdflatex

from examsmith.engine import Catalogue, Request, draw
from examsmith.model import DIFFICULTIES, Paper
from examsmith.rendering.documents import Layout, render_keys, render_papers
from examsmith.rendering.problems import key_prose, question_prose
from examsmith.rendering.prose import to_text

LAYOUT = Layout("Everything", z_table=True, seed="1")
BOTH = pytest.mark.parametrize("render", [render_papers, render_keys])


@pytest.fixture(scope="module")
def paper():
    requests = (
        Request(family, level, explain=True) for family in Catalogue().families() for level in DIFFICULTIES
    )
    return Paper("", "", tuple(draw(request, "1") for request in requests))


@BOTH
def test_pdflatex(paper, render, tmp_path, program):
    document = render([paper], LAYOUT, "tex")
    _, log = pdflatex(document, tmp_path, program)
    assert document.notes == ()
    assert "Missing character" not in log
    assert [
        float(excess) for excess in re.findall(r"Overfull \\hbox \(([\d.]+)pt", log) if float(excess) > 20
    ] == []


@BOTH
def test_pandoc(paper, render, program):
    page = pandoc_html(render([paper], LAYOUT, "md"), program)
    assert sum(heading.text_content().startswith("Problem") for heading in page.iter("h2")) == len(
        paper.problems
    )
    assert "\\" not in "".join(page.xpath("//text()[not(ancestor::annotation)]"))


@BOTH
def test_typst(paper, render):
    assert "Page 1 of" in pdf_pages(render([paper], LAYOUT, "pdf").content, 1)[0]


def test_plain_text_has_no_latex(paper):
    for problem in paper.problems:
        assert "\\" not in to_text(question_prose(problem) + "\n\n" + key_prose(problem), problem.figures)
