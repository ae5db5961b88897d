"""Assessing without writing, the queue, setting overrides, and the summary."""

from pathlib import Path

import pytest
from support.documents import pdf_pages
from support.grading import RIGHT, build, graded, save, sheet
from support.quizzes import snapshot, write

from examsmith.errors import InputError
from examsmith.grading import assess, grade, query, read_summary, review_queue, set_override

TYPED = {"007": {"cm.accuracy": "?"}, "012": {"cost.cost_a": "2700", "cost.average_a": "91"}}


def test_assessing_writes_nothing_and_queues_what_holds_a_grade_first(run):
    build(run)
    before = snapshot("out")
    queue = review_queue(assess("out", sheet(TYPED)))
    assert [(q.student.id, q.paper, q.label, q.answer, q.points) for q in queue] == [
        ("007", "007", "1(a)", "?", None),
        ("012", "012", "2(c)", "91", 0),
    ]
    assert snapshot("out") == before


def test_an_override_and_its_comment_reach_only_that_students_feedback(run):
    build(run)
    set_override(Path("out"), review_queue(grade("out", sheet(TYPED)))[1], points=0.5, comment='So "near" #x')
    assert grade("out").students[1].score == 4.5
    pages = pdf_pages(Path("out/graded/feedback.pdf").read_bytes())
    assert ["Lind" in page for page in pages if 'So "near" #x' in page] == [True]


@pytest.mark.parametrize(
    "text",
    [
        '# Mine\npoints."012"."cm.accuracy" = 0\npoints."007"."cm.accuracy" = 0.25\n',
        '# Mine\n[points.012]\n"cm.accuracy" = 0\n[points.007]\n"cm.accuracy" = 0.25\n',
        'points.7.cm.accuracy = 0.25\npoints.012."cm.accuracy" = 0 # Mine',
        'points = { 012 = { "cm.accuracy" = 0 } } # Mine\n',
    ],
)
def test_an_override_is_set_and_removed_with_the_rest_of_the_file_kept(run, text):
    build(run)
    write("out/overrides.toml", text)
    results = assess("out", answers := sheet(TYPED))
    asked = query(results, results.students[0], "cm.accuracy")
    for change, score in [({"points": 0.75}, 5.75), ({"answer": "19/30", "comment": "a\nb"}, 6), ({}, 5)]:
        asked = set_override(Path("out"), asked, **change)
        assert [student.score for student in assess("out", answers).present] == [score, 3]
        assert "# Mine" in Path("out/overrides.toml").read_text(encoding="utf-8")


def test_an_override_that_changed_meanwhile_is_not_overwritten(run):
    build(run)
    asked = review_queue(assess("out", sheet(TYPED)))[0]
    with pytest.raises(InputError, match="from 0 to 1"):
        set_override(Path("out"), asked, points=2)
    set_override(Path("out"), asked, points=1)
    with pytest.raises(InputError, match="has changed"):
        set_override(Path("out"), asked, points=0)


def test_the_summary_has_each_students_section_and_traps(run):
    build(run, roster="id,name,section\n007,Ada Moss,A\n012,Bo Lind,B\n")
    with pytest.raises(InputError, match="is not graded"):
        read_summary(Path("out"))
    graded(run, sheet(TYPED))
    ada, bo = read_summary(Path("out")).students
    assert (ada.section, ada.fell, ada.pending) == ("A", (), 1)
    assert (bo.section, bo.fell, "transposed" in bo.met) == ("B", ("cost-swap",), True)


def test_a_makeups_override_comes_before_that_of_the_students_first_paper(run):
    build(run, "--spares", 1)
    write(
        "out/overrides.toml", first := 'points."012"."cm.accuracy" = 0\ncomment."012"."cm.accuracy" = "No."\n'
    )
    graded(run, sheet({"012": {}}))
    write("out/overrides.toml", first, 'points."spare-1"."cm.accuracy" = 0.5\n')
    results = grade("out", save([["id", "name", *RIGHT], ["spare-1", "012", *RIGHT.values()]], "makeup.csv"))
    asked = query(results, results.present[0], "cm.accuracy")
    assert (asked.points, asked.mark.comment) == (0.5, "")
    assert any("for 012 (cm.accuracy)" in notice.text for notice in results.notices)
    set_override(Path("out"), asked, points=0.75)
    assert assess("out").present[0].score == 5.75
