"""What an instructor adds to a paper, and how it falls on the page."""

import io
import re
import shutil

import pytest
from msgspec.structs import replace
from PIL import Image
from pypdf import PdfReader
from support import sample_papers as samples
from support.documents import docx_members, office_pdf, pdf_pages, pdflatex, shown_text, words_at

import examsmith
from examsmith.model import Option, Paper, Picture
from examsmith.rendering.documents import (
    FORMATS,
    Layout,
    estimated_minutes,
    paper_pdf_jobs,
    render_keys,
    render_marking_key,
    render_papers,
)
from examsmith.rendering.documents.templates import DOCUMENTS
from examsmith.worksheets.plan import CORE


def picture():
    file = io.BytesIO()
    Image.new("RGB", (900, 300), "teal").save(file, "jpeg")
    return Picture("jpeg", 900, 300, file.getvalue())


SHORT = samples.problem("short", "A short statement.")
SELECT_ALL = replace(
    SHORT.parts[1],
    prompt="Which faults?",
    select_all=True,
    value=None,
    shown="A, C",
    options=tuple(Option(label, f"Fault {label}", label, label != "B", None) for label in "ABC"),
)
OWN = replace(
    SHORT,
    id="own",
    statement="![Residuals](picture:r)",
    pictures={"r": picture()},
    parts=(SELECT_ALL, SHORT.parts[2]),
    tables=("t",),
)
PAIRED = replace(
    SHORT, id="paired", statement="|Left|y|\n|-|-|\n|1|2|\n\n![Scree](figure:scree)\n\nAfterwards."
)
MIDTERM = Layout(
    "Midterm", cover="No notes.", appendix="Formula sheet.", minutes=110, page_breaks=frozenset({"own"})
)
CLASS = [
    Paper("00417", "Ada Pell", (SHORT, OWN, PAIRED), section="Tuesday", version="Q"),
    Paper("00418", "Bo Li", (SHORT, OWN, PAIRED), large_print=True),
]


@pytest.fixture(params=FORMATS)
def format(request, program):
    if request.param == "docx":
        program("pandoc")
    return request.param


@pytest.mark.parametrize("format", ["pdf", "tex", "docx"])
def test_a_midterm_falls_on_its_pages(format, tmp_path, program):
    document = render_papers(CLASS, MIDTERM, format)
    printers = {"tex": lambda *how: pdflatex(*how)[0], "docx": office_pdf}
    content = printers[format](document, tmp_path, program) if format in printers else document.content
    pages = pdf_pages(content)
    cover, first, second = pages[:3]
    for shown in ("Ada Pell", "00417", "Tuesday", "No notes.", "1 hour 50 minutes", "Score", "Total 9"):
        assert shown in cover
    assert "Problem 1." not in cover and "Problem 1." in first and "Problem 2." not in first
    assert "Select all that apply" in second and PdfReader(io.BytesIO(content)).pages[2].images
    assert all("Version" not in page for page in pages)
    hers = [page for page in pages if "Ada Pell" in page]
    assert "Formula sheet." in " ".join(hers[-2:]) and "12.7062" in hers[-1]

    def words(page_with):
        return words_at(content, program, next(n for n, page in enumerate(pages, 1) if page_with(page)))

    paired = words(lambda page: "Afterwards." in page)
    # The table is in the left half, and the figure reaches well below it.
    assert paired["Left"].left < 200 and paired["Afterwards."].bottom - paired["Left"].bottom < 130
    usual, large = (words(lambda page, name=name: name in page)["notes."] for name in ("Ada", "Bo Li"))
    assert large.width > 1.5 * usual.width


@pytest.mark.parametrize("format", ["md", "html"])
def test_a_midterm_is_whole_where_there_are_no_pages(format, tmp_path, program):
    document = render_papers(CLASS, MIDTERM, format)
    shown = shown_text(document, tmp_path, program)
    for text in ("No notes.", "Formula sheet.", "Select all that apply", "12.7062", "1 hour 50 minutes"):
        assert shown.count(text) == 2
    if format == "md":
        assert list(document.pictures.values()).count(OWN.pictures["r"].data) == 1
    else:
        assert document.content.count(b'<img src="data:image/jpeg') == 2


def test_a_key_has_the_version_the_time_and_every_right_option():
    key = render_keys(CLASS[:1], Layout("Midterm"), "md").content.decode()
    assert "Tuesday · Version Q" in key and "| 2(a) | **A, C** |" in key and "rubric point" in key
    assert f"Estimated time: {estimated_minutes(CLASS[0])} minutes" in key
    assert estimated_minutes(Paper("", "", (SHORT,) * 10)) > 5 * estimated_minutes(Paper("", "", (SHORT,)))


def test_a_marker_gets_one_row_a_student(format, tmp_path, program):
    papers = [*CLASS, Paper("9", samples.HOSTILE_NAME[:14], (SHORT, OWN, PAIRED))]
    shown = shown_text(render_marking_key(papers, MIDTERM, format), tmp_path, program).replace(" ", "")
    assert "Paper1(a)1(b)2(a)3(a)3(b)" in shown
    assert "BoLi(00418)0.8317BAC0.8317B" in shown and "Sam#1$5{x}(9)0.8317" in shown


def test_a_wide_marking_key_goes_on_in_a_second_grid():
    key = render_marking_key([Paper("1", "", (SHORT,) * 12)], MIDTERM, "md").content.decode()
    assert key.count("| Paper 1 |") == 2 and key.count("0.8317") == 12


def test_a_compact_quiz_on_the_core_is_one_sheet_a_student():
    drawn = zip(*(examsmith.generate_many(family, 12, seed=1) for family in CORE), strict=True)
    papers = [
        Paper(str(n), f"Student {n}", tuple(replace(problem, id=problem.family) for problem in problems))
        for n, problems in enumerate(drawn)
    ]
    layout = Layout("Quiz", "Give four decimals.", spacing="compact", duplex=True)
    pages = pdf_pages(render_papers(papers, layout, "pdf").content)
    assert len(pages) == 24 and all("0.9750" in page for page in pages[1::2])


def test_room_to_work_gives_way_before_a_part_leaves_its_data():
    statement = "![Scree](figure:scree)\n\nThe data."
    parts = tuple(replace(SHORT.parts[0], name=f"p{n}") for n in range(7))
    paper = Paper("", "", (SHORT, replace(SHORT, statement=statement, parts=parts)))
    last = pdf_pages(render_papers([paper], Layout("Quiz"), "pdf").content)[-1]
    assert "The data." in last and last.count("Answer:") == 7


@pytest.mark.parametrize(
    ("settings", "printed"),
    [
        ({}, ["t"]),
        ({"z_table": True}, ["normal", "t"]),
        ({"z_table": False}, []),
        ({"tables": ("f",)}, ["t", "f"]),
    ],
)
def test_every_paper_has_the_tables_that_any_needs(settings, printed):
    papers = [Paper("1", "", (SHORT,)), Paper("2", "", (OWN,))]
    text = render_papers(papers, Layout("Quiz", **settings), "md").content.decode()
    entries = {"normal": "| 0.9750 |", "t": "| 12.7062 |", "f": "| 161.45 |"}
    assert {name: text.count(entry) for name, entry in entries.items()} == {
        n: 2 * (n in printed) for n in entries
    }


def test_each_paper_can_be_a_pdf_of_its_own():
    covers = [pdf_pages(job(), 1)[0] for job in paper_pdf_jobs(CLASS, MIDTERM)]
    assert [("Ada" in cover, "Bo Li" in cover) for cover in covers] == [(True, False), (False, True)]


def test_a_template_of_ones_own_still_works_and_is_told_what_it_leaves_out(tmp_path):
    template = """<% for paper in papers %>
= << title >> << paper.label >>
<% for problem in paper.problems %><< problem.statement >>
<% for part in problem.parts %><< part.label >> << part.prompt >> << part.room >><% endfor %>
<% endfor %><< z_table >><% endfor %>"""
    shutil.copy(DOCUMENTS / "prose.typ.j2", tmp_path)
    (tmp_path / "paper.typ.j2").write_text(f'<% include "prose.typ.j2" %>\n{template}', encoding="utf-8")
    document = render_papers(CLASS[:1], replace(MIDTERM, templates=tmp_path, z_table=True), "pdf")
    assert re.search("Ada Pell.*Afterwards.*0.9750", " ".join(pdf_pages(document.content)))
    assert document.notes == (
        "Your template paper.typ.j2 leaves out 'cover', 'appendix', 'new_page', 'tables'.",
    )


def test_a_class_shares_one_copy_of_a_picture_in_word(program):
    program("pandoc")
    content = render_papers([replace(CLASS[0], problems=(OWN,))] * 3, Layout("Quiz"), "docx").content
    assert docx_members(content)["word/_rels/document.xml.rels"].count(b".jpg") == 1


def test_a_paper_for_a_bubble_sheet_has_its_key_letter_and_each_parts_row():
    text = render_papers(CLASS, Layout("Quiz", key_letters={"00418": "k"}), "md").content.decode()
    hers, his = text.split("Bo Li")
    assert "ubble" not in hers and his.count("Fill in key version k") == 1
    assert re.findall(r"Bubble row (\d+)", his) == list("12345678")


@pytest.mark.parametrize("cell", ["Model A", "WW MM WW", "word " * 40, r"\(\dfrac{111}{222}\)", "12,000.5"])
def test_no_cell_runs_into_the_row_below(cell, program):
    table = f"|h|g|\n|-|-|\n|{cell} Upper|1|\n|Lower|2|"
    paper = Paper("", "", (replace(SHORT, statement=table, parts=()),))
    words = words_at(render_papers([paper], Layout("Quiz"), "pdf").content, program, 1)
    assert words["Lower"].bottom - max(words[word].bottom for word in ("Upper", "222") if word in words) > 10


def test_on_a_full_snug_page_an_answer_line_is_clear_of_the_next_part(program):
    filler = replace(SHORT, statement="\n\n".join(["A line."] * 22))
    content = render_papers([Paper("", "", (filler,))], Layout("Quiz", spacing="snug"), "pdf").content
    words = words_at(content, program, 1)
    assert words["Pick"].bottom - words["Answer:"].bottom > 14


def test_a_whole_answers_accepted_range_keeps_its_decimals():
    part = replace(SHORT.parts[0], value=261.0, shown="261", accept=(260.739, 261.261), exact_tex="")
    key = render_keys([Paper("", "", (replace(SHORT, parts=(part,)),))], Layout("Quiz"), "md")
    assert "| 260.7390 to 261.2610 |" in key.content.decode()
